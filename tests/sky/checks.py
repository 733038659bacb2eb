"""Solar's sky set beside the oracle's, for the tests and for `python -m benchmarks sky`."""

import json
import math
from datetime import datetime
from pathlib import Path

import numpy as np

from solar import YEAR
from solar.files import load_scenario
from solar.sky.events import EventSearch
from solar.sky.forecast import rises_and_sets
from solar.sky.observer import Observer
from solar.sky.places import find_place, iso_time


def reference(name):
    return json.loads(Path(__file__).with_name("reference.json").read_text(encoding="utf-8"))[name]


def accurate(date):
    return load_scenario("solar-system-full", date=date, relativity=True, oblateness=True).start()


def standing(place, date):
    return Observer(accurate(date).world, find_place(place))


def row(observer, name):
    return observer.bodies.row_of(observer.bodies.id_of(name))


def seconds_apart(one, other):
    """Infinite if only one of them happens."""
    if one is None or other is None:
        return 0.0 if one is other else math.inf
    return abs((datetime.fromisoformat(one) - datetime.fromisoformat(other)).total_seconds())


def sky_errors(case):
    """The worst direction (″), lit fraction, and sunrise or sunset (s)."""
    observer = standing(case["place"], case["date"])
    rows = [row(observer, name) for name in case["bodies"]]
    altitudes, azimuths, lit = np.array(list(case["bodies"].values())).T
    up = observer.altitudes[rows] - np.radians(altitudes)
    along = np.sin((observer.azimuths[rows] - np.radians(azimuths)) / 2) * 2 * np.cos(np.radians(altitudes))
    (sun,) = rises_and_sets(observer, [observer.sun])
    late = max(
        seconds_apart(iso_time(observer.world, getattr(sun, key)), case[key]) for key in ("rise", "set")
    )
    return 3600 * np.degrees(np.hypot(up, along).max()), np.abs(observer.illuminated[rows] - lit).max(), late


def events_of(world, duration, **options):
    search = EventSearch(world, duration, **options)
    assert search.work()
    return search.events


def event_errors(year, years, expected):
    """The worst error (s) for each kind, infinite if one is missed, invented or of the wrong type."""
    world = accurate(f"{year}-01-01T00:00Z").world
    found = [
        [iso_time(world, event.time), event.kind, event.type, event.bodies[0]]
        for event in events_of(world, years * YEAR)
        if event.bodies[0] != "Pluto"
    ]
    errors = {}
    for kind in {event[1] for event in found + expected}:
        ours, theirs = ([event for event in events if event[1] == kind] for events in (found, expected))
        alike = [event[1:] for event in ours] == [event[1:] for event in theirs]
        errors[kind] = (
            max(seconds_apart(a[0], b[0]) for a, b in zip(ours, theirs, strict=True)) if alike else math.inf
        )
    return errors


def moon_error(year, years, expected):
    simulation = accurate(f"{year}-01-01")
    simulation.advance(years * YEAR)
    bodies = simulation.bodies
    earth, moon = (bodies.positions[bodies.row_of(bodies.id_of(name))] for name in ("Earth", "Moon"))
    return math.dist(moon - earth, expected)
