"""Turns a world into a picture. It needs no window."""
