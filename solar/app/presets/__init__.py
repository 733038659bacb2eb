"""The controls of the presets beyond the planets. Most share the Scenario tab."""
