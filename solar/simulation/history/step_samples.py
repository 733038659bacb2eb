"""Some of the integrator's own steps, kept from evenly spaced times so that F = ma can be tested on them."""

import math
from dataclasses import dataclass

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.vectors import wrapped
from solar.physics.track import Track, position, slope
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.settings import Settings
from solar.simulation.stepping.motion import Motion

MOST_SAMPLES = 24
# An adaptive step can sweep a fifteenth of an orbit. Over this much of one, Δv/Δt is within about
# 0.001% of the acceleration at the middle.
_PART_OF_A_STEP = 0.01


@dataclass(frozen=True, eq=False)
class StepSample:
    """One whole step of a fixed-step integrator, or a short part of an adaptive one."""

    due: float  # the time that it was taken for, which it spans
    start: float
    interval: float  # Δt
    settings: Settings
    bodies: Bodies  # halfway through
    before: Floats  # their velocities at the start
    after: Floats  # and at the end


def span_at(motion: Motion, track: Track, time: float) -> tuple[int, float, float]:
    """The step that `time` is in, and the start and length of what is sampled from it."""
    step = max(0, int(track.starts.searchsorted(time, "right")) - 1)
    start, length = float(track.starts[step]), float(track.lengths[step])
    if not motion.by_gauss:
        return step, start, length
    interval = 10.0 ** math.floor(math.log10(_PART_OF_A_STEP * length))
    return step, min(time, start + length - interval), interval


def sample_at(motion: Motion, track: Track, time: float, rows: Ints) -> StepSample:
    step, start, interval = span_at(motion, track, time)
    paths, length = track.terms[step, rows].swapaxes(0, 1), track.lengths[step]
    s = (start - track.starts[step] + interval * np.array([0.0, 0.5, 1.0])) / length
    before, midway, after = slope(paths, s[:, None, None]) / length
    bodies, settings = motion.world.bodies, motion.world.settings
    halfway = (bodies if len(rows) == len(bodies) else bodies.take(rows)).moved_to(
        wrapped(position(paths, s[1]), settings.box), midway
    )
    return StepSample(time, start, interval, settings, halfway, before, after)
