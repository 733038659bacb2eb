"""The instruments that are drawn in the scene."""
