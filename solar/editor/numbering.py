"""The keys that name a step or a question by its number, and so must follow it when it moves."""

from collections.abc import Callable
from typing import Any

from solar.base.errors import KeyPath
from solar.base.keys import as_list
from solar.editor.short_keys import Table
from solar.scenarios.document import Document


def renumbered(
    document: Document, homework: Table, path: KeyPath, change: Callable[[Any], object]
) -> tuple[dict[KeyPath, Any], Table]:
    """Once `change` is made to the list that `path` is in: each `tested_in`, and the homework's table."""
    steps: list[dict[str, Any]] = [
        step | {"was": was, "questions": [f"{was}.{n + 1}" for n in range(len(_tables(step, "questions")))]}
        for was, step in enumerate(_tables(document.get("lesson"), "steps"), 1)
    ]
    match path:
        case ("lesson", "steps", int()):
            change(steps)
        case ("lesson", "steps", int(index), "questions", int()):
            change(steps[index]["questions"])
        case _:
            return {}, homework
    numbers, labels, changes = {}, dict[str, str](), dict[KeyPath, Any]()
    for now, step in enumerate(steps, 1):
        numbers[step.get("was")] = now
        labels |= {was: f"{now}.{place}" for place, was in enumerate(step.get("questions", ()), 1) if was}
    for index, step in enumerate(steps):
        if isinstance(step.get("tested_in"), int):
            changes["lesson", "steps", index, "tested_in"] = numbers.get(step["tested_in"])
    chosen = [numbers[was] for was in homework.get("steps", ()) if was in numbers]
    weights = {labels[was]: marks for was, marks in homework.get("weights", {}).items() if was in labels}
    return changes, homework and homework | {"steps": chosen, "weights": weights}


def _tables(table: object, key: str) -> list[dict[str, Any]]:
    """Anything else that a faulty file has there counts as an empty one."""
    given = as_list(table.get(key, [])) if isinstance(table, dict) else []
    return [entry if isinstance(entry, dict) else {} for entry in given]
