"""Kernels that make no arrays of their own."""

from typing import Any

from solar.base.compiled import Function, kernel


def lean_kernel(function: Function) -> Function:
    """numba then counts no references to arrays, which would cost more than painting a short line."""
    compiled: Any = kernel(function)
    getattr(compiled, "targetoptions", {})["_nrt"] = False  # there are none if compiling is switched off
    return compiled
