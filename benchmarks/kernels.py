"""How near the force loops come to the processor's limit, and where the tree overtakes the direct sum."""

import re

import numba
import numpy as np

from benchmarks import worlds
from benchmarks.timing import best_of, heading, report
from solar.base.arrays import Floats
from solar.base.constants import AU, HOUR, G
from solar.kernels import lanes
from solar.kernels.compiling import OPTIONS
from solar.kernels.gravity import direct, octree, tree
from solar.kernels.gravity.direct import columns
from solar.kernels.lanes import WIDTH
from solar.kernels.meteors import surroundings
from solar.physics.gravity import Law

_REPEATS = 200


@numba.njit(**OPTIONS)
def _roots_and_divisions(values: Floats) -> float:
    """Nothing but the one square root and one division that every pair needs."""
    total = lanes.splat(0.0)
    for repeat in range(_REPEATS):
        for k in range(0, len(values), WIDTH):
            total += 1.0 / np.sqrt(lanes.load(values, k) + repeat)
    return lanes.total(total)


def _widest_root(loop: numba.core.dispatcher.Dispatcher, *arguments: object) -> str:
    """The square-root instruction in a fresh compilation, since a cached kernel cannot be inspected."""
    fresh = numba.njit(**OPTIONS)(loop.py_func)
    fresh(*arguments)
    roots = re.findall(r"(v?sqrtpd|fsqrt)\S*\s+%?([a-z]+)", fresh.inspect_asm(fresh.signatures[0]))
    return " ".join(max(roots)) if roots else "NOT VECTORISED"


def _ball(count: int) -> tuple[Law, Floats]:
    places = np.random.default_rng(0).normal(0, AU, (count, 3))
    return Law.of(np.full(count, 1e24), np.zeros(count, dtype=bool), count, theta=0.5), columns(places)


def limits() -> None:
    heading("Force loops on one core, as a share of the square-root-and-divide limit")
    values = np.linspace(1, 2, 4096)
    (law, x), (few, few_x), (some, some_x), (crowd, crowd_x) = map(_ball, (2000, 9, 300, 20_000))
    gm, stages = columns(G * crowd.masses), np.repeat(some_x.T[:300, :, None], WIDTH, axis=2).copy()
    cells = octree.build(crowd_x.T[: crowd.size])
    points, moments, groups = tree.summary(cells, gm, crowd_x)
    far, near = np.empty(len(moments), np.int64), np.empty(crowd.size, np.int64)
    listed = [sum(tree.walk(cells, points, moments, group, 0.5, far, near)) for group in groups]
    tree_pulls = int((cells.stop - cells.first)[groups] @ listed)
    planets = np.column_stack([few_x.T[:9], gm[:9]]).copy()
    for name, pulls, loop, arguments in (
        ("Pairs of bodies", 2000 * 1999 // 2, direct.attract, (law, gm, x, 0, 2000, np.zeros_like(x))),
        (
            "Pairs at eight stages",
            300 * 299 * 4,
            direct.attract_at_stages,
            (some, gm, stages, 0, 300, 0 * stages),
        ),
        ("Meteors", 9 * crowd_x.shape[1], surroundings._pull_on_all, (few, planets, crowd_x, 0 * crowd_x)),
        (
            "Tree, with its walk",
            tree_pulls,
            tree._sum_for_groups,
            (crowd, cells, points, moments, groups, far, near, 0 * points),
        ),
    ):
        taken, bare = best_of(9, lambda: loop(*arguments), lambda: _roots_and_divisions(values))  # noqa: B023
        root = _widest_root(loop, *arguments)
        each, limit = taken / pulls, bare / (_REPEATS * len(values))
        report(
            name,
            f"{each * 1e9:.2f} ns a pull, limit {limit * 1e9:.2f}: {limit / each:.0%}, {root}",
        )


def crossover() -> None:
    heading("A Verlet step by the tree, beside the direct sum")
    for count in (1000, 2000, 3000, 5000, 10_000, 100_000):
        direct, by_tree = (worlds.cluster(count, gravity, record=False) for gravity in ("mutual", "tree"))
        steps = max(1, 20_000 // count)
        times = best_of(3, lambda: direct.advance(steps * HOUR), lambda: by_tree.advance(steps * HOUR))  # noqa: B023
        report(
            f"{count:,} bodies",
            f"direct {times[0] / steps * 1e3:8.2f} ms, tree {times[1] / steps * 1e3:7.2f} ms",
        )
