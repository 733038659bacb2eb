"""A small camera on the x axis, and ways to read what it saw."""

import math

import numpy as np
import pygame

from solar.engine import pipeline
from solar.engine.camera import HALF_ANGLE, Camera, Lens
from solar.engine.colours import packed
from solar.engine.records import blank_spheres
from solar.engine.scene import Scene
from solar.kernels.raster.renderer import Renderer

SIZE = (320, 260)
MIDDLE = (160, 130)
FOCAL = 130 / math.tan(HALF_ANGLE)
LENS = Lens(FOCAL, 320.0, 260.0, 1.0)
BLUE = 0xFF0000FF
WHITE, RED, GREEN = packed((255, 255, 255)), packed((255, 0, 0)), packed((0, 255, 0))


def scene(distance=12.0, elevation=0.0, size=SIZE):
    """World y is to the right, and z is up."""
    return Scene(Camera(np.zeros(3), distance, 0.0, math.radians(elevation), size))


def ball(scene, centre=(0, 0, 0), radius=1.0, **fields):
    """Evenly lit, unless told otherwise."""
    sphere = blank_spheres(1)
    for name, value in {
        "centre": centre,
        "radius": radius,
        "ambient": 1.0,
        "lamp": (99, 0, 0),
        **fields,
    }.items():
        sphere[name] = value
    scene.spheres.append(sphere)


def _picture(render, scene):
    """Indexed [x, y, colour]."""
    surface = pygame.Surface(scene.camera.size, 0, 32)
    render(scene, surface)
    return pygame.surfarray.array3d(surface).astype(int)


def plain(scene):
    return _picture(pipeline.render, scene)


def smooth(scene):
    return _picture(Renderer().render, scene)


def distances_from_middle():
    return np.hypot(*np.meshgrid(np.arange(320) - 159.5, np.arange(260) - 129.5, indexing="ij"))


def colour_at(pixels, scene, point):
    x, y, _ = scene.camera.project(np.array(point, float))
    return tuple(pixels[int(x), int(y)])
