"""Frames of reference: still, moving with a body or the barycentre, or turning with a pair."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.simulation.state.bodies import Bodies


class Pose(NamedTuple):
    """A frame at one moment, or, with an extra first axis, at several."""

    origin: Floats
    axes: Floats | None  # the frame's x, y and z as rows; None if it does not turn

    def turned(self, vectors: Floats) -> Floats:
        return vectors if self.axes is None else vectors @ self.axes.swapaxes(-1, -2)

    def unturned(self, vectors: Floats) -> Floats:
        return vectors if self.axes is None else vectors @ self.axes

    def inside(self, points: Floats) -> Floats:
        """A new array of the points' coordinates in the frame."""
        if self is STILL:
            return np.array(points, float, order="C")
        offsets = np.empty(points.shape)
        for axis in range(3):  # NumPy is several times faster along columns than along rows of three
            np.subtract(points[..., axis], self.origin[..., axis], out=offsets[..., axis])
        return self.turned(offsets)

    def outside(self, point: Floats) -> Floats:
        return self.origin + self.unturned(point)


STILL = Pose(np.zeros(3), None)


@dataclass(frozen=True, eq=False)
class Frame:
    """Its origin is some bodies' centre of mass. If it rotates, x runs from the first to the second."""

    kind: str
    ids: Ints
    weights: Floats

    @classmethod
    def of(cls, kind: str, chosen: list[int], bodies: Bodies) -> "Frame":
        if kind == "fixed":
            return _FIXED
        rows = np.flatnonzero(bodies.masses) if kind == "barycentre" else np.searchsorted(bodies.ids, chosen)
        if not len(rows):
            return _FIXED
        masses = bodies.masses[rows] + 1e-300
        return cls(kind, bodies.ids[rows], masses / masses.sum())

    @property
    def key(self) -> tuple:
        """Equal for two frames whose trails are the same."""
        return self.kind, () if self.kind == "barycentre" else tuple(self.ids.tolist())

    def pose(self, bodies: Bodies) -> Pose:
        if self.kind == "fixed" or not len(bodies):
            return STILL
        rows = np.searchsorted(bodies.ids, self.ids).clip(max=len(bodies) - 1)
        return self._pose(bodies.positions[rows], bodies.velocities[rows])

    def poses(self, states: Floats) -> Pose:
        """From the [time, body, 0:6] states of the frame's own bodies."""
        origins, axes = self._pose(states[..., :3], states[..., 3:])
        return Pose(origins[:, None], axes)

    def _pose(self, positions: Floats, velocities: Floats) -> Pose:
        origin = self.weights @ positions
        if self.kind != "rotating":
            return Pose(origin, None)
        x = _unit(positions[..., 1, :] - positions[..., 0, :], (1.0, 0.0, 0.0))
        motion = _unit(velocities[..., 1, :] - velocities[..., 0, :], (0.0, 1.0, 0.0))
        z = _unit(np.cross(x, motion), _unit(np.cross(x, (1e-9, 1.0, 1e-9)), (0.0, 0.0, 1.0)))
        return Pose(origin, np.stack([x, np.cross(z, x), z], axis=-2))


_FIXED = Frame("fixed", np.zeros(0, np.int64), np.zeros(0))


def _unit(vectors: Floats, otherwise: Floats | tuple[float, float, float]) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.where(lengths > 1e-12, vectors / np.maximum(lengths, 1e-12), otherwise)
