"""The builders that a scenario can name with `builder = "..."`."""

from solar.scenarios.parameters import Builder

BUILDERS: dict[str, Builder] = {}
