"""Where a run starts from: the built-in set-ups, and how a scenario is put together."""

from solar.scenarios.builtin import Listing, built_in_listings
from solar.scenarios.parameters import Parameter
from solar.scenarios.scatter import random_meteors, random_planets
from solar.scenarios.scenario import Scenario

__all__ = ["Listing", "Parameter", "Scenario", "built_in_listings", "random_meteors", "random_planets"]
