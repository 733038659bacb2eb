"""Running a world forwards."""
