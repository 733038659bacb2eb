"""Run under Wine: double-click a file as Explorer does, close whatever opens, and print what was seen."""

import ctypes
import json
import os
import sys
import time
from ctypes import wintypes

user, kernel = ctypes.windll.user32, ctypes.windll.kernel32
WM_CLOSE, SYNCHRONIZE, MESSAGE_TEXT = 0x10, 0x100000, 0xFFFF


def text_of(read, *window):
    text = ctypes.create_unicode_buffer(4000)
    read(*window, text, len(text))
    return text.value


def visible_windows():
    found = {}

    @ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
    def note(window, _):
        if user.IsWindowVisible(window):
            found[text_of(user.GetClassNameW, window)] = window
        return True

    user.EnumWindows(note, 0)
    return found


def close(window):
    owner = wintypes.DWORD()
    user.GetWindowThreadProcessId(window, ctypes.byref(owner))
    process = kernel.OpenProcess(SYNCHRONIZE, False, owner)
    user.PostMessageW(window, WM_CLOSE, 0, 0)
    kernel.WaitForSingleObject(process, 300_000)


def watch():
    seen = {"title": None, "errors": [], "console": False}
    give_up = time.monotonic() + 300
    while time.monotonic() < give_up:
        windows = visible_windows()
        seen["console"] |= any("Console" in kind for kind in windows)
        if box := windows.get("#32770"):
            seen["errors"].append(text_of(user.GetDlgItemTextW, box, MESSAGE_TEXT))
            close(box)
            give_up = time.monotonic() + 2  # time for a second box, which there should not be
        elif "pygame" in windows and (title := text_of(user.GetWindowTextW, windows["pygame"])) != "Solar":
            seen["title"] = title  # it has finished loading
            time.sleep(3)
            close(windows["pygame"])
            give_up = time.monotonic() + 2
        time.sleep(0.2)
    return seen


if __name__ == "__main__":
    kernel.FreeConsole()
    for stream in (-10, -11, -12):
        kernel.SetStdHandle(stream, None)
    os.startfile(sys.argv[1], arguments=" ".join(sys.argv[2:]))
    print(json.dumps(watch()))
