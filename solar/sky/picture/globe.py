"""What is drawn on and round a globe: pins, its axis, circles of latitude, sunlight, shadows and tides."""

import math
from contextlib import suppress

import numpy as np
from pygame import Rect

from solar.base.arrays import Floats
from solar.base.constants import G
from solar.base.errors import SolarError
from solar.base.vectors import circle, cross, length, unit
from solar.engine.colours import packed
from solar.engine.records import DOT
from solar.engine.text import RGB
from solar.measure.light import sun_of
from solar.measure.shadows import shadows_on
from solar.simulation.state.body_state import BodyState, axes_along
from solar.sky import tides
from solar.sky.eclipses import deepest_point
from solar.sky.observer import Observer, is_solid, row_under
from solar.sky.places import Place, find_place, place_under
from solar.sky.view_options import TO_SCALE, GroundOptions, SkyOptions
from solar.view.annotations.labels import Label
from solar.view.annotations.painter import OverlayPainter
from solar.view.view import View

LEAST_GLOBE = 12.0  # pixels of radius: a smaller one has no room for guides, or for a click
_PIN, _OTHER_PIN, _AXIS, _EQUATOR = (255, 84, 84), (255, 190, 120), (235, 238, 245), (255, 110, 110)
_TROPIC, _POLAR, _SUNLIGHT, _SEA = (255, 190, 70), (140, 220, 255), (255, 226, 110), (90, 180, 255)
_SHADOW, _SUN, _SUNLIT = (8, 10, 24), (255, 204, 84), {True: (84, 72, 44), False: (255, 246, 214)}
_WIDE_VIEW = 3.0  # radii from a globe's centre to the picture's edge
_CIRCLE = circle(96, axes=2)
_PIN_SLANT = 24.0  # degrees from straight above a pin, whose head would hide where it stands
_ABOVE = 1.003  # radii: a line on the ground must not sink into it


class Globe:
    """One body as it is drawn. Points are in its radii from its centre, on the simulation's axes."""

    def __init__(self, painter: OverlayPainter, row: int) -> None:
        assert painter.sim
        self.painter, self.layout, self.camera = painter, painter.layout, painter.scene.camera
        self.body = BodyState(painter.bodies, self.layout.settings, row)
        self._pose, self._seconds = self.layout.pose, painter.sim.world_without_meteors.since_j2000
        self.centre, self.radius = self.layout.positions[row], float(self.layout.radii[row])
        distance = math.dist(self.camera.eye, self.centre) or math.inf
        self.pixels = self.camera.lens.focal * self.radius / distance
        self.sun, self._ahead = sun_of(painter.bodies, row), self._pose.unturned(self.camera.axes[2])

    def _drawn(self, points: Floats) -> Floats:
        return self.centre + self.radius * self._pose.turned(points)

    def _line(self, points: Floats, colour: RGB, width: float = 1.8, dashed: bool = False) -> None:
        painter = self.painter
        on_ground = np.vecdot(points, points).max() < 1.01  # which is as dark in either theme
        ink = packed(colour if on_ground else painter.palette.ink(colour))
        painter.scene.path(self._drawn(points), ink, painter.stroke(width), dashed)

    def _dot(self, point: Floats, colour: RGB, radius: float) -> None:
        self.painter.scene.dots(self._drawn(point[None]), packed(colour), radius * self.painter.ui_scale)

    def _faces_us(self, point: Floats) -> bool:
        to_eye = self._pose.unturned(self.camera.eye - self.centre) / self.radius - point
        return bool(point @ to_eye > 0 or point @ point - (point @ unit(to_eye)) ** 2 > 1)

    def label(self, point: Floats, text: str, colour: RGB, clear: float = 6.0) -> None:
        (x, y), centre = self.camera.project(self._drawn(np.outer([1, 0], point)))[:, :2].tolist()
        if self._faces_us(point) and abs(x) + abs(y) < 1e6:
            ink, clear = self.painter.palette.ink(colour), clear * self.painter.ui_scale
            outwards = (x - centre[0], y - centre[1]) if point @ point > 1.1 else (0, 0)
            self.painter.labels.append(Label(text, x, y, clear, ink, on_body=True, away=outwards))

    def _arrows(self, starts: Floats, ends: Floats, colour: RGB) -> None:
        painter, ink = self.painter, packed(self.painter.palette.ink(colour)).item()
        tails, tips = (self.camera.project(self._drawn(points))[:, :2] for points in (starts, ends))
        for tail, tip in zip(tails, tips, strict=True):
            painter.scene.arrow(tail, tip, ink, painter.stroke(2.0), 9 * painter.ui_scale, dashed=False)
            if np.abs([tail, tip]).max() < 1e6:
                painter.keep_clear.append(Rect(*np.minimum(tail, tip), *np.abs(tip - tail)).inflate(2, 4))

    def _plane_along(self, line: Floats) -> Floats:
        """Unit vectors along a line, and across both it and the line of sight."""
        along, _, across = axes_along(line, self._ahead)
        return np.array([along, across])

    # Places. `lag` is how far the surface is drawn behind its true turn.

    def own_axes(self, lag: float) -> Floats:
        cos, sin = math.cos(lag), math.sin(lag)
        return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]) @ self.body.orientation(self._seconds)

    def pin(self, place: Place, lag: float, colour: RGB) -> None:
        painter, up = self.painter, place.vertical @ self.own_axes(lag)
        head = up * (1 + min(0.7, max(0.04, 44 * painter.ui_scale / (self.pixels or math.inf))))
        self._line(np.array([up + 0.2 * (head - up), head]), _AXIS, 1.6)  # it must not hide an umbra
        for ink, radius in (((255, 255, 255), 5.5), (colour, 4.2)):
            self._dot(head, ink, radius * min(1.0, 0.4 + self.pixels / 40))
        if self.pixels > LEAST_GLOBE:
            self.label(head, place.town or place.coordinates, painter.palette.text)

    def place_at(self, pixel: tuple[float, float], lag: float) -> Place | None:
        ray, eye = unit(self.camera.ray(np.array(pixel))), (self.camera.eye - self.centre) / self.radius
        nearest = eye - ray * (eye @ ray)
        if nearest @ nearest >= 1:
            return None
        hit = nearest - ray * math.sqrt(1 - nearest @ nearest)
        return place_under(self.own_axes(lag) @ self._pose.unturned(hit), self.body.name)

    # Guides.

    def _latitude(self, angle: float, name: str, colour: RGB) -> None:
        axes = self.own_axes(0.0)
        points = _ABOVE * (math.cos(angle) * _CIRCLE @ axes[:2] + math.sin(angle) * axes[2])
        self._line(points, colour)
        right, _, ahead = self._pose.unturned(self.camera.axes)
        self.label(points[np.argmax(points @ (-ahead - 0.6 * right))], name, colour)

    def axis(self) -> None:
        pole = self.own_axes(0.0)[2]
        self._line(np.outer([-1.3, 1.3], pole), _AXIS, 2.4)
        self._line(np.outer([-1.3, 1.3], self.body.upright), self.painter.palette.muted, 1.1, dashed=True)
        self.label(1.3 * pole, f"North: tilted {math.degrees(self.body.tilt):.1f}°", _AXIS)
        self.label(-1.3 * pole, "South", _AXIS)

    def equator(self) -> None:
        self._latitude(0.0, "Equator", _EQUATOR)

    def tropics(self) -> None:
        tilt = min(self.body.tilt, math.pi - self.body.tilt)
        for side in (1, -1):
            self._latitude(side * tilt, "Tropic", _TROPIC)
            self._latitude(side * (math.pi / 2 - tilt), "Polar circle", _POLAR)

    def geostationary(self) -> None:
        """The orbit whose period is one day: r³ = GMT² / 4π²."""
        body = self.body
        radius = math.cbrt(G * body.mass * (body.day / math.tau) ** 2)
        self.painter.line(body.position + radius * _CIRCLE @ self.own_axes(0.0)[:2], _POLAR)
        self.painter.note("Geostationary satellites", _POLAR)

    def sunlight(self) -> None:
        if self.sun is None:
            self.painter.note("There is no star here to give sunlight")
            return
        to_sun, across = self._plane_along(self.body.bodies.positions[self.sun] - self.body.position)
        heights, room = np.linspace(-0.9, 0.9, 5)[:, None], min(self.painter.size) / 2 / self.pixels
        tips = across * heights + np.sqrt(1 - heights**2) * to_sun
        tails = tips + 0.3 * to_sun  # short, to leave room for names
        if room > _WIDE_VIEW:  # they come from the picture's edge, to fall on its moons too
            tails = room * unit(0.6 * across * heights + to_sun)
            tips = tails - 0.17 * room * to_sun
        elif self.painter.options.drawing.labels:
            self._dot(1.01 * to_sun, _SUNLIGHT, 4)
            self.label(1.01 * to_sun, "Sun overhead", _SUNLIGHT)
        if length(cross(to_sun, self._ahead)) > 0.5:  # else they would point at the eye
            self._arrows(tails, tips + 0.05 * to_sun, _SUNLIGHT)
        self._line(_ABOVE * _CIRCLE @ np.array([across, cross(to_sun, across)]), _SUNLIGHT, 1.3, dashed=True)
        self.painter.note("Sunlight, and the edge of day", _SUNLIGHT)

    def shadows(self) -> None:
        """The cones behind it and its moons. Any distortion but a squeeze would change what they hit."""
        painter, bodies, hosts = self.painter, self.body.bodies, self.layout.hierarchy.hosts
        if self.sun is None or self.layout.scale.power < 1 or self.layout.sizing.mode != "true":
            painter.note("Shadow cones need a star, true distances and true sizes")
            return
        planet = self.body.row if hosts[self.body.row] < 0 else hosts[self.body.row]
        moons, landing = np.flatnonzero(hosts == planet)[:8].tolist(), shadows_on(bodies, planet)
        about, sun_radius = bodies.ids[moons[0]] if moons else None, bodies.radii[self.sun]
        for row in [planet, *moons]:
            here, radius = bodies.positions[row], bodies.radii[row]
            away, across = self._plane_along(light := here - bodies.positions[self.sun])
            tip = length(light) * radius / max(sun_radius - radius, 0.1 * radius + 1e-9)
            end = landing[row].behind if row in landing else 2 * tip
            for reach, sun_edge, opacity in ((end, sun_radius, 0.4), (min(end, tip), -sun_radius, 0.9)):
                half = radius + reach * (radius + sun_edge) / length(light)
                outline = np.array([(0, radius), (reach, half), (reach, -half), (0, -radius)])
                cone = painter.place(here + outline @ [away, across], about)
                painter.scene.fan(cone, packed(_SHADOW, opacity)[0])
        painter.scene.backdrop = _SUNLIT[painter.palette.dark]  # or a shadow could not be the darker
        painter.note("Dark: full shadow. Less dark: partial shadow")
        if max(self.layout.sizing.squeeze) > 1:  # the Sun is brought in too, to the picture's edge
            way, (width, height) = unit(self.camera.axes[:2] @ self._pose.turned(-away)), painter.size
            limb = self.camera.middle + way * (width / 2 - 30 * painter.ui_scale)
            painter.scene.flat(sun := limb + way * height / 2, sun, packed(_SUN), height / 2, DOT)
            painter.labels.append(Label("Sun", limb[0], limb[1], 6, painter.palette.text))

    def tides(self) -> None:
        """Arrows keep one scale, from the strongest source's real mass and mean distance: changes show."""
        bodies, row, painter = self.body.bodies, self.body.row, self.painter
        strongest = tides.tide_raisers(self.body)
        named = [
            bodies.row_named(name) for name in painter.options[SkyOptions].tides_from if bodies.is_named(name)
        ]
        if not (strongest and (sources := [k for k in named if k != row] or strongest)):
            painter.note("There is nothing here to raise a tide")
            return
        first = strongest[0]
        lightened = bodies.real_masses[first] / bodies.masses[first] or 1
        scale = tides.tidal_strengths(bodies, row)[first] * lightened
        for one, other in ((self.body, first), (BodyState(bodies, self.body.settings, first), row)):
            if one.primary and one.primary.row == other and one.orbit and one.orbit.bound:
                scale *= (length(one.offset) / one.orbit.a) ** 3
                break
        points = _CIRCLE @ self._plane_along(bodies.positions[sources[0]] - self.body.position)
        field = tides.tidal_field(bodies, row, points * self.body.radius, sources) / scale
        field /= max(1.0, np.abs(field).max() / 2)
        outwards = np.vecdot(field, points)[:, None]
        self._line(sea := points * (1.03 + 0.13 * (outwards - outwards.min())), _SEA, 2.4)
        painter.scene.fan(self._drawn(sea), packed(_SEA, 0.45)[0])
        self._arrows(1.14 * points[:-1:6], 1.14 * points[:-1:6] + 0.2 * field[:-1:6], _AXIS)
        for source in sources:
            way = unit(bodies.positions[source] - self.body.position)
            if math.dist(self.layout.positions[source], self.centre) > 5 * self.radius:  # else it is in sight
                self._arrows(1.4 * way[None], tip := (1.4 + 25 / self.pixels) * way[None], _SUNLIGHT)
                self.label(tip[0], f"To {bodies.names[source][:16]}", _SUNLIGHT)
        painter.note("Pull here minus pull at the centre", _AXIS)
        painter.note("An ideal sea, drawn far too high", _SEA)


def _name_shadows(painter: OverlayPainter) -> None:
    """Where the middle of another body's shadow falls on the one in focus."""
    bodies, focus = painter.bodies, painter.options.camera.focus
    if (
        painter.options.drawing.labels
        and bodies.is_named(focus)
        and painter.scene.spheres[0]["shadow_count"].any()
    ):
        globe = Globe(painter, row := bodies.row_named(focus))
        for caster, shadow in shadows_on(bodies, row).items() if globe.pixels > 5 * LEAST_GLOBE else ():
            if shadow.miss < globe.body.radius > shadow.umbra():
                text = f"{bodies.names[caster][:16]}'s shadow"
                clear = 6 + globe.pixels * min(0.05, shadow.penumbra() / globe.body.radius) / painter.ui_scale
                globe.label(deepest_point(shadow, globe.body.radius), text, painter.palette.text, clear)


class Globes:
    """The sky's part of the view from space: its pins and guides, and the camera above the pin."""

    def __init__(self, view: View) -> None:
        self._view = view

    def paint(self, painter: OverlayPainter) -> None:
        if painter.sim:
            self._paint_pins_and_guides(painter)
            _name_shadows(painter)

    def _paint_pins_and_guides(self, painter: OverlayPainter) -> None:
        """A place that is not in this world has no pin."""
        options, bodies, row = painter.options[SkyOptions], painter.bodies, None
        wants_pin = options.place or (options.show == "both" and painter.options[GroundOptions].horizon)
        for text in [*options.pins, *([None] if wants_pin or options.guides else [])]:
            with suppress(SolarError):
                place = options.place_among(bodies) if text is None else find_place(text)
                row = row_under(place, bodies)
                if (wants_pin or text) and (globe := Globe(painter, row)).pixels > 3:
                    globe.pin(place, self._view.spin_lag(globe.body.id), _OTHER_PIN if text else _PIN)
        if bodies.is_named(focus := painter.options.camera.focus):
            row = bodies.row_named(focus)
        if options.guides and row is not None:
            globe = Globe(painter, row)
            shown = [name for name in options.guides if name in TO_SCALE or globe.pixels > LEAST_GLOBE]
            for name in shown:
                getattr(globe, name)()
            if len(shown) < len(options.guides):
                painter.note(f"Zoom in on {globe.body.name[:20]} to see its guides")

    def keep_above_pin(self) -> None:
        options = self._view.options[SkyOptions]
        if options.above_pin != "no":
            face_pin(self._view)
        if options.above_pin == "once":
            self.leave_pin()

    def leave_pin(self) -> None:
        self._view.options[SkyOptions].above_pin = "no"


def face_pin(view: View) -> Observer | None:
    """Turn the camera in space to look down on the observer, if there is one."""
    with suppress(SolarError):
        if view.sim:
            observer = view.options[SkyOptions].observer_in(view.sim)
            x, y, z = observer.offset
            if view.painter:
                x, y, z = view.painter.layout.frame.pose(observer.bodies).turned(observer.offset)
            latitude = math.degrees(math.atan2(z, math.hypot(x, y)))
            view.turn_to(math.degrees(math.atan2(y, x)) - _PIN_SLANT, 0.7 * latitude)
            return observer
    return None


def fly_to_pin(view: View) -> None:
    """Glide to above the observer, with all of their globe in the picture."""
    if observer := face_pin(view):
        view.fill_with(observer.home.id)


def place_at_pixel(view: View, pixel: tuple[float, float]) -> Place | None:
    """The spot under a pixel, if it is on a solid globe that is large enough to aim at."""
    if (body := view.body_under(pixel)) is not None and (painter := view.painter):
        globe = Globe(painter, row := painter.bodies.row_of(body))
        if globe.pixels > 3 * LEAST_GLOBE and is_solid(painter.bodies, row):
            return globe.place_at(pixel, view.spin_lag(body))
    return None
