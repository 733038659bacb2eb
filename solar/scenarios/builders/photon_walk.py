"""Light leaving the Sun."""

from typing import Any

import numpy as np

from solar.base.constants import SUN_RADIUS
from solar.photons import PhotonWalk, Release, SavedWalk
from solar.photons.walk import COUNTS, FREE_PATHS
from solar.scenarios.parameters import Builder, Parameter
from solar.simulation.state.world import World


def build(world: World, values: dict[str, Any], _random: np.random.Generator) -> PhotonWalk:
    return PhotonWalk(
        SavedWalk(SUN_RADIUS, world.seed, (Release(0.0, values["free_path"], values["photons"]),))
    )


def parameters_for(radius: float) -> tuple[Parameter, Parameter]:
    shortest, longest = (share * radius for share in FREE_PATHS)
    return (
        Parameter("free_path", "Mean free path, λ", 5e7, shortest, longest, "length", log=True),
        Parameter("photons", "Photons counted", 4000, *COUNTS, log=True),
    )


PHOTON_WALK = Builder(build, parameters_for(SUN_RADIUS))
