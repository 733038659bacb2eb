"""Measurements made on a run."""
