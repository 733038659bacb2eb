import os

from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

# Seeded and quick; no deadline, since a first example may compile a kernel.
settings.register_profile("solar", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("solar")
