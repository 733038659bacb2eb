"""Solar's whole test suite, on the bundle's own Python, packages and kernels."""

import shutil
import subprocess

from bundle import downloads, runtime, wine
from bundle.folders import BUNDLE, CHECKOUT, RECIPE, cached, emptied, link_tree
from bundle.program import KERNELS, PROCESSORS


def run(options: list[str]) -> None:
    downloads.check_pins("test")
    pins = downloads.TEST_PINS
    tools = cached("test-packages", [pins], lambda folder: downloads.install(pins, folder))
    folder = emptied(wine.DRIVE_C / "suite")
    python, checkout = folder / "python", folder / "Łódź checkout"  # xdist cannot start a Python with accents

    # The tests make virtual environments and set PYTHONPATH, so this Python is whole, and not isolated.
    link_tree(BUNDLE / "runtime", python)
    (python / runtime.SEARCH_PATH_FILE).unlink()
    link_tree(downloads.python() / "Lib", python / "Lib")
    for pattern in ("DLLs/_ssl.pyd", "Library/bin/lib*-3-x64.dll"):  # which pip and Skyfield import
        for path in downloads.python().glob(pattern):
            shutil.copy(path, python / "DLLs")
    link_tree(tools, python / "Lib" / "site-packages")
    source, library = RECIPE / "bcryptprimitives.c", python / "bcryptprimitives.dll"
    subprocess.run(["x86_64-w64-mingw32-gcc", "-shared", source, "-o", library], check=True)

    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=CHECKOUT, encoding="utf-8").split("\0"):
        if (CHECKOUT / name).is_file():
            (checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, checkout / name)
    shutil.copytree(KERNELS, checkout / "solar" / "kernels" / "__pycache__")
    wine.run(python / "python.exe", "-m", "pytest", *options, cwd=checkout, env=PROCESSORS["x86-64-v3"])
