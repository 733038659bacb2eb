"""The builders that a scenario can name with `builder = "..."`."""

from solar.scenarios.builders.accretion import ACCRETION
from solar.scenarios.builders.collapse import COLLAPSE
from solar.scenarios.builders.flyby import FLYBY
from solar.scenarios.builders.galaxy import GALAXY
from solar.scenarios.builders.nudge import NUDGE
from solar.scenarios.builders.photon_walk import PHOTON_WALK
from solar.scenarios.builders.trojans import TROJANS
from solar.scenarios.builders.voyager import VOYAGER
from solar.scenarios.parameters import Builder

BUILDERS: dict[str, Builder] = {
    "accretion": ACCRETION,
    "collapse": COLLAPSE,
    "galaxy": GALAXY,
    "galaxy-flyby": FLYBY,
    "nudge": NUDGE,
    "photon-walk": PHOTON_WALK,
    "trojans": TROJANS,
    "voyager-2": VOYAGER,
}
