"""The teacher's dialog for setting a lesson as homework, or correcting one that has been set."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from solar.app.open_run import Opener
from solar.app.panels.gallery import Finder, lessons_by_age
from solar.app.window import Window
from solar.base.errors import SolarError
from solar.files import load_scenario
from solar.homework import assignment
from solar.homework.panels.linking import HomeworkLink
from solar.homework.panels.printing import print_lesson
from solar.homework.versions import version_of
from solar.lessons import read_lesson
from solar.lessons.excerpt import NEW_RULES, Homework
from solar.lessons.lesson import Question, Step, plain
from solar.scenarios import Scenario
from solar.scenarios.assembly import assemble
from solar.scenarios.document import Document
from solar.scenarios.variation import pupil_name
from solar.ui.controls import Offer
from solar.ui.form import Form
from solar.ui.layout import FILL

_OPEN_ONE = ""  # among the lessons' names: a teacher's own, which is open in the window
_HELP = {"hints": "Hints", "do_it_for_me": "Do it for me", "show_the_answer": "Show the answer"}
_TRIES = {1: "1 try", 2: "2 tries", 3: "3 tries", 5: "5 tries", 0: "Any number of tries"}
_KINDS = {True: "Correct this homework", False: "Set a new one"}
_CORRECTION = "A correction: pupils keep their numbers and their answers."
_NEW = "A new homework, with new numbers. To correct one, or for a pupil's mark scheme, open its file."
_SET_ELSEWHERE = "A new homework: the open one was not set here. If it is yours, open its teacher's copy."


class SetHomework:
    def __init__(self, window: Window, opener: Opener) -> None:
        self.window, self.opener = window, opener
        self._present = present = opener.run.draft or opener.run.scenario
        given = Homework.of(present)
        versions = window.store.copies.versions(given.id)
        self._set_here = self._corrects = bool(versions)
        self._set_elsewhere = bool(given.id) and not versions
        self._document = {} if self._set_elsewhere else dict(present.document)  # or a pupil could print it
        if versions and (opener.run.work.from_session or version_of(present.document) in versions):
            *_, self._document = versions.values()  # only the teacher's own edits come before the latest
        self._homework = Homework.from_table(self._document.get("homework", NEW_RULES))
        name = given.lesson if self._set_elsewhere else present.name
        self._finder = Finder(lessons_by_age(), [name])
        is_own = self._document and (versions or all(one.name != name for one in self._finder.found))
        self._own = {_OPEN_ONE: f"{present.title} (open now)"} if is_own else {}
        self._scenario: Scenario | None = None  # while it is being read
        self._steps: tuple[Step, ...] = ()
        self._chosen: set[int] = set()  # counted from 1
        self._varied: set[str] | None = None  # the questions on a pupil's own numbers, once they are known
        self._pupil = ""
        self._choose(name if name in self._titles() and not is_own else next(iter(self._titles())))

    def _titles(self) -> dict[str, str]:
        return self._own | {one.name: one.title for one in self._finder.found if not self._corrects}

    def show(self) -> None:
        self.window.gui.popups.open_dialog("set-homework", "Set homework", self._build, 800, grows=True)

    def _choose(self, name: str) -> None:
        def read() -> tuple[Scenario, tuple[Step, ...]]:
            is_open = name in (_OPEN_ONE, self._present.name) and self._document
            scenario = assemble(self._present.name, self._document, {}) if is_open else load_scenario(name)
            lesson = read_lesson(assignment.whole_lesson(scenario))
            assert lesson
            return scenario, lesson.steps

        def take(found: tuple[Scenario, tuple[Step, ...]]) -> None:
            if name == self._name:
                self._scenario, self._steps = found
                given, numbers = Homework.of(found[0]), {step.number for step in self._steps}
                self._chosen = numbers & set(given.steps) or numbers
                self._change("weights", given.weights)
                self.window.jobs.start(partial(assignment.varied_questions, found[0]), count)

        def count(varied: set[str]) -> None:
            if name == self._name:
                self._varied = varied

        self._name, self._scenario, self._varied = name, None, None
        self.window.jobs.start(read, take)

    def _build(self, form: Form) -> None:
        if self._set_here:
            correct = partial(setattr, self, "_corrects")
            form.choice("corrects", "Homework", _KINDS, self._corrects, correct, caption=False)
        form.hint(_CORRECTION if self._corrects else _SET_ELSEWHERE if self._set_elsewhere else _NEW)
        if not self._corrects:
            self._finder.offer(form)
        if self._name not in self._titles():
            self._choose(_OPEN_ONE if self._corrects else self._finder.found[0].name)
        form.dropdown("lesson", "Lesson", self._titles(), self._name, self._choose)
        steps, options = form.columns(FILL, 250, gap=28)
        steps.heading("Steps")
        for number, step in enumerate(self._steps, 1):
            include = partial(self._include, number)
            steps.toggle(f"step/{number}", f"{number}. {step.title}", number in self._chosen, include)
            steps.space(-6)
        self._rules(options)
        form.space(10)
        paper, name, link, buttons = form.columns(130, FILL, 120, 200)
        tip = "These steps as a Word document, with their mark scheme"
        paper.button("worksheet", "Worksheet…", self._print, "file", tip)
        if self._corrects:  # a new homework has no numbers until it is saved
            take = partial(setattr, self, "_pupil")
            name.field("pupil", "Pupil", self._pupil, take, "", "A pupil's name, for their mark scheme", True)
        tip = "Saves the homework, and makes a link that opens it in a browser"
        link.button("link", "Make a link…", partial(self._save, as_link=True), tip=tip)
        buttons.confirm_or_cancel("Save…", self._save)

    def _rules(self, form: Form) -> None:
        homework = self._homework
        form.heading("Allow")
        for key, label in _HELP.items():
            form.toggle(key, label, getattr(homework, key), partial(self._change, key))
            form.space(-6)
        once = partial(self._change, "one_try_at_choices")
        form.toggle("one_try_at_choices", "Only one try at a choice", homework.one_try_at_choices, once)
        tries = _TRIES | {homework.tries: _TRIES.get(homework.tries, f"{homework.tries} tries")}
        form.dropdown("tries", "Tries", tries, homework.tries, partial(self._change, "tries"))
        form.button("weights", "Weight the questions…", self._show_weights, enabled=bool(self._questions()))
        form.hint(self._about())

    def _questions(self) -> list[Question]:
        steps = (step for step in self._steps if step.number in self._chosen)
        return [self._homework.applied_to(question) for step in steps for question in step.questions]

    def _about(self) -> str:
        if self._varied is None:
            return "Reading the lesson…"
        marks = sum(question.weight for question in self._questions())
        own = sum(question.weight for question in self._questions() if question.key in self._varied)
        numbers = f"Solar marks it out of {marks}, of which each pupil's own numbers decide {own}."
        copied = " The rest can be copied." * (own < marks)
        written = " You mark the written answers." * any(
            self._steps[k - 1].asks_for_words for k in self._chosen
        )
        return f"{numbers}{copied}{written}\n\nSolar does any step that you leave out."

    def _show_weights(self) -> None:
        def weigh(key: str, marks: int) -> None:
            self._change("weights", self._homework.weights | {key: marks})

        def build(form: Form) -> None:
            for question in self._questions():
                key, weight, (asked, marks) = question.key, question.weight, form.columns(FILL, 70)
                asked.label(f"{key}  {plain(question.ask)}")
                options = {count: str(count) for count in (*range(11), weight)}
                marks.dropdown(f"weight/{key}", f"Marks for {key}", options, weight, partial(weigh, key))
            form.columns(FILL, 90)[1].button("done", "Done", popups.close_dialog, look="primary")

        popups = self.window.gui.popups
        popups.open_dialog("weights", "Marks for each question", build, 800, self.show)

    def _include(self, number: int, on: bool) -> None:
        self._chosen = self._chosen | {number} if on else self._chosen - {number}

    def _change(self, key: str, value: object) -> None:
        self._homework = self._homework.updated({key: value})

    def _as_chosen(self) -> tuple[Scenario, Homework]:
        """If every step is chosen, so is any that a correction adds."""
        if not (self._scenario and self._chosen):
            raise SolarError("Choose at least one step.")
        steps = tuple(sorted(self._chosen)) if len(self._chosen) < len(self._steps) else ()
        weights = {question.key: question.weight for question in self._questions() if question.weight != 1}
        identity = self._homework.id if self._corrects else ""
        return self._scenario, replace(self._homework, id=identity, steps=steps, weights=weights)

    def _print(self) -> None:
        """For the pupil who is named here, whoever is at the keyboard."""
        if self._set_elsewhere:  # some of its answers are the built-in lesson's
            raise SolarError("A pupil's homework is open. Open its teacher's copy, or a lesson, to print.")
        (source, homework), pupil = self._as_chosen(), pupil_name(self._pupil if self._corrects else "")

        def read() -> Scenario:
            return assemble(source.name, assignment.assignment_of(source, homework), {"pupil": pupil})

        title = f"{pupil} - {source.title}" if pupil else source.title
        print_lesson(self.window, title, read, with_answers=True, on_close=self.show)

    def _save(self, as_link: bool = False) -> None:
        """The teacher's copy goes in the results folder, since pupils may be able to read the other."""
        window, files, (scenario, homework) = self.window, self.window.files, self._as_chosen()

        def save(path: Path) -> None:
            def write() -> tuple[Document, Path]:
                document = assignment.save_assignment(path, scenario, homework)
                return document, assignment.keep_teachers_copy(document, window.store.copies, files.results)

            files.save(write, lambda saved: self._tell(path, *saved, as_link))

        name = assignment.file_name_for(scenario.title)
        if as_link:
            save(files.new_path(name))
        else:
            hint = "One small file, to post to the class."
            files.choose_where("Save homework", hint, name, save, self.show)

    def _tell(self, path: Path, document: Document, copy: Path, as_link: bool) -> None:
        files, link = self.window.files, HomeworkLink(self.window, document)
        self.window.gui.popups.close_dialog()
        offers: list[Offer] = [("try", "Try it", partial(self.opener.open, path))]
        offers.append(("link", "Make a link…", link.show))
        if as_link:
            news = "Keep this, to mark anywhere else. Never post it."
            files.announce(copy, news, extras=("the pupils' file", [path]), offers=offers, stay=True)
            link.show()
        else:
            news = f"Post this file to the class. To mark anywhere else, you will need {files.place(copy)}"
            files.announce(path, news, extras=("your copy", [copy]), offers=offers, stay=True)
