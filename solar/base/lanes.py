"""`Lanes`: eight numbers that a kernel adds, multiplies and roots as one.

A processor can work on several numbers in one instruction, but a compiler only sometimes notices
the chance. Code written with lanes always takes it, and needs no `fastmath`. Lanes mix freely with
plain numbers in `+ - * /`, and exist only inside kernels.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

WIDTH = 8
Lanes = Any

_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_INDEX = ir.IntType(32)
_FUSE = ("contract",)  # a·b + c may be one instruction


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_LANES = _LanesType()


def _shuffled(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INDEX, WIDTH), order))


def _vectors(context: Any, builder: Any, kinds: Any, values: Any) -> list[Any]:
    """The arguments as vectors: a plain number is copied into every lane."""

    def widened(kind: Any, value: Any) -> Any:
        number = context.cast(builder, value, kind, types.float64)
        return _shuffled(builder, builder.insert_element(_VECTOR(None), number, _INDEX(0)), [0] * WIDTH)

    return [v if kind == _LANES else widened(kind, v) for kind, v in zip(kinds, values, strict=True)]


def _emitting(result: Any, emit: Callable[..., Any], *kinds: Any) -> Any:
    """What numba asks of an intrinsic: its signature, and a way to generate its instructions."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *_vectors(context, builder, signature.args, values))

    return result(*kinds), generate


def _unary(emit: Callable[..., Any], result: Any = _LANES) -> Any:
    return intrinsic(lambda _, a: _emitting(result, emit, a))


def _binary(emit: Callable[..., Any]) -> Any:
    return intrinsic(lambda _, a, b: _emitting(_LANES, emit, a, b))


def _llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, a: Any) -> Any:
        kind = ir.FunctionType(_VECTOR, [_VECTOR])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v8f64"), [a])

    return emit


def _picking(comparison: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(comparison, a, b), a, b)


def _folding(combine: Callable[..., Any]) -> Callable[..., Any]:
    def emit(builder: Any, a: Any) -> Any:
        for half in (4, 2, 1):
            a = combine(builder, a, _shuffled(builder, a, [lane ^ half for lane in range(WIDTH)]))
        return builder.extract_element(a, _INDEX(0))

    return emit


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Where `array[index]` is. The index is a whole number or a tuple of them."""
    array_kind, index_kind = signature.args[:2]
    if isinstance(index_kind, types.BaseTuple):
        parts = zip(index_kind, cgutils.unpack_tuple(builder, values[1]), strict=True)
    else:
        parts = zip([index_kind], [values[1]], strict=True)
    index = [context.cast(builder, part, kind, types.intp) for kind, part in parts]
    array = context.make_array(array_kind)(context, builder, values[0])
    pointer = cgutils.get_item_pointer(context, builder, array_kind, array, index, wraparound=False)
    return builder.bitcast(pointer, _VECTOR.as_pointer())


def _is_packed(array: Any) -> bool:
    return array.dtype == types.float64 and array.layout == "C"


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """The eight numbers from `array[index]` on. The array must have room for them."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=8, typ=_VECTOR)

    return (_LANES(array, index), generate) if _is_packed(array) else None


@intrinsic
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    """Write eight numbers from `array[index]` on. The array must have room for them."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        (vector,) = _vectors(context, builder, signature.args[2:], values[2:])
        builder.store(vector, _address(context, builder, signature, values), align=8)

    return (types.void(array, index, value), generate) if _is_packed(array) else None


@intrinsic
def lane(_: Any, vector: Any, index: Any) -> Any:
    """One of the eight numbers."""
    return types.float64(_LANES, types.intp), lambda _, builder, __, values: builder.extract_element(*values)


splat = _unary(lambda _, a: a)  # one number in every lane
sqrt = _unary(_llvm("sqrt"))
absolute = _unary(_llvm("fabs"))
rounded = _unary(_llvm("rint"))
larger = _binary(_picking(">"))
smaller = _binary(_picking("<"))
total = _unary(_folding(lambda builder, a, b: builder.fadd(a, b)), types.float64)
largest = _unary(_folding(_picking(">")), types.float64)
smallest = _unary(_folding(_picking("<")), types.float64)
# where_positive(test, value): `value` in the lanes where test > 0, and zero in the others.
where_positive = _binary(
    lambda builder, test, value: builder.select(
        builder.fcmp_ordered(">", test, _VECTOR(None)), value, _VECTOR(None)
    )
)


def _define(instruction: str, *operators: Any) -> None:
    apply = _binary(lambda builder, a, b: getattr(builder, instruction)(a, b, flags=_FUSE))
    for symbol in operators:
        overload(symbol, jit_options={"forceinline": True})(
            lambda a, b: (lambda a, b: apply(a, b)) if _LANES in (a, b) else None
        )


_define("fadd", operator.add, operator.iadd)
_define("fsub", operator.sub, operator.isub)
_define("fmul", operator.mul, operator.imul)
_define("fdiv", operator.truediv, operator.itruediv)
