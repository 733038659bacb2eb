"""A software 3D pipeline. It knows no gravity."""
