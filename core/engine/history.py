"""Everything that has happened in a game. It only grows: an undo is one more step."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any, Literal, NamedTuple, Self

from core import limits
from core.engine.events import Event, FreeRoll, Note, Rename, Role
from core.engine.game import AnyGame, Moment, Move, State
from core.engine.prompt import Prompt
from core.errors import Location, Refused
from core.wording.language import _

StepKind = Literal[
    "start",
    "roll",
    "die",
    "choice",
    "order",
    "action",
    "note",
    "reroll",
    "amend",
    "undo",
    "redo",
    "rename",
    "fix",
    "identity",
    "setting",
    "reword",
]


class Step(NamedTuple):
    """One answer and what came of it. A step's number is its place in `History.steps`."""

    # A `hidden` step keeps the place of one that is left out of the players' copy.
    kind: StepKind | Literal["hidden"]
    answer: str
    state: State
    events: tuple[Event, ...] = ()
    # The step that a reroll or an amendment replaces, or that an undo or a fix goes back to.
    target: int | None = None
    # Played on from the step before, so that the two are undone as one.
    joined: bool = False
    # The step in which this answer was first given, if a fix has played it again.
    origin: int | None = None
    # How many of its dice a player rolled in a chat, and not the app or the GM.
    players_dice: int = 0

    @property
    def is_aside(self) -> bool:
        """Whether it stands beside the game and leaves its prompt waiting, as a note does."""
        return self.kind in ("note", "amend", "fix", "setting")

    @property
    def is_play(self) -> bool:
        return self.is_roll or self.kind in ("die", "choice", "order", "action")

    @property
    def is_roll(self) -> bool:
        return self.kind == "roll" or self.replaces_roll

    @property
    def is_first_die(self) -> bool:
        """Whether it gives one side's die of a pair, ahead of the other's."""
        return self.kind == "die"

    @property
    def is_by_order(self) -> bool:
        return self.kind == "order"

    @property
    def is_action(self) -> bool:
        return self.kind == "action"

    @property
    def replaces_roll(self) -> bool:
        """Whether it takes the last roll's place, with fresh dice or with other words."""
        return self.kind in ("reroll", "reword")

    @property
    def is_setting(self) -> bool:
        """Whether it is an aside that sets something in the state, such as the fate tables."""
        return self.kind == "setting"

    def settings_in(self, state: State) -> State:
        """Copy any setting that this step made, such as the calendar, into another state."""
        fields = (field for event in self.events for field in event.sets)
        return state.but(**{field: getattr(self.state, field) for field in fields})

    @property
    def is_correction(self) -> bool:
        """Whether it opens a fix, by going back to the step before the one corrected."""
        return self.kind == "fix"

    @property
    def is_amendment(self) -> bool:
        return self.kind == "amend"

    @property
    def is_second_thought(self) -> bool:
        """Whether it is an undo, a redo or the like, which only changes other steps."""
        return self.kind in ("undo", "redo", "amend")

    @property
    def is_bookkeeping(self) -> bool:
        """Whether it is about the file and not the play, so that undo and logs pass over it."""
        return self.kind in ("rename", "identity", "hidden")

    @property
    def note(self) -> Note | None:
        """The note that it makes, or leaves after amending one."""
        return next((event for event in self.events if isinstance(event, Note)), None)

    @property
    def only_appends(self) -> bool:
        """Whether its log lines go at the end, leaving every earlier line unchanged."""
        is_new = (self.is_play and not self.replaces_roll) or self.kind == "note"
        return is_new and self.answer != "closing"


class Link(NamedTuple):
    """A step's parent, and how many rolls and rerolls came before it, which seed the app's dice."""

    parent: int = 0
    # Where an undo goes back to: past the parent, if the step is joined to it.
    undo_to: int = 0
    rolls: int = 0
    # The latest roll, and how often it has been rerolled.
    last_roll: int = 0
    rerolls: int = 0
    free_rolls: int = 0
    splits: int = 0
    # The latest fix. After one, the app's dice are fresh.
    fix: int = 0


class Branch:
    """The steps that lead from the start to one step, and which of them replace others."""

    def __init__(self) -> None:
        self.numbers: list[int] = []
        self.replacements: dict[int, int] = {}

    def add(self, number: int, step: Step) -> None:
        self.numbers.append(number)
        if step.target is not None and step.kind != "fix":
            self.replacements[step.target] = number


class History:
    """The steps in the order they were taken. They form a tree, whose branch to `head` stands."""

    def __init__(self, game: AnyGame, seed: int, start: Step) -> None:
        self._game_before_renames = game
        self.seed = seed
        self._restart(start)

    def _restart(self, start: Step) -> None:
        self.game = self._game_before_renames
        self.steps = [start]
        self.links = {0: Link(splits=sum(Role.SPLIT in event.roles for event in start.events))}
        # The step that play stands at, and those that it stood at before each undo.
        self.head = 0
        # Where play stood after each step: at the step itself, unless it was an undo or the like.
        self._heads = [0]
        self.redoable: list[int] = []
        self._branch: Branch | None = None

    @classmethod
    def begin(cls, game: AnyGame, seed: int) -> Self:
        move = game.start()
        return cls(game, seed, Step("start", "", move.state, tuple(move.events)))

    def start_from(self, move: Move[Any, Any]) -> None:
        """Replace the start, as the new game of a split does. Only for an unsaved history."""
        self._restart(Step("start", "", move.state, tuple(move.events)))

    def open_with(self, events: Iterable[Event]) -> None:
        """Add events to the start, such as the form's own rolls. Only for an unsaved history."""
        start = self.steps[0]
        self.steps[0] = start._replace(events=(*events, *start.events))

    def last_played(self) -> int | None:
        """The latest step that stands and was play, rather than a note or the start."""
        steps = self.back_from(self.head)
        return next((n for n in steps if self.steps[n].is_play), None)

    @property
    def is_before_first_roll(self) -> bool:
        """Whether no die was ever rolled in it and no choice made, not even one since undone."""
        is_played = any(step.is_play and not step.is_action for step in self.steps)
        return not (is_played or self.split_ids())

    @property
    def state(self) -> State:
        return self.steps[self.head].state

    @property
    def prompt(self) -> Prompt | None:
        return self.game.prompt(self.state)

    @property
    def rolls(self) -> int:
        return self.links[self.head].rolls

    @property
    def standing(self) -> list[int]:
        """The numbers of the steps that are not undone. One may still have a `replacement`."""
        return self.branch_to(self.head).numbers

    def add(self, step: Step) -> None:
        number = len(self.steps)
        if number > limits.STEPS:
            raise Refused(
                _(
                    "This game has reached the limit of {limit} steps. Go on in a new one.",
                    limit=limits.STEPS,
                )
            )
        if step.target is not None and step.target not in self.links:
            raise LookupError(step.target)
        match step.kind:
            case "rename":
                self._rename(step.events[0])
            case _ if step.is_bookkeeping:
                pass
            case "undo":
                self.redoable.append(self.head)
                self.head, self._branch = step.target or 0, None
            case "redo":
                self.head, self._branch = self.redoable.pop(), None
            case _:
                # What the app adds by itself after an undo must not cost the GM the redo.
                if not (step.joined and (step.is_amendment or step.is_setting)):
                    self.redoable.clear()
                self.links[number] = self._link(number, step)
                self.head = number
                if step.kind == "fix":
                    self._branch = None
                elif self._branch:
                    self._branch.add(number, step)
        self.steps.append(step)
        self._heads.append(self.head)

    def first_name_at(self, at: Location) -> str:
        """A name as the setup gives it, before any renaming step."""
        name: str = self._game_before_renames.setup.name_at(at)
        return name

    def _rename(self, rename: Event) -> None:
        assert isinstance(rename, Rename)
        at = tuple(int(key) if key.isdigit() else key for key in rename.key.split("."))
        # If the GM has since typed another name in the setup, that is the later word.
        if rename.was == self.first_name_at(at):
            self.game = type(self.game)(self.game.setup.renamed(at, rename.name))

    def _link(self, number: int, step: Step) -> Link:
        if step.kind == "fix":
            back = step.target or 0
            return self.links[back]._replace(parent=back, undo_to=self.head, fix=number)
        last = self.links[self.head]
        link = last._replace(parent=self.head, undo_to=last.undo_to if step.joined else self.head)
        for event in step.events:
            if isinstance(event, FreeRoll):
                link = link._replace(free_rolls=link.free_rolls + 1)
            elif Role.SPLIT in event.roles:
                link = link._replace(splits=link.splits + 1)
        if step.kind == "roll":
            return link._replace(rolls=link.rolls + 1, last_roll=number, rerolls=0)
        if step.kind == "reroll":
            return link._replace(rerolls=link.rerolls + 1)
        if step.is_action and not step.state.outcome and self._is_half_rolled():
            # The die that this drops has been seen, so the app must not roll it again.
            return link._replace(rolls=link.rolls + 1)
        return link

    def _is_half_rolled(self) -> bool:
        return self.steps[self.last_played() or 0].is_first_die

    @property
    def dice_seed(self) -> str:
        fix = self.links[self.head].fix
        return f"{self.seed}/{fix}" if fix else str(self.seed)

    def draft(self) -> Self:
        """A copy to try steps on."""
        draft = copy(self)
        draft.steps, draft.links, draft._heads = [*self.steps], {**self.links}, [*self._heads]
        draft.redoable, draft._branch = [*self.redoable], None
        return draft

    def forget(self, since: int) -> None:
        """Drop the steps from a number on, which could not be saved, as if never taken."""
        start, *kept = self.steps[:since]
        self._restart(start)
        for step in kept:
            self.add(step)

    def back_from(self, number: int) -> Iterator[int]:
        """A step, and each that led to it, the latest first."""
        while number:
            yield number
            number = self.links[number].parent
        yield 0

    def branch_to(self, number: int) -> Branch:
        """The branch that stood just after a step, whether or not it still does."""
        number = self._heads[number]
        if number == self.head and self._branch:
            return self._branch
        line = Branch()
        for each in reversed([*self.back_from(number)]):
            line.add(each, self.steps[each])
        if number == self.head:
            self._branch = line
        return line

    def events(self, number: int | None = None, *, latest_first: bool = False) -> Iterator[Event]:
        """All that has happened on the way to a step, by default to where play stands."""
        line = self.branch_to(self.head if number is None else number)
        order = -1 if latest_first else 1
        for each in line.numbers[::order]:
            if each not in line.replacements:
                yield from self.steps[each].events[::order]

    def split_ids(self) -> frozenset[str]:
        """The id of each split that stands in this game. The other game of a split has it too."""
        events = self.events() if self.links[self.head].splits else ()
        return frozenset(event.split_id for event in events if event.split_id)

    def stands(self, number: int) -> bool:
        standing = self.standing
        return number <= self.head and standing[bisect_left(standing, number)] == number

    def course(self) -> list[State]:
        """Each state that play has passed through on its way to this one."""
        steps = (self.steps[number] for number in self.standing if not self.replacement(number))
        return [step.state for step in steps if not step.is_aside]

    def moments(self) -> list[Moment]:
        """One for each step that stands. A step that has been replaced has no events."""
        steps = ((number, self.steps[number]) for number in self.standing)
        return [Moment(step.state, () if self.replacement(n) else step.events) for n, step in steps]

    def note_at(self, number: int) -> Note | None:
        """A step's note as it now reads, unless it has none, or that has been struck."""
        return (self.replacement(number) or self.steps[number]).note

    def replacement(self, number: int) -> Step | None:
        """The reroll or amendment that now takes a step's place."""
        later = self.branch_to(self.head).replacements.get(number)
        return None if later is None else self.steps[later]
