"""Saving a markbook, with the teacher's marks and comments from the one that it replaces."""

import re
from contextlib import suppress
from pathlib import Path

from solar.base.errors import SolarError
from solar.base.saving import saving_in, try_writing
from solar.export.folder import save_workbook
from solar.homework.class_work import ClassWork
from solar.homework.feedback import feedback_on, row_id_of
from solar.homework.markbook_sheets import markbook_bytes
from solar.homework.teachers_marks import Entry, Markbook, NotAMarkbook, read_markbook

_USUAL_OUT_OF = 2  # for a written answer
_KEPT_COPY = re.compile(r"-(edited|earlier)(-\d+)?$")


def check_destination(path: Path) -> None:
    """Refuse it before the marking, instead of after."""
    with saving_in(path.parent):
        if path.suffix.casefold() != ".xlsx" or path.is_dir():
            raise SolarError(f"The markbook cannot be saved as {path}. Name a file like markbook.xlsx.")
        try_writing(path)


def markbook_of(work: ClassWork, folder: Path, chosen: Path | None) -> Path | None:
    """The one that the teacher chose, or else the latest in the folder that is this class's."""
    if chosen:
        if not _is_of(work, chosen):
            cure = "Choose this homework's markbook, and then all of the class's work, old and new."
            raise SolarError(f"Too few of the pupils in {chosen.name} are in these files. {cure}")
        return chosen
    books = [path for path in folder.glob("[Mm]arkbook*.xlsx") if not _KEPT_COPY.search(path.stem)]
    for path in sorted(filter(Path.is_file, books), key=lambda path: -path.stat().st_mtime):
        with suppress(SolarError):
            if _is_of(work, path):
                return path
    return None


def _is_of(work: ClassWork, markbook: Path) -> bool:
    """Whether most of its pupils are in this work, whatever the download was called."""
    pupils = {row_id_of(one, group) for group in work.groups for one in group.works}
    earlier = read_markbook(markbook).feedback
    return 2 * sum(one.row_id in pupils for one in earlier) > len(earlier)


def save_markbook(path: Path, work: ClassWork, carry_from: Path | None = None) -> list[str]:
    """Returns word of what became of the earlier one: `carry_from`, or else the one that was there."""
    book = Markbook([feedback_on(one, group) for group in work.groups for one in group.works], {})
    earlier = Markbook([], {})
    with suppress(NotAMarkbook):
        earlier = read_markbook(carry_from or path)
    news = _carry_over(earlier, book)
    is_all_here = bool(earlier.entries) and earlier.entries.keys() <= book.entries.keys()
    kept = save_workbook(path, markbook_bytes(work, book), replaces=is_all_here)
    rest = ["Whatever else you typed, such as a column of your own, is only in the kept copy."]
    return [*kept, *news, *(rest if kept and (news or is_all_here) else [])]


def _carry_over(earlier: Markbook, book: Markbook) -> list[str]:
    """Gives `book` an entry for every row."""
    was = {row_id: work for pupil in earlier.feedback for row_id, work in pupil.marked.items()}
    typed = {row_id for row_id, entry in earlier.entries.items() if entry.mark != "" or entry.comment}
    changed = []
    for pupil in book.feedback:
        for row_id, work in pupil.marked.items():
            entry = earlier.entries.get(row_id, Entry(out_of="" if row_id == pupil.row_id else _USUAL_OUT_OF))
            if row_id in typed and was.get(row_id, work) != work:
                changed.append(pupil.name)
                note = entry.changed or f"Check, then delete this. It was: {was[row_id]}"
                entry = entry._replace(changed=note)
            book.entries[row_id] = entry
    lost = typed - book.entries.keys()
    gone = [pupil.name for pupil in earlier.feedback if lost & pupil.marked.keys()]
    news = {
        f"Your marks and comments are carried over: {len(typed - lost)}.": typed - lost,
        f"Check those for work that has changed since: {', '.join(dict.fromkeys(changed))}.": changed,
        f"Some are only in the kept copy, since the work is not here: {', '.join(gone)}.": gone,
    }
    return [words for words, applies in news.items() if applies]
