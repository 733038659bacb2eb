"""Where a run starts from: the built-in set-ups, and how a scenario is put together."""

from solar.scenarios.builtin import Listing, catalogue
from solar.scenarios.parameters import Parameter
from solar.scenarios.scatter import random_meteors, random_planets
from solar.scenarios.scenario import Scenario

__all__ = ["Listing", "Parameter", "Scenario", "catalogue", "random_meteors", "random_planets"]
