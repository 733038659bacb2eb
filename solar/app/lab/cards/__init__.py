"""One card for each instrument of the Measure tab."""
