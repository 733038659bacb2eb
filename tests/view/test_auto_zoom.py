from pytest import approx

from solar.simulation.processes.collapse import BEAT
from solar.view.camera.auto_zoom import AutoZoom


def after(zoom, seconds, kinetic=1.0, radius=7.0, kicks=3, damping=False):
    for _ in range(round(10 * seconds)):
        zoom.follow(zoom.time + BEAT / 10, kinetic, radius, kicks, damping)
    return zoom.extent


def test_it_waits_for_the_third_kick_and_then_lets_a_settled_cloud_fill_35_percent():
    zoom = AutoZoom(0.0, 1.0, 100.0)
    assert after(zoom, 20, kicks=2) == 100
    assert 7.0 / after(zoom, 20) == approx(0.35, rel=1e-3)


def test_damping_holds_the_zoom():
    assert after(AutoZoom(0.0, 1.0, 100.0), 20, damping=True) == 100


def test_it_pulls_back_only_once_the_kinetic_energy_has_been_high_for_two_seconds():
    zoom = AutoZoom(0.0, 1.0, 100.0)
    close = after(zoom, 20)
    assert after(zoom, 1.8, kinetic=30.0) == close
    assert after(zoom, 3, kinetic=30.0) > 1.5 * close


def test_falling_kinetic_energy_leaves_it_alone():
    zoom = AutoZoom(0.0, 1.0, 100.0)
    close = after(zoom, 20), after(zoom, 3, kinetic=0.0)
    assert after(zoom, 5, kinetic=0.0, radius=1.0) == close[1]
