"""Start-up, export, and how time and memory grow. Each is measured in a process of its own."""

import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import psutil

import solar
from benchmarks import window, worlds
from benchmarks.timing import heading, report, seconds
from solar.base.constants import HOUR


def start_up() -> None:
    heading("From the command to the first frame and out again, and export")
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "solar", "open", "--frames", "1", "--no-export"]
        cold = os.environ | {"NUMBA_CACHE_DIR": folder, "XDG_CACHE_HOME": folder}
        times = [seconds(lambda: subprocess.run(command, env=cold, check=True)) for _ in range(4)]
        report("First launch, compiling", f"{times[0]:.1f} s")
        report("Later launches", f"{median(times[1:]):.1f} s")
        sim = worlds.planets()
        sim.advance(solar.YEAR)
        report("Exporting a one-year run", f"{seconds(lambda: sim.export(folder)):.1f} s")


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
