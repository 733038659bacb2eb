"""A builder makes a scenario that has too many bodies to list. The window offers its parameters."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from solar.base.keys import choose, within
from solar.base.units import Dimension
from solar.simulation.edits.basic import Edit
from solar.simulation.state.world import World


@dataclass(frozen=True)
class Parameter:
    """The type of `value` says what it takes: a float or int in a range, or a str among `choices`."""

    name: str
    label: str
    value: Any
    low: float = 0.0
    high: float = 0.0
    dimension: Dimension = "number"
    log: bool = False  # whether its slider is logarithmic
    choices: tuple[str, ...] = ()

    def set_to(self, given: object) -> "Parameter":
        if self.choices:
            return replace(self, value=choose(given, self.choices))
        number = within(given, self.dimension, self.low, self.high)
        return replace(self, value=round(number) if isinstance(self.value, int) else number)


@dataclass(frozen=True)
class Builder:
    # From the file's world, the parameters' values and seeded random numbers, to a World or second model.
    build: Callable[[World, dict[str, Any], np.random.Generator], Any]
    parameters: tuple[Parameter, ...] = ()
    # Settings that suit the values. The file's own and the user's take their place.
    settings: Callable[[dict[str, Any]], dict[str, Any]] | None = None
    opening: Callable[[World, dict[str, Any]], Edit] | None = None  # an edit made at time zero
