"""Kernels that make no arrays of their own."""

from typing import Any, cast

import numpy as np

from solar.base.compiled import Function, kernel


def lean_kernel(function: Function) -> Function:
    """numba then counts no references to arrays, which would cost more than painting a short line."""
    compiled: Any = kernel(function)
    getattr(compiled, "targetoptions", {})["_nrt"] = False  # there are none if compiling is switched off
    return compiled


# numba would compile a function once for a literal 0 and again for other numbers. This is not a literal.
ZERO = cast(int, np.int64(0))
