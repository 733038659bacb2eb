"""The view from the ground and the list of events, against Skyfield with DE440."""

from time import perf_counter

import numpy as np

from benchmarks.timing import heading, report
from solar import YEAR
from tests.sky import checks, oracle

_SKIES = 300
_DECADES = (1973, 1983, 1993, 2003, 2013, 2023)


def sweep() -> None:
    heading(f"{_SKIES} random places and moments of 1973 to 2025, half of them beyond 62 degrees")
    cases = list(oracle.skies(_SKIES, seed=0))
    arcseconds, lit, seconds = np.array([checks.sky_errors(case) for case in cases]).T
    report(
        "The worst body's direction (target 30)",
        f"median {np.median(arcseconds):.1f}, worst {arcseconds.max():.1f} arcsec",
    )
    report("Lit fraction", f"worst {lit.max():.5f}")
    report("Sunrise and sunset (target 20)", f"worst {seconds.max():.0f} s")
    report("Days with neither", f"{sum(not (case['rise'] or case['set']) for case in cases)}")

    heading("Ten-year runs: the worst of each kind (target 120 s; inf is one missed, invented or mistyped)")
    expected = {year: oracle.events(year, 10) for year in _DECADES}
    errors = [checks.event_errors(year, 10, events) for year, events in expected.items()]
    report("Events", f"{sum(map(len, expected.values()))}, from {', '.join(map(str, _DECADES))}")
    for kind in sorted(set().union(*errors)):
        report(kind, ", ".join(f"{decade.get(kind, 0):.0f}" for decade in errors) + " s")
    report(
        "The Moon, ten years after 2000 (target 50)",
        f"{checks.moon_error(2000, 10, oracle.moon_after(2000, 10)) / 1e3:.1f} km",
    )
    world, began = checks.accurate("2025-01-01").world, perf_counter()
    checks.events_of(world, 10 * YEAR)
    report("Finding ten years of events", f"{perf_counter() - began:.1f} s")
