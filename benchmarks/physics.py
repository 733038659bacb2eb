"""The integrators beside REBOUND: speed, then agreement with IAS15."""

import math
from typing import Any

import numpy as np
import rebound

import solar
from benchmarks import worlds
from benchmarks.timing import best_of, compare, heading, report
from solar.base.constants import HOUR, JUPITER_RADIUS, SUN_MASS

ARCSECOND = math.pi / 648_000


def twin(sim: Any, integrator: str = "ias15", tree: bool = False) -> rebound.Simulation:
    """The same bodies and meteors in REBOUND."""
    peer = rebound.Simulation()
    peer.G, peer.integrator = solar.G, integrator
    if tree:
        peer.root_size = 4 * np.abs(sim.positions).max()
        peer.gravity, peer.opening_angle2 = "tree", 0.5**2
    masses = np.append(sim.masses, np.zeros(len(sim.meteor_positions)))
    states = np.block([[sim.positions, sim.velocities], [sim.meteor_positions, sim.meteor_velocities]])
    for m, (x, y, z, vx, vy, vz) in zip(masses, states.tolist(), strict=True):
        peer.add(m=m, x=x, y=y, z=z, vx=vx, vy=vy, vz=vz)
    if len(sim.meteor_positions):
        peer.N_active = len(sim.masses)
    return peer


def _race_steps(name: str, sim: Any, steps: int, tree: bool = False) -> None:
    peer = twin(sim, "leapfrog", tree)
    peer.dt = HOUR
    ours, theirs = best_of(3, lambda: sim.advance(steps * HOUR), lambda: peer.steps(steps))
    compare(name, ours / steps, theirs / steps, 5)


def speed() -> None:
    for record in (False, True):
        heading(f"Beside REBOUND {rebound.__version__}, with record={record}")
        sims, peers = (
            [worlds.planets(record=record) for _ in range(3)],
            [twin(worlds.planets()) for _ in range(3)],
        )
        span = 200 * solar.YEAR
        times = best_of(3, lambda: sims.pop().advance(span), lambda: peers.pop().integrate(span))  # noqa: B023
        compare("Sun and eight planets, 200 yr (IAS15)", times[0], times[1], 4)
        _race_steps(
            "2,000 bodies, direct, a step (leapfrog)", worlds.cluster(2000, "mutual", record=record), 50
        )
        meteors = worlds.planets_with_meteors(100_000, integrator="verlet", step=HOUR, record=record)
        _race_steps("100,000 meteors, a step (test particles)", meteors, 100)
        _race_steps(
            "50,000 bodies, tree, a step (tree)", worlds.cluster(50_000, "tree", record=record), 4, True
        )


def _both_after(sim: Any, duration: float) -> tuple[Any, Any]:
    peer = twin(sim)
    sim.advance(duration)
    peer.integrate(duration)
    return np.vstack([sim.positions, sim.meteor_positions]), np.array([p.xyz for p in peer.particles])


def scramble() -> Any:
    """Burrau's problem, scaled to stars about 1 AU apart: masses 3, 4 and 5 fall from a right triangle."""
    sim = solar.load("empty")
    for mass, x, y in ((3, 1, 3), (4, -2, -1), (5, 1, -1)):
        place = np.array([x, y, 0]) * solar.AU / 4
        sim.add(f"Star {mass}", mass=mass * SUN_MASS / 4, radius=1e3, position=place, velocity=[0, 0, 0])
    return sim


def slingshot() -> Any:
    """A meteor aimed to pass ten radii from Jupiter."""
    sim = worlds.planets()
    jupiter, speed, periapsis = sim["Jupiter"], 10e3, 10 * JUPITER_RADIUS
    aim = periapsis * math.sqrt(1 + 2 * solar.G * jupiter.mass / (periapsis * speed**2))
    sim.add_meteors(
        [jupiter.position + np.array([-2e10, aim, 0])], [jupiter.velocity + np.array([speed, 0, 0])]
    )
    return sim


def accuracy() -> None:
    heading("Agreement with IAS15")
    ours, theirs = (x[1:] - x[0] for x in _both_after(worlds.planets(), 50 * solar.YEAR))
    angles = np.linalg.norm(ours - theirs, axis=1) / np.linalg.norm(theirs, axis=1) / ARCSECOND
    report("Worst planet after 50 yr (target 0.1 arcsec)", f"{angles.max():.1e} arcsec")
    for name, sim, duration in (
        ("Three-body scramble after 1.2 yr", scramble(), 1.2 * solar.YEAR),
        ("Meteor past Jupiter after 200 d", slingshot(), 200 * solar.DAY),
    ):
        ours, theirs = _both_after(sim, duration)
        report(f"{name} (target 1e-4 AU)", f"{np.linalg.norm(ours - theirs, axis=1).max() / solar.AU:.1e} AU")
