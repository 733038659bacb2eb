"""Talking to the terminal. Results go to standard output, and everything else to standard error."""

import io
import sys

DONE, CHECK_FAILED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


def prepare() -> None:
    """Windows gives redirected output a code page that lacks ″, ⁻ and most names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def tell(*messages: str) -> None:
    for message in messages:
        print(message, file=sys.stderr)
