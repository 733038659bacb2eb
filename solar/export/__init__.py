"""A run's files: the workbook, the CSV file and the plots.

`capture` copies what is needed, cheaply. `write_run` writes it here and now; an `Exporter` does so in
another process. openpyxl and matplotlib are imported only when something is written.
"""

from solar.export.background import Exporter
from solar.export.jobs import ExportedFiles, Picture, kepler_picture, write_run
from solar.measure.run import CapturedRun, capture

__all__ = ["CapturedRun", "ExportedFiles", "Exporter", "Picture", "capture", "kepler_picture", "write_run"]
