"""What is kept of a run as it goes."""
