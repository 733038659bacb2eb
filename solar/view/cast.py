"""The simulation in the scene: its bodies with their trails, orbits and names, its meteors and its box."""

import math

import numpy as np

from solar.base.arrays import Floats, Ints
from solar.engine.canvas import faded, packed
from solar.engine.meshes import POINT
from solar.engine.records import DOT, RING_OUTER, SPARK
from solar.simulation.simulation import Simulation
from solar.view.labels import Label, shortened
from solar.view.layout import CROWD, NONE, Layout
from solar.view.looks import J2000, Wardrobe
from solar.view.orbits import predictable, predicted_path
from solar.view.painter import Painter
from solar.view.surfaces import rgb
from solar.view.trails import Trails

NOTABLE = 12  # in a crowd, this many are named
MOST_TRAILS = 1000  # in a larger crowd, only the notable have one
MOST_METEOR_LINES = 100_000
_FINE, _COARSE = math.radians(2.2), math.radians(5)


class Cast:
    """One simulation's part of the picture. A ghost is drawn by a second cast."""

    def __init__(self) -> None:
        self.wardrobe = Wardrobe()
        self.discs = np.zeros((0, 4))  # each body's x, y, depth and radius on the screen
        self._trails: dict[str, Trails] = {}
        self._eminent: tuple[object, Ints] = (None, np.zeros(0, np.int64))
        self._sim: Simulation | None = None

    def _prepare(self, painter: Painter, sim: Simulation, layout: Layout) -> None:
        if sim is not self._sim:
            self._sim, self._trails = sim, {}
        self.wardrobe.refresh(layout.bodies.looks, painter.palette)
        camera = painter.scene.camera
        seen = camera.project(layout.positions)
        tangent = np.sqrt(np.fmax(seen[:, 2] ** 2 - layout.radii**2, camera.lens.near**2))
        self.discs = np.column_stack([seen, camera.lens.focal * layout.radii / tangent])
        bodies, selected = layout.bodies, painter.selected
        self._selected = bodies.row_of(selected) if selected is not None and bodies.has(selected) else NONE
        if self._eminent[0] is not bodies.masses:
            self._eminent = bodies.masses, self._most_eminent(layout)
        self._notable = (
            np.union1d(self._eminent[1], [self._selected]) if self._selected != NONE else self._eminent[1]
        )

    def _most_eminent(self, layout: Layout) -> Ints:
        """Everything in a small scene. In a crowd, the real bodies and those that stand out by mass."""
        bodies = layout.bodies
        if len(bodies) <= CROWD:
            return np.arange(len(bodies))
        real = np.flatnonzero(self.wardrobe.is_real)[:CROWD]
        heavy = bodies.heaviest(max(4, NOTABLE - len(real)))
        return np.union1d(real, heavy[bodies.masses[heavy] > 3 * np.median(bodies.masses)])

    def paint(self, painter: Painter, sim: Simulation, clock: float, dt: float) -> None:
        layout, options = painter.layout, painter.options
        self._prepare(painter, sim, layout)
        if layout.settings.box:
            _paint_box(painter, layout.settings.box)
        if sim.meteor_count:
            _paint_meteors(painter, sim)
        if options.orbits:
            self._paint_orbits(painter, layout, dashed=False)
        if options.trails:
            self._paint_trails(painter, sim, layout, dashed=False)
        else:
            self._trails = {}
        ahead = np.isfinite(self.discs[:, 2])
        pixels = np.where(
            ahead | (layout.radii > 0.01 * painter.scene.camera.distance), self.discs[:, 3], 0.0
        )
        spheres, rows = self.wardrobe.draw(painter.scene, layout, pixels, painter.ui_scale, clock)
        epoch = sim.world_without_meteors.epoch or J2000
        self.wardrobe.spin(spheres, rows, layout, pixels, (epoch - J2000).total_seconds() + sim.time, dt)
        if self._selected != NONE:
            self._paint_selection(painter)

    def paint_ghost(self, painter: Painter, control: Simulation, layout: Layout, real: "Cast") -> list[Label]:
        """Rings and dashes, for the bodies that would have been somewhere else. Returns their labels."""
        self._prepare(painter, control, layout)
        ids, others = layout.bodies.ids, painter.bodies.ids
        _, here, there = np.intersect1d(ids[self._notable], others, return_indices=True)
        apart = np.full(len(self._notable), np.inf)
        apart[here] = np.hypot(*(self.discs[self._notable[here], :2] - real.discs[there, :2]).T)
        if painter.options.orbits:
            self._paint_orbits(painter, layout, dashed=True)
        elif painter.options.trails:
            self._paint_trails(painter, control, layout, dashed=True)
        labels = []
        for row in self._notable[apart > 3 * painter.ui_scale].tolist():
            x, y, _, radius = self.discs[row]
            if abs(x) < 1e5 and abs(y) < 1e5 and radius < 1e3:
                ink, radius = self.wardrobe.inks[row : row + 1], max(radius, 3.5 * painter.ui_scale)
                painter.scene.dots(layout.positions[row : row + 1], faded(ink, 0.25), radius)
                _ring(painter, x, y, radius, int(faded(ink, 0.9)[0]), 1.1)
                labels.append(
                    Label(
                        f"{shortened(layout.bodies.names[row])} (control)",
                        x,
                        y,
                        radius,
                        painter.palette.muted,
                    )
                )
        return labels if painter.options.labels else []

    def _paint_orbits(self, painter: Painter, layout: Layout, dashed: bool) -> None:
        rows = predictable(layout, self._notable, self._selected)
        if len(rows):
            usual = 0.5 if dashed or not painter.options.trails else 0.26 * painter.palette.weight
            inks = faded(
                self.wardrobe.inks[rows],
                np.where(rows == self._selected, 0.72, usual) * self._clear(painter, rows),
            )
            painter.scene.path(*predicted_path(layout, rows, inks), painter.stroke(1.1), dashed)

    def _clear(self, painter: Painter, rows: Ints) -> Floats:
        """Lines fade while a body fills the picture, so that they do not scratch across its portrait."""
        largest = np.max(
            self.discs[self._notable, 3], where=self._on_screen(painter, self._notable), initial=0.0
        )
        crowding = np.clip(largest / min(painter.size) * 6 - 0.6, 0, 1) * (1 - painter.layout.scale.power)
        return (
            np.where(painter.layout.family.hosts[rows] != NONE, 1.0, 1 - 0.7 * crowding)
            if self._sim is painter.sim
            else np.ones(len(rows))
        )

    def _on_screen(self, painter: Painter, rows: Ints) -> Floats:
        x, y, _, radius = self.discs[rows].T
        return (np.abs(x - painter.size[0] / 2) < painter.size[0] / 2 + radius) & (
            np.abs(y - painter.size[1] / 2) < painter.size[1] / 2 + radius
        )

    def _paint_trails(self, painter: Painter, sim: Simulation, layout: Layout, dashed: bool) -> None:
        """The notable have long, fine trails. The more others there are, the shorter and fainter theirs."""
        count = len(layout.bodies)
        length = math.tau * painter.options.trail_length * (3 if layout.frame.kind == "centred" else 1)
        groups = [("notable", self._notable, _FINE, length, 1.0, 1.7)]
        if CROWD < count <= MOST_TRAILS and not dashed:
            others = np.ones(count, bool)
            others[self._notable] = False
            share = 2.0 ** -round(math.log2(count / CROWD) * 0.75)
            groups.append(("others", np.flatnonzero(others), _COARSE, min(length * share, 6.0), 0.6, 1.0))
        for name, rows, spacing, angle, opacity, width in groups:
            if name not in self._trails or self._trails[name].length != angle:
                self._trails[name] = Trails(spacing, angle)
            trails = self._trails[name]
            trails.update(layout, rows, sim.past, sim.time, sim.revision)
            inks = faded(self.wardrobe.colours(layout)[rows], opacity * self._clear(painter, rows))
            painter.scene.path(*trails.path(inks), painter.stroke(1.1 if dashed else width), dashed)

    def _outline(self, row: int, painter: Painter) -> tuple[float, float, float]:
        x, y, _, radius = self.discs[row].tolist()
        return x, y, max(radius, POINT * painter.ui_scale)

    def _paint_selection(self, painter: Painter) -> None:
        x, y, radius = self._outline(self._selected, painter)
        if (opacity := min(1.0, 2 - 12 * radius / min(painter.size))) > 0 and math.isfinite(x):
            _ring(
                painter,
                x,
                y,
                1.08 * radius + 5 * painter.ui_scale,
                int(packed(painter.palette.accent, opacity)[0]),
                1.5,
            )

    def labels(self, painter: Painter) -> list[Label]:
        """The selected body's first, then by mass. A body that is hidden by another has none."""
        bodies, rows = painter.bodies, self._notable
        if not painter.options.labels:
            rows = rows[rows == self._selected]
        x, y, depth, radius = self.discs[rows].T
        hidden = (np.hypot(x - x[:, None], y - y[:, None]) + radius[:, None] < radius) & (
            depth[:, None] > depth - painter.layout.radii[rows] * (painter.layout.scale.power > 0)
        )
        rows = rows[self._on_screen(painter, rows) & (radius < 1e4) & ~hidden.any(axis=1)]
        labels = []
        for row in sorted(rows.tolist(), key=lambda row: (row != self._selected, -bodies.masses[row])):
            look, chosen = bodies.looks[row], row == self._selected
            text = shortened(bodies.names[row]) + (" (a Newtonian mass)" if look.kind == "black-hole" else "")
            across, down, size = self._outline(row, painter)
            size = size * (0.6 * RING_OUTER if look.rings else 1) + chosen * 5 * painter.ui_scale
            colour = painter.palette.accent if chosen else painter.palette.text
            labels.append(Label(text, across, down, size, colour, int(bodies.ids[row]), chosen))
        return labels

    @property
    def names_only_some(self) -> bool:
        return len(self._notable) < len(self.discs)


def _ring(painter: Painter, x: float, y: float, radius: float, colour: int, width: float) -> None:
    angles = np.linspace(0, math.tau, 49)
    points = np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)])
    painter.scene.flat(points[:-1], points[1:], np.uint32([colour]), painter.stroke(width))


def _paint_box(painter: Painter, side: float) -> None:
    across = [(a, b) for a in (-0.5, 0.5) for b in (-0.5, 0.5)]
    along = [*np.linspace(-0.5, 0.5, 17), np.nan]  # in short pieces, since the log scale bends it
    edges = np.array([(t, a, b) for a, b in across for t in along])
    painter.line(
        side * np.vstack([np.roll(edges, k, axis=1) for k in range(3)]), painter.palette.muted, 1.0, 0.3
    )


def _paint_meteors(painter: Painter, sim: Simulation) -> None:
    """The more there are, the finer and fainter each one is."""
    meteors, layout, palette, ui = sim.meteors_shown(), painter.layout, painter.palette, painter.ui_scale
    count, options = len(meteors.positions), painter.options
    sparse = min(1.0, (600 / count) ** 0.25)
    inks = [palette.ink(tuple(rgb(colour).astype(int))) for colour in options.meteor_colours] or [
        palette.meteor
    ]
    heads = packed(inks, max(0.3, sparse**0.6))
    heads = heads.take(meteors.groups, mode="wrap") if len(heads) > 1 else heads
    points, radius = layout.pose.inside(meteors.positions), ui * max(0.6, 1.35 * sparse)
    if options.meteor_lines and count <= MOST_METEOR_LINES:
        pulls = layout.pose.turned(np.array(meteors.accelerations, order="C"))
        layout.scale.shrink(points, pulls)
        shaft = packed(palette.meteor_line, 0.8 * sparse)[0]
        painter.scene.pins(points, pulls, heads, shaft, (radius, 11 * ui * sparse**0.5, 0.99 * ui))
        painter.note("Meteors: each line points along the acceleration", palette.meteor_line)
    else:
        painter.scene.dots(layout.scale.shrink(points), heads, radius, SPARK if palette.dark else DOT)
