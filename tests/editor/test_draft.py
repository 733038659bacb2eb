import copy
import re
import tomllib
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solar.base.errors import SolarError
from solar.base.toml_writing import toml_of
from solar.editor.draft import STEPS, Draft
from solar.scenarios.builtin import built_in_paths
from tests.editor.conftest import blank_draft

COMMENTED = '''# My lesson
name = 'Orbits'  # the title
base = "solar-system"
mystery = 1_000e3

[[bodies]]
name = "Io"

[lesson]
# Year 10
level = "Any"

# About the first
[[lesson.steps]]
title   = "First"  # short
predict = """
[[not.a.header]]
# nor a comment
"""
tested_in = 3
# answer = "Not yet"

[[bodies]]
name = "Europa"

# About the second
[[ lesson . "steps" ]]
title = "Second"
view.scale = "true"
do = [
    { run = "1 d" },  # a day
    { body = "Io", orbit = {a="1 AU",e=0} },
]
view.extent = "2 AU"

[view]
elevation = 90

  # About its question
  [[lesson.steps.questions]]
  ask = "Why?"
  answer = "Because"

  [[lesson.steps.questions]]
  ask = "When?"
  answer = "Now"

[[lesson.steps]]
title = "Third"
'''
INLINE = """lesson.level = "a = b]"
"odd = key" = 'x'
lesson.steps = [{ title = "One", view.scale = "true", view.x = 1 }, { title = 'Two', do = {run = "1 d"} }]"""
ALONE = """[lesson.steps]  # only one
title = "One"
choices = "Yes"
do.run = "1 d"
[lesson.steps.questions]
ask = "Why?"
[lesson.steps.scene.view]
scale = "true"
"""
LESSONS = [path.read_text(encoding="utf-8") for name, path in built_in_paths().items() if "lesson-" in name]

TEXT = st.text(st.sampled_from("ab é\"'\\\n\r\t\x1b\x7f\xa0#[]{}=,.🪐"), max_size=8)
PLAIN = TEXT | st.integers(-9, 9) | st.booleans() | st.floats(allow_nan=False)
KEY = st.sampled_from(["title", "text", "view", "scene", "do", "a b", "vary"])
VALUE = st.recursive(
    PLAIN, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEY, inner, max_size=2)
)
TABLE = st.dictionaries(KEY, VALUE, max_size=2)


def containers(value, path=()):
    if isinstance(value, dict | list):
        yield path, value
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from containers(value[key], (*path, key))


def edit(draft, plain, data):
    """The same edit, of the draft and of plain dicts."""
    everything = dict(containers(plain))
    lists_of_steps = [path for path in everything if path[-1:] in (("steps",), ("questions",))]
    path = data.draw(st.sampled_from([*everything, *lists_of_steps * 4]))
    holder = everything[path]
    keys = list(holder) if isinstance(holder, dict) else list(range(len(holder)))
    entries = TABLE if isinstance(holder, list) and keys and isinstance(holder[0], dict) else VALUE
    match data.draw(st.sampled_from(["add", "set", "remove", "move"] if keys else ["add"])), holder:
        case "remove", _:
            draft.remove(path := (*path, data.draw(st.sampled_from(keys))))
            del holder[path[-1]]
            while (path := path[:-1]) and isinstance(path[-1], str) and not everything[path]:
                del everything[path[:-1]][path[-1]]
        case "move", list():
            place, to = data.draw(st.sampled_from(keys)), data.draw(st.sampled_from(keys))
            draft.move((*path, place), to)
            holder.insert(to, holder.pop(place))
        case "add", list():
            place, value = data.draw(st.integers(0, len(holder))), data.draw(entries)
            draft.insert((*path, place), value)
            holder.insert(place, copy.deepcopy(value))
        case kind, _:
            key, value = data.draw(KEY if kind == "add" else st.sampled_from(keys)), data.draw(entries)
            draft.set((*path, key), value)
            holder[key] = copy.deepcopy(value)


def check_edits(text, data):
    text = re.sub(r"(?m)^tested_in.*\n", "", text)  # these follow the steps
    draft, plain = Draft(text), tomllib.loads(text)
    for _ in range(4):
        edit(draft, plain, data)
        assert tomllib.loads(draft.text) == draft.document == plain
    edited = draft.text
    while draft.can_undo:
        draft.undo()
    assert draft.text == text
    while draft.can_redo:
        draft.redo()
    assert draft.text == edited


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from([COMMENTED, INLINE, ALONE, blank_draft().text]), st.data())
def test_edits_of_odd_files_match_those_of_plain_dicts_and_are_undone(text, data):
    check_edits(text, data)


@pytest.mark.parametrize("number", range(len(LESSONS)))
@settings(max_examples=2, derandomize=True, deadline=None)
@given(st.data())
def test_edits_of_built_in_lessons_match_those_of_plain_dicts_and_are_undone(number, data):
    check_edits(LESSONS[number], data)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dictionaries(KEY | TEXT, VALUE | st.sampled_from([date(2027, 1, 2), datetime(2027, 1, 2, 3)])))
def test_what_is_written_reads_back(document):
    assert tomllib.loads(toml_of(document)) == document


def test_a_new_lesson_is_short_and_has_the_lesson_first():
    draft = Draft.from_document({"bodies": [{"name": "Sun"}], "name": "Mine"})
    draft.insert((*STEPS, 0), {"title": "One", "text": "Two\nlines"})
    draft.set((*STEPS, 0, "questions", 0, "ask"), "Why?")
    draft.insert((*STEPS, 0, "do", 0), {"run": "1 d"})
    draft.insert((*STEPS, 0, "do", 1), {"run": "2 d"})
    draft.set((*STEPS, 0, "view", "scale"), "true")
    draft.set((*STEPS, 0, "view", "extent"), "1 AU")
    assert draft.text.split("\n\n") == [
        'name = "Mine"',
        "[lesson]",
        '[[lesson.steps]]\ntitle = "One"\ntext = """\nTwo\nlines"""\n'
        'do = [{ run = "1 d" }, { run = "2 d" }]\nview = { scale = "true", extent = "1 AU" }',
        '[[lesson.steps.questions]]\nask = "Why?"',
        '[[bodies]]\nname = "Sun"\n',
    ]


def test_an_edit_changes_nothing_else():
    draft = Draft(COMMENTED)
    draft.set((*STEPS, 0, "title"), "New")
    draft.set((*STEPS, 1, "do", 1, "orbit", "e"), 0.5)
    draft.set((*STEPS, 1, "view"), {"scale": "true", "extent": "3 AU"})
    assert draft.text == COMMENTED.replace("First", "New").replace("e=0", "e=0.5").replace("2 AU", "3 AU")


def test_a_moved_step_takes_its_comments_and_its_number_is_followed():
    draft = Draft(COMMENTED)
    draft.homework = {"steps": [2, 3], "weights": {"2.1": 5, "2.2": 7}}
    draft.move((*STEPS, 0), 1)
    assert 'answer = "Now"\n\n# About the first\n[[lesson.steps]]\ntitle   = "First"  # short' in draft.text
    assert '# answer = "Not yet"\n\n[[lesson.steps]]\ntitle = "Third"' in draft.text
    assert draft.homework == {"steps": [1, 3], "weights": {"1.1": 5, "1.2": 7}}
    draft.insert((*STEPS, 2), {"title": "New"})
    draft.move((*STEPS, 0, "questions", 1), 0)
    assert draft.get((*STEPS, 1, "tested_in")) == 4
    assert draft.homework == {"steps": [1, 4], "weights": {"1.2": 5, "1.1": 7}}
    draft.remove((*STEPS, 3))
    draft.remove((*STEPS, 0, "questions", 0))
    assert draft.get((*STEPS, 1, "tested_in")) is None
    assert draft.homework == {"steps": [1], "weights": {"1.1": 5}}


def test_one_written_alone_is_a_list_of_one():
    draft = Draft(ALONE)
    draft.insert((*STEPS, 0, "questions", 0), {"ask": "How?"})
    draft.insert((*STEPS, 0, "do", 1), {"run": "2 d"})
    draft.set((*STEPS, 0, "choices", 1), "No")
    step = draft.document["lesson"]["steps"][0]
    assert (step["questions"], step["choices"]) == ([{"ask": "How?"}, {"ask": "Why?"}], ["Yes", "No"])
    assert step["do"] == [{"run": "1 d"}, {"run": "2 d"}] and "# only one" in draft.text


def test_a_run_of_typing_is_one_step_and_keeps_the_comment():
    draft = Draft(COMMENTED)
    for typed in (None, "N", "Ne"):
        draft.set((*STEPS, 0, "title"), typed, typing=True)
    draft.set(("name",), "Other", typing=True)
    draft.undo()
    assert draft.text == COMMENTED.replace("First", "Ne")
    draft.undo()
    assert draft.text == COMMENTED and not draft.can_undo


def test_if_one_change_is_refused_none_is_made():
    draft = Draft(COMMENTED)
    with pytest.raises(SolarError, match="newer version"):
        draft.update({("name",): "Other", ("format",): 99})
    assert draft.text == COMMENTED and not draft.can_undo
