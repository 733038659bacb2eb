"""A report's figures as PNG files. This imports little, so a process that only draws starts quickly."""

import gc
from collections.abc import Sequence
from importlib import import_module

from solar.base.report import Figure


def plot_files(figures: Sequence[Figure]) -> dict[str, bytes]:
    from solar.export.figures import png_bytes

    return {f"{figure.name}.png": png_bytes(figure) for figure in figures}


def prepare_to_draw() -> None:
    """Importing matplotlib takes about as long as drawing does."""
    gc.disable()
    import_module("solar.export.figures")
    gc.freeze()  # or each collection of garbage would search all that it loaded
    gc.enable()
