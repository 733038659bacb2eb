"""Homework in the window: setting it, giving a name, handing in, and marking."""
