"""A saved session as a Scenario, whose `start` resumes the run."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from solar.base.errors import SolarError
from solar.files.session.codec import Reader
from solar.files.session.file import damaged, read_archive
from solar.files.session.saving import Session
from solar.photons import PhotonWalk, SavedWalk
from solar.scenarios.assembly import checked_options
from solar.scenarios.scatter import SCATTERS
from solar.scenarios.scenario import Scenario
from solar.simulation.edits.basic import Configure
from solar.simulation.history.timers import Timers
from solar.simulation.simulation import Saved, Simulation
from solar.simulation.state import settings
from solar.simulation.state.bodies import NO_METEORS, Look
from solar.simulation.state.world import World
from solar.simulation.stepping.motion import Cursor
from solar.simulation.stepping.run import Snapshot
from solar.simulation.stepping.swarm import Swarm

_WRONG_FORM = (ValueError, TypeError, LookupError, OverflowError, RecursionError)
_WITHOUT_HISTORY = (
    "This version of Solar cannot replay the file's history, so the run goes on from the saved moment alone."
)


def open_session(path: Path, options: Mapping[str, Any]) -> Scenario:
    document, arrays = read_archive(path)
    try:
        reader = Reader(arrays, document["labels"])
        session = reader.read(document | {"run": None}, Session)
        for world in filter(None, (session.world, session.scenario.first_world)):
            _check_world(world)
        _require(session.world or session.walk)
    except _WRONG_FORM:
        raise damaged() from None
    saved = Scenario(**vars(session.scenario), world=session.world, sections=session.sections)
    if session.walk:
        return _walk(saved, session.walk, options)
    try:
        run = reader.read(document["run"], Saved)
        _check_run(run, session.world)
        saved = replace(saved, resume=partial(Simulation.resumed, run))
    except _WRONG_FORM:
        saved = replace(saved, notes=(_WITHOUT_HISTORY,))
    return _with_options(replace(saved, seed=session.world.seed), {}, options)


def _walk(saved: Scenario, walk: SavedWalk, options: Mapping[str, Any]) -> Scenario:
    if any(checked_options(options).values()):
        raise SolarError("A saved photon walk goes on as it was. Open it with no other options.")
    return replace(saved, model=PhotonWalk(walk), seed=walk.seed, rebuild=partial(_walk, saved, walk))


def _with_options(saved: Scenario, earlier: Mapping[str, Any], changes: Mapping[str, Any]) -> Scenario:
    """Options become edits at the saved moment, so that the history before it stays true."""
    options, world = {**earlier, **checked_options(changes)}, saved.world
    assert world
    if "date" in options or options.get("parameters"):
        raise SolarError(
            "A saved session goes on from where it was, so its date and set-up cannot be chosen."
        )
    rules = {name: options[name] for name in settings.NAMES if name in options}
    edits: list[Any] = [Configure(rules)] if world.settings.changed(**rules) != world.settings else []
    world = world.with_settings(**rules)
    for name, scatter in SCATTERS.items():
        if options.get(name):
            edits.append(scatter(world, options[name], options.get("seed")))
            world = edits[-1].apply(world)

    def resume(record: bool) -> Simulation:
        simulation = saved.start(record)
        for edit in edits:
            simulation.apply(edit)
        return simulation

    return replace(saved, world=world, resume=resume, rebuild=partial(_with_options, saved, options))


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("the session is inconsistent")


def _check_world(world: World) -> None:
    """Compiled code trusts the shapes of its arrays, so they are checked before it sees them."""
    world.settings.changed(**vars(world.settings))
    for table in (world.bodies, world.meteors):
        for name, column in ((name, getattr(table, name)) for name in table.__annotations__):
            _require(
                column.shape == ((len(table), 3) if name in ("positions", "velocities") else (len(table),))
            )
            _require(column.dtype == object or np.isfinite(column).all())
    bodies = world.bodies
    _require(np.isfinite(world.time) and (np.diff(np.append(bodies.ids, world.next_id)) > 0).all())
    _require((bodies.masses >= 0).all() and (bodies.radii >= 0).all())
    _require(all(isinstance(name, str) for name in bodies.names))
    _require(all(isinstance(look, Look) for look in bodies.looks))


def _check_run(run: Saved, world: World) -> None:
    _require(run.checkpoints and run.present.time == world.time)
    positions = (run.position, *(checkpoint.position for checkpoint in run.checkpoints))
    _require(all(0 <= position <= len(run.entries) for position in positions))
    for snapshot in (run.present, *(checkpoint.snapshot for checkpoint in run.checkpoints)):
        _check_snapshot(snapshot)


def _check_snapshot(snapshot: Snapshot) -> None:
    """Its arrays must be laid out as this version of the integrators lays them out."""
    base, cursor, timers = snapshot.base, snapshot.cursor, snapshot.timers
    _check_world(base)
    _require(base.time <= cursor.time <= snapshot.time and (snapshot.step is None or snapshot.step > 0))
    layout = Cursor.at_start_of(base).x.shape
    _require(all(array.shape == layout for array in (cursor.x, cursor.v, cursor.a) if array is not None))
    _require(snapshot.swarm.ndim == 2 and len(snapshot.swarm) == len(Swarm.of(NO_METEORS, 0.0).table))
    _require(timers.table.shape == (len(timers.ids), Timers.started(World()).table.shape[1]))
    _require(np.isin([timers.ids, timers.primary_ids], base.bodies.ids).all())
