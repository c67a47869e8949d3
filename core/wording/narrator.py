"""What puts one game's facts into words. Each game has its own narrator beside its rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import timedelta
from typing import Any, ClassVar, Generic, NamedTuple

from core.engine.events import (
    CalendarSet,
    ChannelSet,
    Corrected,
    DieHeld,
    Event,
    FollowsOn,
    FreeRoll,
    LeadsTo,
    Note,
    Outcome,
    SideRole,
)
from core.engine.game import ENDED, Game, SetupT, State, StateT
from core.engine.prompt import Prompt
from core.wording.language import _


class Offer(NamedTuple):
    """An answer for a list or a menu. One that ends in `=` still needs its value."""

    answer: str
    label: str
    # The value now in force, or a likely one.
    value: str = ""
    # The values to choose from, each with its label, if there are only a few.
    values: Mapping[str, str] = {}
    # The GM knows that it can do nothing.
    idle: bool = False
    # It is listed under the prompt's own moves, and not only in the menu.
    at_hand: bool = False


class Track(NamedTuple):
    """Points won, out of those needed to get away."""

    points: int
    target: int


class Runner(NamedTuple):
    """The fleeing side, or one member of it after it has scattered."""

    # Feet ahead of the pursuers: 0 once caught, and None if far away or not counted in feet.
    gap: int | None
    # For a member, the line of the game's status that tells of it.
    words: str = ""


class Pursuit(NamedTuple):
    """Where everyone is in a chase. Each number is the feet ahead of the pursuers."""

    runners: tuple[Runner, ...]
    obstacles: tuple[int, ...] = ()
    corner: int | None = None


class GapChange(NamedTuple):
    """What one round did to the gap, for a log that folds several such rounds into one line."""

    before: int
    after: int
    before_in_words: str
    after_in_words: str
    # What else there is to tell of the round.
    rest: str = ""


class Duel(NamedTuple):
    """A die from each side, for a log with a column of dice, and what came of them."""

    hunter: int
    quarry: int
    result: str


class Narrator(ABC, Generic[SetupT, StateT]):
    """Puts a game into words. Its sentences never inflect a side's name, so any name fits."""

    # Catalogue messages: the game's name, a line about it, and a commented setup file.
    name: ClassVar[str]
    blurb: ClassVar[str]
    template: ClassVar[str]
    # The rule numbers that the template has fields for.
    numbers: ClassVar[Mapping[str, int]] = {}
    # Each prompt in a word or two, by its id.
    prompt_names: ClassVar[Mapping[str, str]]
    # What the prompts call the side that would stop the getaway.
    hunter: ClassVar[str] = ""

    def __init__(self, game: Game[SetupT, StateT, Any]) -> None:
        self.game = game
        self.setup = game.setup

    @property
    @abstractmethod
    def sides(self) -> tuple[str, str]:
        """The name of the one getting away, then of the one it is getting away from."""

    @abstractmethod
    def introduction(self, state: StateT) -> list[str]:
        """Both sides and the rules in force, to open a log."""

    @abstractmethod
    def status(self, state: StateT) -> list[str]:
        """Where the game stands, as plain lines."""

    @abstractmethod
    def brief(self, state: StateT) -> str:
        """The one figure that says most, for a list of games. It may be empty."""

    @abstractmethod
    def question(self, state: StateT, prompt: Prompt) -> str: ...

    @abstractmethod
    def option(self, state: StateT, option: str) -> str:
        """An option in words, with what it costs or does."""

    @abstractmethod
    def _offers(self, state: StateT) -> Iterator[Offer]:
        """The actions that would change something, whether or not the prompt allows them."""

    @abstractmethod
    def _describe(self, event: Event) -> str: ...

    @property
    def title(self) -> str:
        quarry, hunter = self.sides
        return self.setup.title or _("{quarry} and {hunter}", quarry=quarry, hunter=hunter)

    def side(self, side: str) -> str:
        """The name of one of the sides that a prompt may wait on."""
        return self.sides[side == self.hunter]

    def role_of(self, side: str) -> SideRole:
        return "hunter" if side == self.hunter else "quarry"

    def waiting_on(self, prompt: Prompt) -> str:
        """Who must answer: one side, both, or the GM."""
        return ", ".join(map(self.side, prompt.who)) or _("the GM")

    def awaited(self, state: StateT, prompt: Prompt) -> str:
        """What the players are told that the game waits for."""
        who = self.waiting_on(prompt)
        if date := self.game.date_of(state):
            return _("Waiting on: {who} (the turn for {date})", who=who, date=date)
        return _("Waiting on: {who}", who=who)

    def dated(self, text: str, state: StateT, day: int | None = None) -> str:
        """With the date of a day, by default the one now waiting, if the game has a calendar."""
        date = self.game.date_of(state, day)
        return f"{text} ({date})" if date else text

    def outcome(self, outcome: str) -> str:
        return _(self.game.outcomes[outcome].word)

    def winner(self, outcome: str) -> SideRole | None:
        if self.game.outcomes[outcome] == ENDED:
            return None
        return "quarry" if self.game.outcomes[outcome].got_away else "hunter"

    def words_of(self, event: Event) -> str:
        """The part of an event that the GM may reword."""
        return ""

    def duel(self, event: Event) -> Duel | None:
        """The event as a die from each side, if it is that."""
        return None

    def gap_change(self, event: Event) -> GapChange | None:
        return None

    def heading(self, time: int, until: int | None = None) -> str:
        if until is not None:
            return _("Rounds {first}–{last}", first=time, last=until)
        return _("Day {n}", n=time) if self.game.unit == "day" else _("Round {n}", n=time)

    def moment(self, time: float) -> str:
        """A day or round, or a mean one to the nearest, for the middle of a sentence."""
        n = round(time)
        return _("day {n}", n=n) if self.game.unit == "day" else _("round {n}", n=n)

    def moves(self, state: StateT, prompt: Prompt) -> dict[int, Offer]:
        """The options, and any actions worth a place among them, by the numbers typed for them."""
        return {
            n: Offer(word, self.option(state, word)) for n, word in enumerate(prompt.options, 1)
        }

    def in_reader_units(self, answer: str) -> str:
        """An answer typed in the app, where a bare length is in the units that the GM reads."""
        return answer

    def journey(self, state: StateT, events: Iterable[Event]) -> list[str]:
        """Lines that must be worked out from the events, such as how far the party has gone."""
        return []

    def proviso(self, state: StateT) -> str:
        """What the odds assume the players will do, if they could well do something else."""
        return ""

    def has_best_play(self, state: StateT) -> bool:
        """Whether a side's choices could sway the odds from here, and the GM may be told."""
        return False

    def has_advice(self, state: StateT) -> bool:
        """Whether a side has a choice here of which the best can be solved."""
        return False

    def best_play(self, aim: str) -> str:
        """The start of a sentence about the odds if a side plays its best for an aim."""
        return aim

    def standing(self, state: State) -> str:
        """The day or round, and the outcome if there is one."""
        heading = self.heading(state.time)
        return f"{heading}: {self.outcome(state.outcome)}" if state.outcome else heading

    def headline(self, state: StateT) -> str:
        """The day or round, with the outcome or else the one figure that says most."""
        figure = "" if state.outcome else self.brief(state)
        return " · ".join(filter(None, (self.standing(state), figure)))

    def who_is_left(self, state: StateT) -> str:
        """What tells this game from the other half of its split."""
        return ""

    def summary(self, state: StateT, events: Iterable[Event] = ()) -> str:
        """The standing and the whole status, on one line."""
        parts = self.standing(state), *self.status(state), *self.journey(state, events)
        return ". ".join(parts) + "."

    def asking(self, state: StateT, prompt: Prompt) -> str:
        """The question with its options spelt out, for a reader who sees no list."""
        options = (f"{word} ({self.option(state, word)})" for word in prompt.options)
        return f"{self.question(state, prompt)} {'; '.join(options)}".strip()

    def offers(self, state: StateT, prompt: Prompt) -> list[Offer]:
        """The GM's actions that are allowed now."""
        offers = [o for o in self._offers(state) if o.answer.partition("=")[0] in prompt.actions]
        if not state.outcome:
            quarry = self.sides[0]
            endings = {name: _(end.ruling, name=quarry) for name, end in self.game.outcomes.items()}
            choices = {"": _("Keep playing")} | endings
            offers.append(Offer("end=", _("End the game…"), values=choices))
        return offers

    def describe(self, event: Event) -> str:
        match event:
            case Note():
                return " ".join(event.text.split("\n"))
            case DieHeld():
                return _("{name} rolls {face}.", name=self.side(event.side), face=event.dice[0])
            case Corrected():
                return _("The GM made a correction here, and what follows was played again.")
            case CalendarSet():
                day = max(event.time, 1)
                date = event.first_day + timedelta(days=day - 1)
                return _("GM: day {day} falls on {date}.", day=day, date=date)
            case ChannelSet(channel=""):
                return _("GM: the game is played in the campaign's channel.")
            case ChannelSet():
                return _("GM: the game is played in channel {id}.", id=event.channel)
            case FollowsOn():
                return _("This game follows on from: {title}.", title=event.text)
            case LeadsTo():
                return _("The story goes on in another game: {title}.", title=event.text)
            case FreeRoll():
                what = f"{event.text}, {event.figure}" if event.text else event.figure
                return _("Secret roll, {what}: {working}.", what=what, working=event.working)
            case Outcome(why="gm"):
                return _("The GM ends the game: {outcome}.", outcome=self.outcome(event.outcome))
        return self._describe(event)

    def afterword(self, event: Event, so_far: Callable[[], Iterable[Event]]) -> str:
        """Extra words for an event's line that depend on earlier events, such as a hex."""
        return ""

    def gauge(self, state: StateT) -> Track | Pursuit | None:
        """How near the getaway is, for a page to draw."""
        return None


AnyNarrator = Narrator[Any, Any]
