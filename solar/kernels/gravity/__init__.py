"""Gravity among crowds: the direct sum in lanes, and the Barnes-Hut tree."""
