"""What a telescope among the other stars would record: a star's brightness, and its line-of-sight speed."""

import math
from dataclasses import dataclass

import numpy as np

from solar.base.arrays import Floats
from solar.base.chart import Chart, Series
from solar.base.report import Column
from solar.instruments.telescope.options import TelescopeOptions
from solar.measure.shadows import overlap
from solar.scenarios.starlight import starlight
from solar.simulation.simulation import Simulation
from solar.simulation.state.bodies import Bodies

_MOST_SEEN = 16  # bodies: the most massive
_EVEN_SAMPLES, _DIP_SAMPLES = 400, 41
_MOST_STEPS = 3000  # of the integrator: an older past is left out, or its dips would run together
_MOST_DIPS = 120  # of each body
_DEVIATES = 10_007  # a prime, so that evenly spaced times choose different ones
_CLOSE_UP = 1.5  # times a dip's length, to each side


@dataclass(frozen=True, eq=False)
class Observation:
    times: Floats
    brightness: Floats  # of all the stars together: 1 with nothing in the way
    speed: Floats  # of the brightest, away from the telescope, less the whole system's drift
    latest_dip: tuple[float, float] | None  # the times just before and just after it


def direction(options: TelescopeOptions) -> Floats:
    """A unit vector towards the telescope."""
    bearing, tilt = math.radians(options.telescope_bearing), math.radians(options.telescope_tilt)
    return np.array([math.cos(tilt) * math.cos(bearing), math.cos(tilt) * math.sin(bearing), math.sin(tilt)])


def luminosities(bodies: Bodies) -> dict[int, float]:
    """Of the stars, by row, the brightest first."""
    lights = {row: starlight(bodies, row) for row in bodies.heaviest(_MOST_SEEN).tolist()}
    found = {row: light.luminosity for row, light in lights.items() if light and bodies.radii[row]}
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


def observe(sim: Simulation, options: TelescopeOptions) -> Observation | None:
    """The run since its latest change. None if there is no star."""
    bodies, track, towards = sim.bodies, sim.recent_track, direction(options)
    if not (stars := luminosities(bodies)):
        return None
    rows = bodies.heaviest(_MOST_SEEN).tolist()
    ids, radii = bodies.ids[rows], bodies.radii[rows]
    pairs = [(rows.index(star), other) for star in stars for other in range(len(rows)) if rows[other] != star]
    steps = track.step_times(until=sim.time)[-_MOST_STEPS:]
    since = min(sim.time, max(track.start, sim.last_disturbed, *steps[:1]))
    times = _even_times(since, sim.time)
    coarse = np.union1d([since, *steps[steps > since], sim.time], times)
    states = track.states(ids, coarse)
    dips = np.concatenate(
        [np.empty((0, 2))]
        + [
            _dips(sim, ids[[a, b]], coarse, states[:, b] - states[:, a], towards, radii[a] + radii[b])
            for a, b in pairs
        ]
    )
    times = np.union1d(times, np.linspace(dips[:, 0], dips[:, 1], _DIP_SAMPLES))
    times = times[(since <= times) & (times <= sim.time)]
    states, brightness = track.states(ids, times), np.ones(len(times))
    for star, other in pairs:
        offsets = states[:, other, :3] - states[:, star, :3]
        gaps = np.linalg.norm(offsets - np.outer(offsets @ towards, towards), axis=1) / radii[star]
        share = stars[rows[star]] / sum(stars.values())
        brightness -= share * overlap(1.0, radii[other] / radii[star], gaps) * (offsets @ towards > 0)
    held = sim.settings.gravity.pins_first_body or bodies.pinned.any()
    drift = 0.0 if held else bodies.centre_of_mass()[1]
    speed = (drift - states[:, rows.index(next(iter(stars))), 3:]) @ towards
    light_noise, speed_noise = _noise(times)
    known, over = np.isfinite(speed), dips[(dips[:, 0] >= since) & (dips[:, 1] <= sim.time)]
    if not options.latest_dip and 1 - brightness[known].min(initial=1) < options.light_noise:
        known &= np.isin(times, _even_times(since, sim.time))  # a crowd of readings would mark the dip
    return Observation(
        times[known],
        (brightness + options.light_noise * light_noise)[known],
        (speed + options.speed_noise * speed_noise)[known],
        tuple(over[over[:, 1].argmax()].tolist()) if len(over) else None,
    )


def _even_times(since: float, until: float) -> Floats:
    """On a grid that stays put as time goes on, so that the noise does too."""
    if until <= since:
        return np.empty(0)
    interval = 2.0 ** math.ceil(math.log2((until - since) / _EVEN_SAMPLES))
    return np.arange(math.ceil(since / interval), math.floor(until / interval) + 1, dtype=float) * interval


def _dips(
    sim: Simulation, pair: Floats, times: Floats, relative: Floats, towards: Floats, reach: float
) -> Floats:
    """The start and end of a close-up of each time that the second body crosses the face of the first."""

    def on_the_sky(states: Floats) -> tuple[Floats, Floats]:
        vectors = states.reshape(-1, 2, 3)
        flat = vectors - (vectors @ towards)[..., None] * towards
        return flat[:, 0], flat[:, 1]

    place, motion = on_the_sky(relative)
    parting = (place * motion).sum(axis=1)
    found = np.flatnonzero((parting[:-1] < 0) & (parting[1:] >= 0) & (relative[1:, :3] @ towards > 0))
    if not len(found := found[-_MOST_DIPS:]):
        return np.empty((0, 2))
    middles, speeds = times[found], np.ones(len(found))
    for _ in range(4):  # to where it would be nearest, if it went straight on
        place, motion = on_the_sky(np.diff(sim.recent_track.states(pair, middles), axis=1))
        speeds = np.linalg.norm(motion, axis=1) + 1e-30
        middles = np.clip(middles - (place * motion).sum(axis=1) / speeds**2, times[found], times[found + 1])
    crossing = np.linalg.norm(place, axis=1) < reach
    return (middles[:, None] + np.outer(_CLOSE_UP * reach / speeds, (-1, 1)))[crossing]


def _noise(times: Floats) -> Floats:
    """Two normal deviates for each time, always the same for that time: its bits choose them from a table."""
    table = np.random.default_rng(0).standard_normal((2, _DEVIATES))
    return table[:, times.astype(np.float32).view(np.uint32) % _DEVIATES]


def curve(title: str, times: Column, readings: Column, noise: float) -> Chart:
    """The star's light or speed against time. Noisy readings are not joined up."""
    series = Series("", times, readings, "specks" if noise else "line")
    return Chart(times.header, readings.header, [series], title, empty="No dip yet")
