"""How a game's public log differs from what the players were sent.

A line's key is made of its facts, and of the step in which its answer was first given. So it
is the same in any language, under any names, and after a fix has played the answer again.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, Self

from core.engine.events import Corrected, Event, Note
from core.engine.history import History
from core.engine.players import players_copy
from core.games import narrator_for
from core.wording.log import LogLine, read_log
from saves.exporting.sent import digest

# The key of the sides and rules that open a log.
OPENING = "opening"
_HEADING = re.compile(r"(?m)^\*\*\w+ (\d+)(?:–\d+)?\*\*\r?$")


class News(NamedTuple):
    public: History
    lines: list[LogLine]
    # Something that was sent has since been undone or fixed.
    takes_back: bool
    is_first: bool
    # All that the players will take to stand, once they have this too.
    keys: frozenset[str]

    @classmethod
    def of(cls, history: History, sent: frozenset[str]) -> Self:
        public, lines, keys = players_copy(history), list[LogLine](), {OPENING}
        played_before = _played_before(history)
        is_fixed = False
        for line, key in _keyed_lines(public):
            if key not in sent and public.steps[line.step].origin:
                alike = _reading_the_same(history, line, played_before)
                key = next((each for each in alike if each in sent), key)
            if key not in sent:
                lines.append(line)
            elif lines and isinstance(lines[-1].event, Corrected):
                is_fixed = True
            keys.add(key)
        # A first die loses its line to the pair's, but is not taken back.
        keys.update(sent.intersection(_first_dice(public)))
        takes_back = is_fixed or not sent <= keys
        return cls(public, lines, takes_back, OPENING not in sent, frozenset(keys))

    @property
    def is_empty(self) -> bool:
        return not (self.lines or self.takes_back or self.is_first)


def keys_before(history: History, post: str) -> frozenset[str]:
    """What is taken as sent on the evidence of one post: all before the day that it tells of."""
    lines = list(_keyed_lines(players_copy(history)))
    latest = max((line.time for line, _key in lines if not line.is_note), default=0)
    day = min([latest, *map(int, _HEADING.findall(post))])
    return frozenset({OPENING, *(key for line, key in lines if line.time < day)})


def _keyed_lines(public: History) -> Iterator[tuple[LogLine, str]]:
    for line in read_log(public):
        if line.event:
            yield line, _key(public, line.step, line.event)


def _key(history: History, number: int, event: Event) -> str:
    facts = event.stored()
    if isinstance(event, Note | Corrected):
        del facts["time"]  # It is no news that a fix has moved one to another day.
    return f"{history.steps[number].origin or number}:{digest(sorted(facts.items()))}"


def _first_dice(public: History) -> Iterator[str]:
    for number in public.standing:
        if (step := public.steps[number]).kind == "die":
            yield from (_key(public, number, event) for event in step.events)


def _played_before(history: History) -> dict[int, list[int]]:
    """Each answer that a fix has played again, with every step in which it was given."""
    steps: dict[int, list[int]] = {}
    for number, step in enumerate(history.steps):
        if step.origin:
            steps.setdefault(step.origin, [step.origin]).append(number)
    return steps


def _reading_the_same(
    history: History, line: LogLine, played_before: dict[int, list[int]]
) -> Iterator[str]:
    """The keys that a kept answer's line has had, where they differ only in facts not shown."""
    narrator = narrator_for(history.game)
    for number in played_before[history.steps[line.step].origin or 0]:
        for event in (each.for_players() for each in history.steps[number].events):
            if not line.is_note and (event.time, narrator.describe(event)) == (
                line.time,
                line.told,
            ):
                yield _key(history, number, event)
