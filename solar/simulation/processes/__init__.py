"""Physics other than gravity."""
