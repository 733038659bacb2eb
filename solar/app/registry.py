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
from solar.app.presets.cloud import Cloud
from solar.app.presets.photons import Photons, PhotonStage
from solar.app.presets.set_up import SetUp
from solar.app.presets.tree_cells import TreeCells
from solar.app.presets.twins import Twins
from solar.app.sandbox.panel import Pin, Sandbox
from solar.app.stage import Stage

# The first that suits a scenario plays it.
STAGES: list[type[Stage]] = [
    OrbitStage,
    PhotonStage,
]

# In the order of their tabs.
FEATURES: list[type[Feature]] = [
    Cloud,
    SetUp,
    Twins,
    Photons,
    Inspector,
    Pin,
    Sandbox,
    Adding,
    Physics,
    TreeCells,
    Viewing,
    Bench,
    Frames,
    Notebook,
    LessonPanel,  # after the instruments, which it sets
]
