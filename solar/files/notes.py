"""What had to be assumed in reading a file."""

from collections import defaultdict

from solar.scenarios.document import listed

_MOST_NAMED = 6


class Notes:
    """Sentences, each said once, after the names of all that it holds for."""

    def __init__(self) -> None:
        self._names: dict[str, list[str]] = defaultdict(list)

    def add(self, sentence: str, *names: str) -> None:
        self._names[sentence] += names

    def withdraw(self, name: str) -> None:
        """Take back all that was said of one body."""
        for sentence in [sentence for sentence, names in self._names.items() if name in names]:
            self._names[sentence].remove(name)
            if not self._names[sentence]:
                del self._names[sentence]

    def sentences(self) -> list[str]:
        return [
            f"{listed(dict.fromkeys(names), _MOST_NAMED)}: {text}" if names else text
            for text, names in self._names.items()
        ]
