"""Two time scales. Runs keep TDB, which flows evenly. Clocks keep UTC, which follows Earth's uneven spin."""

from datetime import UTC, datetime, timedelta
from typing import Any

import erfa
import numpy as np

from solar.base.constants import DAY, YEAR

J2000 = datetime(2000, 1, 1, 12)  # TDB
_TDB_MINUS_TAI = 32.184  # s, to within 2 ms
# Before 1960 there was no UTC, and clocks kept UT. TDB − UT in seconds; data/README.md has the source.
_EARLY_YEARS = range(1900, 1961, 5)
_EARLY_LAGS = (-2.0, 4.9, 11.1, 17.5, 21.6, 23.8, 24.4, 24.2, 24.4, 27.1, 28.9, 30.4, 33.1)


def since_j2000(date: datetime | None) -> float:
    """In seconds. A world with no date starts at J2000."""
    return ((date or J2000) - J2000).total_seconds()


def clock_lag(seconds: Any) -> Any:
    """TDB − UTC, at one or many times since J2000. It stays as it is after the last known leap second."""
    days = np.minimum(np.maximum(seconds, -100 * YEAR), 100 * YEAR) / DAY
    # The bare ufuncs, since ERFA's wrappers warn of every year that may yet get a leap second.
    *calendar, _ = erfa.ufunc.jd2cal(erfa.DJ00, days)
    leap_seconds, _ = erfa.ufunc.dat(*calendar)
    lag, is_early = _TDB_MINUS_TAI + leap_seconds, calendar[0] < _EARLY_YEARS[-1]
    if np.count_nonzero(is_early):
        return np.where(is_early, np.interp(2000 + days * DAY / YEAR, _EARLY_YEARS, _EARLY_LAGS), lag)
    return lag


def to_tdb(civil: datetime) -> datetime:
    """From a date that has a time zone."""
    utc = civil.astimezone(UTC).replace(tzinfo=None)
    return utc + timedelta(seconds=float(clock_lag(since_j2000(utc))))


def to_utc(tdb: datetime) -> datetime:
    seconds = since_j2000(tdb)
    return (tdb - timedelta(seconds=float(clock_lag(seconds - clock_lag(seconds))))).replace(tzinfo=UTC)
