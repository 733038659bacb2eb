"""The smooth painter: textures, light and soft edges for every pixel. It starts at `renderer.py`."""
