"""What a lesson asked, stored beside the answers so that they outlast changes to the lesson."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from solar.base.keys import Keys, expect
from solar.lessons.lesson import Lesson, plain
from solar.lessons.progress import Progress, checked_progress


@dataclass(frozen=True)
class Wording:
    steps: int = 0
    # By the keys of the progress's table: "0" for the first step's prompt, "1.1" for its first question.
    asked: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, lesson: Lesson) -> "Wording":
        """Words that the lesson uses twice are told apart by their steps' titles."""
        found = []
        for index, step in enumerate(lesson.steps):
            asked = {str(index): step.prompt} | {question.key: question.ask for question in step.questions}
            found += [(key, step.title, plain(words)) for key, words in asked.items() if words]
        uses = Counter(words for _, _, words in found)
        named = {key: f"{title}: {words}" if uses[words] > 1 else words for key, title, words in found}
        return cls(len(lesson.steps), named)

    @classmethod
    def from_table(cls, table: object) -> "Wording":
        keys = Keys(table, ("steps", "asked"))
        asked = {key: expect(words, str) for key, words in keys.get("asked", dict).items()}
        return cls(keys.get("steps", int), asked)

    def check(self, progress: Mapping[str, Any]) -> None:
        """Refuse a table that is not progress through a lesson so worded."""
        if progress or self.steps:
            checked_progress(progress, self.steps, self.asked)

    def replies_in(self, progress: Mapping[str, Any]) -> list[tuple[str, str]]:
        typed = {key: answer.get("typed") for key, answer in progress.get("answers", {}).items()}
        written = progress.get("replies", {}) | typed
        return [(words, written[key]) for key, words in self.asked.items() if written.get(key)]

    def carried_to(self, lesson: Lesson, table: Mapping[str, Any]) -> Progress:
        """Progress through a lesson that may have changed since. An answer follows its question's words."""
        present = Wording.of(lesson)
        if present == self:
            return Progress.from_table(lesson, table)
        progress = Progress(lesson)
        if not table:
            return progress
        before, uses = checked_progress(table, self.steps, self.asked), Counter(self.asked.values())
        old_keys = {words: key for key, words in self.asked.items() if uses[words] == 1}
        replies = {str(index): reply for index, reply in before["replies"].items()}
        for index, step in enumerate(lesson.steps):
            reply = replies.get(old_keys.get(present.asked.get(str(index), ""), ""))
            if reply and (reply in step.choices or not step.choices):
                progress.replies[index] = reply
                progress.go_to(index)
            for question in step.questions:
                if answer := before["answers"].pop(old_keys.get(present.asked[question.key]), None):
                    progress.answers[question.key] = answer
                    progress.go_to(index)
        return progress
