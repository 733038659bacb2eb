"""Someone at the keyboard. Every action is a real event, posted to pygame's queue."""

import pygame

_UNSHIFTED = dict(zip("<>?+", ",./=", strict=True))


class User:
    def __init__(self, gui, frame):
        self.gui, self.frame = gui, frame
        self.density = 1  # pixels to the point: events come in points

    def post(self, kind, **details):
        if "pos" in details:
            details["pos"] = tuple(
                part / self.density if self.density != 1 else part for part in details["pos"]
            )
        pygame.event.post(pygame.Event(kind, details))
        self.frame()

    @property
    def reads(self):
        """All the text on show."""
        return "\n".join(word for panel in self.gui.shown for word in panel.words)

    def reading(self, label):
        """The text that comes just after a label."""
        words = self.reads.split("\n")
        return words[words.index(label) + 1]

    def labels(self):
        return [control.label for control in self.gui.controls]

    def find(self, label, nth=0):
        """A control, scrolled into sight with the wheel if need be."""
        for _ in range(200):
            assert label in self.labels(), f"no {label!r} among {self.labels()}"
            control = [control for control in self.gui.controls if control.label == label][nth]
            if control.seen.collidepoint(control.rect.center):
                return control
            area = control.scroll.rect
            self.move((area.x + 3, area.centery))
            self.wheel(1 if control.rect.centery < area.centery else -1)
        raise AssertionError(f"{label!r} cannot be brought into sight")

    def move(self, at):
        self.post(pygame.MOUSEMOTION, pos=at)

    def wheel(self, turns):
        self.post(pygame.MOUSEWHEEL, precise_y=turns)

    def drag(self, *path, button=pygame.BUTTON_LEFT, clicks=1):
        self.move(path[0])
        self.post(pygame.MOUSEBUTTONDOWN, pos=path[0], button=button, clicks=clicks)
        for at in path[1:]:
            self.move(at)
        self.post(pygame.MOUSEBUTTONUP, pos=path[-1], button=button)

    def click(self, label, nth=0):
        self.drag(self.find(label, nth).rect.center)

    def slide(self, label, *fractions):
        """One drag through these fractions of a slider's length."""
        track = self.find(label).track
        self.drag(*[(track.x + round(fraction * track.width), track.centery) for fraction in fractions])

    def press(self, name, mod=0):
        """As on a US keyboard. tests/app/test_keyboards.py checks that a real window is told as much."""
        unshifted = _UNSHIFTED.get(name, name)
        key, mod = pygame.key.key_code(unshifted), mod | pygame.KMOD_LSHIFT * (unshifted != name)
        sign = " " if name == "space" else name if len(name) == 1 else ""
        types = sign and not mod & pygame.KMOD_CTRL
        self.post(pygame.KEYDOWN, key=key, mod=mod, unicode=sign if types else unshifted * (len(name) == 1))
        if types:
            self.post(pygame.TEXTINPUT, text=sign)
        self.post(pygame.KEYUP, key=key, mod=mod)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def enter(self, label, text):
        self.click(label)
        self.press("a", pygame.KMOD_LCTRL)
        self.type(text)
        self.press("return")

    def tab_to(self, label):
        for _ in range(200):
            self.press("tab")
            if self.gui.focused.label == label:
                return
        raise AssertionError(f"Tab never reaches {label!r}")
