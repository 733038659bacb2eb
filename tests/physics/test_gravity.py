import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from pytest import approx

from solar import AU, G
from solar.kernels import textbook
from solar.kernels import threads as sharing
from solar.kernels.gravity import direct, octree, tree
from solar.kernels.gravity.crowd import Crowd
from solar.kernels.gravity.direct import PaddedLaw, columns
from solar.kernels.meteors import surroundings, table
from solar.physics import gravity
from solar.physics.gravity import Law
from solar.simulation.state import forces
from solar.simulation.state.bodies import Bodies
from solar.simulation.state.settings import Settings
from tests.physics import oracle


def cloud(count, seed=0):
    random = np.random.default_rng(seed)
    return random.uniform(1e24, 1e26, count), random.normal(0, AU, (count, 3))


def accelerations(masses, places, sources=None, **options):
    count = len(masses)
    law = Law.of(masses, np.zeros(count, dtype=bool), count if sources is None else sources, **options)
    return forces.accelerations_under(law, places, 0 * places)


def relative_errors(found, expected):
    return np.linalg.norm(found - expected, axis=1) / np.linalg.norm(expected, axis=1)


def test_earth_pulls_a_kilogram_on_its_surface_with_9_82_newtons():
    assert gravity.force(5.9722e24, 1.0, 6371e3) == approx(9.820, abs=1e-3)  # NASA's fact sheet


@given(
    st.integers(2, 40), st.sampled_from([0.0, 0.1 * AU]), st.sampled_from([0.0, 3 * AU]), st.integers(0, 99)
)
def test_the_direct_sum_is_newtons_law(count, softening, box, seed):
    masses, places = cloud(count, seed)
    g, potential = oracle.field(places, places, masses, softening, box)
    assert relative_errors(accelerations(masses, places, softening=softening, box=box), g).max() < 1e-12
    law = Law.of(masses, np.zeros(count, dtype=bool), count, softening, box)
    assert forces.energies(law, places[None], 0 * places[None])[0, 1] == approx(
        masses @ potential / 2, rel=1e-12
    )

    assert relative_errors(Crowd(law).accelerations(places, 0 * places), g).max() < 1e-12
    assert Crowd(law).potential_energy(places) == approx(masses @ potential / 2, rel=1e-12)


def test_among_too_many_bodies_a_meteor_is_shown_the_mean_acceleration_of_its_step():
    masses, places = cloud(2000)
    law, start = PaddedLaw.of(Law.of(masses, np.zeros(2000, dtype=bool), 2000)), cloud(2000, seed=1)[1]
    swarm = table.new_swarm(0.0, start, 0 * start, 0)
    assert not surroundings.places_and_pulls(swarm, 0.0, law, places)[1].any()
    swarm[table.END + 2] += 9.8 * 10**2 / 2
    swarm[table.END + 5], swarm[table.END_TIME] = 9.8 * 10, 10.0
    x, a = surroundings.places_and_pulls(swarm, 4.0, law, places)
    assert_allclose(x - start, np.tile([0, 0, 9.8 * 4**2 / 2], (2000, 1)), atol=1e-3)
    assert_allclose(a, np.tile([0, 0, 9.8], (2000, 1)))


def test_the_kernels_copies_of_the_law_agree_with_the_textbook():
    masses, places = cloud(11)
    law, points = Law.of(masses, np.zeros(11, dtype=bool), 11), cloud(8, seed=1)[1]
    expected = [gravity.field(law, places, point) for point in points]
    swarm = table.new_swarm(0.0, points, 0 * points, 0)
    found = surroundings.places_and_pulls(swarm, 0.0, PaddedLaw.of(law), places)[1]
    assert relative_errors(found, np.array(expected)).max() < 1e-12
    assert_allclose(Crowd(law).accelerations(places, places), law.accelerations(places, places), rtol=1e-11)


@pytest.mark.parametrize("r", [1e-2, 1.0, 1e9, 1e18, 3e27])
def test_a_crowds_sum_keeps_its_precision_at_every_distance_that_a_world_allows(r):
    places = np.array([[0, 0, 0], [r, 0, 0]])
    crowd = Crowd(Law.of(np.full(2, 1e30), np.zeros(2, dtype=bool), 2))
    assert crowd.accelerations(places, places)[0, 0] == approx(G * 1e30 / r**2, rel=1e-13, abs=0)
    assert crowd.potential_energy(places) == approx(-G * 1e60 / r, rel=1e-13, abs=0)


def test_the_eight_stages_feel_the_same_law():
    masses, places = cloud(11)
    moments = places[:, None] * np.linspace(1, 2, 8)[:, None]
    x, law = moments.transpose(0, 2, 1).copy(), Law.of(masses, np.zeros(11, dtype=bool), 11)
    a = np.zeros_like(x)
    direct.attract_at_stages(PaddedLaw.of(law), x, 0, 11, a)
    assert_allclose(a, law.accelerations(x, x), rtol=1e-10)
    for stage in range(8):
        assert_allclose(
            a[..., stage], oracle.field(moments[:, stage], moments[:, stage], masses)[0], rtol=1e-10
        )


def test_under_sun_only_gravity_planets_feel_the_first_body_alone_and_meteors_feel_all():
    masses, places = cloud(9)
    assert_allclose(
        accelerations(masses, places, sources=1)[1:], oracle.field(places[1:], places[:1], masses[:1])[0]
    )
    points = cloud(21, seed=1)[1]
    found = textbook.field_at(Law.of(masses, np.zeros(9, dtype=bool), 1), places, points)
    for ours, expected in zip(found, oracle.field(points, places, masses), strict=True):
        assert_allclose(ours, expected, rtol=1e-10)


def test_the_energy_of_a_few_bodies_is_what_the_total_loses_without_them():
    masses, places = cloud(30)
    rows, bodies = np.array([3, 4, 20]), Bodies.of(list(map(str, range(30))), masses, 1.0, places, 0 * places)
    rest = np.delete(masses, rows), np.delete(places, rows, axis=0)
    whole, without = (m @ oracle.field(x, x, m)[1] / 2 for m, x in ((masses, places), rest))
    assert forces.energy_involving(bodies, Settings(), rows) == approx(whole - without, rel=1e-11)


@pytest.mark.parametrize("theta", [None, 0.5])
def test_a_crowds_forces_do_not_depend_on_the_number_of_threads(theta, monkeypatch):
    masses, places = cloud(2500)
    results = []
    for threads in (1, 2, 5):
        monkeypatch.setattr(sharing, "THREADS", threads)
        results.append(accelerations(masses, places, theta=theta).tobytes())
    assert len(set(results)) == 1


@pytest.mark.parametrize("theta", [None, 0.0])
def test_shared_sums_and_a_tree_with_theta_zero_equal_the_direct_sum(theta):
    masses, places = cloud(1500)
    expected = oracle.field(places, places, masses)[0]
    assert relative_errors(accelerations(masses, places, theta=theta), expected).max() < 1e-11


def plummer_sphere(random, count):
    directions = random.normal(size=(count, 3))
    radii = (random.uniform(0, 0.99, count) ** (-2 / 3) - 1) ** -0.5
    return directions * (radii / np.linalg.norm(directions, axis=1))[:, None]


@pytest.mark.parametrize(
    "scatter",
    [plummer_sphere, lambda r, n: r.uniform(-1, 1, (n, 3)), lambda r, n: r.normal(0, (1, 1, 0.02), (n, 3))],
    ids=["sphere", "cube", "disc"],
)
def test_at_theta_one_half_the_trees_rms_force_error_is_under_half_a_percent(scatter):
    masses, places = np.full(6000, 1e24), AU * scatter(np.random.default_rng(3), 6000)
    law = Law.of(masses, np.zeros(6000, dtype=bool), 6000, theta=0.5)
    given = PaddedLaw.of(law), 0.5, columns(places)
    g, potential = oracle.field(places[:500], places, masses)
    assert 1e-6 < np.sqrt(np.mean(relative_errors(tree.accelerations(*given).T[:500], g) ** 2)) < 0.005
    assert_allclose(tree.potentials(*given)[:500], potential, rtol=1e-3)


@pytest.mark.parametrize("theta", [None, 0.5])
def test_coincident_points_pull_on_others_but_not_on_each_other(theta):
    places = np.zeros((400, 3))
    places[-1] = AU, 0, 0
    found = accelerations(np.full(400, 1e24), places, theta=theta)
    assert found[-1, 0] == approx(-399 * G * 1e24 / AU**2)
    assert_allclose(found[:-1, 0], G * 1e24 / AU**2)


@given(st.integers(1, 400), st.integers(0, 99))
def test_every_cell_of_an_octree_holds_its_points(count, seed):
    places = cloud(count, seed)[1]
    cells = octree.build(places)
    assert sorted(cells.order) == list(range(count))
    for first, stop, cube in zip(cells.first, cells.stop, cells.cubes, strict=True):
        assert np.abs(places[cells.order[first:stop]] - cube[:3]).max() <= cube[3] / 2 * (1 + 1e-12)


def test_the_trees_work_grows_as_n_log_n():
    def pulls_per_body(count):
        masses, places = cloud(count)
        cells = octree.build(places)
        points, moments, groups = tree.summary(cells, G * masses, columns(places))
        lists = np.empty(len(moments), np.int64), np.empty(count + octree.LEAF, np.int64)
        return np.mean([sum(tree.walk(cells, points, moments, group, 0.5, *lists)) for group in groups[::40]])

    assert pulls_per_body(80_000) < 2 * pulls_per_body(10_000)  # the direct sum's would be eight times
