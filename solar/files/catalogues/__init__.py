"""The catalogues that people download: of asteroids and comets, of exoplanets, and of satellites."""

from solar.files.catalogues.catalogue import Catalogue
from solar.files.catalogues.recognising import grid_catalogue, text_catalogue

__all__ = ["Catalogue", "grid_catalogue", "text_catalogue"]
