"""Spans to the screen. Short spans are packed into batches, to keep the shader's eight lanes full."""

import numpy as np

from solar.base.arrays import Floats
from solar.base.compiled import inlined, shared
from solar.base.lanes import WIDTH, Lanes, larger, load, rounded, smaller, store
from solar.engine.canvas import Canvas, Colours, mixed
from solar.engine.lean import ZERO
from solar.engine.records import Record
from solar.engine.shading import (
    Paints,
    Three,
    find_texel,
    read_texture,
    ring_detail,
    shade_halo,
    shade_ring,
    shade_surface,
    unit_lanes,
)
from solar.engine.triangles import COVER, LEFT, RIGHT, ROW, START, STEP
from solar.engine.vectors import times

HALO, FAR_RING, SURFACE, NEAR_RING = range(4)  # the parts of a sphere, in the order of painting

BATCH = 128
_GAP = BATCH + WIDTH
# Where each quantity starts in a batch, with room to spare for the last lanes.
X, Y, Z, W, SHARE, PIXEL, RED, GREEN, BLUE, GLOSS, BATCH_LENGTH = (k * _GAP for k in range(11))
_STEPS = np.arange(WIDTH, dtype=float)


@inlined
def _gather(spans: Floats, k: int, skip: int, stride: int, batch: Floats) -> tuple[int, int, int]:
    """Fill a batch with pixels, from pixel `skip` of span `k` on. Returns where it got to, and how many."""
    count = 0
    while k < len(spans) and count < BATCH:
        at = np.uint64(k)
        length = int(spans[at, RIGHT] - spans[at, LEFT])
        taken, steps = min(length - skip, WIDTH, BATCH - count), load(_STEPS, 0) + skip
        store(batch, X + count, spans[at, START] + steps * spans[at, STEP])
        store(batch, Y + count, spans[at, START + 1] + steps * spans[at, STEP + 1])
        store(batch, Z + count, spans[at, START + 2] + steps * spans[at, STEP + 2])
        store(batch, W + count, spans[at, START + 3] + steps * spans[at, STEP + 3])
        store(batch, SHARE + count, spans[at, COVER])
        store(batch, PIXEL + count, steps + (spans[at, ROW] * stride + spans[at, LEFT]))
        count, finished = count + taken, skip + taken == length
        k, skip = k + finished, (skip + taken) * (not finished)
    return k, skip, count


@inlined
def _byte(values: Lanes) -> Lanes:
    return rounded(smaller(larger(values, 0.0), 255.0))


@inlined
def _load_three(batch: Floats, at: int) -> Three:
    return load(batch, at), load(batch, at + _GAP), load(batch, at + 2 * _GAP)


@inlined
def _store_three(batch: Floats, at: int, values: Three) -> None:
    store(batch, at, values[0])
    store(batch, at + _GAP, values[1])
    store(batch, at + 2 * _GAP, values[2])


@inlined
def _texture(batch: Floats, count: int, sphere: Record, texels: Colours) -> None:
    """Each stage has a loop of its own, in which the processor can run ahead while it waits for memory."""
    for i in range(0, count, WIDTH):
        normal = _load_three(batch, X + i)  # dividing by W would change only its length
        _store_three(batch, RED + i, find_texel(normal, sphere))
        _store_three(batch, X + i, unit_lanes(normal))
    for i in range(0, count, WIDTH):
        texel = read_texture(_load_three(batch, RED + i), sphere, texels)
        _store_three(batch, RED + i, texel[:3])
        store(batch, GLOSS + i, texel[3])


@shared
def fill_spans(
    canvas: Canvas, spans: Floats, batch: Floats, sphere: Record, paints: Paints, part: int
) -> None:
    k, skip, pixels, detail = ZERO, ZERO, canvas.pixels, ring_detail(sphere)
    while k < len(spans):
        k, skip, count = _gather(spans, k, skip, canvas.stride, batch)
        if part == SURFACE:
            _texture(batch, count, sphere, paints.texels)
        for i in range(0, count, WIDTH):
            point = _load_three(batch, X + i)
            if part == SURFACE:
                red, green, blue = _load_three(batch, RED + i)
                shaded = shade_surface(
                    point, (red, green, blue, load(batch, GLOSS + i)), sphere, paints.ring, detail
                )
            else:
                point = times(point, 1.0 / load(batch, W + i))
                shaded = (
                    shade_halo(point, sphere)
                    if part == HALO
                    else shade_ring(point, sphere, paints.ring, detail)
                )
            store(batch, RED + i, _byte(shaded[0]) * 65536.0 + _byte(shaded[1]) * 256.0 + _byte(shaded[2]))
            store(batch, SHARE + i, larger(load(batch, SHARE + i) * shaded[3] * 256.0, 0.0))
        for i in range(count):
            at = np.uint64(np.int64(batch[PIXEL + i]))
            pixels[at] = mixed(pixels[at], int(batch[RED + i]), int(batch[SHARE + i]))
