"""What the inbox reads, wherever it came from, and why some of it is not played."""

from datetime import date
from enum import Enum

from core.engine.dice import Faces
from core.engine.prompt import ROLL
from core.reading.models import Frozen
from core.reading.text import fold
from core.wording.language import N_

# All that a player can say to a game. No word here can undo, set points or end one.
WORDS = (ROLL, "re-imbibe", "pass", "block", "force", "attempt", "release", "pred", "prey")


class Reason(Enum):
    """Why a message waits or is passed over. Each value is a catalogue message."""

    SPARE = N_("waits until it is asked for")
    WHICH_GAME = N_("it is not clear which game it is for")
    UNKNOWN = N_("no player or side has this name")
    UNKNOWN_USER = N_("no player has this Discord account")
    UNASKED = N_("no message above asks for this roll")
    NO_GAME = N_("this player has no game here")
    CLOSED = N_("its game is over, or takes no dice from here")
    NOT_PUBLIC = N_("post its game first: the players do not know of it")
    UNREADABLE = N_("may be for a game whose file cannot be read")
    SYNCED = N_("a sync reads this game's channel, so it could count twice")
    FOR_THE_GM = N_("waits for the GM, in the app's inbox")
    READ = N_("read before")
    NOT_PLAIN = N_("not plain dice: it has a modifier, or keeps or drops some")
    NOT_A_BOT = N_("no dice bot sent this")
    TALK = N_("a number that a player types is not a die")
    NO_HEADING = N_("its heading was not copied")
    NOT_UNDERSTOOD = N_("not a side's name and its dice, such as Wren 14")
    NOT_ASKED = N_("no game is asking for it")
    SORTED = N_("this bot sorts its dice, so their order is lost")
    TOO_EARLY = N_("the game has caught up with the calendar")
    TOO_MANY = N_("too many dice are waiting already")
    DISCARDED = N_("discarded by the GM")


class Message(Frozen):
    """One roll, word or line of talk. Field names are part of the inbox's stored record."""

    # What the GM's choices know it by.
    id: str = ""
    given: date
    # A player's or a side's name. With a Discord id too, only that counts.
    who: str = ""
    discord: str = ""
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
    # The roll's comment or the GM's line, which may name a game.
    about: str = ""
    may_serve_fate: bool = True
    ends_line: bool = True
    # Whose it is, once it has been placed in a game.
    side: str = ""
    # Why it can never be played.
    flaw: Reason | None = None

    @property
    def is_talk(self) -> bool:
        return not (self.faces or self.word or self.flaw)


def word_in(line: str) -> str:
    """The one of the `WORDS` that a line consists of, or nothing."""
    word = fold(line, "-") if len(line) < 2 * max(map(len, WORDS)) else ""
    return word if word in WORDS else ""
