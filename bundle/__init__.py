"""Building Solar for Windows, on Linux. `.ci/windows` runs it."""
