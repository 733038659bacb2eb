"""The words that a young reader may not know, from data/glossary.toml."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from solar.base.paths import DATA


@dataclass(frozen=True)
class Term:
    word: str
    meaning: str


@cache
def _terms_by_spelling() -> dict[str, Term]:
    found = {}
    for word, entry in tomllib.loads((DATA / "glossary.toml").read_text(encoding="utf-8")).items():
        for spelling in (word, f"{word}s", *entry.get("also", ())):
            found[spelling.casefold()] = Term(word, entry["means"])
    return found


@cache
def _pattern() -> re.Pattern[str]:
    longest_first = sorted(_terms_by_spelling(), key=len, reverse=True)
    return re.compile(rf"\b({'|'.join(map(re.escape, longest_first))})\b", re.IGNORECASE)


def all_terms() -> list[Term]:
    return sorted(set(_terms_by_spelling().values()), key=lambda term: term.word.casefold())


def split_at_terms(text: str) -> list[tuple[str, Term | None]]:
    """The whole text in order, with each glossary word as a part of its own."""
    parts = _pattern().split(text)
    return [
        (part, _terms_by_spelling().get(part.casefold()) if k % 2 else None) for k, part in enumerate(parts)
    ]
