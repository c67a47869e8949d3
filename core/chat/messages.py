"""What the inbox reads, wherever it came from, and why some of it is not played."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, datetime, time
from enum import StrEnum, auto
from typing import NamedTuple, Self

from core.engine.dice import Faces
from core.engine.prompt import ROLL
from core.reading.models import Frozen
from core.reading.text import shorten

# All that a player can say to a game. No word here can undo, set points or end one.
WORDS = (
    *(ROLL, "re-imbibe", "pass", "block", "force", "attempt", "release"),
    *("pred", "prey", "mine", "theirs"),
)
_ANY_WORD = "|".join(WORDS).replace("-", "[-_ ]?")
_ANSWER = re.compile(rf"({_ANY_WORD})(?:[,:]? +(.+))?", re.IGNORECASE | re.ASCII)
_HAS_WORD = re.compile(rf"\b(?:{_ANY_WORD})\b", re.IGNORECASE)
_NAMED_EMOJI = re.compile(r"<a?:\w+:\d+>|:\w+:")
# A line no longer than this gets a row in the inbox if it has one of the words in it.
SHORT_LINE = 60


class Reason(StrEnum):
    """Why a message waits or is not played. The inbox's record stores these names."""

    SPARE = auto()
    WHICH_GAME = auto()
    WHOSE = auto()
    UNKNOWN = auto()
    UNKNOWN_USER = auto()
    NO_GAME = auto()
    ENDED = auto()
    ELSEWHERE = auto()
    NOT_PUBLIC = auto()
    UNREADABLE = auto()
    SYNCED = auto()
    FOR_THE_GM = auto()
    MENTION = auto()
    READ = auto()
    OVERTAKEN = auto()
    BEFORE_THE_GAME = auto()
    NOT_PLAIN = auto()
    NOT_A_BOT = auto()
    UNCLEAR_REPLY = auto()
    UNREADABLE_MESSAGE = auto()
    TYPED_NUMBER = auto()
    TALK = auto()
    NO_HEADING = auto()
    UNKNOWN_HEADINGS = auto()
    NOT_UNDERSTOOD = auto()
    NOT_ASKED = auto()
    SORTED = auto()
    TOO_EARLY = auto()
    TOO_MANY = auto()
    DISCARDED = auto()


# A message with one of these is old: it is played only if the GM insists.
OLD = (Reason.READ, Reason.OVERTAKEN, Reason.BEFORE_THE_GAME)


class Message(Frozen):
    """One die or one word. Field names are part of the inbox's stored record."""

    # What the GM's choices know it by.
    id: str = ""
    # The campaign's day on which it was sent.
    given: date
    # The earliest and the latest local time at which it can have been sent.
    at: datetime | None = None
    until: datetime | None = None
    # Its date, if its heading can also be read with the day and the month swapped.
    or_on: date | None = None
    # It was pasted with no heading, so `at` is only when it was pasted.
    is_undated: bool = False
    # A player's or a side's name. With a Discord id too, only that counts.
    who: str = ""
    discord: str = ""
    # For a roll that names nobody: the players who had asked for such a roll.
    askers: tuple[str, ...] = ()
    # The channel that it was read from. A paste has none.
    channel: str = ""
    by_gm: bool = False
    # The dice that were asked for, or the line that was said.
    text: str = ""
    word: str = ""
    faces: Faces = ()
    # The size of each die. A number that the GM types has none.
    sides: int = 0
    bot: str = ""
    is_sorted: bool = False
    # The roll's comment, or whatever follows the word. It may name a game.
    about: str = ""
    # It is neither a spare nor a later die of several, which serve no fate and imply no choice.
    may_serve_fate: bool = True
    ends_line: bool = True
    mentions_bot: bool = False
    # Only the GM may say where it goes, however few games are left.
    needs_choice: bool = False
    # Whose it is, once it has been placed in a game.
    side: str = ""
    # Why it can never be played.
    flaw: Reason | None = None
    # What the record of format 3 would know it by.
    old_marks: tuple[str, ...] = ()

    @property
    def times(self) -> tuple[datetime, datetime]:
        """`at` and `until`. A message stored in format 3 has only a day."""
        at = self.at or datetime.combine(self.given, time(12))
        return at, self.until or at

    def saying(self, line: str) -> Self | None:
        """This message as a line that a player wrote. None if the line has no bearing on a game."""
        said = self.but(text=shorten(line, SHORT_LINE))
        if answer := _ANSWER.fullmatch(_without_emoji(line).rstrip(" .!")):
            word = re.sub(r"^re[-_ ]?(?=i)", "re-", answer[1].lower())
            return said.but(word=word, about=answer[2] or "")
        return (
            said.but(flaw=Reason.TALK)
            if len(line) <= SHORT_LINE and _HAS_WORD.search(line)
            else None
        )


class Batch(NamedTuple):
    """The messages of one paste, or of one round of a sync."""

    messages: Sequence[Message]
    # For a paste with headings: a digest of its text, and when that was first pasted.
    digest: str = ""
    pasted_at: datetime | None = None


def _without_emoji(line: str) -> str:
    def is_emoji(character: str) -> bool:
        return unicodedata.category(character) in ("So", "Sk", "Cf") or character == "\ufe0f"

    return " ".join("".join(c for c in _NAMED_EMOJI.sub("", line) if not is_emoji(c)).split())
