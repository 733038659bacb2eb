"""A world at one moment, and what can be worked out from it."""
