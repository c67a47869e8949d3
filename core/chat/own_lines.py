"""The GM's own lines: `Wren 14`, `Wren 17 12 4`, `Wren 4, Serpent 8`, `Serpent block`."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from itertools import zip_longest

from core.chat.draft import ContestDraft
from core.chat.messages import WORDS, Message, Reason
from core.chat.names import Names, tokens_of
from core.chat.wording import outcome
from core.contest.state import SIDES
from core.engine.history import History
from core.errors import Refused
from core.games import narrator_for
from core.reading.values import name_key

_LONGEST_LINE = 1000
_MOST_DIGITS = 4
# A name after one of these says which game is meant: `Serpent against Wren 9`.
_AGAINST = ("v", "vs", "against", "for", "in", "против")
_FILLERS = (*_AGAINST, "and", "rolls", "rolled", "и")


class OwnLines:
    """A side is known by its name, or by any word of it that no other side's name has."""

    def __init__(self, sides: Iterable[str], players: Iterable[str], titles: Iterable[str]) -> None:
        named = {tokens_of(side): side for side in sides if name_key(side) not in SIDES}
        self._speakers = [*named.values(), *players]
        self._names = Names((*self._speakers, *titles))
        owners = defaultdict[str, set[str]](set)
        for tokens, side in named.items():
            for token in set(tokens).difference(WORDS, _FILLERS):
                owners[token].add(side)
        for token, (side, *others) in owners.items():
            if not others:
                self._names.add((token,), side)

    def read(self, line: str, blank: Message) -> list[Message]:
        """A message for each die or word in a line; or one with a flaw, if any is unclear."""
        parts = [*self._names.split(line)] if len(line) <= _LONGEST_LINE else []
        blank = blank.but(by_gm=True, about=", ".join(name for name, _token in parts if name))
        if not (values := self._values(parts)):
            return [blank.but(text=line, flaw=Reason.NOT_UNDERSTOOD)]
        messages, rolled = [], set[str]()
        for place, (who, value) in enumerate(values, 1):
            message = blank.but(who=who, text=value, ends_line=place == len(values))
            if value in WORDS:
                messages.append(message.but(word=value))
            else:
                messages.append(message.but(faces=(int(value),), may_serve_fate=who not in rolled))
                rolled.add(who)
        return messages

    def _values(self, parts: list[tuple[str, str]]) -> list[tuple[str, str]]:
        """Each number or word in a line, with its side. Empty unless the whole line is clear."""
        values, who, before = list[tuple[str, str]](), "", ""
        for (name, token), (_name, following) in zip_longest(parts, parts[1:], fillvalue=("", "")):
            # `prey` is a side before a die, and otherwise a choice of the stay's length.
            if token in SIDES and _is_value(following):
                who = token
            elif name:
                only_names_game = before in _AGAINST and who and not values
                who = name if name in self._speakers and not only_names_game else who
            elif who and _is_value(token):
                values.append((who, token))
            elif token not in _FILLERS:
                return []
            before = token
        return values


def try_own_line(history: History, line: str) -> ContestDraft | None:
    """What a line typed in one game would do there, whatever the date. None if it is no such line.

    Raises `Refused` if some of it could be neither played nor kept.
    """
    narrator = narrator_for(history.game)
    sides = {narrator.side(side): side for side in SIDES}
    messages = OwnLines(sides, (), ()).read(line, Message(given=date.max))
    if messages[0].flaw or len(sides) < len(SIDES):
        return None
    feed = ContestDraft("", narrator, date.min, history.draft)
    for message in messages:
        item = feed.give(message.but(side=sides.get(message.who, message.who)))
        if item.status == "skipped":
            raise Refused(f"{message.who} {message.text}: {outcome(item)}")
    return feed


def _is_value(token: str) -> bool:
    return token in WORDS or (token.isascii() and token.isdecimal() and len(token) <= _MOST_DIGITS)
