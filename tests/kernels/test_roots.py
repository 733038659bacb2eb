import numpy as np
import pytest

from solar.kernels.compiling import kernel
from solar.kernels.gravity import roots
from solar.kernels.lanes import WIDTH, load, store


@kernel
def all_four(squares, out):
    for k in range(0, len(squares), WIDTH):
        r_squared = load(squares, k)
        store(out, (0, k), roots.rough_inverse_root(r_squared))
        store(out, (1, k), roots.inverse_root(r_squared))
        store(out, (2, k), roots.quick_inverse_cube(r_squared) / roots.QUICK_FACTOR)
        store(out, (3, k), roots.inverse_cube(r_squared))


@pytest.mark.parametrize(
    ("row", "power", "most_error"), [(0, -0.5, 2.1e-5), (1, -0.5, 1e-13), (2, -1.5, 2e-13), (3, -1.5, 1e-15)]
)
def test_roots_keep_their_figures_from_a_femtometre_to_beyond_the_universe(row, power, most_error):
    squares = 10 ** np.random.default_rng(0).uniform(-30, 70, 80_000)
    all_four(squares, found := np.empty((4, len(squares))))
    assert np.abs(found[row] / squares**power - 1).max() < most_error
