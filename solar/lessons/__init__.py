"""Guided experiments, read from data files."""
