"""The engine view: the triangles, normals, culling and painting order behind the picture."""

from functools import lru_cache

import numpy as np
import pygame

from solar.base.arrays import Floats
from solar.engine import meshes, pipeline
from solar.engine.camera import Camera
from solar.engine.colours import Colours, packed
from solar.engine.placing import spheres_in_sight
from solar.engine.records import Record, blank_spheres
from solar.engine.scene import TOP, Scene
from solar.engine.text import rendered
from solar.view.annotations import legend
from solar.view.annotations.labels import Label
from solar.view.palette import Palette

DETAIL_RADII = np.array([34.0, 80.0, 190.0, 700.0, np.inf])  # far coarser than usual, so that triangles show
MOST_SHOWN = 12  # the largest spheres get a wireframe
DRAWN, CULLED, NORMAL = (90, 235, 170), (255, 96, 120), (255, 214, 70)


def _faces(sphere: Record) -> tuple[Floats, Floats]:
    """All its faces in camera space, and those that survive culling."""
    mesh = meshes.shapes()[sphere["mesh"]]
    faces = pipeline.transform(mesh.vertices, sphere)[mesh.faces]
    return faces, pipeline.cull_back_faces(faces)


def _add_lines(scene: Scene, in_camera: Floats, colour: Colours, width: float, layer: int = TOP) -> None:
    """From each corner of each face to the one before."""
    on_screen = scene.camera.to_screen(in_camera[(in_camera[..., 2] >= scene.camera.lens.near).all(axis=1)])
    scene.flat(on_screen, np.roll(on_screen, 1, axis=1), colour, width, layer=layer)


def _add_wireframe(scene: Scene, sphere: Record, layer: int, palette: Palette, ui_scale: float) -> None:
    faces, front = _faces(sphere)
    back = pipeline.cull_back_faces(faces[:, ::-1])
    _add_lines(scene, back, packed(palette.ink(CULLED), 0.45), ui_scale, layer)
    _add_lines(scene, front, packed(palette.ink(DRAWN), 0.8), ui_scale, layer)
    if sphere["pixels"] > 20 * ui_scale:
        middles = front.mean(axis=1)
        tips = middles + pipeline.normals(front) * sphere["radius"] * 1.6 / np.sqrt(len(faces))
        _add_lines(scene, np.stack([middles, tips], 1), packed(palette.ink(NORMAL), 0.9), ui_scale, layer)


def add_wireframes(
    scene: Scene, labels: list[Label], palette: Palette, ui_scale: float
) -> tuple[legend.Note, ...]:
    """Add wireframes to a finished scene, and to its labels the painting order. Returns the counts."""
    scene.detail_radii = DETAIL_RADII * ui_scale
    for group in scene.spheres if palette.dark else ():
        group["colour"] = group["colour"] >> 1 & 0x7F7F7F  # half as bright, so that the lines stand out
    spheres = pipeline.sort_far_to_near(spheres_in_sight(scene))
    for place in np.argsort(-spheres["pixels"], kind="stable")[:MOST_SHOWN].tolist():
        _add_wireframe(scene, sphere := spheres[place], place + 1, palette, ui_scale)
        x, y, _ = scene.camera.project(sphere["centre"])
        if np.isfinite(x):
            labels.append(Label(f"#{place + 1}", x, y, sphere["pixels"], palette.ink(NORMAL), bold=True))
    total = sum(len(meshes.shapes()[number].faces) for number in spheres["mesh"])
    drawn = sum(len(_faces(sphere)[1]) for sphere in spheres)
    return (
        (f"{len(spheres)} {'mesh' if len(spheres) == 1 else 'meshes'}, {total} triangles", None),
        (f"{drawn} face the camera: drawn", palette.ink(DRAWN)),
        (f"{total - drawn} face away: culled", palette.ink(CULLED)),
        ("Normals, pointing outwards", palette.ink(NORMAL)),
        ("#1 is farthest, so it is painted first", None),
        ("Meshes are coarser here, to show them", None),
    )


def draw_counts(
    surface: pygame.Surface, counts: tuple[legend.Note, ...], palette: Palette, ui_scale: float
) -> list[pygame.Rect]:
    """At the top right, under the chart of meshes. Returns what it has covered."""
    margin, chart = round(legend.MARGIN * ui_scale), _mesh_chart(palette, ui_scale)
    above = surface.blit(chart, chart.get_rect(topright=(surface.width - margin, margin)))
    box = legend.text_box(counts, (), palette, ui_scale, chart.width)
    return [above, surface.blit(box, box.get_rect(topright=(above.right, above.bottom + margin // 2)))]


@lru_cache(maxsize=4)
def _mesh_chart(palette: Palette, ui_scale: float) -> pygame.Surface:
    """The 36-triangle sphere beside the finer ones, drawn by the same pipeline."""
    side, text_size, shown = round(76 * ui_scale), round(legend.TEXT_SIZE * ui_scale), 4
    corner = round(7 * ui_scale)
    chart = pygame.Surface((shown * side, corner + side + 2 * text_size), pygame.SRCALPHA)
    pygame.draw.rect(chart, palette.box, chart.get_rect(), border_radius=corner)
    for number in range(shown):
        scene = Scene(Camera(np.zeros(3), 5.0, 0.3, 0.35, (side, side)), palette.box)
        scene.detail_radii = np.where(np.arange(shown) < number, 0.0, np.inf)
        sphere = blank_spheres(1)
        sphere["radius"], sphere["lamp"], sphere["ambient"] = 1.0, (5, -4, 4), 0.3
        sphere["colour"] = packed((64, 84, 124) if palette.dark else (205, 216, 235))
        scene.spheres.append(sphere)
        _, front = _faces(spheres_in_sight(scene)[0])
        _add_lines(scene, front, packed(palette.ink(DRAWN), 0.8 - 0.13 * number), ui_scale)
        pipeline.render(scene, chart.subsurface((number * side, corner, side, side)))
        count = rendered(str(len(meshes.shapes()[number].faces)), text_size, palette.text)
        chart.blit(count, count.get_rect(midtop=((number + 0.5) * side, corner + side)))
    return chart
