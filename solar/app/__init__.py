"""The window: its loop, panels and tools."""
