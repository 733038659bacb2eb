"""Which groups of kernels can be called without waiting for the compiler.

A script simply waits. The window has them compiled in the background, and asks here first.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numba

from solar.base.errors import SolarError

COMPILING = not numba.config.DISABLE_JIT

pending: dict[str, threading.Event] = {}  # the groups still to come, most needed first
wanted: dict[str, None] = {}  # those that something has required
_thread = threading.local()


class NotReady(SolarError):
    """The window's thread asked for something that needs a group of kernels still to come."""


class NotCached(Exception):
    """A kernel would have had to be compiled, within `warming(compile=False)`."""


def is_ready(group: str) -> bool:
    return COMPILING and group not in pending


def require(group: str) -> None:
    """Wait for a group, which goes to the front of the queue. The window's thread must not wait."""
    if is_warming():
        return
    wanted[group] = None
    if (done := pending.get(group)) is None:
        return
    if threading.current_thread() is threading.main_thread():
        raise NotReady(
            "Solar is still getting ready for this, which happens only once. Try again in a moment."
        )
    done.wait()


@contextmanager
def warming(compile: bool) -> Iterator[None]:
    """On this thread, every kernel that is called is loaded or, if `compile`, compiled."""
    _thread.compile = compile
    try:
        yield
    finally:
        del _thread.compile


def is_warming() -> bool:
    return hasattr(_thread, "compile")


def may_compile() -> bool:
    return getattr(_thread, "compile", True)
