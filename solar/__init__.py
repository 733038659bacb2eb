"""Solar: a 3D solar-system laboratory for school physics.

The names in `__all__` are the public interface; every submodule is internal.
"""
