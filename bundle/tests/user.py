"""What a user of Windows can do, and where their files are."""

import json
import subprocess
from pathlib import Path

from bundle import wine
from bundle.program import PYTHON

HOME = wine.DRIVE_C / "users" / "pupil"
RESULTS = HOME / "Documents" / "Solar"
STATE = HOME / "AppData" / "Local" / "solar"
PATIENCE = 900  # s; a hang is a failure


def outcome(process):
    try:
        output, messages = process.communicate(timeout=PATIENCE)
    finally:
        process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, output, messages)


def command(*words, **options):
    return outcome(wine.start(*words, stderr=subprocess.PIPE, **options))


def succeed(*words, **options):
    done = command(*words, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def double_click(file, *arguments):
    """The title of the window that opened, the errors shown, and whether a console appeared."""
    return json.loads(
        succeed(PYTHON, Path(__file__).with_name("desktop.py"), file, *arguments, cwd=file.parent)
    )


def compiled_kernels():
    return sorted(path.name for path in STATE.rglob("*.nbc"))


def contents(folder):
    return {path.relative_to(folder): path.stat().st_size for path in folder.rglob("*") if path.is_file()}
