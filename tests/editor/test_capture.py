"""From what is done in the window to a lesson's keys."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from solar.app.registry import model_for
from solar.base.constants import DAY, YEAR
from solar.base.errors import SolarError
from solar.editor.action_words import describe
from solar.editor.draft import STEPS
from solar.editor.own_numbers import numbers_in, vary
from solar.editor.panels.capture import Recorder, pick, set_scene
from solar.editor.questions import question_for
from solar.editor.recording import round_time
from solar.lessons import progress_in, read_lesson
from solar.lessons.feedback import fault_in
from solar.lessons.solutions import right_answers, work_through
from solar.scenarios.assembly import assemble
from solar.simulation.edits.basic import AddBodies, Configure, RemoveBody, SetBody
from solar.simulation.edits.moons import MoveBody
from solar.simulation.edits.steering import on_orbit
from solar.simulation.processes.burn import Burn
from solar.simulation.state.bodies import Bodies
from tests.editor.conftest import blank_draft

STEP = (*STEPS, 0)


def scene_of(window, draft=None, index=0):
    draft = draft or blank_draft()
    return draft, set_scene(window.app.window, window.run, draft, index, True)


def lesson_of(draft, pupil=""):
    return read_lesson(assemble("mine", draft.document, {"pupil": pupil}))


def done(draft):
    return [sim for _, sim in work_through(lesson_of(draft))][-1]


def record(window):
    window.run.features.append(recorder := Recorder(window.app.window, window.run))
    window.frame()
    return recorder


def assert_same_world(world, other, share):
    """Places are compared by the gaps between every two bodies."""
    one, two = world.bodies, other.bodies
    assert list(one.names) == list(two.names) and world.settings == other.settings
    assert one.masses == approx(two.masses, rel=1e-4) and one.radii == approx(two.radii, rel=1e-4)
    for column in ("positions", "velocities"):
        a, b = (getattr(bodies, column)[:, None] - getattr(bodies, column) for bodies in (one, two))
        assert (np.linalg.norm(a - b, axis=2) <= share * np.linalg.norm(a, axis=2) + 1e-3).all()


def test_a_scene_is_its_base_and_what_was_changed(window):
    window.sim.advance(40 * DAY)
    window.run.apply(RemoveBody(window.run.id_named("Venus")))
    window.run.select(window.run.id_named("Mars"))
    window.frame()
    window.enter("Mass multiple", "2")
    window.run.view.options.update({"trails": False})
    draft, notes = scene_of(window)
    assert not notes
    assert (draft.get(("base",)), draft.get(("date",))) == ("solar-system", "2000-02-10T12:00")
    assert draft.get(("without",)) == ["Venus"]
    assert [sorted(body) for body in draft.get(("bodies",))] == [["mass", "name"]]
    assert draft.get(STEP) == {
        "title": "First step",
        "select": "Mars",
        "view": {"trails": False},
    }


@pytest.mark.parametrize(
    "name", ["solar-system", "jupiter-moons", "binary-star", "figure-eight", "sun-earth-moon"]
)
def test_a_saved_scene_opens_on_the_same_world_and_picture(open_window, tmp_path, name):
    window = open_window(name)
    window.run.apply(SetBody(0, mass=1.5 * window.sim.bodies.masses[0]))
    window.sim.advance(window.run.scenario.speed * 2)
    window.run.view.options.update({"elevation": 71, "scale": "true"})
    draft, _ = scene_of(window)
    draft.save(tmp_path / "mine.toml")
    opened = open_window(tmp_path / "mine.toml")
    assert_same_world(window.sim.world, opened.sim.world, 0.02)
    assert opened.run.view.options.to_table() == window.run.view.options.to_table()
    assert ("position" in draft.text) == (
        name in ("binary-star", "figure-eight")
    )  # the first star orbits nothing


def test_a_scene_survives_the_loss_of_the_body_that_placed_the_others(open_window):
    window = open_window("jupiter-moons")
    window.run.apply(RemoveBody(window.run.id_named("Jupiter")))
    assert_same_world(window.sim.world, done(scene_of(window)[0]).world, 0.001)


def test_a_later_step_gets_a_scene_of_its_own_and_a_crowd_says_that_it_starts_afresh(open_window):
    window, draft = open_window("trojans"), blank_draft()
    draft.insert((*STEPS, 1), {"title": "Second"})
    window.sim.advance(DAY)
    _, notes = scene_of(window, draft, 1)
    assert draft.get((*STEPS, 1, "scene")) == {"base": "trojans"}
    assert draft.get(("base",)) == "solar-system" and "starts as its scenario does" in notes[0]


def test_gestures_become_actions_in_order_and_undone_ones_are_left_out(window):
    draft, _ = scene_of(window)
    recorder = record(window)
    window.slide("Mass slider", 0.55, 0.7, 20 / 32 + 1 / 32)
    window.sim.advance(30.04 * DAY)
    window.press("n")
    window.press("delete")
    window.run.undo()
    window.press("m")
    notes = recorder.keep(draft, 0)
    expected = [{"body": "Sun", "mass": "x2"}, {"run": "30.1 d"}]
    assert draft.get((*STEP, "do"))[:2] == expected and "remove" not in draft.text
    assert draft.get((*STEP, "pause_at")) == "30.1 d"
    assert notes == ["Left out, since a lesson cannot do it: Added 100 meteors."]
    window.sim.seek(10 * DAY)
    assert recorder.recording()[0][1] == {"run": "10 d"}
    assert [describe(action) for action in expected] == ["Set the Sun's mass to x2", "Run for 30.1 d"]


def test_a_round_time_is_never_shorter():
    assert [round_time(time) for time in (30 * DAY, 365.256 * DAY, YEAR, 90)] == [
        "30 d",
        "366 d",
        "1 yr",
        "90 s",
    ]


EDITS = {
    "mass": lambda body, k: SetBody(body.id, mass=k * body.mass),
    "radius": lambda body, k: SetBody(body.id, radius=k * body.radius),
    "width alone": lambda body, k: SetBody(body.id, radius=k * body.radius, mass=body.mass),
    "speed": lambda body, k: SetBody(body.id, speed=k * body.speed),
    "burn": lambda body, k: Burn(body.id, 1000 * k, "outwards" if k > 1 else "backwards"),
    "steer": lambda body, k: on_orbit(body, k * body.distance, 0.2),
    "throw": lambda body, k: MoveBody(body.id, position=k * body.position, velocity=body.velocity[[1, 0, 2]]),
    "add": lambda body, k: AddBodies(
        Bodies.of(body.bodies.free_names("Rock"), 1e20 * k, 1e5, -k * body.position, -body.velocity)
    ),
    "remove": lambda body, k: RemoveBody(body.id),
    "switch": lambda body, k: Configure({"gravity": "mutual", "softening": 1000.0}),
}


def test_replaying_a_recording_gives_the_same_world(window):
    @settings(max_examples=12, derandomize=True, deadline=None)
    @given(
        st.lists(
            st.tuples(st.sampled_from([*EDITS, "wait", "undo"]), st.integers(2, 4), st.floats(0.8, 1.3)),
            max_size=5,
        )
    )
    def check(moves):
        window.app.begin(model_for(window.run.scenario))
        window.run.playback.pause()
        draft, _ = scene_of(window)
        recorder, run = record(window), window.run
        for what, row, k in moves:
            window.app.window.gesture += 1
            if what == "wait":
                run.sim.advance(round(20 * k) * DAY)
            elif what == "undo":
                run.sim.undo()
            else:
                run.apply(EDITS[what](run.state_of(int(run.sim.bodies.ids[min(row, 3)])), k))
        assert not recorder.keep(draft, 0)
        assert_same_world(run.sim.world, done(draft).world, 0.005)

    check()


def test_a_dragged_planet_takes_its_moon_and_a_real_moon_is_added_by_name(window):
    draft, _ = scene_of(window)
    recorder = record(window)
    window.click("Add")
    window.click("A real moon or dwarf planet")
    window.click("Moon (Earth): real place")
    window.settle()
    window.run.select(window.run.id_named("Earth"))
    earth = window.run.state_of(window.run.id_named("Earth"))
    window.run.apply(MoveBody(earth.id, position=1.2 * earth.position, moons=(window.run.id_named("Moon"),)))
    assert not recorder.keep(draft, 0)
    assert {"add": "Moon"} in draft.get((*STEP, "do")) and draft.get((*STEP, "controls")) == ["drag"]
    assert_same_world(window.sim.world, done(draft).world, 0.001)


INSTRUMENTS = {
    "stopwatch": True,
    "geometry": True,
    "kepler": True,
    "kepler_powers": [2, 3],
    "ruler": ["Sun", "Mars"],
    "arrows": ["velocity", "force"],
    "probe": True,
    "probe_distance": "20000 km",
    "lagrange": ["Sun", "Earth"],
}


@pytest.mark.parametrize(
    ("body", "some"),
    [
        ("Sun", {"luminosity", "kepler_gradient", "lagrange_point", "barycentre", "noon_height", "lit"}),
        ("Moon", {"period", "nearest", "focal_sum", "field_at", "orbit_size", "speed", "temperature"}),
    ],
)
def test_every_readout_that_can_be_picked_is_a_right_answer_to_its_question(open_window, body, some):
    window = open_window("solar-system-full", date="2000-01-01")
    window.sim.advance(400 * DAY)
    window.run.select(window.run.id_named(body))
    next(one for one in window.run.features if one.section == "instruments").instruments.update(INSTRUMENTS)
    picked = []
    window.gui.picking = lambda *readout: picked.append(readout)
    for tab in ("body", "measure", "sky"):
        window.app.window.show_tab(tab)
        window.frame()
        for panel in window.gui.panels:
            panel.sections |= {"motion": True, "pinned": True, "surface": True}
        window.app.window.refresh()
        window.settle()
        for control in window.gui.controls:
            if control.role == "button" and "readout/" in control.id:
                control.action()
    assert some <= {name for *_, measure in picked for name in re.findall(r"(\w+)\(", measure)}
    document = blank_draft().document | {"base": "solar-system-full"}
    for label, text, measure in picked:
        keys = question_for(label, text, measure, window.sim)
        document["lesson"]["steps"][0]["questions"] = [keys]
        question = progress_in(assemble("mine", document, {})).lesson.questions[0]
        value = question.measure.value(window.sim)
        typed = text.split(" lit")[0].split(" Earth")[0].split(" Sun")[0].split(" at its")[0]
        assert fault_in(typed, question, {"1.1": value}, None) is None, (label, text, keys)


def test_picking_a_timed_period_adds_the_run_that_it_needs_and_escape_cancels(window):
    window.run.select(window.run.id_named("Mercury"))
    draft, _ = scene_of(window)
    window.sim.advance(100 * DAY)
    window.frame()

    def start():
        add = lambda keys: draft.insert((*STEP, "questions", 0), keys)  # noqa: E731
        pick(window.app.window, window.run, draft, lesson_of(draft), 0, add)
        window.app.window.refresh()
        window.frame()

    start()
    window.press("escape")
    assert not window.gui.picking and "Mass slider" in window.labels()
    start()
    window.click("Speed")
    window.settle()
    assert not draft.get((*STEP, "do"))
    start()
    window.click("Temperature")
    window.settle()
    assert [meter.label for meter in lesson_of(draft).steps[0].meters] == ["Temperature"]
    start()
    window.click("Measured period")
    window.settle()
    assert draft.get((*STEP, "do")) == [{"run": "100 d"}] and not window.sim.changes
    assert draft.get((*STEP, "questions", 0, "ask")) == "What is Mercury's measured period?"
    assert right_answers(lesson_of(draft))["1.1"] == approx(87.969 * DAY, rel=1e-3)  # NASA's fact sheet


def test_a_number_varies_in_the_action_and_in_the_words_alike():
    draft = blank_draft()
    text = "1. Set it to x2.\n2. Is 2 more than 1.2, 20 or L2?"
    draft.update({(*STEP, "text"): text, (*STEP, "do"): [{"body": "Sun", "mass": "x2"}, {"run": "30 d"}]})
    draft.set((*STEP, "pause_at"), "30 d")
    mass, run = numbers_in(draft, 0)
    assert (mass.words, run.value, run.unit) == ("Set the Sun's mass to x2", 30, "d")
    with pytest.raises(SolarError, match="above the first"):
        vary(draft, 0, mass, 3, 3)
    vary(draft, 0, mass, 1.2, 1.9)
    vary(draft, 0, run, 40, 90)
    assert draft.get((*STEP, "text")) == "1. Set it to x{mass}.\n2. Is {mass} more than 1.2, 20 or L2?"
    assert lesson_of(draft).steps[0].text == text and not numbers_in(draft, 0)
    ((step, sim),) = work_through(lesson_of(draft, "Ada"))
    factor = sim.bodies.masses[0] / step.start.bodies.masses[0]
    assert 1.2 <= factor <= 1.9 and f"Is {factor:.2f} more" in step.text
    assert step.display.pause_at == sim.time >= 40 * DAY
