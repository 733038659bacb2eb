"""Experiments with known answers: NASA's fact sheet, JPL's ephemeris and exact solutions."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

import numpy as np

from solar.base.constants import AU, DAY, SUN_MASS, YEAR, G
from solar.files import load_scenario
from solar.measure.kepler import Fit
from solar.physics.orbits import orbital_period, state_from_elements
from solar.scenarios.ephemeris import checkpoints
from solar.scenarios.known import PLANETS, Published, known_bodies
from solar.simulation.history.timers import Timing
from solar.simulation.simulation import Simulation
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.body_state import angle_between
from solar.simulation.state.settings import Gravity, Settings
from solar.simulation.state.world import World

SUN_GM = G * SUN_MASS
ARCSECOND = math.radians(1 / 3600)
SIDEREAL_YEAR = 365.256363004 * DAY  # at J2000
MERCURYS_ADVANCE = 42.98  # ″ a century, from general relativity
_ROCKY, _GIANT = 2e-4, 7e-3  # how closely each kind of planet must match the fact sheet


@dataclass(frozen=True)
class Check:
    name: str
    measured: float  # NaN if the experiment came to nothing
    expected: float
    tolerance: float  # the largest difference allowed, in the same unit
    unit: str = ""

    @property
    def passed(self) -> bool:
        return bool(abs(self.measured - self.expected) <= self.tolerance)


@dataclass(frozen=True)
class Experiment:
    title: str
    note: str
    run: Callable[[], list[Check]]


def _published(planet: str) -> Published:
    published = known_bodies()[planet.casefold()].published
    assert published
    return published


def _launch(perihelion: float, aphelion: float, *angles: float, relativity: bool = False) -> Simulation:
    """A body about the pinned Sun. `angles` are the inclination, node, argument and true anomaly."""
    e = (aphelion - perihelion) / (aphelion + perihelion)
    position, velocity = state_from_elements(SUN_GM, perihelion, e, *angles)
    origin = np.zeros(3)
    bodies = Bodies.of(["Sun", "Body"], [SUN_MASS, 1.0], 0.0, [origin, position], [origin, velocity])
    return Simulation(World(Settings(Gravity.SUN, relativity=relativity)).with_bodies(bodies), record=False)


def _timed(simulation: Simulation, duration: float) -> Timing:
    simulation.advance(duration)
    timing = simulation.timers.of(1)
    assert timing
    return timing


def fact_sheet() -> list[Check]:
    periods, axes, exact = [], [], []
    for planet in PLANETS:
        sheet, allowed = _published(planet), _ROCKY if planet in PLANETS[:4] else _GIANT
        timing = _timed(_launch(sheet.perihelion, sheet.aphelion), 3.5 * sheet.period)
        period, a = timing.period or math.nan, timing.semi_major_axis or math.nan
        kepler = orbital_period((sheet.perihelion + sheet.aphelion) / 2, SUN_GM) / DAY
        periods.append(
            Check(f"{planet}: period", period / DAY, sheet.period / DAY, allowed * sheet.period / DAY, "d")
        )
        axes.append(
            Check(f"{planet}: semi-major axis", a / 1e9, sheet.a / 1e9, allowed * sheet.a / 1e9, "million km")
        )
        exact.append(Check(f"{planet}: exact two-body period", period / DAY, kepler, 1e-6 * kepler, "d"))
    measured = [check.measured for check in axes], [check.measured for check in periods]
    slope = Fit.of(*measured).slope if np.isfinite(measured).all() else None
    return [*periods, *axes, *exact, Check("Slope of log T against log a", slope or math.nan, 1.5, 1e-5)]


def timing() -> list[Check]:
    mercury, earth = _published("Mercury"), _published("Earth")
    starts = np.random.default_rng(0).uniform(0, math.tau, (36, 4))
    laps = [
        _timed(_launch(mercury.perihelion, mercury.aphelion, *angles), 1.5 * mercury.period)
        for angles in starts
    ]
    periods = np.array([lap.period or math.nan for lap in laps])
    duration = 168.37 * SIDEREAL_YEAR
    years = _timed(_launch(earth.perihelion, earth.aphelion), duration)
    orbits = years.laps + (duration - years.last_lap) / (years.period or math.nan)
    return [
        Check("Mercury from 36 angles: spread in period", float(np.ptp(periods) / periods.mean()), 0.0, 1e-9),
        Check("Earth: orbits in 168.37 sidereal years", orbits, 168.37, 0.005),
    ]


def ephemeris() -> list[Check]:
    checks = []
    for date, states in checkpoints().items():
        start = date - timedelta(seconds=50 * YEAR)
        simulation = load_scenario("solar-system-full", date=start, relativity=True).start(record=False)
        simulation.advance(50 * YEAR)
        ours = dict(zip(simulation.bodies.names, simulation.bodies.positions, strict=True))
        misses = [
            angle_between(ours[planet] - ours["Sun"], (states[planet] - states["Sun"])[:3])
            if planet in ours
            else math.nan
            for planet in PLANETS
        ]
        name = f"{start:%Y-%m-%d} to {date:%Y-%m-%d}: worst planet"
        checks.append(Check(name, float(np.max(misses)) / ARCSECOND, 0.0, 0.1, "arcsec"))
    return checks


def energy() -> list[Check]:
    simulation = load_scenario("solar-system", date="2000-01-01T12:00", gravity="mutual").start(record=False)
    simulation.advance(1000 * YEAR)
    return [Check("Energy drift over 1,000 yr", simulation.energy_drift(), 0.0, 1e-10)]


def perihelion_advance() -> list[Check]:
    def turning(relativity: bool) -> float:
        """In arcseconds a century, from the directions of the first and the last perihelion."""
        mercury = _published("Mercury")
        timing = _timed(_launch(mercury.perihelion, mercury.aphelion, relativity=relativity), 100 * YEAR)
        (began, x0, y0, _), (ended, x1, y1, _) = timing.first_periapsis, timing.last_periapsis
        turn = math.atan2(x0 * y1 - y0 * x1, x0 * x1 + y0 * y1)
        return float(turn / ARCSECOND * 100 * YEAR / (ended - began)) if ended > began else math.nan

    return [
        Check(
            "Mercury: extra advance", turning(True) - turning(False), MERCURYS_ADVANCE, 0.1, "arcsec/century"
        )
    ]


def comet() -> list[Check]:
    a = AU / 1.999
    simulation = _launch(0.001 * a, AU, 0.0, 0.0, 0.0, math.pi)
    start = simulation.bodies.positions[-1]
    simulation.advance(20 * orbital_period(a, SUN_GM))
    miss = math.dist(simulation.bodies.positions[-1], start) / AU
    return [Check("Comet of e = 0.999: miss after 20 orbits", miss, 0.0, 1e-5, "AU")]


EXPERIMENTS = (
    Experiment(
        "NASA's planetary fact sheet",
        "Each planet starts at its published perihelion, about a pinned Sun, and is timed for three "
        "orbits. For the giants the fact sheet disagrees with itself: by Kepler's third law, its semi-major "
        "axes give periods up to 0.6% from those that it prints. So they are allowed 0.7%.",
        fact_sheet,
    ),
    Experiment(
        "Timing", "A period does not depend on where the orbit starts, or on how long it is watched.", timing
    ),
    Experiment(
        "JPL's DE440 ephemeris",
        "Each planet's direction from the Sun, after 50 years of solar-system-full with relativity.",
        ephemeris,
    ),
    Experiment("Conservation", "The Sun and eight planets, under mutual gravity.", energy),
    Experiment(
        "General relativity",
        "Mercury's perihelion is followed for a century, with and without it.",
        perihelion_advance,
    ),
    Experiment(
        "A close pass", "By Kepler's solution, a comet from 1 AU is back there after each period.", comet
    ),
)
