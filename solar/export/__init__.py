"""A run's files: the workbook, the CSV file and the plots.

`capture` copies what is needed, cheaply. `write_run` writes it here and now; an `Exporter` does so in
another process. openpyxl and matplotlib are imported only when something is written.
"""

from solar.analysis.run import Run, capture
from solar.export.background import Exporter
from solar.export.jobs import Picture, Saved, kepler_picture, write_run

__all__ = ["Exporter", "Picture", "Run", "Saved", "capture", "kepler_picture", "write_run"]
