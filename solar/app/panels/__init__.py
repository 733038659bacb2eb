"""The window's bars, tabs and dialogs."""
