"""What Chromium's processes use, as Linux counts it."""

import json
import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import BrowserContext, Page, Playwright

from bundle.web.tests.visitor import CHROMIUM_FLAGS, PATIENCE_MS

_FILLING_CACHE = 10  # s: ample for the service worker


@contextmanager
def loaded_unwatched(playwright: Playwright, profile: str, address: str) -> Iterator[Page]:
    """Playwright joins only after the downloads. It would have the tab keep 77 MB of copies of them."""
    flags = [*CHROMIUM_FLAGS, "--headless", "--remote-debugging-port=0", f"--user-data-dir={profile}"]
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []
    with subprocess.Popen(["chromium", *flags, address], stderr=subprocess.PIPE, text=True) as chromium:
        try:
            said = next(line for line in chromium.stderr if "DevTools listening" in line)
            devtools, deadline = f"http://{said.split('/')[2]}", time.monotonic() + PATIENCE_MS / 1000
            while "service_worker" not in _kinds_of_target(devtools):  # which comes last
                assert time.monotonic() < deadline, "Solar did not load"
                time.sleep(1)
            time.sleep(_FILLING_CACHE)
            page = playwright.chromium.connect_over_cdp(devtools).contexts[0].pages[0]
            page.set_viewport_size({"width": 1280, "height": 720})
            yield page
        finally:
            chromium.terminate()
            chromium.communicate()


def _kinds_of_target(devtools: str) -> list[str]:
    with build_opener(ProxyHandler({})).open(f"{devtools}/json/list") as answer:
        return [target["type"] for target in json.load(answer) if "chrome-extension" not in target["url"]]


def _processes(context: BrowserContext) -> list[dict]:
    devtools = context.browser.new_browser_cdp_session()
    found = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
    devtools.detach()
    return found


def processor_times(context: BrowserContext) -> dict[int, float]:
    """In seconds, by process."""
    return {process["id"]: process["cpuTime"] for process in _processes(context)}


def tab_memory(context: BrowserContext) -> float:
    """In MB, of the renderer that holds the page and its worker. Chromium's own code is left out."""

    def resident(process: dict) -> float:
        status = Path(f"/proc/{process['id']}/status").read_text("utf-8")
        return sum(map(int, re.findall(r"^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)", status, re.M))) * 1024 / 1e6

    return max(resident(process) for process in _processes(context) if process["type"] == "renderer")
