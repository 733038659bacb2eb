import numba
import numpy as np
from numpy.testing import assert_allclose

from solar.base import compiled, lanes


@numba.njit
def exercise(table, out):
    a, b = lanes.load(table, (0, 0)), lanes.load(table, (1, 0))
    a += 2 * b
    lanes.store(out, 0, lanes.where_positive(b, lanes.sqrt(lanes.absolute(a)) / lanes.larger(b, 0.5) - 1))
    return lanes.total(a), lanes.largest(a), lanes.smallest(lanes.rounded(a))


def test_lanes_agree_with_numpy():
    table, out = np.random.default_rng(1).normal(size=(2, 8)), np.empty(8)
    a, b = table[0] + 2 * table[1], table[1]
    assert_allclose(exercise(table, out), (a.sum(), a.max(), np.rint(a).min()))
    assert_allclose(out, np.where(b > 0, np.sqrt(abs(a)) / np.maximum(b, 0.5) - 1, 0))


def test_work_shared_between_cores_comes_back_in_order():
    assert compiled.on_all_cores(sum, compiled.spans(10, 4)) == [4, 12, 18]
