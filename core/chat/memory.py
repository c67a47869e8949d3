"""What the inbox remembers of the messages that it has read, so that each counts once."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import astuple, dataclass
from datetime import date, datetime, timedelta
from hashlib import sha256
from itertools import starmap

from pydantic import BaseModel

from core.chat.messages import Message
from core.chat.names import tokens_of

_MINUTES_A_DAY = 24 * 60
_WEEK = timedelta(days=7)


def mark_of(*facts: object) -> str:
    """A short name for some facts. The inbox's record holds these, so the method never changes."""
    return sha256(ascii(facts).encode()).hexdigest()[:16]


class StoredMemory(BaseModel, defer_build=True):
    # Each day's `_Entry`s as a JSON text, which is parsed only if a message of that day comes.
    days: dict[date, str] = {}
    # By game: the minute of each side's last die, and under "" that of the last message played.
    latest: dict[str, dict[str, int]] = {}
    # When each text that has headings was first pasted, by its digest.
    pastes: dict[str, datetime] = {}
    # The day of the upgrade from format 3, and how often that had read each of its marks.
    upgraded_on: date | None = None
    old_marks: dict[str, int] = {}


@dataclass(eq=False)
class _Entry:
    """One message that has been read."""

    id: str
    # A mark of its dice and comment, or of its word.
    what: str
    # The sides of its player, or of those whose it could be. With none, it could be anyone's.
    sides: list[str]
    first_minute: int
    last_minute: int
    # The day on which it was last pasted, as an ordinal; or 0 if a sync has read it.
    pasted_on: int


class Memory:
    def __init__(self, stored: StoredMemory, today: date) -> None:
        self._stored, self._today = stored, today
        self._days: dict[date, defaultdict[str, list[_Entry]]] = {}
        self._latest = {game: {**minutes} for game, minutes in stored.latest.items()}
        self.pastes = {**stored.pastes}
        is_lately_upgraded = stored.upgraded_on and today - stored.upgraded_on <= _WEEK
        self._old_marks = stored.old_marks if is_lately_upgraded else {}

    def stored(self) -> StoredMemory:
        days = {
            day: json.dumps([astuple(entry) for alike in entries.values() for entry in alike])
            for day, entries in self._days.items()
            if any(entries.values())
        }
        changes = {"latest": self._latest, "pastes": self.pastes, "old_marks": self._old_marks}
        return self._stored.model_copy(update=changes | {"days": self._stored.days | days})

    def recognise(self, messages: Iterable[tuple[Message, Collection[str]]]) -> dict[str, str]:
        """Match one batch's messages, each with its player's sides, to those read before.

        Returns the id of each that has been read, with the id that it was first read under.
        """
        found: dict[str, str] = {}
        matched, old_marks = set[_Entry](), Counter(self._old_marks)
        # A roll that could be anyone's must not take the match of one that names its player.
        for message, sides in sorted(messages, key=lambda each: not each[0].who):
            alike = (each for each in self._alike(message, sides) if each not in matched)
            if entry := min(alike, key=lambda each: each.last_minute, default=None):
                matched.add(entry)
                entry.pasted_on = entry.pasted_on and self._pasted_on(message)
                found[message.id] = entry.id
            elif mark := next((each for each in message.old_marks if old_marks[each] > 0), None):
                old_marks[mark] -= 1
                matched.add(self.remember(message, sides))
                found[message.id] = message.id
            elif self._is_long_before_upgrade(message):
                found[message.id] = message.id
        return found

    def remember(self, message: Message, sides: Collection[str]) -> _Entry:
        first, last = map(_minute, message.times)
        entry = _Entry(message.id, _what(message), [*sides], first, last, self._pasted_on(message))
        self._entries(message.times[0].date())[entry.what].append(entry)
        return entry

    def is_overtaken(self, message: Message, game: str, side: str) -> bool:
        """Whether the game has already taken a later die from this side, or any later message."""
        latest = self._latest.get(game, {}).get("" if message.word else side, 0)
        return _minute(message.times[1]) < latest

    def note_taken(self, message: Message, game: str, *, is_played: bool) -> None:
        """Note that a message has been played in a game, or kept for it."""
        latest = self._latest.setdefault(game, {})
        for key in [""] * is_played + [message.side] * bool(message.faces):
            latest[key] = max(latest.get(key, 0), _minute(message.times[0]))

    def _alike(self, message: Message, sides: Collection[str]) -> Iterable[_Entry]:
        """The entries that could be this very message."""
        for first, last in self._readings(message):
            for days_on in range(-1, (last.date() - first.date()).days + 1):
                for entry in self._entries(first.date() + timedelta(days_on))[_what(message)]:
                    if message.is_undated:
                        is_then = entry.pasted_on == self._today.toordinal()
                    else:
                        is_then = (
                            entry.first_minute <= _minute(last)
                            and _minute(first) <= entry.last_minute
                        )
                    is_theirs = not (sides and entry.sides) or not set(sides).isdisjoint(
                        entry.sides
                    )
                    # A sync knows its own messages by their ids.
                    if is_then and is_theirs and (entry.pasted_on or not message.channel):
                        yield entry

    def _readings(self, message: Message) -> list[tuple[datetime, datetime]]:
        first, last = message.times
        if message.is_undated:
            return [(first - _WEEK, last)]
        last = min(last, first + _WEEK)
        shift = (message.or_on or first.date()) - first.date()
        return [(first, last), *([(first + shift, last + shift)] if shift else [])]

    def _entries(self, day: date) -> Mapping[str, list[_Entry]]:
        if day not in self._days:
            self._days[day] = defaultdict(list)
            for entry in starmap(_Entry, json.loads(self._stored.days.get(day, "[]"))):
                self._days[day][entry.what].append(entry)
        return self._days[day]

    def _pasted_on(self, message: Message) -> int:
        return 0 if message.channel else self._today.toordinal()

    def _is_long_before_upgrade(self, message: Message) -> bool:
        """Format 3 forgot a message after a week. A sync has always known where it left off."""
        upgraded_on = self._stored.upgraded_on
        return bool(upgraded_on and upgraded_on - message.given > _WEEK and not message.channel)


def _what(message: Message) -> str:
    if message.word:
        return mark_of(message.word, tokens_of(message.about))
    return mark_of(message.text, message.faces, tokens_of(message.about))


def _minute(at: datetime) -> int:
    return at.toordinal() * _MINUTES_A_DAY + at.hour * 60 + at.minute
