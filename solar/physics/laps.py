"""Timing orbits from the motion itself: full turns about the primary, and the nearest and farthest points."""

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.compiled import inlined, kernel, on_all_cores, spans
from solar.physics.track import Track, slope, steps_between, value

# The columns of a timer.
SINCE = 0  # when it was started
START_LINE = 1  # x, y, z: from the primary towards where the body was then
AHEAD = 4  # x, y, z: at right angles to that, the way it was going
LAPS = 7
LAST_LAP = 8  # when the latest ended
NEAREST = 9
FARTHEST = 10
PERIAPSES = 11  # how many it has passed
FIRST_PERIAPSIS = 12  # time, then x, y, z from the primary
LAST_PERIAPSIS = 16
COLUMNS = 20

_LAP, _APSIS = 0, 1
_MOST_GUESSES = 50
_CLOSE_ENOUGH = 1e-13  # of a step
_TIMERS_PER_TASK = 250


def start(time: float, offsets: Floats, motions: Floats) -> Floats:
    """Fresh timers for bodies with these positions and velocities relative to their primaries."""
    timers = np.zeros((len(offsets), COLUMNS))
    distance_squared = np.einsum("ij,ij->i", offsets, offsets)
    outward = np.einsum("ij,ij->i", offsets, motions) / np.maximum(distance_squared, 1e-300)
    ahead = motions - outward[:, None] * offsets
    turning = np.einsum("ij,ij->i", ahead, ahead) > 1e-20 * np.einsum("ij,ij->i", motions, motions)
    timers[:, SINCE] = time
    timers[:, START_LINE : START_LINE + 3] = offsets
    timers[:, AHEAD : AHEAD + 3] = ahead * turning[:, None]
    timers[:, NEAREST] = timers[:, FARTHEST] = np.sqrt(distance_squared)
    return timers


@inlined
def _offset(terms: Floats, step: int, body: int, primary: int, axis: int, s: float) -> float:
    return value(terms, step, body, axis, s) - value(terms, step, primary, axis, s)


@inlined
def _signals(
    terms: Floats, step: int, body: int, primary: int, s: float, timer: Floats
) -> tuple[float, float, float]:
    """Two numbers that pass through zero: one at the start line, and r·v at an apsis. Then r²."""
    past_line = outward = squared = 0.0
    for axis in range(3):
        offset = _offset(terms, step, body, primary, axis, s)
        squared += offset * offset
        past_line += offset * timer[AHEAD + axis]
        outward += offset * (slope(terms, step, body, axis, s) - slope(terms, step, primary, axis, s))
    return past_line, outward, squared


@kernel
def _crossing(
    terms: Floats, step: int, body: int, primary: int, timer: Floats, signal: int, before: float, after: float
) -> float:
    """Where a signal passes through zero in a step, by false position (the Illinois variant)."""
    s, previous = 1.0, 0.0
    for _ in range(_MOST_GUESSES):
        guess = s - after * (s - previous) / (after - before)
        if abs(guess - s) < _CLOSE_ENOUGH:
            break
        found = _signals(terms, step, body, primary, guess, timer)[signal]
        previous, before = (s, after) if (found >= 0) != (after >= 0) else (previous, before / 2)
        s, after = guess, found
    return s


@inlined
def _note_distance(timer: Floats, distance: float) -> None:
    timer[NEAREST], timer[FARTHEST] = min(timer[NEAREST], distance), max(timer[FARTHEST], distance)


@kernel
def _note_apsis(
    terms: Floats, step: int, body: int, primary: int, s: float, timer: Floats, time: float, near: bool
) -> None:
    x = _offset(terms, step, body, primary, 0, s)
    y = _offset(terms, step, body, primary, 1, s)
    z = _offset(terms, step, body, primary, 2, s)
    _note_distance(timer, np.sqrt(x * x + y * y + z * z))
    if near:
        for at in (LAST_PERIAPSIS, LAST_PERIAPSIS if timer[PERIAPSES] else FIRST_PERIAPSIS):
            timer[at], timer[at + 1], timer[at + 2], timer[at + 3] = time, x, y, z
        timer[PERIAPSES] += 1


def watch(track: Track, bodies: Ints, primaries: Ints, timers: Floats, after: float, until: float) -> None:
    """Note every lap and apsis that falls in (after, until]. The time found never depends on those two."""
    on_all_cores(
        lambda rows: _watch(track, bodies[rows], primaries[rows], timers[rows], after, until),
        [slice(*span) for span in spans(len(bodies), _TIMERS_PER_TASK)],
    )


@kernel
def _watch(track: Track, bodies: Ints, primaries: Ints, timers: Floats, after: float, until: float) -> None:
    terms = track.terms
    for step in steps_between(track, after, until):
        begin, length = track.starts[step], track.lengths[step]
        for k, body in enumerate(bodies):
            primary, timer = primaries[k], timers[k]
            line_before, outward_before, _ = _signals(terms, step, body, primary, 0.0, timer)
            line_after, outward_after, squared = _signals(terms, step, body, primary, 1.0, timer)
            if after < begin + length <= until:  # Euler-Cromer's v lags its x, so r·v alone would mislead
                _note_distance(timer, np.sqrt(squared))
            if line_before < 0 <= line_after and begin > timer[SINCE]:
                time = begin + length * _crossing(
                    terms, step, body, primary, timer, _LAP, line_before, line_after
                )
                if after < time <= until:
                    timer[LAPS] += 1
                    timer[LAST_LAP] = time
            rising = outward_after >= 0
            if (outward_before >= 0) != rising:
                s = _crossing(terms, step, body, primary, timer, _APSIS, outward_before, outward_after)
                time = begin + length * s
                if after < time <= until:
                    _note_apsis(terms, step, body, primary, s, timer, time, rising)
