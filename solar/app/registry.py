"""Everything that takes part in the window. To add a panel, a tool or a kind of model, add its line."""

from solar.app.features import Feature
from solar.app.lab.bench import Bench
from solar.app.lab.frames import Frames
from solar.app.lab.notebook import Notebook
from solar.app.lesson.panel import LessonPanel
from solar.app.orbit_stage import OrbitStage
from solar.app.panels.adding import Adding
from solar.app.panels.inspector import Inspector
from solar.app.panels.physics import Physics
from solar.app.panels.viewing import Viewing
from solar.app.stage import Stage

# The first that suits a scenario plays it.
STAGES: list[type[Stage]] = [
    OrbitStage,
]

# In the order of their tabs.
FEATURES: list[type[Feature]] = [
    Inspector,
    Adding,
    Physics,
    Viewing,
    Bench,
    Frames,
    Notebook,
    LessonPanel,  # after the instruments, which it sets
]
