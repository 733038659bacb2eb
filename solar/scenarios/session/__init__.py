"""The .solar file: a whole session, as a zip of one JSON document and the numbers of its arrays."""

from solar.scenarios.session.file import is_session
from solar.scenarios.session.opening import open_session
from solar.scenarios.session.saving import Session, capture_session, save_session, write_session

__all__ = ["Session", "capture_session", "is_session", "open_session", "save_session", "write_session"]
