"""Where a run starts from: the built-in set-ups, and the files that users save and bring."""

from solar.scenarios.builtin import Listing, catalogue
from solar.scenarios.loading import OPENABLE, load_scenario
from solar.scenarios.parameters import Parameter
from solar.scenarios.scatter import random_meteors, random_planets
from solar.scenarios.scenario import Scenario
from solar.scenarios.session import Session, capture_session, save_session, write_session
from solar.scenarios.setup_file import save_setup

__all__ = [
    "OPENABLE",
    "Listing",
    "Parameter",
    "Scenario",
    "Session",
    "capture_session",
    "catalogue",
    "load_scenario",
    "random_meteors",
    "random_planets",
    "save_session",
    "save_setup",
    "write_session",
]
