"""Widgets, layout, focus and themes. They know no astronomy."""
