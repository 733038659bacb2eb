""".ci/web measure [-- PART ...]"""

import os
import shutil
import sys
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from bundle.folders import SITE
from bundle.web.tests.hosts import Host
from bundle.web.tests.visitor import CHROMIUM_FLAGS


def main() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1", NUMBA_NUM_THREADS="1")
    from benchmarks.web import frames, memory, starting

    parts = {
        "frames": frames.default_frame,
        "start": starting.download_and_start,
        "freezes": frames.freezes,
    }
    names = [*parts, "memory"]
    if strangers := set(sys.argv[1:]) - set(names):
        sys.exit(f"No part is named {', '.join(strangers)}. Choose from {', '.join(names)}.")
    with Host({"/": SITE}) as host, sync_playwright() as playwright:
        for name in sys.argv[1:] or names:
            with TemporaryDirectory() as profile:  # on the disk, as a user's is, and new for each part
                if name == "memory":
                    memory.an_hour(playwright, profile, f"{host.address}/")
                    continue
                context = playwright.chromium.launch_persistent_context(
                    profile,
                    executable_path=shutil.which("chromium"),
                    args=CHROMIUM_FLAGS,
                    viewport={"width": 1280, "height": 720},
                )
                parts[name](context, f"{host.address}/")
                context.close()


if __name__ == "__main__":
    main()
