"""Where the scene is seen from, and at what scale."""
