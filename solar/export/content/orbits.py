"""The map of the run: orbits.png."""

from collections.abc import Sequence

import numpy as np

from solar.analysis.paths import Paths
from solar.analysis.run import Run
from solar.base.arrays import Floats
from solar.base.report import Figure, Plot, Series, Style
from solar.base.units import format_quantity, sensible_unit, unit_size
from solar.export.content.wording import called
from solar.physics.hierarchy import NO_PRIMARY
from solar.simulation import diagnostics

MOST_DOTS = 20_000
_MOST_NAMED = 14
_CLOSE_UP = 8  # times smaller than the whole, for the second map to be worth drawing
_SHARPEST_TURN = 0.5  # rad between two rows; a line through fewer would cut across the orbit
_GREY = (130, 138, 152)


def orbits_figure(run: Run) -> Figure:
    paths = run.paths.up_to(run.world)
    control = run.control_paths(paths)
    title, everyone = f"Paths: {run.title}", list(range(len(paths.ids)))
    if not everyone and not len(run.meteor_positions):
        return Figure("orbits", title, [Plot("", "x", "y", [], note="There are no bodies.")])
    maps = _Maps(paths, control, run)
    centre, inner = maps.close_up()
    plots = [maps.plot("Seen from above", everyone, None, unmarked=inner)]
    if centre is not None and inner:
        plots.append(maps.plot(f"Close to {called(paths.names[centre])}", [centre, *inner], centre))
    caption = (
        f"True distances, over {format_quantity(run.world.time - paths.times[0], 'time')}. "
        "Each body is marked where it ended, on a faint line that shows its present orbit."
    )
    if control:
        caption += " Dashed: the same run without the last edit."
    return Figure("orbits", title, plots, caption)


def _curve(paths: Paths, body: int, centre: int | None) -> Floats:
    """The path through the rows, rounded by the cubic that also matches their velocities."""
    state = paths.values[:, body] - (0.0 if centre is None else paths.values[:, centre])
    x, v, h = state[:, None, :3], state[:, None, 3:6], np.diff(paths.times)[:, None, None]
    s = np.array([[0.0], [1 / 3], [2 / 3]])
    chord = x[1:] - x[:-1]
    between = x[:-1] + s * chord + s * (1 - s) * ((1 - s) * (h * v[:-1] - chord) - s * (h * v[1:] - chord))
    return np.vstack([between.reshape(-1, 3), x[-1]])


class _Maps:
    """Bodies are counted along `paths`. A map is centred on one of them, or else on the origin."""

    def __init__(self, paths: Paths, control: Paths | None, run: Run) -> None:
        self.paths, self.control, self.run, self.bodies = paths, control, run, run.world.bodies
        self.primaries = diagnostics.primaries(self.bodies, run.world.settings)
        self.rows = {k: self.bodies.row_of(body) for k, body in enumerate(paths.ids) if self.bodies.has(body)}

    def close_up(self) -> tuple[int | None, list[int]]:
        """The body with the most satellites that the whole map is too coarse for, and those satellites."""
        whole = max((self._reach(body, None) for body in range(len(self.paths.ids))), default=0.0)
        families = {
            centre: [
                body
                for body, row in self.rows.items()
                if self.primaries[row] == home and _CLOSE_UP * self._reach(body, centre) < whole
            ]
            for centre, home in self.rows.items()
        }
        centre = max(families, key=lambda body: len(families[body]), default=None)
        return centre, [] if centre is None else families[centre]

    def plot(
        self, title: str, members: Sequence[int], centre: int | None, unmarked: Sequence[int] = ()
    ) -> Plot:
        origin = np.zeros(3) if centre is None else self.bodies.positions[self.rows[centre]]
        reach = max((self._reach(body, centre) for body in members), default=0.0)
        unit = sensible_unit(reach or np.abs(self.run.meteor_positions).max(initial=0.0), "length")
        size, series = unit_size(unit, "length"), []

        def add(points: Floats, body: int | None, style: Style, names: Sequence[str] = ()) -> None:
            colour = self.bodies.looks[self.rows[body]].colour if body in self.rows else _GREY
            series.append(Series("", points[:, 0] / size, points[:, 1] / size, style, colour, names))

        if centre is None and len(dots := self._dots(reach)):
            add(dots, None, style="specks")
        for rank, body in enumerate(sorted(members, key=self._prominence)):
            if not self._is_smooth(body):
                add(self._path(self.paths, body, centre), body, style="specks")
            else:
                add(_curve(self.paths, body, centre), body, style="line")
                if self.control:
                    add(_curve(self.control, body, centre), body, style="dashed")
            if body in self.rows and body not in unmarked:
                if body != centre and rank < _MOST_NAMED:
                    add(self._present_orbit(self.rows[body], 4 * reach) - origin, body, style="faint")
                place = self.bodies.positions[[self.rows[body]]] - origin
                add(place, body, style="points", names=[self.paths.names[body]] * (rank < _MOST_NAMED))
        return Plot(title, f"x ({unit})", f"y ({unit})", series, square=True)

    def _prominence(self, body: int) -> tuple[bool, float]:
        mass = self.bodies.masses[self.rows[body]] if body in self.rows else 0.0
        return self.paths.ids[body] != self.run.selected, -mass

    def _path(self, paths: Paths, body: int, centre: int | None) -> Floats:
        return paths.positions[:, body] - (0.0 if centre is None else paths.positions[:, centre])

    def _reach(self, body: int, centre: int | None) -> float:
        return float(np.nan_to_num(np.linalg.norm(self._path(self.paths, body, centre), axis=1)).max())

    def _is_smooth(self, body: int) -> bool:
        """Whether the rows are close enough together to be joined up."""
        rows = self.paths.present(body)
        steps = np.diff(self.paths.positions[rows, body], axis=0)
        foreseen = self.paths.velocities[rows, body][:-1] * self.paths.interval
        misses = np.linalg.norm(steps - foreseen, axis=1) > _SHARPEST_TURN / 2 * np.linalg.norm(
            foreseen, axis=1
        )
        return not self.run.world.settings.box and 2 * misses.sum() <= len(misses)

    def _present_orbit(self, row: int, largest: float) -> Floats:
        """By its eccentric anomaly, so that a narrow ellipse keeps its ends. Empty if there is none."""
        primary = self.primaries[row]
        orbit = diagnostics.orbit(self.bodies, self.run.world.settings, row, primary)
        if (
            primary == NO_PRIMARY
            or not orbit
            or not orbit.apoapsis
            or orbit.apoapsis > largest
            or orbit.e >= 1
        ):
            return np.empty((0, 3))
        along = (
            orbit.eccentricity_vector
            if orbit.e > 1e-9
            else self.bodies.positions[row] - self.bodies.positions[primary]
        )
        along = along / np.linalg.norm(along)
        across = np.cross(orbit.angular_momentum, along) / (np.linalg.norm(orbit.angular_momentum) or 1.0)
        angle = np.linspace(0, 2 * np.pi, 241)[:, None]
        ellipse = (np.cos(angle) - orbit.e) * along + np.sqrt(1 - orbit.e**2) * np.sin(angle) * across
        return self.bodies.positions[primary] + orbit.a * ellipse

    def _dots(self, reach: float) -> Floats:
        """Meteors and the rest of a crowd, without the few strays that would shrink the map."""
        crowd = self.bodies.positions[~np.isin(self.bodies.ids, self.paths.ids)]
        dots = np.vstack([crowd[:: len(crowd) // MOST_DOTS + 1], self.run.meteor_positions])
        distances = np.linalg.norm(dots, axis=1)
        return dots[distances <= 1.5 * max(reach, np.percentile(distances, 95))] if len(dots) else dots
