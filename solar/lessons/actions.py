"""The entries of a step's `do` list. Each makes the same edit as the control that a student would use."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any

from solar.base.errors import SolarError
from solar.base.keys import Keys, choose, inside
from solar.base.units import parse_quantity
from solar.files.setup_file import body_keys
from solar.instruments.cannon.options import CannonOptions
from solar.instruments.cannon.shot import shot
from solar.measure.lagrange import POINTS, Pair
from solar.measure.measurements import run_for
from solar.registry import parts
from solar.scenarios.by_name import Newcomer, addable
from solar.scenarios.document import parse_date
from solar.scenarios.listed_bodies import PLACE_KEYS, ListedBodies
from solar.scenarios.orbit_keys import ORBIT_KEYS, orbit_state
from solar.simulation.edits.basic import DIMENSIONS, AddBodies, Configure, Edit, RemoveBody, SetBody
from solar.simulation.edits.moons import MoveBody
from solar.simulation.edits.scaling import ScaleBody
from solar.simulation.edits.turning_back import step_back
from solar.simulation.processes.burn import Burn
from solar.simulation.simulation import Simulation
from solar.simulation.state import limits, settings
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.body_state import BodyState
from solar.simulation.state.relative import primaries
from solar.simulation.state.world import World

_ON_A_BODY = (
    *("mass", "radius", "density", "speed", "tilt", "day", "pinned", "remove"),
    *("burn", "orbit", "move", "probe", "fire", "until"),
)
_OWN_KEYS = ("run", "clock", "date", "add", "body", *_ON_A_BODY, *settings.NAMES)
ACTION_KEYS = (*_OWN_KEYS, *(key for part in parts("waits") for key in part.KEYS if key not in _OWN_KEYS))
_UNDATED = datetime(2000, 1, 1, 12)


@dataclass(frozen=True)
class Action:
    edit: Callable[[World], Edit]
    body: str = ""  # the name of the one that it acts on, if it names one


@dataclass(frozen=True)
class Wait:
    duration: Callable[[Simulation], float]  # negative to go back
    at_once: bool = False  # a jump, which is not played on the screen


def do(action: Action | Wait, sim: Simulation) -> None:
    if isinstance(action, Action):
        sim.apply(action.edit(sim.world))
    elif (duration := action.duration(sim)) < 0:
        step_back(sim, -duration)
    else:
        run_for(sim, duration)


def read_action(table: object, world: World) -> Action | Wait:
    keys = Keys(table, ACTION_KEYS)
    for part in parts("waits"):
        if part.KEYS[0] in keys:
            return Wait(part.read_wait(table, world))
    given = [key for key in keys.values if key != "body"]
    if given and all(key in settings.NAMES for key in keys.values):
        world.with_settings(**keys.values)
        return Action(lambda world: Configure(dict(keys.values)))
    if len(given) != 1 or given[0] not in _OWN_KEYS or ("body" in keys and given[0] not in _ON_A_BODY):
        raise SolarError('Do one thing in each { }, like { body = "Sun", mass = "x2" } or { run = "30 d" }.')
    if "run" in keys:
        if (duration := keys.size("run", "time")) > limits.LONGEST_TIME:
            raise SolarError("run: This is too long. Give a shorter time.")
        return Wait(lambda sim: duration)
    if "clock" in keys:
        time = keys.quantity("clock", "time")
        return Wait(lambda sim: max(time, sim.last_edited) - sim.time, at_once=True)
    if "date" in keys:
        date = keys.read("date", parse_date)
        return Wait(lambda sim: (date - (sim.epoch or _UNDATED)).total_seconds() - sim.time, at_once=True)
    if "add" in keys:
        return Action(lambda world: keys.read("add", partial(_added, world)))
    action = _on_body(keys, body := keys.read("body", world.bodies.id_of), given[0])
    return replace(action, body=world.bodies.name_of(body)) if isinstance(action, Action) else action


def _on_body(keys: Keys, body: int, change: str) -> Action | Wait:
    def state_in(run: World | Simulation) -> BodyState:
        return BodyState.of(run.bodies, run.settings, body)

    edit: Edit
    match change:
        case "until":
            farthest = keys.choice("until", ("nearest", "farthest")) == "farthest"
            return Wait(lambda sim: _time_to_apsis(state_in(sim), farthest))
        case "orbit":
            orbit = keys.read("orbit", lambda value: Keys(value, [k for k in ORBIT_KEYS if k != "primary"]))
            return Action(lambda world: _put_on_orbit(state_in(world), orbit))
        case "move":
            place = keys.read("move", lambda value: Keys(value, PLACE_KEYS))
            return Action(lambda world: _moved(world, state_in(world), place))
        case "remove":
            keys.choice("remove", ("true",))
            edit = RemoveBody(body)
        case "probe":
            point = keys.choice("probe", POINTS)
            return Action(lambda world: _drop_probe(state_in(world), point))
        case "fire":
            speed = keys.size("fire", "speed")
            return Action(lambda world: shot(world, body, CannonOptions.cannon_height, speed))
        case "burn":
            gain = keys.quantity("burn", "speed")
            edit = Burn(body, abs(gain), "forwards" if gain > 0 else "backwards")
        case "pinned":
            edit = SetBody(body, pinned=keys.get("pinned", bool))
        case _:
            edit = keys.read(change, lambda value: _set_or_scale(body, change, value))
    return Action(lambda world: edit)


def _set_or_scale(body: int, quantity: str, value: object) -> Edit:
    if isinstance(value, str) and value.strip().startswith(("x", "X", "×")):
        return ScaleBody(body, quantity, parse_quantity(value.strip()[1:], "number"))
    values: dict[str, Any] = {quantity: parse_quantity(value, DIMENSIONS[quantity])}
    return SetBody(body, **values)


def _time_to_apsis(body: BodyState, farthest: bool) -> float:
    if (duration := body.time_to_apsis(farthest)) is None:
        raise SolarError(f'until: {body.name} is not on an ellipse. Use "run" with a time.')
    return duration


def _put_on_orbit(body: BodyState, orbit: Keys) -> Edit:
    with inside("orbit"):
        if not (body.primary and body.orbit):
            raise SolarError(f"{body.name} has nothing to go round. Name a lighter body.")
        pole = body.primary.spin.pole
        state = orbit_state(orbit, body.orbit.gm, pole, _UNDATED)
    return SetBody(
        body.id, position=body.origin + state[:3], velocity=body.velocity - body.motion + state[3:]
    )


def _listed_in(world: World, entry: object) -> Bodies:
    """One more of a scenario's `bodies`, placed among those that there are now."""
    present = [body_keys(world.bodies, row) for row in range(len(world.bodies))]
    listing = ListedBodies([*present, entry], world.settings, world.date or _UNDATED)
    return listing.bodies().take([len(present)])


def _added(world: World, entry: object) -> Edit:
    if not isinstance(entry, str):
        return AddBodies(_listed_in(world, entry))
    offered = {known.name: known for known in addable()}
    return Newcomer.found(offered[choose(entry, offered)], world).added_to(world)


def _moved(world: World, body: BodyState, place: Keys) -> Edit:
    """A planet's moons go with it, as they do when it is dragged."""
    bodies = world.bodies
    with inside("move"):
        size = {"name": bodies.free_names(body.name[:40], 1)[0], "mass": body.mass, "radius": body.radius}
        there = _listed_in(world, {**size, **place.values})
    moons = bodies.ids[primaries(bodies, world.settings) == body.row].tolist() if body.primary else []
    return MoveBody(body.id, position=there.positions[0], velocity=there.velocities[0], moons=tuple(moons))


def _drop_probe(body: BodyState, point: str) -> Edit:
    with inside("probe"):
        if body.partner is None:
            raise SolarError("Lagrange points belong to a pair of bodies. Add another.")
        return Pair.of(body.bodies, body.settings, body.id, body.partner.id).probe(point)
