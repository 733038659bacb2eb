"""An edit whose new value is a multiple of whatever the value is when the edit is made."""

from dataclasses import dataclass
from typing import Any

from solar.simulation.edits.basic import SPIN_QUANTITIES, Change, Edit, SetBody
from solar.simulation.state.body_state import BodyState
from solar.simulation.state.world import World


@dataclass(frozen=True)
class ScaleBody(Edit):
    body: int
    quantity: str  # mass, radius, density, speed, tilt or day
    factor: float

    @property
    def disturbs_orbits(self) -> bool:
        return self.quantity not in SPIN_QUANTITIES

    def apply(self, world: World) -> World:
        return self._resolved(world).apply(world)

    def describe(self, before: World, after: World) -> Change:
        return self._resolved(before).describe(before, after)

    def _resolved(self, world: World) -> SetBody:
        present = getattr(BodyState.of(world.bodies, world.settings, self.body), self.quantity)
        value: dict[str, Any] = {self.quantity: self.factor * present}
        return SetBody(self.body, **value)
