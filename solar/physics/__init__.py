"""The textbook, in plain Python and SI units. Start with gravity.py, then integrators.py.

This is the code that moves the planets. `solar.kernels` compiles it as it stands, for speed.
"""
