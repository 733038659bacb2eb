"""Cutting faces and lines, in camera space, down to the pyramid that the camera sees."""

from collections.abc import Iterator

import numpy as np

from solar.base.arrays import Bools, Floats, Ints
from solar.base.vectors import dot
from solar.engine.camera import Lens

MARGIN = 12.0  # pixels kept beyond each edge, so that a line's end never shows


def clearances(points: Floats, lens: Lens) -> Floats:
    """How far inside the near plane and each of the four sides, on a new last axis. Negative is outside."""
    wide, high, focal = lens.width / 2 + MARGIN, lens.height / 2 + MARGIN, lens.focal
    inward = np.array([(0, 0, 1), (focal, 0, wide), (-focal, 0, wide), (0, focal, high), (0, -focal, high)])
    return points @ inward.T - (lens.near, 0, 0, 0, 0)


def clipped_faces(faces: Floats, lens: Lens) -> Iterator[tuple[Floats, Ints]]:
    """Groups of faces, each with their numbers: each that had to be cut, then all that are wholly in view."""
    inside = clearances(faces, lens) >= 0
    whole = inside.all(axis=(1, 2))
    for number in np.flatnonzero(~whole & np.all(inside.any(axis=1), axis=1)):
        if np.isfinite(faces[number]).all() and len(corners := _clipped_face(faces[number], lens)) > 2:
            yield corners[None], np.array([number])
    yield faces[whole], np.flatnonzero(whole)  # last, so that a halo's narrow discs lie on its wide ones


def _clipped_face(corners: Floats, lens: Lens) -> Floats:
    """Sutherland and Hodgman's method: for each plane, keep the corners inside and add each crossing."""
    for plane in np.flatnonzero((clearances(corners, lens) < 0).any(axis=0)):
        heights, kept = clearances(corners, lens)[:, plane].tolist(), []
        for k, height in enumerate(heights):
            if (height >= 0) != (heights[k - 1] >= 0):
                kept.append(corners[k] + (corners[k - 1] - corners[k]) * height / (height - heights[k - 1]))
            if height >= 0:
                kept.append(corners[k])
        corners = np.reshape(kept, (-1, 3))
    return corners


def clipped_lines(starts: Floats, ends: Floats, lens: Lens) -> tuple[Floats, Floats, Bools]:
    """Liang and Barsky's method: the starts and ends of the parts in view, and which lines have one."""
    backwards = (dot(starts, starts) > dot(ends, ends))[:, None]  # from afar, the near end rounds away
    near, far = np.where(backwards, ends, starts), np.where(backwards, starts, ends)
    at_near, at_far = clearances(near, lens), clearances(far, lens)
    crossings = at_near / (at_near - at_far)
    enter = np.where(at_near < 0, crossings, 0.0).max(axis=1, keepdims=True)
    leave = np.where(at_far < 0, crossings, 1.0).min(axis=1, keepdims=True)
    near, far = near + enter * (far - near), near + leave * (far - near)
    kept = ((at_near >= 0) | (at_far >= 0)).all(axis=1) & (enter < leave)[:, 0]
    kept &= (near[:, 2] > 0) & (far[:, 2] > 0)
    return np.where(backwards, far, near)[kept], np.where(backwards, near, far)[kept], kept
