"""The one way in: every change to a world is an `Edit`."""
