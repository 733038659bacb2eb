"""Three toy processes that stand in for the gas physics of a collapsing cloud."""

from solar.simulation.processes.collapse.core import Core
from solar.simulation.processes.collapse.damping import Damping
from solar.simulation.processes.collapse.feedback import Feedback
from solar.simulation.processes.collapse.growth import Growth
from solar.simulation.processes.collapse.switches import BEAT, SwitchProcess, find

__all__ = ["BEAT", "Core", "Damping", "Feedback", "Growth", "SwitchProcess", "find"]
