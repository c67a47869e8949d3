"""Telling what an earlier paste has already brought, since pastes may overlap."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from hashlib import sha256
from typing import NamedTuple, Self

from core.chat.messages import Message

# For each day, how many times each mark was read on it. A count of 0 was seen but not placed.
Reads = Mapping[date, Mapping[str, int]]
REMEMBERED = timedelta(days=7)


def mark_of(*facts: object) -> str:
    """A short name for a message's facts. The inbox's record holds these."""
    return sha256(ascii(facts).encode()).hexdigest()[:16]


class Copied(NamedTuple):
    """A message, and the marks that it is known again by. With none, it is always new."""

    message: Message
    mark: str = ""
    # A bot's reply may be pasted with its heading and, the same day, without. A headed reply
    # also records a mark by which the bare one can find it.
    also_records: str = ""
    # The mark that is there if the reply's other form has been read.
    other_form: str = ""

    @classmethod
    def reply(cls, message: Message, clock: str, facts: object) -> Self:
        bare, headed = (mark_of(form, str(message.given), facts) for form in ("bare", "headed"))
        if clock:
            return cls(message, mark_of(clock, facts), headed, bare)
        return cls(message, bare, other_form=headed)


def joined(first: Sequence[Copied], second: Iterable[Copied]) -> list[Copied]:
    """Two pastes as one, with what they both have only once."""
    both, unmatched = [*first], Counter(copied.mark for copied in first if copied.mark)
    for copied in second:
        unmatched[copied.mark] -= 1
        both += [copied] if unmatched[copied.mark] < 0 else []
    return both


class Overlap:
    """Is shown a paste's messages in order. Each is old as many times as it was read before."""

    def __init__(self, reads: Reads, today: date) -> None:
        self.reads = {
            day: Counter(marks) for day, marks in reads.items() if today - day <= REMEMBERED
        }
        self._unmatched = Counter[str]()
        for marks in self.reads.values():
            self._unmatched.update(marks)
        self._today = today
        self._follows_news = False

    def is_old(self, copied: Copied) -> bool:
        # `pass` may well be said at the same time on two days, so what it follows must be old too.
        if copied.message.word and self._follows_news:
            return False
        mark = next(
            (each for each in (copied.mark, copied.other_form) if self._unmatched[each] > 0), ""
        )
        if mark:
            self._unmatched[mark] -= 1
            self._follows_news = False
        if copied.also_records and mark == copied.other_form:
            # From now on it is known by its heading.
            self._count({mark: -1, copied.mark: 1, copied.also_records: 1})
        return bool(mark)

    def note(self, copied: Copied, *, is_read: bool) -> None:
        """Remember a new message. One that found no player or game is not read, only seen."""
        if copied.mark:
            self._follows_news = is_read or copied.mark not in self._unmatched
            self._count({mark: int(is_read) for mark in (copied.mark, copied.also_records) if mark})

    def _count(self, marks: Mapping[str, int]) -> None:
        self.reads.setdefault(self._today, Counter()).update(marks)
