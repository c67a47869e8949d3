"""What every game is made of: a setup, a state, and a step from one state to the next."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta
from functools import reduce
from itertools import product
from math import prod
from typing import (
    Annotated,
    Any,
    ClassVar,
    Concatenate,
    Final,
    Generic,
    Literal,
    NamedTuple,
    ParamSpec,
    Protocol,
    Self,
    TypeVar,
)

from core import limits
from core.engine.dice import Faces
from core.engine.events import Event, Outcome
from core.engine.prompt import Answer, Prompt, Roll, Word
from core.errors import Location, Refused
from core.odds.chain import Solution
from core.reading.models import Frozen, Name, Written, between
from core.reading.values import read_word
from core.wording.language import N_, _


class Setup(Written):
    """What the GM decides before play. An empty name stands for the default one."""

    NAMES: ClassVar[tuple[Location, ...]] = (("title",),)
    # Keys of related games, which are passed over with a warning instead of refused.
    SPARE_KEYS: ClassVar[frozenset[Location]] = frozenset()

    game: str
    title: Name = ""
    seed: Annotated[int, between(-limits.SEED, limits.SEED)] | None = None

    def names(self) -> tuple[Location, ...]:
        """The keys that may still be edited once the game has started."""
        return self.NAMES

    @property
    def follows_campaign(self) -> bool:
        """Whether part of it is a copy of something in `campaign.toml`, to be kept up to date."""
        return False

    def for_rematch(self) -> dict[str, Any]:
        """The whole setup, defaults included, for a form that starts a rematch."""
        return self.written()

    def anonymous(self) -> Self:
        """Without its seed and names: what all the games that have the same odds share."""
        setup = self.but(seed=None)
        for at in self.names():
            setup = setup.renamed(at, "")
        return setup

    def as_played(self, file_format: int) -> Self:
        """A standard form of this setup, the same for all setups that play alike in this format."""
        return self

    def name_at(self, at: Location) -> str:
        return str(reduce(_part, at, self))

    def renamed(self, at: Location, name: str) -> Self:
        renamed: Self = _with(self, at, name)
        return renamed


def _part(whole: Any, key: str | int) -> Any:
    return whole[key] if isinstance(key, int) else getattr(whole, key)


def _with(whole: Any, at: Location, value: object) -> Any:
    """A copy of a model or a tuple, with a value put in at any depth."""
    key, *deeper = at
    part = _with(_part(whole, key), tuple(deeper), value) if deeper else value
    return (
        (*whole[:key], part, *whole[key + 1 :])
        if isinstance(key, int)
        else whole.but(**{key: part})
    )


class State(Frozen):
    """Where a game stands, with no history. Field names are part of the save format.

    Every field has a default, so that `setter` can check a change to any few of them.
    """

    outcome: str | None = None

    def model_post_init(self, _context: object, /) -> None:
        # A history keeps every state, and pydantic's note of the fields given is most of its size.
        self.model_fields_set.clear()

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    @property
    @abstractmethod
    def time(self) -> int:
        """The day or round."""


class Moment(NamedTuple):
    """What one step brought about, and the state that it left."""

    state: Any
    events: tuple[Event, ...]


class Ending(NamedTuple):
    """One of a game's outcomes."""

    # Catalogue messages: its name, and how a GM picks it, with `{name}` for the one getting away.
    word: str
    ruling: str
    got_away: bool = False


class Pick(NamedTuple):
    """A key of a setup that the GM chooses a value for. Each candidate has its label."""

    key: str
    question: str
    candidates: Mapping[str, str]


class Sequel(NamedTuple):
    """A game that an outcome can lead to: part of its setup, and what is left to pick."""

    label: str
    setup: Mapping[str, Any]
    picks: tuple[Pick, ...] = ()
    # The answers that close this game first, if it is still going.
    closing: tuple[str, ...] = ()


ESCAPED = Ending(N_("escaped"), N_("End it now: {name} got away"), got_away=True)
ENDED = Ending(N_("ended"), N_("End it now, with no winner"))

Fields = ParamSpec("Fields")
SetupT = TypeVar("SetupT", bound=Setup)
StateT = TypeVar("StateT", bound=State)


class Move(Generic[SetupT, StateT]):
    """One step while the rules work it out: the state so far, and the events on the way."""

    def __init__(self, setup: SetupT, state: StateT, dice: Faces = ()) -> None:
        self.setup = setup
        self.before = state
        self.state = state
        self.events: list[Event] = []
        # The action as it is to be stored, if that is not as it was typed.
        self.stored_as: Word | None = None
        self._dice = dice

    def set(self, /, *_none: Any, **changes: Any) -> None:
        self.state = self.state.but(**changes)

    def log(self, event: Event) -> None:
        """Record an event on the current day or round. A roll's dice go with its first event."""
        dice = () if self.events else self._dice
        self.events.append(replace(event, time=self.before.time, dice=dice))

    def finish(self, outcome: str, why: str) -> None:
        self.log(Outcome(outcome=outcome, why=why))
        self.set(outcome=outcome)


def setter(_state: Callable[Fields, State]) -> Callable[Concatenate[Any, Fields], None]:
    """`Move.set` with the signature of one game's state, so that mypy checks names and values."""
    return Move.set


MoveT = TypeVar("MoveT", bound=Move[Any, Any])


class Strategy(Protocol):
    """The best play of a side that has choices to make, for each of the aims that it may have."""

    def choices(self, state: Any) -> tuple[str, ...]: ...
    def best(self, state: Any, aim: str) -> str | None: ...
    def after(self, state: Any, choice: str, aim: str) -> Solution: ...
    def solution(self, state: Any, aim: str) -> Solution: ...


class Game(ABC, Generic[SetupT, StateT, MoveT]):
    """The rules of one game, bound to one setup. It never rolls: dice arrive as answers."""

    unit: ClassVar[Literal["day", "round"]]
    # Whether its sides may have players, and it may have a calendar and a channel.
    is_played_by_chat: ClassVar[bool] = False
    outcomes: ClassVar[Mapping[str, Ending]]
    events: ClassVar[Mapping[str, type[Event]]]
    # The actions whose number may be given as dice, which the referee then rolls.
    dice_actions: ClassVar[tuple[str, ...]] = ()
    setup_type: type[SetupT]
    state_type: type[StateT]
    move_type: type[MoveT]

    def __init__(self, setup: SetupT, *, for_players: bool = False) -> None:
        """A game `for_players` has had its secrets taken out, and so cannot be played on."""
        self.setup: Final = setup
        self.for_players = for_players

    @abstractmethod
    def start(self) -> MoveT:
        """The first state, and what happens before anything is asked."""

    @abstractmethod
    def prompt(self, state: StateT) -> Prompt | None:
        """What the game waits on, or None when nothing is left to ask."""

    @abstractmethod
    def report(self, state: StateT, events: Iterable[Event] = ()) -> dict[str, Any]:
        """This game's own fields in `play --json`, given the events that led to the state."""

    def check(self, state: StateT, answer: Answer, typed: str = "") -> Prompt:
        """The prompt that an answer fits. A game may give its own reason for refusing one."""
        prompt = self.waiting(state)
        prompt.check(answer, typed)
        return prompt

    def may_answer(self, state: StateT, side: str, text: str) -> bool:
        """Whether an answer is a side's own to give: its die of a pair, or its choice."""
        prompt, word = self.waiting(state), Word.read(text)
        is_own_die = word.name == side and side in prompt.owners
        return side in prompt.who and (is_own_die or word.name in prompt.options)

    def step(self, state: StateT, answer: Answer) -> MoveT:
        """Apply one answer, or raise `Refused`."""
        prompt = self.check(state, answer)
        move = self.move_type(self.setup, state, answer.faces if isinstance(answer, Roll) else ())
        if isinstance(answer, Roll):
            self._roll(move, prompt.id, answer.faces)
        elif answer.name in prompt.options:
            self._choose(move, prompt.id, answer.name)
        elif answer.name == "end":
            self._end(
                move, None if answer.value is None else read_word(answer.value, self.outcomes)
            )
        else:
            self._act(move, answer)
        assert move.state.outcome is None or move.state.outcome in self.outcomes
        return move

    def waiting(self, state: StateT) -> Prompt:
        """The prompt, for a caller that is about to answer it."""
        prompt = self.prompt(state)
        if prompt is None:
            raise Refused(_("The game is over. You can still undo, or add a note."))
        return prompt

    @abstractmethod
    def _roll(self, move: MoveT, prompt: str, faces: Faces) -> None: ...

    @abstractmethod
    def _choose(self, move: MoveT, prompt: str, option: str) -> None: ...

    @abstractmethod
    def _act(self, move: MoveT, action: Word) -> None: ...

    def _end(self, move: MoveT, outcome: str | None) -> None:
        move.finish(outcome or "ended", "gm")

    def occasion(self, state: StateT) -> Hashable:
        """A key for the waiting prompt. A correction replays an answer only where this matches."""
        return self.waiting(state).id

    def setup_as_changed(self, state: StateT) -> dict[str, Any]:
        """The setup as a form would have it, with any of its keys that the GM has since changed."""
        return self.setup.written()

    def first_day(self, state: StateT) -> date | None:
        """The date of day 1, if the game has a calendar."""
        return None

    def date_of(self, state: StateT, day: int | None = None) -> date | None:
        """The date of a day, by default the one now waiting. Day 0 has none."""
        if day is None:
            day = 0 if state.outcome else state.time
        first = self.first_day(state)
        return first + timedelta(days=day - 1) if first and day else None

    def date_of_next_roll(self, state: StateT) -> date | None:
        """The date of the next day that needs an answer, if the game has a calendar."""
        return self.date_of(state)

    def calendar_choice(self, state: StateT, today: date) -> str | None:
        """The answer that passes a day in which nobody rolls, once the calendar has reached it."""
        return None

    def implied_choice(self, state: StateT, side: str) -> str | None:
        """The choice that a side is taken to make if it simply rolls again."""
        return None

    def meaning_of(self, state: StateT, side: str, word: str) -> str:
        """The option that a player's word stands for at this prompt."""
        return word

    def step_size(self, state: StateT) -> int:
        """How many ordinary steps would take as much room in a file as one from this state."""
        return 1

    def is_finished(self, state: StateT) -> bool:
        """Whether a list should count the game as over. It may still have something to ask."""
        return self.prompt(state) is None

    def is_foregone(self, state: StateT) -> bool:
        """Whether its outcome is already certain, so that odds say nothing of what is left."""
        return False

    def only_repeats(self, state: StateT) -> bool:
        """Whether default answers could never bring anything new."""
        return False

    def sequels(self, state: StateT, events: Iterable[Event] = ()) -> list[Sequel]:
        """The games that this one's outcome can lead to, the likeliest first."""
        return []

    def strategy(self) -> Strategy:
        raise Refused(_("The app can work out best play only for the pred in a contest."))

    def standing_order(self, state: StateT) -> str | None:
        """The aim for which the referee makes a side's choices, if it has been told to."""
        return None

    # What follows says which secrets the players' copy leaves out. Events have their own say.

    def public_setup(self) -> SetupT:
        return self.setup

    def public_state(self, state: StateT) -> StateT:
        return state

    def public_moments(self, moments: Iterable[Moment]) -> Iterator[Moment]:
        """Each moment of play, from the start, as the players may know it."""
        for state, events in moments:
            public = tuple(event.for_players() for event in events if not event.is_secret)
            yield Moment(self.public_state(state), public)

    # What follows lets the odds walk the game without knowing its rules.

    def roll_classes(self, state: StateT, dice: Faces) -> Iterable[tuple[Faces, float]]:
        """One example of each way that a roll can go, with its chance."""
        every = product(*(range(1, sides + 1) for sides in dice))
        return ((faces, 1 / prod(dice)) for faces in every)

    @abstractmethod
    def without_clock(self, state: StateT) -> StateT:
        """The state without its day or round, or anything else that can't affect the odds."""

    def skip_repeats(self, before: StateT, after: StateT) -> StateT:
        """For the odds: if a default step would just repeat, the state after the repeats."""
        return after


AnyGame = Game[Any, Any, Any]
