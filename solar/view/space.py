"""`SpaceView`: the world from outside, with its camera. Pixels are counted from the picture's corner."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np
import pygame

from solar.base.arrays import Floats
from solar.base.mistakes import mistake_in, tried
from solar.base.readings import Hidden
from solar.engine import pipeline
from solar.engine.scene import Scene
from solar.kernels import readiness
from solar.kernels.raster.renderer import Renderer
from solar.simulation.processes.ageing import Ageing
from solar.simulation.simulation import Simulation
from solar.view.annotations import legend, wireframes
from solar.view.annotations.labels import Label, Labeller
from solar.view.annotations.painter import Overlay, OverlayPainter
from solar.view.bodies.ageing import paint_ageing
from solar.view.bodies.drawing import BodyDrawing
from solar.view.bodies.galaxies import paint_galaxies
from solar.view.bodies.scenery import paint_box, paint_meteors
from solar.view.bodies.surfaces import textures
from solar.view.camera.close_up import SUNLIT_SIDE, bearing_of_sun, close_up_elevation
from solar.view.camera.controller import CameraController
from solar.view.camera.layout import Placement
from solar.view.camera.options import CameraOptions
from solar.view.options import ViewTable
from solar.view.palette import PALETTES

Pixel = tuple[float, float]
ANGLES = {"top": 90.0, "tilted": CameraOptions.elevation, "side": 0.0}
DEGREES_PER_PIXEL = 0.3
FLAT_COARSENESS = 2.0  # the plain painter keeps each mesh up to this many times the usual size
FASTEST_TURN = 60.0  # degrees a second

# The tour invites a change to this stage, and a slip in it is better met now than in every frame.
_SOME_FACES = np.random.default_rng(0).normal(size=(20, 3, 3))
if np.shape(tried(pipeline.cull_back_faces, _SOME_FACES))[1:] != _SOME_FACES.shape[1:]:
    raise mistake_in(pipeline.cull_back_faces, "it must return some of the faces, so write in_camera[a test]")


class SpaceView:
    """Make a new one for each scenario: its first frame fits the log scale to the bodies."""

    def __init__(self, options: ViewTable | None = None, sim: Simulation | None = None) -> None:
        self.sim = sim  # that was last drawn, or is to be
        self.options = options or ViewTable()
        self.theme = "dark"  # or "light"
        self.ui_scale = 1.0  # pixel density times text size
        self.selected: int | None = None  # a body's id
        self.by_touch = False  # whether the last press was a finger's
        self.overlays: list[Overlay] = []
        self.before_frame: list[Callable[[], None]] = []  # each may move the camera
        self.when_turned: list[Callable[[], None]] = []  # called when the user takes the camera over
        self.control: Simulation | None = None  # a control run, kept at the same time by its owner
        self.keep_clear: list[pygame.Rect] = []  # where panels cover the scene: labels stay out
        self.hidden = Hidden()  # such as "Jupiter.mass"
        self.captions = True  # every word: labels, badge, key and scale bar
        self.everyday_units = False  # for young pupils: no AU, and no standard form
        self.milky_way = True  # a GIF has too few colours for it
        self.patient = False  # wait for surfaces to be painted, as a frame with no `dt` does
        self._controller, self._labeller = CameraController(), Labeller()
        self.drew_smoothly = self._blurred = False
        self._bodies, self._control_bodies = BodyDrawing(), BodyDrawing()
        self.painter: OverlayPainter | None = None  # of the last frame of space
        self._user_has_zoomed, self._held_extent = False, 0.0
        self._sunward: float | None = None

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(textures())

    @property
    def _wanted(self) -> CameraOptions:
        """Where the camera is to go."""
        return self.options.camera

    @property
    def is_smooth(self) -> bool:
        """Whether the smooth painter is both wanted and compiled. If not, the plain one draws."""
        drawing = self.options.drawing
        return drawing.shading == "smooth" and not drawing.engine and readiness.is_ready("picture")

    def _begin_frame(self, sim: Simulation | None, patient: bool) -> None:
        self.sim, self.drew_smoothly, self._blurred = sim, self.is_smooth, False
        if self.drew_smoothly:
            self._renderer.patient = patient

    def render(self, scene: Scene, surface: pygame.Surface) -> None:
        if self.drew_smoothly:
            self._renderer.render(scene, surface)
            self._blurred |= not self._renderer.sharp
        else:
            pipeline.render(scene, surface)

    def _draw_space(self, surface: pygame.Surface, dt: float, is_narrow: bool) -> None:
        sim, controller, palette = self.sim, self._controller, PALETTES[self.theme]
        for prepare in self.before_frame:
            prepare()
        if sim and controller.focus is not None and not sim.bodies.has(controller.focus):
            self._follow_survivor(sim)
        dt = dt if controller.camera else math.inf
        controller.update(sim, self.options.camera, surface.size, dt)
        camera, layout = controller.camera, controller.layout
        assert camera and layout
        scene = Scene(camera, palette.sky, milky_way=self.milky_way)
        if not self.drew_smoothly:
            scene.detail_radii *= FLAT_COARSENESS
        if self.options.drawing.stars and palette.dark:
            scene.star_axes = layout.pose.unturned(camera.axes)
        painter = self.painter = OverlayPainter(
            scene, layout, sim, self.options, palette, self.ui_scale, self.selected, self.hidden
        )
        labels = self._paint(painter, dt)
        self._stay_sunlit(dt)
        counts: tuple[legend.Note, ...] = ()
        if self.options.drawing.engine:
            counts = wireframes.add_wireframes(scene, labels, palette, self.ui_scale)
        self.render(scene, surface)
        if self.captions:
            covered = self._draw_captions(surface, painter, is_narrow) + self.keep_clear + painter.keep_clear
            covered += wireframes.draw_counts(surface, counts, palette, self.ui_scale) if counts else []
            self._labeller.draw(surface, labels, covered, palette.sky, self.ui_scale)

    def _paint(self, painter: OverlayPainter, dt: float) -> list[Label]:
        """Fill the scene, and return the labels in order of importance."""
        sim, names, controls = painter.sim, [], []
        if sim:
            if sim.settings.box:
                paint_box(painter, sim.settings.box)
            if sim.meteor_count:
                paint_meteors(painter, sim.meteors_shown(), self.drew_smoothly)
            for process in sim.processes:
                if isinstance(process, Ageing):
                    paint_ageing(painter, process, sim.time)
            self._bodies.paint(painter, sim, dt)
            glows = self.options.drawing.galaxies and paint_galaxies(painter, sim.earliest_bodies.positions)
            names = [] if glows else self._bodies.labels(painter)
        if sim and (control := self.control) and self.options.drawing.control:
            layout = Placement(control.bodies, control.settings, painter.layout.frame, painter.layout.sizing)
            controls = self._control_bodies.paint_control(painter, control, layout, self._bodies.discs)
            painter.note("Dashes and rings: the control, without your change")
        for overlay in self.overlays:
            overlay.paint(painter)
        return names[:1] + painter.labels + names[1:] + controls

    def _draw_captions(
        self, surface: pygame.Surface, painter: OverlayPainter, is_narrow: bool
    ) -> list[pygame.Rect]:
        layout, ui, covered = painter.layout, self.ui_scale, []
        is_brief = self.everyday_units and is_narrow  # there is little enough room
        is_brief |= self.options.drawing.galaxies  # whose sizes are not true
        said, margin = legend.distortions(layout, not is_brief), round(legend.MARGIN * ui)
        if painter.sim and self._bodies.spinner.is_slowed:
            said.append("Spin: slowed")
        if painter.sim and self.options.drawing.labels and self._bodies.names_only_some:
            said.append("Names: the most massive only")
        if layout.scale.power == max(layout.sizing.squeeze) == 1:
            scale, everyday = painter.metres_per_pixel, self.everyday_units
            covered.append(legend.draw_scale_bar(surface, scale, painter.palette, ui, everyday))
        if not (said or painter.notes):
            return covered
        room = int(min(surface.width - (175 if covered or not is_narrow else 20) * ui, 560 * ui))
        box = legend.text_box(
            tuple(painter.notes), tuple(said), painter.palette, ui, room, surface.width - margin
        )
        place = box.get_rect(bottomleft=(margin, surface.height - margin))
        if covered and place.colliderect(covered[0]):  # in a narrow picture
            place.bottom = covered[0].top
        return [*covered, surface.blit(box, place)]

    @property
    def animating(self) -> bool:
        """Whether the next frame would differ though nothing else changed. If not, it need not be drawn."""
        is_sharper = self._blurred and not self._renderer.textures.is_working
        return self._moving or is_sharper or self.drew_smoothly != self.is_smooth

    @property
    def _moving(self) -> bool:
        return (
            self._controller.motion.moving
            or self._bodies.spinner.is_behind
            or bool(self._bodies.impacts.recent)
        )

    # The camera.

    def orbit(self, dx: float, dy: float) -> None:
        """Turn the camera by a drag of so many pixels."""
        options, motion, rate = self._wanted, self._controller.motion, DEGREES_PER_PIXEL / self.ui_scale
        self._turned_by_user()
        if self._controller.camera and self._controller.focus is None and not options.extent:
            # A fitted view would breathe as it tilts.
            options.extent = self._held_extent = self._controller.extent
        motion.azimuth = options.azimuth = (options.azimuth - dx * rate + 180) % 360 - 180
        motion.elevation = options.elevation = min(90.0, max(-90.0, options.elevation + dy * rate))

    def turn_to(self, azimuth: float, elevation: float) -> None:
        self._wanted.azimuth, self._wanted.elevation, self._sunward = azimuth, elevation, None

    def _turned_by_user(self) -> None:
        self._sunward = None
        for let_go in self.when_turned:
            let_go()

    def pan(self, dx: float, dy: float) -> None:
        """Slide the picture by so many pixels."""
        if camera := self._controller.camera:
            self._controller.pan = self._controller.pan - camera.pixel * np.array([dx, dy]) @ camera.axes[:2]
            self._user_has_zoomed = True

    def zoom(self, factor: float) -> None:
        """Move closer (above 1) or away (below 1)."""
        controller = self._controller
        if controller.layout and factor > 0:
            scale, (least, most) = controller.layout.scale, controller.limits
            now = min(max(self._wanted.extent or controller.extent, least), most)
            self._wanted.extent = min(max(scale.true(float(scale.drawn(now)) / factor), least), most, 1e30)
            self._user_has_zoomed = True

    def follow(self, body: int | None) -> None:
        """Glide to a body and stay with it, or let go. The zoom stays, unless a body would fill the view."""
        if layout := self._controller.layout:
            self._wanted.extent = self._wanted.extent or self._controller.extent
            ahead = layout.bodies.heaviest(1) if body is None else layout.bodies.ids == body
            if (layout.sizing.radii(layout.bodies)[ahead] > layout.sizing.half_height).any():
                self._wanted.extent = 0.0
        self._controller.recentre()
        self._wanted.focus = self._name_of(body)

    def _follow_survivor(self, sim: Simulation) -> None:
        """Stay to see the impact, if that is how the body in focus went."""
        for event in sim.events:
            if event.kind == "merge" and event.bodies[1].casefold() == self._wanted.focus.casefold():
                self._wanted.focus = event.bodies[0]

    def fill_with(self, body: int) -> None:
        """Follow a body, and glide in until it fills the picture."""
        self.follow(body)
        self._wanted.extent, self._user_has_zoomed = 0.0, True

    def close_up(self, body: int) -> None:
        """Glide in to a body's sunlit side."""
        self.fill_with(body)
        self._sunward = bearing_of_sun(self._controller.layout, self._bodies.appearances, body)
        if self._controller.layout and self._sunward is not None:
            self._wanted.azimuth = self._sunward + SUNLIT_SIDE
            self._wanted.elevation = close_up_elevation(self._controller.layout, body, self._sunward)

    def _stay_sunlit(self, dt: float) -> None:
        """A close-up turns with the body's year until the user takes over, unless that would be dizzying."""
        before = None if self._wanted.extent else self._sunward
        layout, body = self._controller.layout, self._controller.focus
        if before is None or (now := bearing_of_sun(layout, self._bodies.appearances, body)) is None:
            self._sunward = None
            return
        if abs(turn := math.remainder(now - before, 360)) < FASTEST_TURN * dt:
            self._wanted.azimuth = math.remainder(self._wanted.azimuth + turn, 360)
            self._controller.motion.azimuth += turn
        self._sunward = now

    def hold_still(self, held: bool) -> None:
        """While a body is dragged, neither the camera nor the scale follows it."""
        self._controller.held = held

    def look_from(self, angle: str) -> None:
        """Glide to one of `ANGLES`."""
        self._wanted.elevation = ANGLES[angle]
        self._turned_by_user()
        if angle == "top":
            self._wanted.azimuth = CameraOptions.azimuth  # x to the right and y up, as on a graph
        if not (self._user_has_zoomed or self._wanted.focus) and self._wanted.extent == self._held_extent:
            self._wanted.extent = 0.0

    def show_all(self) -> None:
        """Let go, and pull back until every body is in the picture."""
        self._wanted.focus, self._wanted.extent, self._user_has_zoomed = "", 0.0, False
        self._controller.refit()

    def suggest(self, extent: float, centre: Floats | None = None) -> None:
        """An automatic zoom. Ignored once the user has zoomed or panned, until `show_all`."""
        if not self._user_has_zoomed and not self._wanted.focus:
            self._wanted.extent = float(extent)
            if centre is not None:
                self._controller.look_at(centre)

    def set_frame(self, frame: str, *bodies: int) -> None:
        """Choose "fixed", "barycentre", "centred" (on one body) or "rotating" (with two)."""
        self._wanted.frame, self._wanted.frame_bodies = frame, tuple(map(self._name_of, bodies))

    def _name_of(self, body: int | None) -> str:
        return (
            self.sim.bodies.name_of(body)
            if self.sim and body is not None and self.sim.bodies.has(body)
            else ""
        )

    # From the screen to the simulation, and back.

    @property
    def reach(self) -> float:
        """How many pixels a press may miss by. A finger's target is then at least 48 across."""
        return (21 if self.by_touch else 12) * self.ui_scale

    def body_under(self, pixel: Pixel, reach: float = 0.0) -> int | None:
        """The id of the body that covers a pixel of the last frame, or else of one within reach."""
        return self._bodies.discs.at(pixel, reach) if self.sim and self.painter else None

    def spin_lag(self, body: int) -> float:
        """How far, in radians, a body's surface was drawn behind its true turn."""
        return self._bodies.spinner.lag_of(body)

    def pick(self, pixel: Pixel) -> int | None:
        """The id of the body, or of the label, at or near a pixel of the last frame."""
        named = [label.body for rect, label in self._labeller.placed if rect.collidepoint(pixel)]
        choices = self.body_under(pixel), *named, self.body_under(pixel, self.reach)
        return next((body for body in choices if body is not None), None)

    def to_screen(self, point: Floats, about: int | None = None) -> Pixel | None:
        """Where a point of the simulation is drawn; None if it is behind the camera."""
        if not self.painter:
            return None
        x, y = self.painter.to_screen(point, about)[0].tolist()
        return None if math.isnan(x) else (x, y)

    def to_world(self, pixel: Pixel, about: int | None = None) -> Floats | None:
        """The point under a pixel, in the ecliptic, or level with body `about`. None if the ray misses."""
        camera, layout = self._controller.camera, self._controller.layout
        if not (camera and layout):
            return None
        row = layout.bodies.row_of(about) if about is not None and layout.bodies.has(about) else None
        height = (layout.scale.centre if row is None else layout.positions[row])[2]
        point = camera.on_level(pixel, height)
        return None if point is None else layout.unplace(point, layout.host_of(about))

    def body_on_screen(self, body: int) -> tuple[float, float, float] | None:
        """A body's x, y and radius in pixels."""
        layout = self._controller.layout
        if not (layout and layout.bodies.has(body)):
            return None
        circle = self._bodies.discs.circle(layout.bodies.row_of(body))
        return None if math.isnan(circle[0]) else circle
