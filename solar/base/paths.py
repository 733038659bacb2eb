"""Where Solar's own data and assets are, and where it writes."""

import sys
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the two folders inside the package; a checkout has them beside it.
_HOME = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

DATA = _HOME / "data"
ASSETS = _HOME / "assets"


def home_folder() -> Path:
    """Where preferences, autosaves and error logs go."""
    return platformdirs.user_state_path("solar", appauthor=False)


def has_terminal() -> bool:
    """False after a double-click on Windows, which gives a program no standard streams."""
    return sys.__stderr__ is not None


def results_folder() -> Path:
    """Where a run's files go by default. After a double-click, the current folder could be anywhere."""
    return Path("solar-output") if has_terminal() else platformdirs.user_documents_path() / "Solar"
