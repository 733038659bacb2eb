"""Saving a session, in two steps so that the slow one can be left to another thread."""

import os
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from solar.files.session.codec import Writer
from solar.files.session.file import write_archive
from solar.files.session.schema import (
    CACHE_VERSION,
    FORMAT,
    WORK,
    About,
    IntegratorCache,
    RunSoFar,
    StoredHistory,
)
from solar.photons import PhotonWalk, SavedWalk
from solar.scenarios.scenario import Scenario
from solar.simulation.simulation import SavedRun, Simulation
from solar.simulation.state.world import World
from solar.simulation.stepping.run import EventLog


@dataclass(frozen=True, eq=False)
class Session:
    """One moment of a session. The run can go on without changing it."""

    scenario: About
    sections: Mapping[str, Any]  # plain data of the window's: view, notebook, lesson progress
    world: World | None = None  # the present, in terms that owe nothing to the integrators
    run: SavedRun | None = None  # the integrators' own state, the history and the recording
    walk: SavedWalk | None = None  # in place of both, for the photon walk


def capture_session(
    simulation: Simulation | PhotonWalk,
    scenario: Scenario | None = None,
    sections: Mapping[str, Any] | None = None,
) -> Session:
    """If `scenario` is itself a session, any of its sections that are not given again are kept."""
    about = (
        About(**{name: getattr(scenario, name) for name in About.__annotations__}) if scenario else About()
    )
    kept = {**(scenario.sections if scenario else {}), **(sections or {})}
    if isinstance(simulation, PhotonWalk):
        return Session(about, deepcopy(kept), walk=simulation.saved())
    return Session(about, deepcopy(kept), simulation.world, simulation.saved())


def write_session(path: str | os.PathLike[str], session: Session) -> None:
    writer, sections = Writer(), session.sections
    document = {
        "format": FORMAT,
        "scenario": session.scenario,
        "work": {name: section for name, section in sections.items() if name in WORK},
        "display": {name: section for name, section in sections.items() if name not in WORK},
        "walk": session.walk,
        "world": session.world,
    }
    if run := session.run:
        cache = IntegratorCache(replace(run.present, recording=None, event_log=EventLog()), run.checkpoints)
        document["history"] = _history(run, session.world)
        document["cache"] = {"version": CACHE_VERSION} | writer.write(cache)
    write_archive(Path(path), writer.write(document) | {"labels": writer.labels()})


def _history(run: SavedRun, world: World | None) -> StoredHistory:
    first = run.checkpoints[0].snapshot
    first_world = world if first is run.present else Simulation(first, record=False).world
    at_first, at_present = (RunSoFar(one.step, one.recording, one.event_log) for one in (first, run.present))
    return StoredHistory(first_world, at_first, at_present, run.entries, run.position, run.latest)


def save_session(
    path: str | os.PathLike[str],
    simulation: Simulation | PhotonWalk,
    scenario: Scenario | None = None,
    sections: Mapping[str, Any] | None = None,
) -> None:
    write_session(path, capture_session(simulation, scenario, sections))
