"""Saving a session, in two steps so that the slow one can be left to another thread."""

import os
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from solar.base.constants import DAY
from solar.files.session.codec import Writer
from solar.files.session.file import write_archive
from solar.photons import PhotonWalk, SavedWalk
from solar.scenarios.scenario import Scenario
from solar.simulation.simulation import Saved, Simulation
from solar.simulation.state.world import World


@dataclass(frozen=True)
class About:
    """What a session keeps of the scenario that it began as."""

    name: str = "session"
    title: str = "Saved session"
    summary: str = ""
    not_newtonian: str = ""
    group: str = ""
    speed: float = 30 * DAY
    view: Mapping[str, Any] = field(default_factory=dict)
    instruments: Mapping[str, Any] = field(default_factory=dict)
    lesson: Mapping[str, Any] = field(default_factory=dict)
    first_world: World | None = None


@dataclass(frozen=True, eq=False)
class Session:
    """One moment of a session. The run can go on without changing it."""

    scenario: About
    sections: Mapping[str, Any]  # plain data of the window's: view, notebook, lesson progress
    world: World | None = None  # the present, in terms that owe nothing to the integrators
    run: Saved | None = None  # the integrators' own state, the history and the recording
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
    writer = Writer()
    document = writer.write(session)
    write_archive(Path(path), document | {"labels": writer.labels()}, writer.arrays)


def save_session(
    path: str | os.PathLike[str],
    simulation: Simulation | PhotonWalk,
    scenario: Scenario | None = None,
    sections: Mapping[str, Any] | None = None,
) -> None:
    write_session(path, capture_session(simulation, scenario, sections))
