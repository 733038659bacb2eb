"""The engine view: the triangles, normals, culling and painting order behind the picture."""

from functools import lru_cache

import numpy as np
import pygame

from solar.base.arrays import Bools, Floats
from solar.engine import meshes
from solar.engine.camera import Camera
from solar.engine.canvas import packed
from solar.engine.records import Record, blank_spheres
from solar.engine.scene import Renderer, Scene
from solar.engine.text import rendered
from solar.view.annotations import legend
from solar.view.annotations.labels import Label
from solar.view.palette import Palette

DETAIL_RADII = np.array([34.0, 80.0, 190.0, 700.0, np.inf])  # far coarser than usual, so that triangles show
MOST_SHOWN = 12  # the largest spheres get a wireframe
DRAWN, CULLED, NORMAL = (90, 235, 170), (255, 96, 120), (255, 214, 70)


def _faces(sphere: Record, camera: Camera) -> tuple[Floats, Floats, Bools]:
    """Each face's corners and outward normal, in world space, and whether it survives culling."""
    mesh = meshes.spheres()[sphere["mesh"]]
    corners = (sphere["centre"] + sphere["radius"] * mesh.vertices @ sphere["axes"].T @ camera.axes)[
        mesh.faces
    ]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-300
    return corners, normals, np.einsum("ij,ij->i", corners[:, 0] - camera.eye, normals) < 0


def _count_facing(eyes: Floats, number: int) -> int:
    """How many faces of a mesh are seen from each of some eyes, which are in the mesh's own space."""
    mesh = meshes.spheres()[number]
    a, b, c = mesh.vertices[mesh.faces.T]
    normals = np.cross(b - a, c - a)
    return int((eyes @ normals.T > np.einsum("ij,ij->i", a, normals)).sum())


def _add_wireframe(scene: Scene, sphere: Record, layer: int, palette: Palette, ui_scale: float) -> None:
    corners, normals, front = _faces(sphere, scene.camera)
    pixels = scene.camera.project(corners)[..., :2]
    for faces, colour, opacity in ((~front, CULLED, 0.2), (front, DRAWN, 0.6)):
        edges = pixels[faces], np.roll(pixels[faces], 1, axis=1)  # each edge is drawn from both its faces
        scene.flat(*edges, packed(palette.ink(colour), opacity), ui_scale, layer=layer)
    if sphere["pixels"] > 20 * ui_scale:
        middles = corners[front].mean(axis=1)
        tips = middles + normals[front] * sphere["radius"] * 1.6 / np.sqrt(len(corners))
        starts, ends = scene.camera.project(np.stack([middles, tips]))[..., :2]
        scene.flat(starts, ends, packed(palette.ink(NORMAL), 0.9), 1.2 * ui_scale, layer=layer)


def dissect(scene: Scene, palette: Palette, ui_scale: float) -> tuple[list[Label], tuple[legend.Note, ...]]:
    """Add wireframes to a finished scene. Returns numbers that show the painting order, and the counts."""
    scene.detail_radii = DETAIL_RADII * ui_scale
    for group in scene.spheres if palette.dark else ():
        group["tint"] = group["tint"] >> 1 & 0x7F7F7F  # half as bright, so that the lines stand out
    spheres = scene.sorted_spheres()
    labels = []
    for place in np.argsort(-spheres["pixels"], kind="stable")[:MOST_SHOWN].tolist():
        _add_wireframe(scene, spheres[place], place + 1, palette, ui_scale)
        x, y, _ = scene.camera.project(spheres["centre"][place])
        if np.isfinite(x):
            labels.append(
                Label(f"#{place + 1}", x, y, spheres["pixels"][place], palette.ink(NORMAL), bold=True)
            )
    total = sum(len(meshes.spheres()[number].faces) for number in spheres["mesh"])
    drawn = sum(
        _count_facing(spheres["eye"][spheres["mesh"] == number], number) for number in set(spheres["mesh"])
    )
    notes: tuple[legend.Note, ...] = (
        (f"{len(spheres)} {'mesh' if len(spheres) == 1 else 'meshes'}, {total} triangles", None),
        (f"{drawn} face the camera: drawn", palette.ink(DRAWN)),
        (f"{total - drawn} face away: culled", palette.ink(CULLED)),
        ("Normals, pointing outwards", palette.ink(NORMAL)),
        ("#1 is farthest, so it is painted first", None),
        ("Meshes are coarser here, to show them", None),
    )
    return labels, notes


@lru_cache(maxsize=4)
def mesh_chart(palette: Palette, ui_scale: float) -> pygame.Surface:
    """The 36-triangle sphere beside the finer ones, drawn by the same pipeline."""
    side, text_size, shown = round(76 * ui_scale), round(legend.TEXT_SIZE * ui_scale), 4
    chart = pygame.Surface((shown * side, side + 2 * text_size), 0, 32)
    chart.fill(palette.plate)
    for number in range(shown):
        scene = Scene(Camera(np.zeros(3), 5.0, 0.3, 0.35, (side, side)), palette.plate)
        scene.detail_radii = np.where(np.arange(shown) < number, 0.0, np.inf)
        sphere = blank_spheres(1)
        sphere["radius"], sphere["lamp"], sphere["ambient"] = 1.0, (5, -4, 4), 0.3
        sphere["tint"] = packed((64, 84, 124) if palette.dark else (205, 216, 235))
        scene.spheres.append(sphere)
        corners, _, front = _faces(scene.sorted_spheres()[0], scene.camera)
        pixels = scene.camera.project(corners[front])[..., :2]
        scene.flat(
            pixels, np.roll(pixels, 1, axis=1), packed(palette.ink(DRAWN), 0.6 - 0.11 * number), ui_scale
        )
        Renderer().render(scene, chart.subsurface((number * side, 0, side, side)))
        count = rendered(str(len(meshes.spheres()[number].faces)), text_size, palette.text)
        chart.blit(count, count.get_rect(midtop=((number + 0.5) * side, side)))
    return _rounded(chart, round(7 * ui_scale))


def _rounded(image: pygame.Surface, radius: int) -> pygame.Surface:
    card = pygame.Surface(image.size, pygame.SRCALPHA)
    pygame.draw.rect(card, "white", card.get_rect(), border_radius=radius)
    card.blit(image, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return card
