"""1/r and 1/r³ for eight pairs, without the slow square root and division of double precision.

A single-precision guess is corrected by a series. Lengths must be scaled by `SHRINK`, and GM by its square,
so that r² fits single precision from 10⁻⁹ m to 10²⁸ m. It is a power of two, so no bit is lost.
"""

import math
from functools import cache
from typing import Any

import numpy as np
from llvmlite import binding, ir

from solar.kernels.compiling import inlined
from solar.kernels.lanes import LANES, WIDTH, Lanes, ShortType, elementwise, llvm_function, teach
from solar.physics.vectors import Vector

SHRINK = 2.0**-30
LEAST_SOFTENING = 1e-9  # m


@cache
def _processor_fuses() -> bool:
    return binding.get_host_cpu_features().get("fma", not binding.get_process_triple().startswith("x86"))


def fused(a: Any, b: Any, c: Any) -> Any:
    """a × b + c, rounded only once if the processor has an instruction for that."""
    product = a * b
    if not _processor_fuses():
        return product + c
    # Dekker's exact product: each half has few enough bits to multiply without rounding.
    a_high, b_high = (x * (2**27 + 1) - (x * (2**27 + 1) - x) for x in (a, b))
    a_low, b_low = a - a_high, b - b_high
    error = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low
    return np.vectorize(lambda *parts: math.fsum(parts))(product, error, c)


elementwise(llvm_function("fmuladd"), 3, fused)


def rough_inverse_root(a: Lanes) -> Lanes:
    """1 / √a, to seven figures."""
    return (1 / np.sqrt(a.astype(np.float32))).astype(float)


@teach(rough_inverse_root, lambda _: LANES, ShortType)
def _rough_inverse_root(context: Any, builder: Any, _: Any, values: Any) -> Any:
    singles = ir.VectorType(ir.FloatType(), WIDTH)
    root = builder.module.declare_intrinsic("llvm.sqrt.v8f32", fnty=ir.FunctionType(singles, [singles]))
    inverse = builder.fdiv(singles([1.0] * WIDTH), builder.call(root, [builder.fptrunc(values[0], singles)]))
    return builder.fpext(inverse, values[0].type)


@inlined
def fused_dot(p: Vector, q: Vector, start: Any) -> Lanes:
    return fused(p[2], q[2], fused(p[1], q[1], fused(p[0], q[0], start)))


@inlined
def inverse_root(r_squared: Lanes) -> Lanes:
    """1 / r, to fourteen figures."""
    guess = rough_inverse_root(r_squared)
    return guess * fused(r_squared * -0.5, guess * guess, 1.5)


@inlined
def inverse_cube(r_squared: Lanes) -> Lanes:
    """1 / r³ = guess³ (1 + e)^−3/2, where e = r² guess² − 1."""
    guess = rough_inverse_root(r_squared)
    square = guess * guess
    e, cube = fused(r_squared, square, -1.0), square * guess
    return fused(cube * e, fused(e, 1.875, -1.5), cube)
