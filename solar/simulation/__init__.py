"""A world, the edits made to it, and its history as time runs."""
