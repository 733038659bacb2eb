"""Compiling loops with numba, and sharing them between the processor's cores."""

import hashlib
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core import caching
from numba.core.types.misc import unliteral
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")

OPTIONS = {"nogil": True, "error_model": "numpy"}
THREADS = min(8, numba.config.NUMBA_NUM_THREADS)


@cache
def _stamp(folder: Path) -> bytes:
    """A digest of the code in `folder`, and of what every kernel builds on."""
    common = [Path(__file__).with_name(name) for name in ("compiled.py", "lanes.py", "constants.py")]
    return hashlib.sha256(
        b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")) + common)
    ).digest()


class _StampedByFolder:
    """numba checks only a kernel's own file, and would miss a change in one that it calls."""

    _py_file: str

    def get_source_stamp(self) -> bytes:
        return _stamp(Path(self._py_file).parent)


class _ChosenCache(_StampedByFolder, caching.UserProvidedCacheLocator): ...


class _PackageCache(_StampedByFolder, caching.InTreeCacheLocator): ...


class _HomeCache(_StampedByFolder, caching.UserWideCacheLocator): ...


_LOCATORS = ",".join(f"{__name__}.{place.__name__}" for place in (_ChosenCache, _PackageCache, _HomeCache))


def kernel(function: Function) -> Function:
    """Compile on first use, and cache on disk. It may call compiled code from its own folder only."""
    usual, numba.config.CACHE_LOCATOR_CLASSES = numba.config.CACHE_LOCATOR_CLASSES, _LOCATORS
    try:
        compiled = numba.njit(cache=True, **OPTIONS)(function)
    except RuntimeError:  # no folder is writable
        compiled = numba.njit(**OPTIONS)(function)
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = usual
    # numba would compile a kernel afresh for each constant that another kernel passes it.
    template_for = compiled.get_call_template
    compiled.get_call_template = lambda kinds, named: template_for(tuple(map(unliteral, kinds)), named)
    return compiled


def shared(function: Function) -> Function:
    """Plain Python when Python calls it; compiled when a kernel does."""
    return register_jitable(**OPTIONS)(function)


def inlined(function: Function) -> Function:
    """Like `shared`, but always folded into the calling kernel: for the bodies of hot loops."""
    return register_jitable(forceinline=True, **OPTIONS)(function)


@cache
def _pool(_process: int) -> ThreadPoolExecutor:
    """One pool for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(max(1, THREADS - 1), "solar-kernel")


def on_all_cores(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`work(item)` for every item, in order. The caller takes its share, so it never waits idle."""
    queue = list(enumerate(items))[::-1]
    results: dict[int, Result] = {}

    def drain() -> None:
        while True:
            try:
                index, item = queue.pop()
            except IndexError:
                return
            results[index] = work(item)

    others = [_pool(os.getpid()).submit(drain) for _ in range(min(THREADS, len(queue)) - 1)]
    try:
        drain()
    finally:
        queue.clear()
        for other in others:
            if not other.cancel():
                other.result()
    return [results[index] for index in range(len(results))]


def spans(count: int, length: int) -> list[tuple[int, int]]:
    """`range(count)` cut into (start, stop) pieces. The cuts do not depend on the number of threads."""
    return [(start, min(start + length, count)) for start in range(0, count, length)]
