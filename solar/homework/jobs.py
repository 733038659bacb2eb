"""A teacher's slow work, as calls for a `Worker`. Only there are the libraries that write files imported."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from solar.export.folder import new_folder
from solar.scenarios.document import Document

NOT_SECURE = "Own numbers discourage copying. They are not exam security."


class Marked(NamedTuple):
    markbook: Path | None  # None if there was nothing to mark
    lessons: list[str]  # a sentence on each
    cautions: set[str]
    skipped: list[str]  # each file, and why
    messages: list[str]  # what became of an earlier markbook


def mark(source: Path, results: Path, name: str, chosen: Path | None, as_set: Iterable[Document]) -> Marked:
    """The markbook has this name, unless the class has one already: `chosen`, or one among the results."""
    from solar.homework.class_work import ClassWork
    from solar.homework.markbook import check_destination, markbook_of, save_markbook
    from solar.homework.tables import labelled

    check_destination(path := results / name)
    work = ClassWork(source, path, as_set)
    work.mark()
    lessons = []
    for label, group in labelled(work).items():
        if group.is_secret:
            group.withhold_answers()
        mean, out_of = sum(one.score for one in group.works) / len(group.works), group.works[0].out_of
        lessons.append(f"{label}: {len(group.works)} marked, with a mean of {mean:.1f} out of {out_of}.")
    if earlier := markbook_of(work, results, chosen):
        path = path.with_name(earlier.name)
    return Marked(
        path if work.groups else None,
        lessons,
        {group.caution for group in work.groups} - {""},
        [f"{file}: {reason}" for file, reason in work.skipped],
        save_markbook(path, work, earlier) if work.groups else [],
    )


def write_slips(markbook: Path, results: Path) -> tuple[Path, str]:
    """The file of them all, and what to say. A new folder spares any slip that the teacher has changed."""
    from solar.homework.feedback_slips import ALL, ready_for_slips, save_slips

    book = ready_for_slips(markbook)
    folder = new_folder(results, markbook.stem.replace("Markbook", "Feedback"))
    return folder / ALL, save_slips(book, folder)
