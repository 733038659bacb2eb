"""Three toy processes that stand in for the gas physics of a collapsing cloud."""

from solar.simulation.collapse.core import Core
from solar.simulation.collapse.damping import Damping
from solar.simulation.collapse.feedback import Feedback
from solar.simulation.collapse.growth import Growth
from solar.simulation.collapse.switches import BEAT, SwitchProcess, find

__all__ = ["BEAT", "Core", "Damping", "Feedback", "Growth", "SwitchProcess", "find"]
