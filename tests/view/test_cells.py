import numpy as np
from pytest import approx

from solar.view.annotations.cells import cut_cells


def test_the_cells_shown_are_those_that_hold_more_than_a_leaf_largest_first():
    points = np.random.default_rng(0).normal(size=(600, 3))
    cells = cut_cells(points)
    held = [(np.abs(points - cell[:3]) <= cell[3] / 2 * (1 + 1e-12)).all(axis=1).sum() for cell in cells]
    assert held[0] == 600 and min(held) > 16 and len(cells) > 8
    assert cells[0, 3] == approx(np.ptp(points, axis=0).max())
    assert (np.diff(cells[:, 3]) <= 0).all()
