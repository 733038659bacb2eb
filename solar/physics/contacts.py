"""Finding when bodies touch. Earth moves eight diameters an hour, so the whole of each step is swept."""

import math
from typing import Any, NamedTuple

import numpy as np

from solar.base.arrays import Floats
from solar.base.compiled import inlined, kernel, on_all_cores, spans
from solar.physics import octree
from solar.physics.gravity import CROWD
from solar.physics.track import Track, slope, value

NEVER = 2.0  # as a fraction of a step
RECOVERY = 1 / 16  # of a step, before a pair that has rebounded is looked at again
_TOUCHING = 1e-9  # a gap this small, as a fraction of the two radii
_MOST_PROBES = 2000
_STEPS_PER_TASK = 4


class Rule(NamedTuple):
    reach: Floats  # each body's radius, for this purpose
    sources: int  # a pair counts if either is among this many first bodies
    rebound: bool  # a touching pair counts only while it is closing
    earliest: float  # the fraction of the first step to leave unsearched


@kernel
def first_touch(path: Floats, reach: float, rebound: bool, s: float) -> float:
    """The fraction of a step at which a separation first shrinks to `reach`, or NEVER.

    `path` is the separation, as a track's terms for one step and one body. From each probe we go on by
    the longest time in which the gap could not close, so even a graze is never stepped over.
    """
    bend = 0.0  # at least |d²path/ds²|
    for power in range(2, path.shape[3]):
        size = math.sqrt(path[0, 0, 0, power] ** 2 + path[0, 0, 1, power] ** 2 + path[0, 0, 2, power] ** 2)
        bend += power * (power - 1) * size
    for _ in range(_MOST_PROBES):
        distance_squared = outward = 0.0
        for axis in range(3):
            offset = value(path, 0, 0, axis, s)
            distance_squared += offset * offset
            outward += offset * slope(path, 0, 0, axis, s)
        distance = math.sqrt(distance_squared)
        gap, safe = distance - reach, 0.0
        if gap > _TOUCHING * reach:
            opening = outward / distance
            closing = math.sqrt(opening**2 + 2 * bend * gap) - opening
            safe = 2 * gap / closing if closing > 0 else NEVER
        if s + safe == s:
            if outward < 0 or not rebound:
                return s
            safe = RECOVERY
        s += safe
        if s > 1:
            break
    return NEVER


@kernel
def _sweep_boxes(terms: Floats, step: int, reach: Floats, boxes: Floats) -> None:
    """Fill in a box for each body (lows, then highs) that holds it throughout the step."""
    for body in range(len(reach)):
        for axis in range(3):
            low = high = terms[step, body, axis, 0]
            for power in range(1, terms.shape[3]):
                term = terms[step, body, axis, power]
                low, high = low + min(term, 0.0), high + max(term, 0.0)
            boxes[body, axis], boxes[body, 3 + axis] = low - reach[body], high + reach[body]


@inlined
def _overlap(boxes: Floats, i: int, others: Floats, j: int) -> bool:
    gap = max(boxes[i, 0] - others[j, 3], others[j, 0] - boxes[i, 3])
    gap = max(gap, boxes[i, 1] - others[j, 4], others[j, 1] - boxes[i, 4])
    return max(gap, boxes[i, 2] - others[j, 5], others[j, 2] - boxes[i, 5]) <= 0


@kernel
def _note_touch(terms: Floats, step: int, i: int, j: int, rule: Rule, found: Any) -> None:
    path = np.empty((1, 1, 3, terms.shape[3]))
    for axis in range(3):
        for power in range(terms.shape[3]):
            path[0, 0, axis, power] = terms[step, j, axis, power] - terms[step, i, axis, power]
    s = first_touch(path, rule.reach[i] + rule.reach[j], rule.rebound, 0.0 if step else rule.earliest)
    if s <= 1 and i < rule.sources:
        found.append((s, i, j))


@kernel
def _search_all_pairs(terms: Floats, rule: Rule) -> Any:
    found = [(0.0, 0, 0) for _ in range(0)]
    count = len(rule.reach)
    boxes = np.empty((count, 6))
    for step in range(len(terms)):
        _sweep_boxes(terms, step, rule.reach, boxes)
        for i in range(rule.sources):
            for j in range(i + 1, count):
                if _overlap(boxes, i, boxes, j):
                    _note_touch(terms, step, i, j, rule, found)
        if found:
            return step, found
    return len(terms), found


@kernel
def _search_by_tree(terms: Floats, rule: Rule) -> Any:
    """The same search in n log n: only leaves of an octree whose boxes overlap are compared."""
    found = [(0.0, 0, 0) for _ in range(0)]
    count = len(rule.reach)
    boxes, x = np.empty((count, 6)), np.empty((3, count))
    for step in range(len(terms)):
        _sweep_boxes(terms, step, rule.reach, boxes)
        for body in range(count):
            for axis in range(3):
                x[axis, body] = terms[step, body, axis, 0]
        tree = octree.build(x, count)
        listed, bounds = _bounds(tree, boxes)
        for leaf in range(len(bounds)):
            cell = leaf if tree.skip[leaf] == leaf + 1 else len(bounds)
            while cell < len(bounds):
                if not _overlap(bounds, leaf, bounds, cell):
                    cell = tree.skip[cell]
                    continue
                if tree.skip[cell] == cell + 1:
                    _compare_leaves(terms, step, rule, tree, listed, leaf, cell, found)
                cell += 1
        if found:
            return step, found
    return len(terms), found


@kernel
def _bounds(tree: octree.Octree, boxes: Floats) -> tuple[Floats, Floats]:
    """The bodies' boxes in the tree's order, and the box round each cell's."""
    listed, bounds = np.empty_like(boxes), np.empty((len(tree.first), 6))
    for k, body in enumerate(tree.order):
        for edge in range(6):
            listed[k, edge] = boxes[body, edge]
    for cell in range(len(bounds) - 1, -1, -1):
        leaf = tree.skip[cell] == cell + 1
        parts, part, stop = (
            (listed, tree.first[cell], tree.stop[cell]) if leaf else (bounds, cell + 1, tree.skip[cell])
        )
        for axis in range(3):
            bounds[cell, axis], bounds[cell, 3 + axis] = np.inf, -np.inf
        while part < stop:
            for axis in range(3):
                bounds[cell, axis] = min(bounds[cell, axis], parts[part, axis])
                bounds[cell, 3 + axis] = max(bounds[cell, 3 + axis], parts[part, 3 + axis])
            part = part + 1 if leaf else tree.skip[part]
    return listed, bounds


@inlined
def _compare_leaves(
    terms: Floats,
    step: int,
    rule: Rule,
    tree: octree.Octree,
    listed: Floats,
    one: int,
    other: int,
    found: Any,
) -> None:
    for p in range(tree.first[one], tree.stop[one]):
        if len(found) > 4 * len(listed):  # a heap of bodies: the rest can wait for the next step
            return
        for q in range(max(p + 1, tree.first[other]), tree.stop[other]):
            if _overlap(listed, p, listed, q):
                i, j = tree.order[p], tree.order[q]
                _note_touch(terms, step, min(i, j), max(i, j), rule, found)


def _search_on_all_cores(terms: Floats, rule: Rule) -> Any:
    """Each core takes a few steps at a time. The earliest find counts, whichever core makes it."""
    finds: dict[int, Any] = {}

    def search_steps(span: tuple[int, int]) -> None:
        first, stop = span
        if any(step < first for step in finds.copy()):  # a copy, since other cores add to it
            return
        step, found = _search_by_tree(terms[first:stop], rule._replace(earliest=0.0) if first else rule)
        if found:
            finds[first + step] = found

    on_all_cores(search_steps, spans(len(terms), _STEPS_PER_TASK))
    return min(finds.items(), default=(len(terms), []))


def search(track: Track, rule: Rule) -> tuple[int, list[tuple[float, int, int]]]:
    """The first step in which bodies touch, and its contacts as (time, row, row), in time order."""
    step, found = (_search_on_all_cores if len(rule.reach) > CROWD else _search_all_pairs)(track.terms, rule)
    return step, sorted((float(track.starts[step] + s * track.lengths[step]), i, j) for s, i, j in found)
