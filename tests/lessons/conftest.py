import pytest

LESSON = """
format = 1
name = "A short lesson"
gravity = "sun"
bodies = [{ name = "Sun" }, { name = "Earth", orbit = { a = "1 AU" } }]

[lesson]
level = "Any"
hide = ["Sun.mass"]

[[lesson.steps]]
title = "Guess"
predict = "How long is a year?"
choices = ["Short", "Long"]

[[lesson.steps]]
title = "Time it"
select = "Earth"
view = { scale = "true" }
instruments = { arrows = ["force"] }
do = [{ body = "Earth", speed = "x0.9" }, { run = "300 d" }]
explain = "Braking shortens it."
reveal = true

[[lesson.steps.questions]]
ask = "What is the period?"
measure = "period(Earth)"
unit = "d"
tolerance = "1%"
hint = "Look at the clock."
name = "lap"
"""


@pytest.fixture
def lesson_file(tmp_path):
    """A teacher's own lesson, with `old` changed to `new`."""

    def write(old="", new=""):
        assert old in LESSON
        path = tmp_path / "mine.toml"
        path.write_text(LESSON.replace(old, new, 1), encoding="utf-8")
        return path

    return write
