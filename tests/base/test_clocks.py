import numpy as np
from pytest import approx
from skyfield.api import load

from solar.base.clocks import clock_lag
from solar.base.constants import YEAR


def test_clocks_before_utc_lag_as_skyfields_do():
    years = np.linspace(1900, 1959.9, 200)
    assert clock_lag((years - 2000) * YEAR) == approx(load.timescale().J(years).delta_t, abs=0.4)
