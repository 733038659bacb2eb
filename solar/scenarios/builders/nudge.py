"""Any world, with its first body moved by a hair. The run without that edit is its control."""

from dataclasses import dataclass
from typing import Any

from solar.base.errors import SolarError
from solar.base.units import format_quantity
from solar.scenarios.parameters import Builder, Parameter
from solar.simulation.edits.basic import Change, Edit, SetBody
from solar.simulation.state.world import World


@dataclass(frozen=True)
class Nudge(Edit):
    body: int
    distance: float  # m, along x

    def apply(self, world: World) -> World:
        x, y, z = world.bodies.positions[world.bodies.row_of(self.body)]
        return SetBody(self.body, position=(x + self.distance, y, z)).apply(world)

    def describe(self, before: World, after: World) -> Change:
        name = before.bodies.names[before.bodies.row_of(self.body)]
        return Change(before.time, f"Moved {name} by {format_quantity(self.distance, 'length', 2)}", (name,))


def _opening(world: World, values: dict[str, Any]) -> Edit:
    if not len(world.bodies):
        raise SolarError("There is no body to nudge. List some under [[bodies]].")
    return Nudge(int(world.bodies.ids[0]), values["nudge"])


NUDGE = Builder(
    lambda world, _values, _random: world,
    (Parameter("nudge", "First body moved by", 1e3, 1.0, 1e9, "length", log=True),),
    opening=_opening,
)
