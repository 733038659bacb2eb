"""A table as a CSV file."""

import csv
import io
import math
from functools import lru_cache
from typing import Any

import numpy as np

from solar.base.report import Table, printable


def csv_bytes(table: Table) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_as_text(column.header) for column in table.columns)
    columns = (map(_field, np.asarray(column.values, dtype=object)) for column in table.columns)
    writer.writerows(zip(*columns, strict=True))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes UTF-8 for a local code page


def _field(value: Any) -> Any:
    if isinstance(value, str):
        return _as_text(value)
    return value if value is not None and math.isfinite(value) else ""


@lru_cache(maxsize=256)
def _as_text(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from working out a name such as =1+1."""
    return printable(f"'{text}" if text.startswith(("=", "+", "-", "@", "#", "'")) else text)
