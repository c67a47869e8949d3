"""Events: facts for the log, put into words only when shown.

A kind and the names of its facts are part of the save format, so they are never renamed.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from datetime import date
from enum import Flag, auto
from types import ModuleType
from typing import ClassVar, Literal, Self, TypeVar, dataclass_transform

from core.engine.dice import Faces

# In any game, the side that would get away and the side that would stop it.
SideRole = Literal["quarry", "hunter"]


class Role(Flag):
    """What an event is for. Logs, recaps and filters go by these, and never by kinds."""

    NONE = 0
    FATE = auto()
    CHECK = auto()
    NOTE = auto()
    # Only the GM may see it.
    SECRET = auto()
    # A recap retells it.
    TURNING_POINT = auto()
    # A log makes it stand out.
    MOMENTOUS = auto()
    # It is where this game and another part ways.
    SPLIT = auto()
    # It is an action that happens in the story, unlike a number that the GM only changes.
    MOVE = auto()


@dataclass(kw_only=True, slots=True, repr=False, eq=False)
class Event:
    """Two are equal if they are of one kind, with the same facts."""

    kind: ClassVar[str]
    roles: ClassVar[Role]
    # For the event of a `setting` step: the fields of the state that the step sets.
    sets: ClassVar[tuple[str, ...]] = ()

    # The day or round, and the faces if this is the first event of a roll. `Move.log` fills them.
    time: int = 0
    dice: Faces = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self.stored() == other.stored()

    def __repr__(self) -> str:
        return repr(self.stored())

    def stored(self) -> dict[str, object]:
        """The event as saved. Fields at their defaults are left out, so new ones can be added."""
        facts = ((field, getattr(self, field.name)) for field in fields(self))
        given = {field.name: value for field, value in facts if value != field.default}
        return {"kind": self.kind, "time": self.time, **given}

    @property
    def is_secret(self) -> bool:
        return Role.SECRET in self.roles

    @property
    def is_turning_point(self) -> bool:
        return Role.TURNING_POINT in self.roles

    @property
    def split_id(self) -> str:
        """With the role `SPLIT`, the id that this game and the other know each other by."""
        return ""

    @property
    def favours(self) -> SideRole | None:
        """For an event that is shown as a die from each side: the side that came out ahead."""
        return None

    def merged_with(self, _next: "Event") -> "Event | None":
        """Combine this event with the next, if that only gives the result of the same dice."""
        return None

    def is_repeated_by(self, _later: "Event") -> bool:
        """Whether a later round went just as this one did, so that a log may fold the two."""
        return False

    def reworded(self, _text: str) -> Self | None:
        """This event in the GM's own words, if it is one that can be put so."""
        return None

    @property
    def own_words(self) -> str:
        """What it has been `reworded` to, if it has."""
        return ""

    def for_players(self) -> Self:
        """This event without any fact that the rules keep from the players."""
        return self


EventT = TypeVar("EventT", bound=Event)


@dataclass_transform(kw_only_default=True)
def event(kind: str, roles: Role = Role.NONE) -> Callable[[type[EventT]], type[EventT]]:
    """Declare an event under its stored name. The class's fields are its facts."""

    def declare(cls: type[EventT]) -> type[EventT]:
        # Each method or docstring that `dataclass` writes is paid for at every launch.
        cls.kind, cls.roles, cls.__doc__ = kind, roles, cls.__doc__ or kind
        return dataclass(kw_only=True, slots=True, repr=False, eq=False)(cls)

    return declare


@event("outcome", Role.MOMENTOUS | Role.MOVE)
class Outcome(Event):
    outcome: str
    why: str


@event("die")
class DieHeld(Event):
    """One side's die of a pair, which waits for the other."""

    side: str


@event("fix", Role.TURNING_POINT)
class Corrected(Event):
    """What follows this was played again after a correction."""

    # The correction changed nothing that the players can see.
    secret: bool = False

    @property
    def is_secret(self) -> bool:
        return self.secret


@event("note", Role.NOTE)
class Note(Event):
    # A paragraph a line.
    text: str


@event("secret", Role.NOTE | Role.SECRET)
class Secret(Note):
    pass


@event("dice", Role.SECRET)
class FreeRoll(Event):
    """A roll outside the rules, such as `2d6+1` and `3 + 4 + 1 = 8`, and what it was for."""

    figure: str
    working: str
    text: str = ""


@event("first-day")
class CalendarSet(Event):
    """Day 1 falls on this date, and each later day on the next."""

    sets = ("first_day",)

    first_day: date


@event("channel", Role.SECRET)
class ChannelSet(Event):
    """The game is played in this Discord channel or, with none, in its campaign's."""

    channel: str = ""


@event("after", Role.SECRET)
class FollowsOn(Event):
    """This game was begun from the end of the one with this title."""

    text: str


@event("sequel", Role.SECRET)
class LeadsTo(Event):
    """The game with this title was begun from the end of this one."""

    text: str


@event("rename")
class Rename(Event):
    key: str
    name: str
    was: str


@event("identity", Role.SECRET)
class NewIdentity(Event):
    """A copy of a game's file has been made a game of its own."""

    id: str


def declared_in(*modules: ModuleType) -> dict[str, type[Event]]:
    """A game's events by kind: those that all games have, and those of its own modules."""
    members = (each for module in modules for each in vars(module).values())
    own = [each for each in members if isinstance(each, type) and issubclass(each, Event)]
    common = (
        Outcome,
        DieHeld,
        Corrected,
        Note,
        Secret,
        FreeRoll,
        CalendarSet,
        ChannelSet,
        FollowsOn,
        LeadsTo,
        Rename,
        NewIdentity,
    )
    classes: list[type[Event]] = [*common, *own]
    return {cls.kind: cls for cls in classes if "kind" in vars(cls)}
