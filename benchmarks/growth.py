"""How time and memory grow. Each is measured in a process of its own."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from typing import Any

import psutil

import solar
from benchmarks import window, worlds
from benchmarks.timing import heading, report, seconds
from solar.base.constants import HOUR


def _megabytes() -> str:
    return f"{psutil.Process().memory_info().rss / 1e6:.0f} MB"


def _steps(make: Callable[..., Any], *arguments: Any, **settings: Any) -> str:
    sim = make(*arguments, **settings)
    sim.advance(HOUR)
    return f"{seconds(lambda: sim.advance(4 * HOUR)) / 4 * 1e3:8.1f} ms a step, {_megabytes()}"


def _centuries(count: int) -> str:
    sim = worlds.planets()
    sim.advance(solar.YEAR)
    return f"{seconds(lambda: sim.advance(count * 100 * solar.YEAR)) * 1e3:8.1f} ms, {_megabytes()}"


def _frame(**crowd: int) -> str:
    with window.window(**crowd) as loop:
        return f"{median(window.frame_times(loop, 300)[-100:]) * 1e3:8.1f} ms a frame, {_megabytes()}"


def _long_run() -> str:
    readings = []
    with window.window() as loop:
        loop.app.playback.scale_speed(10)
        for _ in range(6):
            window.frame_times(loop, 20_000)
            readings.append(_megabytes())
    return ", ".join(readings)


def _alone(name: str, measure: Callable[..., str], *arguments: Any, **settings: Any) -> None:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        report(name, process.submit(measure, *arguments, **settings).result())


def tenfold() -> None:
    heading("Each size, and ten times it (the limit is 100,000 bodies)")
    for scale in (1, 10):
        _alone(f"{200 * scale:,} yr of the planets", _centuries, 2 * scale)
        _alone(f"{2000 * scale:,} bodies, direct", _steps, worlds.cluster, 2000 * scale, "mutual")
        _alone(f"{10_000 * scale:,} bodies, tree", _steps, worlds.cluster, 10_000 * scale, "tree")
        meteors = 100_000 * scale
        _alone(
            f"{meteors:,} meteors",
            _steps,
            worlds.planets_with_meteors,
            meteors,
            integrator="verlet",
            step=HOUR,
        )
        _alone(f"The window with {500 * scale:,} planets", _frame, planets=500 * scale)
        _alone(f"The window with {20_000 * scale:,} meteors", _frame, meteors=20_000 * scale)


def memory() -> None:
    heading("The default scene for 120,000 frames (1,000 years)")
    _alone("Memory after each 20,000", _long_run)
