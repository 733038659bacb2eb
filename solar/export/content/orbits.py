"""The map of the run: orbits.png."""

import math
from collections.abc import Sequence

import numpy as np

from solar.base.arrays import Floats
from solar.base.chart import Chart, Series, Style
from solar.base.everyday import called
from solar.base.report import Figure
from solar.base.units import format_quantity, sensible_unit, unit_size
from solar.measure.ellipse import Ellipse
from solar.measure.paths import Paths
from solar.measure.run import CapturedRun
from solar.scenarios.starlight import present_look
from solar.simulation.state import forces
from solar.simulation.state.body_state import BodyState

_MOST_DOTS = 20_000
_MOST_NAMED, _MOST_NAMED_IN_A_CROWD = 14, 5
_CLOSE_UP = 8  # times smaller than the whole, for a second map to be worth drawing
_SHARPEST_TURN = 0.8  # rad between two rows; a line through fewer would cut across the orbit
_GREY = (130, 138, 152)


def orbits_figure(run: CapturedRun) -> Figure:
    title, maps = f"Paths: {run.title}", _Maps(run)
    if not maps.everyone and not run.meteor_count:
        return Figure("orbits", title, [Chart("x", "y", [], empty="There are no bodies.")])
    centre, inner = maps.close_up()
    plots = [maps.plot("Seen from above", maps.everyone, unmarked=inner)]
    if centre is not None:
        plots.append(maps.plot(f"Close to {called(maps.paths.names[centre])}", [centre, *inner], centre))
    elif run.world.bodies.positions[:, 2].any() or run.meteor_positions[:, 2].any():
        plots.append(maps.plot("Seen from the side", maps.everyone, upright="z"))
    span = format_quantity(run.world.time - maps.paths.times[0], "time")
    caption = (
        f"True distances, over {span}. A dot marks where each body ended, and a faint line its orbit then."
    )
    if run.control:
        caption += " Dashed: the same run without the last edit."
    return Figure("orbits", title, plots, caption)


def _offsets(paths: Paths, body: int, centre: int | None) -> Floats:
    """Positions and velocities, from another body or else from the origin."""
    return paths.values[:, body, :6] - (0.0 if centre is None else paths.values[:, centre, :6])


def _curve(paths: Paths, body: int, centre: int | None) -> Floats:
    """The path through the rows, rounded by the cubic that also matches their velocities."""
    state = _offsets(paths, body, centre)
    x, v, h = state[:, None, :3], state[:, None, 3:], np.diff(paths.times)[:, None, None]
    s, chord = np.array([[0.0], [1 / 3], [2 / 3]]), x[1:] - x[:-1]
    between = x[:-1] + s * chord + s * (1 - s) * ((1 - s) * (h * v[:-1] - chord) - s * (h * v[1:] - chord))
    return np.vstack([between.reshape(-1, 3), x[-1]])


class _Maps:
    """Bodies are counted along `paths`. A map is centred on one of them, or else on the origin."""

    def __init__(self, run: CapturedRun) -> None:
        self.run, self.bodies, self.paths = run, run.world.bodies, run.paths.to_the_end()
        self.control = run.control_paths(self.paths)
        self.rows = {k: self.bodies.row_of(i) for k, i in enumerate(self.paths.ids) if self.bodies.has(i)}
        self.everyone = sorted(range(len(self.paths.ids)), key=self._prominence)
        self.named = self.everyone[: _MOST_NAMED_IN_A_CROWD if run.crowd_notes else _MOST_NAMED]
        if forces.is_crowd(self.bodies):  # more paths would only hide it
            self.everyone = self.named

    def close_up(self) -> tuple[int | None, list[int]]:
        """The body with the most satellites that the whole map is too coarse for, and those satellites."""
        whole, families = self._reach(self.everyone, None), dict[int, list[int]]()
        for body in self.everyone:
            state = self.paths.last_seen(body)
            about = state.primary.id if state and state.primary else None
            primary = self.paths.index(about) if about is not None and about in self.paths.ids else None
            if primary in self.rows and _CLOSE_UP * self._reach([body], primary) < whole:
                families.setdefault(primary, []).append(body)
        return max(families.items(), key=lambda family: len(family[1]), default=(None, []))

    def plot(
        self,
        title: str,
        members: Sequence[int],
        centre: int | None = None,
        unmarked: Sequence[int] = (),
        upright: str = "y",
    ) -> Chart:
        reach = self._reach(members, centre)
        dots = self._dots(reach) if centre is None else np.empty((0, 3))
        unit = sensible_unit(np.abs(dots).max(initial=reach), "length")
        up, size = "xyz".index(upright), unit_size(unit, "length")
        series = [Series("", dots[:, 0] / size, dots[:, up] / size, "specks", _GREY)] if len(dots) else []
        for body in members:
            colour = present_look(self.bodies, self.rows[body]).colour if body in self.rows else _GREY
            for points, style in self._marks(body, centre, reach, dotted=body not in unmarked):
                names = [self.paths.names[body]] if style == "points" and body in self.named else []
                series.append(Series("", points[:, 0] / size, points[:, up] / size, style, colour, names))
        return Chart(f"x ({unit})", f"{upright} ({unit})", series, title, square=True)

    def _marks(self, body: int, centre: int | None, reach: float, dotted: bool) -> list[tuple[Floats, Style]]:
        places = _offsets(self.paths, body, centre)[:, :3]
        marks: list[tuple[Floats, Style]] = [(places, "specks")]
        if self._is_smooth(body, centre):
            marks = [(_curve(self.paths, body, centre), "line")]
            if self.control:
                marks.append((_curve(self.control, body, centre), "dashed"))
        if body not in self.rows or not dotted:
            return marks
        state = BodyState(self.bodies, self.run.world.settings, self.rows[body])
        ellipse = Ellipse.of(state) if body in self.named and body != centre else None
        if ellipse and math.dist(ellipse.apoapsis, state.origin) < 4 * reach:
            marks.append((places[-1] - state.position + ellipse.outline(), "faint"))
        return [*marks, (places[-1:], "points")]

    def _prominence(self, body: int) -> tuple[bool, float]:
        mass = self.bodies.masses[self.rows[body]] if body in self.rows else 0.0
        return self.paths.ids[body] != self.run.selected, -mass

    def _reach(self, members: Sequence[int], centre: int | None) -> float:
        distances = [np.linalg.norm(_offsets(self.paths, body, centre)[:, :3], axis=1) for body in members]
        return float(np.nan_to_num(distances).max(initial=0.0))

    def _is_smooth(self, body: int, centre: int | None) -> bool:
        """Whether most rows are close enough together to be joined up. A periodic box's never are."""
        state = _offsets(self.paths, body, centre)[self.paths.present(body)]
        foreseen = state[:-1, 3:] * np.diff(self.paths.times[self.paths.present(body)])[:, None]
        misses = np.linalg.norm(np.diff(state[:, :3], axis=0) - foreseen, axis=1)
        sharp = misses > _SHARPEST_TURN / 2 * np.linalg.norm(foreseen, axis=1)
        return not self.run.world.settings.box and 2 * sharp.sum() <= len(sharp)

    def _dots(self, reach: float) -> Floats:
        """Meteors and the rest of a crowd, without the few strays that would shrink the map."""
        crowd = self.bodies.positions[~np.isin(self.bodies.ids, self.paths.ids[self.everyone])]
        dots = np.vstack([crowd[:: len(crowd) // _MOST_DOTS + 1], self.run.meteor_positions])
        distances = np.linalg.norm(dots, axis=1)
        return dots[distances <= 1.5 * max(reach, np.percentile(distances, 95))] if len(dots) else dots
