import numpy as np
from pytest import approx

from solar.base.clocks import clock_lag
from solar.base.constants import YEAR
from tests.sky.checks import reference


def test_clocks_before_utc_lag_as_skyfields_do():
    years, lags = np.transpose(reference("early clocks"))
    assert clock_lag((years - 2000) * YEAR) == approx(lags, abs=0.4)
