"""Eight pixels at once: laying a colour on a run of them, and reading colours from a texture."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from solar.engine.colours import OPAQUE
from solar.kernels.lanes import LANES, LANES_VECTOR, WIDTH, from_parts

_PARTS = 4 * WIDTH  # each pixel is four bytes
_BYTES, _SHORTS = ir.VectorType(ir.IntType(8), _PARTS), ir.VectorType(ir.IntType(16), _PARTS)
_INT = ir.IntType(32)
_WHOLES = ir.VectorType(_INT, WIDTH)


def _all(value: int) -> Any:
    return ir.Constant(_SHORTS, [value] * _PARTS)


def _spread(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INT, _PARTS), order))


def _colour_parts(builder: Any, first: Any, last: Any) -> Any:
    """The bytes of eight pixels: four of one colour, then four of another."""
    pair = ir.VectorType(_INT, 2)(None)
    for place, colour in enumerate((first, last)):
        pair = builder.insert_element(pair, builder.or_(colour, _INT(OPAQUE)), _INT(place))
    parts = builder.bitcast(pair, ir.VectorType(ir.IntType(8), 8))
    return builder.zext(_spread(builder, parts, [0, 1, 2, 3] * 4 + [4, 5, 6, 7] * 4), _SHORTS)


def _share_parts(builder: Any, shares: Any) -> Any:
    """Each pixel's share, once for each of its bytes."""
    halves = builder.bitcast(builder.fptosi(shares, _WHOLES), ir.VectorType(ir.IntType(16), 2 * WIDTH))
    return _spread(builder, halves, [part // 4 * 2 for part in range(_PARTS)])


def _cover(builder: Any, under: Any, laid: Any, share: Any) -> Any:
    """(under × (256 − share) + colour × share) / 256, rounded."""
    kept = builder.mul(builder.zext(under, _SHORTS), builder.sub(_all(256), share))
    return builder.trunc(builder.lshr(builder.add(builder.add(kept, laid), _all(128)), _all(8)), _BYTES)


def _brighten(builder: Any, under: Any, laid: Any, _share: Any) -> Any:
    """The colour fills its share of what is left below white, so that a dense crowd never burns out flat."""
    room = builder.sub(_all(255), builder.zext(under, _SHORTS))
    light = builder.add(builder.mul(builder.lshr(laid, _all(8)), room), _all(128))
    return builder.add(under, builder.trunc(builder.lshr(light, _all(8)), _BYTES))


def _blender(combine: Callable[..., Any]) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pixels, at, colour, shares = values
        first = builder.gep(context.make_array(signature.args[0])(context, builder, pixels).data, [at])
        address = builder.bitcast(first, _BYTES.as_pointer())
        over, share = _colour_parts(builder, colour, colour), _share_parts(builder, shares)
        under = builder.load(address, align=4, typ=_BYTES)
        builder.store(combine(builder, under, builder.mul(over, share), share), address, align=4)

    return intrinsic(
        lambda _, pixels, at, colour, shares: (types.void(pixels, types.intp, types.uint32, shares), generate)
    )


# Each takes (pixels, index of the first, colour, lanes of shares from 0 to 256).
cover = _blender(_cover)
brighten = _blender(_brighten)  # light adds to light, so a crowd of faint dots builds up to white


@intrinsic
def lay(_: Any, pixels: Any, at: Any, colours: Any, shares: Any) -> Any:
    """`cover`, with lanes of 0xRRGGBB: a colour for each of the eight pixels."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        first = builder.gep(context.make_array(pixels)(context, builder, values[0]).data, [values[1]])
        address, share = builder.bitcast(first, _BYTES.as_pointer()), _share_parts(builder, values[3])
        over = builder.or_(builder.fptosi(values[2], _WHOLES), _WHOLES([OPAQUE] * WIDTH))
        laid = builder.mul(builder.zext(builder.bitcast(over, _BYTES), _SHORTS), share)
        under = builder.load(address, align=4, typ=_BYTES)
        builder.store(_cover(builder, under, laid, share), address, align=4)

    return types.void(pixels, types.intp, colours, shares), generate


@intrinsic
def sprinkle(_: Any, pixels: Any, places: Any, first: Any, last: Any, shares: Any) -> Any:
    """`cover` for eight scattered pixels: four with one colour, four with another."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        start = context.make_array(pixels)(context, builder, values[0]).data
        under = _WHOLES(None)
        addresses = [builder.gep(start, [builder.extract_value(values[1], lane)]) for lane in range(WIDTH)]
        for lane, address in enumerate(addresses):
            under = builder.insert_element(under, builder.load(address), _INT(lane))
        share = _share_parts(builder, values[4])
        laid = builder.mul(_colour_parts(builder, *values[2:4]), share)
        result = builder.bitcast(_cover(builder, builder.bitcast(under, _BYTES), laid, share), _WHOLES)
        for lane, address in enumerate(addresses):
            builder.store(builder.extract_element(result, _INT(lane)), address)

    return types.void(pixels, places, types.uint32, types.uint32, shares), generate


@intrinsic
def prefetch(_: Any, pixels: Any, place: Any) -> Any:
    """Start bringing a pixel from memory. Any place is safe to ask for."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = builder.gep(context.make_array(pixels)(context, builder, values[0]).data, [values[1]])
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        for_writing, keep, is_data = _INT(1), _INT(3), _INT(1)
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind),
            [address, for_writing, keep, is_data],
        )

    return types.void(pixels, types.intp), generate


@intrinsic
def fetch(_: Any, colours: Any, indices: Any) -> Any:
    """The colours at eight indices, from 0 to 255: a vector of red, green and blue, and alpha."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = context.make_array(colours)(context, builder, values[0]).data
        places, found = builder.fptosi(values[1], _WHOLES), _WHOLES(None)
        for lane in map(_INT, range(WIDTH)):
            colour = builder.load(builder.gep(first, [builder.extract_element(places, lane)]))
            found = builder.insert_element(found, colour, lane)
        parts = [builder.lshr(found, _WHOLES([shift] * WIDTH)) for shift in (16, 8, 0, 24)]
        lanes = [builder.sitofp(builder.and_(part, _WHOLES([255] * WIDTH)), values[1].type) for part in parts]
        return context.make_tuple(builder, signature.return_type, [from_parts(builder, lanes[:3]), lanes[3]])

    return types.Tuple([LANES_VECTOR, LANES])(colours, indices), generate
