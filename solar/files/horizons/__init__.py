"""Output from JPL's Horizons service: the body that it describes joins the full solar system."""

from solar.files.horizons.joining import horizons_document
from solar.files.horizons.output import is_horizons

__all__ = ["horizons_document", "is_horizons"]
