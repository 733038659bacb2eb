"""What a run's files cost: the same command with and without them, as whole processes."""

import subprocess
import sys
from tempfile import TemporaryDirectory

from benchmarks.timing import best_of, heading, report

_MOST = 2.2


def _run(*flags: str) -> None:
    command = [sys.executable, "-m", "solar", "run", "--for", "1yr", *flags]
    subprocess.run(command, check=True, capture_output=True)


def with_and_without_files() -> None:
    heading("solar run --for 1yr, with a warm cache and all cores")
    with TemporaryDirectory() as folder:
        _run("--out", folder)  # fills the caches of kernels and fonts
        writing, bare = best_of(5, lambda: _run("--out", folder), lambda: _run("--no-export"))
    verdict = "met" if writing / bare <= _MOST else "MISSED"
    report(
        "With its files, beside --no-export",
        f"{writing:.2f} s against {bare:.2f}: {writing / bare:.2f}x (at most {_MOST}x {verdict})",
    )
