"""Finding a student's work again, after its file has been renamed or corrected, or under another name."""

import re
from functools import cache
from pathlib import Path

from solar.lessons.wording import Wording, likeness
from solar.platform.storage import Storage
from solar.scenarios.builtin import built_in_paths
from solar.scenarios.variation import pupil_key
from solar.work.attempts import Attempt, Attempts, Heading, StoredAttempt, attempts_in

_HOMEWORK = re.compile(r"(.*) [0-9a-f]{12}")  # the lesson that was set, and a format-1 assignment's id
_IDENTITY = re.compile(r".* ([0-9a-f]{16})")  # of an assignment that has numbers of its own


def find_work(storage: Storage, heading: Heading, wording: Wording) -> tuple[Attempts, list[StoredAttempt]]:
    """This pupil's attempts, in whichever folders; and the latest under each other name, or under none."""
    own: set[Path] = set()
    others: dict[str, StoredAttempt] = {}
    for stored in attempts_in(storage):
        assert stored.file
        if _is_same_task(heading, wording, stored.heading, stored.attempt):
            if (name := pupil_key(stored.heading.pupil)) == pupil_key(heading.pupil):
                own.add(stored.file.parent)
            else:
                others.setdefault(name, stored)
    written = [stored for stored in others.values() if not stored.attempt.blank]
    return Attempts(storage, heading, own), written


def could_be_one_pupil(name: str, other: str) -> bool:
    """As with a slip in the spelling, or a surname left off."""
    words, other_words = (set(map(pupil_key, one.split())) for one in (name, other))
    return words <= other_words or other_words <= words or bool(likeness(pupil_key(name), pupil_key(other)))


def _is_same_task(heading: Heading, wording: Wording, other: Heading, attempt: Attempt) -> bool:
    """Homework is never the same task as the lesson that it was set from."""
    names = heading.scenario, other.scenario
    identity, other_identity = map(_IDENTITY.fullmatch, names)
    if identity or other_identity:
        return bool(identity and other_identity and identity[1] == other_identity[1])
    homework, other_homework = map(_HOMEWORK.fullmatch, names)
    if homework and other_homework:
        names = homework[1], other_homework[1]
    elif homework or other_homework:
        return False
    if names[0] == names[1]:
        return True
    if set(names) <= _built_in():
        return False
    if not (wording.asked and attempt.wording.asked):
        return heading.set_up == other.set_up and wording == attempt.wording
    if heading.title and other.title and not likeness(heading.title, other.title):
        return False
    return 2 * len(wording.keys_in(attempt.wording)) > min(len(wording.asked), len(attempt.wording.asked))


@cache
def _built_in() -> set[str]:
    return set(built_in_paths())
