"""A lesson's words, taken apart into paragraphs and the items of lists."""

import re
from functools import lru_cache

_MARKER = re.compile(r"(\d{1,2}\.|[-•]) +")


@lru_cache(maxsize=128)
def blocks(text: str) -> tuple[tuple[str, str], ...]:
    """Each paragraph or list item, after its marker. A single line break is only a space."""
    found: list[tuple[str, str]] = []
    open_block = False
    for line in map(str.strip, text.splitlines()):
        if marker := _MARKER.match(line):
            found.append((marker[1].replace("-", "•"), line[marker.end() :]))
        elif line and open_block:
            found[-1] = (found[-1][0], f"{found[-1][1]} {line}")
        elif line:
            found.append(("", line))
        open_block = bool(line)
    return tuple(found)
