"""Someone in front of the page, with a mouse or with fingers. Every action is the browser's own event."""

import json
import time

from bundle.web.tests.visitor import PATIENCE_MS

STATE = "run.state_of(run.id_named({!r}))".format
_EVALUATE = """(code) => {
    const scope = solar.pyodide.toPy({ tab: solar.tab });
    const value = solar.pyodide.runPython(code, { globals: scope });
    scope.destroy(); // or it would keep the run
    return value;
}"""
_NAMES = "import json; app = tab.app; run, window, gui = app.run, app.window, app.window.gui"
_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Pupil:
    """Places are in the page's pixels. For `touch`, the context needs `has_touch=True`."""

    def __init__(self, page, touch=False):
        self.page, self.touch = page, touch
        self.devtools = page.context.new_cdp_session(page)

    def ask(self, expression):
        """The plain value of some Python, which may use `tab`, `app`, `run`, `window` and `gui`."""
        return json.loads(
            self.page.evaluate(_EVALUATE, f"{_NAMES}\njson.dumps(({expression}), default=list)")
        )

    def wait_until(self, expression):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (value := self.ask(expression)):
            assert time.monotonic() < deadline, f"never {expression}, in:\n{self.reads}"
            self.page.wait_for_timeout(100)
        return value

    def settle(self):
        """Until what has been done is drawn."""
        self.page.evaluate(_TWO_FRAMES)

    def slow_down(self, times):
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": times})

    @property
    def reads(self):
        """All the text on show."""
        return "\n".join(self.ask("[word for panel in gui.shown for word in panel.words]"))

    def reading(self, label):
        return self.wait_until(f"dict(pair for panel in gui.shown for pair in panel.readouts).get({label!r})")

    def labels(self):
        return self.ask("[control.label for control in gui.controls]")

    def _in_page(self, pixels):
        density = self.ask("window.display.density")
        return [part / density for part in pixels]

    def find(self, label, nth=0):
        """A control's left, top, width and height, once it is there. The wheel brings it into sight."""
        found = f"[c for c in gui.controls if c.label == {label!r}][{nth}:]"
        for _ in range(100):
            rect, is_seen, area = self.wait_until(
                f"[(c.rect, c.seen.collidepoint(c.rect.center), c.scroll and c.scroll.rect) for c in {found}]"
            )[0]
            if is_seen:
                return self._in_page(rect)
            self.page.mouse.move(*self._in_page([area[0] + 3, area[1] + area[3] / 2]))
            self.page.mouse.wheel(0, 100 if rect[1] > area[1] else -100)
            self.settle()
        raise AssertionError(f"{label!r} cannot be brought into sight")

    def place_of(self, body):
        x, y, _ = self.ask(f"run.view.body_on_screen(run.id_named({body!r}))")
        left, top = self.ask("window.scene.topleft")
        return self._in_page([left + x, top + y])

    def click(self, label, nth=0):
        left, top, width, height = self.find(label, nth)
        self.drag((left + width / 2, top + height / 2))

    def slide(self, label, *fractions):
        """One drag through these fractions of a slider's width."""
        left, top, width, height = self.find(label)
        self.drag(*[(left + fraction * width, top + height / 2) for fraction in fractions])

    def drag(self, *path):
        if self.touch:
            self.fingers(*[[place] for place in path])
            return
        self.page.mouse.move(*path[0])
        self.page.mouse.down()
        for place in path[1:]:
            self.page.mouse.move(*place)
            self.settle()
        self.page.mouse.up()
        self.settle()

    def fingers(self, *moments):
        """Each moment is a list of where the fingers are. They lift after the last."""
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, places in zip(kinds, [*moments, []], strict=True):
            points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(places)]
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.settle()

    def press(self, keys):
        """Named as Playwright names them: "Space", "Control+z"."""
        self.page.keyboard.press(keys)
        self.settle()


def make_the_sun_heavier(pupil, *shares):
    """Drags its slider through `shares`. Returns its mass, and Venus's period as it is then timed."""
    usual = pupil.ask(f"{STATE('Sun')}.mass")
    pupil.slide("Mass slider", *shares)
    mass = pupil.wait_until(f"run.edits and {STATE('Sun')}.mass")
    assert mass > 1.2 * usual
    pupil.click("Play or pause")
    period = pupil.wait_until("run.sim.timers.period(run.id_named('Venus'))")
    pupil.click("Play or pause")
    return mass, period
