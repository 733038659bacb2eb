"""Bodies' names inside sentences."""

from collections.abc import Sequence

_MOST_NAMED = 5


def called(name: str) -> str:
    if name in ("Sun", "Moon"):
        return f"the {name}"
    return name if len(name) <= 20 else f"{name[:13]}…{name[-6:]}"


def all_called(names: Sequence[str]) -> str:
    shown = [called(name) for name in names]
    if len(shown) > _MOST_NAMED + 3:
        shown[_MOST_NAMED:] = [f"{len(shown) - _MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
