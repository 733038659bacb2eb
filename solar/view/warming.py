"""Getting the drawing code ready, so that no frame waits for the compiler."""

import numpy as np
import pygame

from solar.engine.camera import Camera
from solar.engine.canvas import packed
from solar.engine.noise import craters, fractal
from solar.engine.scene import Renderer, Scene
from solar.view.bodies import orbits, trails
from solar.view.bodies.surfaces import recipes, textures
from solar.view.camera.scale import Scale


def warm_up() -> None:
    """Compile every drawing kernel and make the first surfaces. Any thread may call it."""
    points, colours = np.ones((3, 3)), packed((255, 255, 255))
    camera = Camera(np.zeros(3), 9.0, 0.0, 0.0, (8, 8))
    scene = Scene(camera, star_axes=camera.axes)
    camera.project(points)
    scene.path(points, colours, 1.0)
    scene.dots(points, colours, 1.0)
    scene.pins(points, points, colours, colours[0], (1, 1, 1))
    scene.fan(points, colours[0])
    Renderer().render(scene, pygame.Surface(camera.size, 0, 32))
    scale = Scale(np.zeros(3), 1.0, 0.0)
    scale.shrink_with_directions(scale.shrink(points), points)
    orbits.warm_up()
    trails.warm_up()
    fractal(points, 1, 0.5, 0)
    craters(points, 0)
    for surface in range(len(recipes())):
        textures().make(surface + 1, 0)
