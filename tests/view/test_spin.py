from dataclasses import replace

import numpy as np
from pytest import approx

from solar import DAY, YEAR
from solar.simulation.edits.basic import SetBody
from solar.view.bodies.spin import _SHOWS_PRECESSION, Spinner
from tests.view.screen import Screen, planets


def test_a_paused_earth_is_turned_as_it_truly_is_however_fast_it_was_played(monkeypatch):
    """At noon in Greenwich the Sun is over longitude 0, to within the equation of time."""
    drawn, spin = [], Spinner.spin

    def noting(spinner, spheres, rows, *others):
        spin(spinner, spheres, rows, *others)
        drawn.append(spheres[rows.tolist().index(3)].copy())

    monkeypatch.setattr(Spinner, "spin", noting)
    screen = Screen(planets(), focus="Earth")
    for _ in range(4):
        screen.sim.advance(0.75 * DAY)
        screen.draw(0.01)
    assert drawn[-1]["spin"] != 0 and screen.view.animating
    screen.draw(0.01)
    sun = screen.position("Sun") - screen.position("Earth")
    east = np.cross(drawn[-1]["pole"], drawn[-1]["meridian"])
    assert drawn[-1]["spin"] == 0 and np.degrees(
        np.arctan2(sun @ east, sun @ drawn[-1]["meridian"])
    ) == approx(1.4, abs=0.3)
    screen.sim.apply(SetBody(3, tilt=0.0))
    screen.draw()
    assert drawn[-1]["pole"] == approx([0, 0, 1], abs=1e-4)


def test_a_small_earth_may_turn_evenly_since_its_map_is_within_half_a_pixel():
    spin, times = planets().bodies.looks[3].spin, np.linspace(-100 * YEAR, 100 * YEAR, 41)
    apart = np.linalg.norm(spin.axes(times) - replace(spin, rule="steady").axes(times), axis=-1)
    assert spin.rule == "earth" and apart.max() * _SHOWS_PRECESSION < 0.5
