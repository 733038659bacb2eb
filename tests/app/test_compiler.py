"""The background compiler, in processes of its own with a cache that starts empty."""

import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

from solar.kernels.compiler import BackgroundCompiler, warm_up

LAUNCH = """
import sys, time
from solar.kernels.compiler import BackgroundCompiler
from solar.kernels import readiness

compiler, told = BackgroundCompiler(), []
while not told or sys.argv[1] not in told[-1]:
    assert readiness.pending, "nothing was left to compile"
    if (status := compiler.status) and status[1] not in told:
        told.append(status[1])
        readiness.wanted.update(sys.argv[2:])
    time.sleep(0.01)
ready = [group for group in ("orbits", "picture") if readiness.is_ready(group)]
if sys.platform == "win32":  # Wine leaves the console of a process that is killed as it starts, with our pipe
    time.sleep(1)
compiler.close()
print(len(told), *ready)
"""


def launch_until(words, cache, *wanted):
    """Closes once the status has these words. Gives how many sentences it showed, and what was ready."""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache), "NUMBA_DISABLE_JIT": "0"}
    command, root = [sys.executable, "-c", LAUNCH, words, *wanted], Path(__file__).parents[2]
    # The compiling process shares this pipe for errors, so the call ends only once that has ended too.
    done = subprocess.run(command, env=environment, cwd=root, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def kernels_in(cache):
    return {path: path.stat().st_mtime_ns for path in cache.rglob("*.nbc")}


def test_closing_stops_the_compiler_and_the_next_launch_carries_on(tmp_path):
    assert launch_until("orbits", tmp_path) == ["1"]
    assert not kernels_in(tmp_path)
    assert launch_until("picture", tmp_path) == ["2", "orbits"]
    assert (compiled := kernels_in(tmp_path))
    assert launch_until("picture", tmp_path) == ["1", "orbits"]
    assert kernels_in(tmp_path) == compiled


def test_a_group_that_is_waited_for_does_not_wait_for_the_one_being_compiled(tmp_path):
    assert launch_until("galaxies", tmp_path, "crowds") == ["2"]


def test_the_compiler_ends_quietly_if_the_window_has_been_killed():
    gone, answers = os.pipe()
    os.close(gone)
    done = subprocess.run(
        [sys.executable, "-m", "solar.platform.worker"],
        input=pickle.dumps((warm_up, ("orbits",))),
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        cwd=Path(__file__).parents[2],
        stdout=answers,
        stderr=subprocess.PIPE,
        timeout=300,
    )
    os.close(answers)
    assert (done.returncode, done.stderr) == (0, b"")


def test_closing_leaves_no_pipe_to_the_compiler_open(monkeypatch):
    asked = threading.Event()

    def start(_):
        asked.set()
        return process

    waiting = [sys.executable, "-c", "import sys; sys.stdin.buffer.read()"]
    process = subprocess.Popen(waiting, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    monkeypatch.setattr("solar.platform.worker._start_process", start)
    monkeypatch.setattr("solar.kernels.compiler.warm_up", lambda *_, **__: False)
    compiler = BackgroundCompiler()
    assert asked.wait(30)
    compiler.close()
    assert process.stdin.closed and process.stdout.closed
