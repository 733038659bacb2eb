"""Looking never changes the run: not by a bit."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solar import AU, DAY
from solar.kernels import threads as sharing
from solar.simulation.stepping import motion, swarm
from tests.worlds import SUN_MASS, bits, circling, inner, lone_sun, timing

END, EDIT = 200 * DAY, 77.7 * DAY


def busy_world(bodies=6, meteors=40, **options):
    """Fat bodies on wild orbits, so that there are collisions and lost meteors."""
    sim = lone_sun(radius=0.15 * AU, step=DAY / 2, **options)
    sim.add_many(1e-3 * SUN_MASS / bodies, 1.4 * AU / bodies**0.6, *circling(bodies, seed=4))
    sim.add_meteors(*circling(meteors))
    return sim


def play(sim, stops=(), look=False, end=END):
    for stop in sorted({*(stop for stop in stops if stop < end), min(EDIT, end), end}):
        while not inner(sim)._run_to(stop, deadline=0.0 if look else np.inf):
            pass
        if look:
            inner(sim).meteors_shown(), sim.energy(), bits(sim), inner(sim).recording
        if stop == EDIT:
            sim.set("Sun", mass=1.5 * SUN_MASS)
    return bits(sim), inner(sim).timers.table.tobytes()


@settings(max_examples=30)
@given(
    st.lists(st.floats(0, END) | st.integers(0, 400).map(lambda k: k * DAY / 2), max_size=12),
    st.sampled_from(["auto", "verlet", "rk4", "euler"]),
    st.sampled_from(["sun", "mutual", "off"]),
    st.sampled_from(["merge", "bounce", "pass"]),
    st.booleans(),
)
def test_stopping_to_look_and_recording_leave_the_same_bits(stops, integrator, gravity, collisions, record):
    options = {"integrator": integrator, "gravity": gravity, "collisions": collisions}
    straight = busy_world(**options)
    assert play(busy_world(record=record, **options), stops, look=True) == play(straight)
    kinds = {event.kind for event in inner(straight).events}
    assert "absorbed" in kinds
    assert collisions in kinds or collisions == "pass"


@pytest.mark.parametrize(("gravity", "integrator"), [("tree", "auto"), ("mutual", "verlet"), ("sun", "auto")])
def test_nor_do_threads_or_steps_worked_out_in_the_background(gravity, integrator, monkeypatch):
    def crowd():
        return busy_world(260, 600, gravity=gravity, integrator=integrator, softening=0.05 * AU)

    straight = play(crowd(), end=20 * DAY)
    monkeypatch.setattr(sharing, "THREADS", 1)
    monkeypatch.setattr(motion, "_HEAVY_PAIRS", 0)
    monkeypatch.setattr(swarm, "_HEAVY_PULLS", 0)
    assert play(crowd(), np.linspace(0, 20 * DAY, 23), look=True, end=20 * DAY) == straight


def test_the_recording_is_the_same_however_the_run_was_watched():
    tables = []
    for stops in ((), np.linspace(0, END, 301)):
        sim = busy_world(gravity="mutual")
        play(sim, stops)
        tables.append([array.tobytes() for array in inner(sim).recording.path_table(range(7))])
        assert timing(sim, sim.names[-1]).since >= EDIT
    assert tables[0] == tables[1]
