"""The top bar: scenarios and lessons, which one is open, undo and redo, results, menus and help."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from solar.app.features import BarButton, Shortcut
from solar.app.open_run import OpenRun
from solar.app.panels import gallery, help
from solar.app.panels.files import FileMenu
from solar.app.window import Window
from solar.ui.controls import Control
from solar.ui.form import Form
from solar.ui.layout import FILL, ROW
from solar.ui.theme import themes
from solar.work.preferences import TEXT_SIZES

_ICON = 34  # the width of a button with no label
_STATUS = 200  # is left beside the title, for what is not Newton's law


class TopBar:
    def __init__(
        self, window: Window, run: OpenRun, files: FileMenu, shortcuts: Callable[[], list[Shortcut]]
    ) -> None:
        self.window, self.run, self.files, self.shortcuts = window, run, files, shortcuts
        self._caveats_at_start = run.model.caveats()

    def build(self, form: Form) -> None:
        window, run, files = self.window, self.run, self.files
        explore = partial(gallery.show_scenarios, window, files.opener)
        learn = partial(gallery.show_lessons, window, files.opener)
        galleries = [
            BarButton("scenarios", "Scenarios", "grid", "Choose what to explore (G)", explore),
            BarButton("lessons", "Lessons", "book", "Guided experiments, by age", learn),
        ]
        commands = self._commands(form)
        title_width = form.paint.width(run.scenario.title, "strong") / form.paint.scale + 20
        title_width += _STATUS * bool(run.model.caveats() and not window.is_bare)
        spare = form.width - title_width - (_ICON + 2) * (len(galleries) + len(commands) + 5)
        widths = []
        for one in (*galleries, *commands):  # each has its label while there is room
            width = form.button_width(one.label, icon=True)
            spare -= width - _ICON
            widths.append(width if spare >= 0 else _ICON)
        cells = form.columns(*widths[:2], FILL, _ICON, _ICON, *widths[2:], _ICON, _ICON, _ICON, gap=2)
        left, (title, undo, redo, *right, settings, guide, side) = cells[:2], cells[2:]
        for cell, one in zip(left, galleries, strict=True):
            cell.button(one.id, one.label, one.action, one.icon, one.tip)
        self._title(title)
        if run.model.can_undo:
            undo.button("undo", "Undo", run.undo, "undo", "take back my last change (Ctrl+Z)", "flat")
        if run.model.can_redo:
            redo.button("redo", "Redo", run.redo, "redo", "make it again (Ctrl+Y)", "flat")
        for cell, one in zip(right, commands, strict=True):
            cell.button(one.id, one.label, one.action, one.icon, one.tip, "chosen" if one.on else "flat")
        menu = form.menu(self._settings, 310)
        settings.button("settings", "Settings", menu, "settings", "theme and text size", "flat")
        guide.button("help", "Help", self._show_help, "help", "how to use Solar (F1)", "flat")
        side.button("side-panel", "Side panel", window.toggle_side, "sidebar", "hide or show it (P)", "flat")

    def _commands(self, form: Form) -> list[BarButton]:
        run, files = self.run, self.files
        file = BarButton("file", "File", "folder", "Open and save", form.menu(files.build))
        if self.window.is_bare:
            return [file]
        export, teach = partial(files.exports.export, run), form.menu(files.build_for_teachers)
        return [
            *(one for feature in run.features for one in feature.bar_buttons()),
            BarButton("export", "Export", "table", "Keep this run's workbook and plots (Ctrl+E)", export),
            file,
            BarButton("teachers", "Teachers", "teacher", "Homework, worksheets and your own lessons", teach),
        ]

    def _show_help(self) -> None:
        help.show(self.window, self.shortcuts())

    def _title(self, form: Form) -> None:
        """The scenario's name; then what is going on in the background, or else what is not Newton's law."""
        paint, px, scenario = form.paint, form.paint.px, self.run.scenario
        doing = self.window.jobs.doing
        caveats = "" if self.window.is_bare else " ".join(self.run.model.caveats())
        rect, icon = form.take(ROW).inflate(-px(20), 0), px(38) * bool(doing or caveats)
        name = rect.move_to(width=min(rect.width - icon, paint.width(scenario.title, "strong")))
        form.write(scenario.title, name, style="strong")
        form.add(Control("about", "About", name, role="heading", tip=scenario.summary, focusable=False))
        if not icon:
            return
        rest = Rect(name.right + icon, rect.y, rect.right - name.right - icon, rect.height)
        is_as_opened = self.run.model.caveats() == self._caveats_at_start  # so nothing is amiss
        ink, words = "accent" if doing else "muted" if is_as_opened else "warning", doing or caveats
        paint.icon("stopwatch" if doing else "info", (rest.x - px(13), rest.centery), ink, 16)
        area = Rect(rest.x - px(22), rest.y, rest.width + px(22), rest.height)  # with the icon
        label = doing or "Not Newton's law"
        form.add(Control("status", label, area, role="status", tip=words, focusable=not doing))
        if not doing and len(paint.wrap(caveats, rest.width, "small")) > 2:  # the tip has it in full
            words = "About the physics"
        if all(paint.width(word, "small") <= rest.width for word in words.split()):
            first, *others = paint.wrap(words, rest.width, "small")
            half_line = paint.line_height("small") // 2 if others else 0
            form.write(first, rest.move(0, -half_line), ink, "small")
            if others:
                form.write(" ".join(others), rest.move(0, half_line), ink, "small")

    def _settings(self, form: Form) -> None:
        preferences, prefer = self.window.preferences, self.window.prefer
        _, form, _ = form.columns(4, FILL, 4)
        form.space()
        names = {name: theme.title for name, theme in themes().items()}
        tip = "Light suits a projector"
        form.choice("theme", "Theme", names, preferences.theme, lambda name: prefer(theme=name), tip)
        form.choice("size", "Text size", TEXT_SIZES, preferences.text_size, lambda to: prefer(text_size=to))
        form.space()
        if (display := self.window.display).can_fill_screen:
            label = display.with_keys("Full screen", "F11")
            form.toggle("full-screen", label, display.full_screen, lambda on: prefer(full_screen=on))
        if self.window.files.has_folders:
            choose = self.files.exports.choose_folder
            form.menu_item("choose-results", "Choose a results folder…", choose, "folder")
        form.space(5)
