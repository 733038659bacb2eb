import shutil
import time
from contextlib import contextmanager

from bundle import wine
from bundle.folders import CHECKOUT, INSTALLER
from bundle.tests.user import HOME, RESULTS, STATE, command, contents, double_click, outcome, succeed

FOLDER = HOME / "AppData" / "Local" / "Programs" / "Solar"
SHORTCUT = HOME / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Solar.lnk"
UNINSTALLER = FOLDER / "Uninstall Solar.exe"
LISTED = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Solar"
KEYS = [LISTED, r"HKCU\Software\Classes\.solar", r"HKCU\Software\Classes\Solar.Session"]


def registered():
    return [command("reg", "query", key).returncode == 0 for key in KEYS]


@contextmanager
def users_file_types():
    """Windows shows a user's own file types in HKCR, where the shell looks. Wine 8 does not."""
    merged = {key: key.replace(r"HKCU\Software\Classes", "HKCR") for key in KEYS[1:]}
    for key, copy in merged.items():
        succeed("reg", "copy", key, copy, "/s", "/f")
    try:
        yield
    finally:
        for copy in merged.values():
            succeed("reg", "delete", copy, "/f")


def wait_until(condition):
    give_up = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.5)


def test_it_installs_silently_opens_sessions_and_uninstalls_without_touching_any_work(unzipped, work):
    shutil.rmtree(FOLDER, ignore_errors=True)
    succeed(INSTALLER, "/S")
    assert set(contents(FOLDER).items()) - set(contents(unzipped).items()) == {
        (UNINSTALLER.relative_to(FOLDER), UNINSTALLER.stat().st_size)
    }
    assert len(contents(FOLDER)) == len(contents(unzipped)) + 1
    assert registered() == [True] * 3

    strays = [FOLDER / "my notes.txt", FOLDER / "program" / "data" / "scenarios" / "my notes.txt"]
    for path in strays:
        path.write_text("mine", encoding="utf-8")
    succeed(INSTALLER, "/S")  # as a newer version would be

    usual = double_click(SHORTCUT)["title"]
    assert "Solar" in usual
    session = shutil.copy(CHECKOUT / "tests/files/session/format-1-lesson.solar", work / "leçon 1.solar")
    with users_file_types():
        seen = double_click(session)
    assert seen["errors"] == []
    assert seen["title"] not in (None, usual)

    kept = contents(RESULTS), contents(STATE)
    assert all(kept)
    succeed(UNINSTALLER, "/S")  # it carries on in a copy of itself
    wait_until(lambda: not UNINSTALLER.exists())
    assert sorted(FOLDER / name for name in contents(FOLDER)) == strays
    assert (contents(RESULTS), contents(STATE)) == kept
    assert (registered(), SHORTCUT.exists()) == ([False] * 3, False)


def test_it_goes_where_it_is_told_and_is_left_whole_while_solar_runs(work):
    folder = wine.DRIVE_C / "Physique-élèves"
    shutil.rmtree(folder, ignore_errors=True)
    succeed(INSTALLER, "/S", f"/D={wine.windows_path(folder)}")
    uninstall = folder / UNINSTALLER.name, "/S", f"_?={wine.windows_path(folder)}"
    whole = contents(folder)
    running = wine.start(folder / "runtime" / "python.exe", "-uc", "print(); input()")
    running.stdout.readline()
    assert [command(INSTALLER, "/S").returncode, command(*uninstall).returncode] == [2, 2]
    assert contents(folder) == whole
    outcome(running)
    succeed(*uninstall)
    assert [path.name for path in folder.iterdir()] in ([], [UNINSTALLER.name])
