"""Lines and dots, from world space to marks on the screen, each in its layer between two spheres."""

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.base.vectors import dot, unit
from solar.engine.camera import Camera
from solar.engine.clipping import clipped_lines
from solar.engine.placing import largest
from solar.engine.records import DOT, GLOW, HAZE, LINE, MARK, Records, new_marks
from solar.engine.scene import Dots, Pins, Polyline, Scene

_PIECE = 3.0  # pixels: a line that may go into a sphere is cut into pieces this long


def layers_of_marks(scene: Scene, spheres: Records) -> list[Records]:
    """Glows and haze, then what lies behind each sphere in turn, and last what is in front of them all."""
    found = [np.zeros(0, MARK), *scene.on_top]
    with np.errstate(all="ignore"):  # what is NaN or infinite is never in view
        for batch in scene.batches:
            match batch:
                case Polyline():
                    found.append(_lines(batch, scene.camera, spheres))
                case Dots():
                    found.append(_dots(batch, scene.camera, spheres))
                case Pins():
                    found += _pins(batch, scene.camera, spheres)
    marks = np.concatenate(found, dtype=MARK)
    layers = np.where(np.isin(marks["kind"], (GLOW, HAZE)), -1, np.minimum(marks["layer"], len(spheres)))
    order = np.lexsort((marks["colour"] >> 24, layers))  # faint first, since a mark replaces what it covers
    return np.split(marks[order], np.searchsorted(layers[order], np.arange(len(spheres) + 1)))


def layers_at(in_camera: Floats, spheres: Records) -> Ints:
    """How many of the spheres, which run from far to near, lie beyond each point."""
    return np.searchsorted(-spheres["depth"], -dot(in_camera, in_camera))


def _dots(dots: Dots, camera: Camera, spheres: Records) -> Records:
    in_camera = camera.to_camera(dots.points)
    on_screen, layers = camera.to_screen(in_camera), layers_at(in_camera, spheres)
    marks = new_marks(on_screen, on_screen, dots.colours, dots.radii, dots.kind, layers)
    in_view = (np.abs(on_screen - camera.middle) <= camera.middle + dots.radii[:, None]).all(axis=1)
    return marks[in_view & (in_camera[:, 2] >= camera.lens.near)]


def _pins(pins: Pins, camera: Camera, spheres: Records) -> list[Records]:
    (radius, length, width), in_camera = pins.sizes, camera.to_camera(pins.points)
    on_screen, heading = camera.to_screen(in_camera), pins.directions @ camera.axes.T
    tips = on_screen + length * unit(heading[:, :2] * in_camera[:, 2:] - in_camera[:, :2] * heading[:, 2:])
    shafts = new_marks(on_screen, tips, pins.shaft, width, LINE, layers_at(in_camera, spheres))
    in_view = (np.abs(tips - camera.middle) <= camera.middle + length).all(axis=1)
    heads = _dots(Dots(pins.points, pins.heads, np.array([radius]), DOT), camera, spheres)
    return [shafts[in_view & (in_camera[:, 2] >= camera.lens.near)], heads]


def _lines(path: Polyline, camera: Camera, spheres: Records) -> Records:
    in_camera, large = camera.to_camera(path.points), largest(spheres)
    starts, ends, kept = clipped_lines(in_camera[:-1], in_camera[1:], camera.lens)
    starts, ends, lines = _cut_near_spheres(starts, ends, camera, large)
    colours = np.broadcast_to(path.colours, len(in_camera))[1:][kept][lines]
    middles, first, last = (starts + ends) / 2, camera.to_screen(starts), camera.to_screen(ends)
    marks = new_marks(first, last, colours, path.width, path.kind, layers_at(middles, spheres))
    lengths = np.hypot(*(last - first).T)
    marks["extra"] = np.cumsum(lengths) - lengths
    offsets = middles[:, None] - large["seen"]
    return marks[(dot(offsets, offsets) >= large["radius"] ** 2).all(axis=1)]


def _cut_near_spheres(
    starts: Floats, ends: Floats, camera: Camera, spheres: Records
) -> tuple[Floats, Floats, Ints]:
    """A line may be partly behind a sphere and partly in front. Also says which line each piece is of."""
    first, last, boxes = camera.to_screen(starts), camera.to_screen(ends), spheres["box"]
    low, high = np.minimum(first, last)[:, None], np.maximum(first, last)[:, None]
    crosses = np.any(np.all((high > boxes[:, :2]) & (low < boxes[:, 2:]), axis=2), axis=1)
    counts = 1 + (crosses * np.hypot(*(last - first).T) / _PIECE).astype(np.int64)
    lines = np.repeat(np.arange(len(counts)), counts)
    piece = np.arange(len(lines)) - (np.cumsum(counts) - counts)[lines]
    shares = np.array([piece, piece + 1])[..., None] / counts[lines, None]
    a, b = starts[lines], ends[lines]
    weight_a, weight_b = (1 - shares) / a[:, 2:], shares / b[:, 2:]  # 1/depth changes evenly on the screen
    starts, ends = (weight_a * a + weight_b * b) / (weight_a + weight_b)
    return starts, ends, lines
