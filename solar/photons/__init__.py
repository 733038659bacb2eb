"""The random walk of light out of the Sun: a second model, with no gravity in it."""
