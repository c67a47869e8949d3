"""How a game's public log differs from what the players were sent.

A line's key is made of its facts. So it is the same in any language, under any names, and
after an undo or a fix has led to the same thing again.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from core.engine.events import Corrected, Event, Note
from core.engine.history import History
from core.engine.players import players_copy
from core.games import narrator_for
from core.wording.log import LogLine, read_log
from saves.game.file import digest

# The key of the sides and rules that open a log.
OPENING = "opening"


class News(NamedTuple):
    public: History
    lines: list[LogLine]
    # Something that was sent has since been undone or fixed.
    takes_back: bool
    is_first: bool
    # All that the players will take to stand, once they have this too.
    keys: list[str]

    @classmethod
    def of(cls, history: History, sent: Sequence[str]) -> Self:
        public, lines, keys = players_copy(history), list[LogLine](), [OPENING]
        unmatched, replays = Counter(sent) - Counter(keys), _replays(history)
        is_fixed = False
        for line, event in _lines(public):
            key = _key(event)
            if not unmatched[key] and (origin := public.steps[line.step].origin):
                alike = _reading_the_same(history, line, replays[origin])
                key = next((each for each in alike if unmatched[each]), key)
            if unmatched[key]:
                unmatched[key] -= 1
                is_fixed |= bool(lines) and isinstance(lines[-1].event, Corrected)
            else:
                lines.append(line)
            keys.append(key)
        # A first die loses its line to the pair's, but is not taken back.
        first_dice = Counter(_key(event) for _number, event in _first_dice(public)) & unmatched
        takes_back = is_fixed or bool(unmatched - first_dice)
        return cls(public, lines, takes_back, OPENING not in sent, keys)

    @property
    def is_empty(self) -> bool:
        return not (self.lines or self.takes_back or self.is_first)


def upgraded_keys(history: History, old_keys: Sequence[str]) -> list[str]:
    """Today's keys for those in a record of format 2.

    Each of those began with its step's number, and its facts held some that players are no
    longer given: an obstacle's rolled rounds, and the miles of a day on clear ground.
    """
    public, old, keys = players_copy(history), set(old_keys), []
    matched, replays = set[str](), _replays(history)
    events = {(line.step, n): e for n, (line, e) in enumerate(_lines(public))}
    events |= {
        (number, -1): e for number, e in _first_dice(public) if number != public.last_played()
    }
    for (number, _place), event in events.items():
        origin = history.steps[number].origin
        told = (
            e for n in (replays[origin] if origin else [number]) for e in history.steps[n].events
        )
        forms = [event.stored(), *(_as_told_in_format_2(e) for e in told if e.kind == event.kind)]
        was = {f"{origin or number}:{_digest(event, facts)}" for facts in forms}
        if was & old:
            matched |= was
            keys.append(_key(event))
    return keys + [key.rpartition(":")[2] for key in old - matched]


def _as_told_in_format_2(event: Event) -> dict[str, object]:
    facts = event.stored()
    if event.kind == "direction-roll":
        return {name: facts[name] for name in ("kind", "time", "miles")}
    return facts if event.kind in ("obstacle", "stopped") else {}


def _lines(public: History) -> Iterator[tuple[LogLine, Event]]:
    return ((line, line.event) for line in read_log(public) if line.event)


def _key(event: Event) -> str:
    return _digest(event, event.stored())


def _digest(event: Event, facts: dict[str, object]) -> str:
    if isinstance(event, Note | Corrected):
        facts.pop("time", None)  # It is no news that a fix has moved one to another day.
    return digest(sorted(facts.items()))


def _first_dice(public: History) -> Iterator[tuple[int, Event]]:
    for number in public.standing:
        if (step := public.steps[number]).is_first_die:
            yield number, step.events[0]


def _replays(history: History) -> dict[int, list[int]]:
    """Each answer that a fix has played again, with every step in which it was given."""
    steps = defaultdict[int, list[int]](list)
    for number, step in enumerate(history.steps):
        if step.origin:
            steps[step.origin] += [number] if steps[step.origin] else [step.origin, number]
    return steps


def _reading_the_same(history: History, line: LogLine, steps: list[int]) -> Iterator[str]:
    """The keys under which a replayed answer's line may have been sent, since it reads the same."""
    narrator = narrator_for(history.game)
    for event in (e.for_players() for number in steps for e in history.steps[number].events):
        if not line.is_note and (event.time, narrator.describe(event)) == (line.time, line.told):
            yield _key(event)
