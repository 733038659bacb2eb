"""Taking times fairly, and printing them."""

from collections.abc import Callable
from time import perf_counter

Work = Callable[[], object]


def seconds(work: Work) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def best_of(rounds: int, *rivals: Work) -> list[float]:
    """Each rival's least time. They take turns, so that a busy moment slows them alike."""
    times = [[seconds(work) for work in rivals] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def heading(title: str) -> None:
    print(f"\n{title}", flush=True)


def report(name: str, figure: str) -> None:
    print(f"  {name:<60}{figure}", flush=True)


def compare(name: str, ours: float, peer: float) -> None:
    report(name, f"{ours * 1e3:8.2f} ms against {peer * 1e3:8.2f}: {peer / ours:5.1f}x")
