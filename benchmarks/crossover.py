"""Where the tree overtakes the direct sum."""

from benchmarks import worlds
from benchmarks.timing import best_of, heading, report
from solar.base.constants import HOUR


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
