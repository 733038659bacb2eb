from solar.scenarios.instrument_options import (
    ARROWS,
    GRAPHS,
    HIGHEST_POWER,
    LENGTH_UNITS,
    MOST_GRAPHS,
    Instruments,
)

__all__ = ["ARROWS", "GRAPHS", "HIGHEST_POWER", "LENGTH_UNITS", "MOST_GRAPHS", "Instruments"]
