"""Finding the names of sides, players and games in a line."""

import re
from collections.abc import Iterable, Iterator

from core.reading.values import name_key

# A signed or broken number stays whole, so that `Wren 14+3` cannot be read as two dice.
_TOKEN = re.compile(r"\d+\.\d+|[+*-]\d+|\w+(?:-\w+)*|[+*]")
Tokens = tuple[str, ...]


def tokens_of(text: str) -> Tokens:
    """A text's words and numbers, without letter case or punctuation."""
    return tuple(_TOKEN.findall(name_key(text)))


class Names:
    """Where two names start alike, the longer is found."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names: dict[Tokens, str] = {}
        for name in names:
            self.add(tokens_of(name), name)

    def add(self, tokens: Tokens, name: str) -> None:
        """Know a name by these tokens, unless another has them or they could be dice."""
        if not all(token.isdecimal() for token in tokens):
            self._names.setdefault(tokens, name)

    def split(self, text: str) -> Iterator[tuple[str, str]]:
        """Each name in a text as `(name, "")`, and each other token as `("", token)`."""
        tokens, start = tokens_of(text), 0
        lengths = sorted({len(each) for each in self._names}, reverse=True)
        while start < len(tokens):
            runs = (tokens[start : start + length] for length in lengths)
            found = next((run for run in runs if run in self._names), ())
            yield (self._names[found], "") if found else ("", tokens[start])
            start += len(found) or 1

    def found_in(self, text: str) -> set[Tokens]:
        return {tokens_of(name) for name, _token in self.split(text) if name}
