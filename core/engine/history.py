"""Everything that has happened in a game. It only grows: an undo is one more step."""

from collections import defaultdict
from typing import Literal, NamedTuple, Self

from core import limits
from core.engine.game import AnyGame, Event, State
from core.engine.prompt import Prompt
from core.errors import Refused
from core.wording.language import _

StepKind = Literal[
    "start", "roll", "choice", "action", "note", "reroll", "amend", "undo", "redo", "rename"
]


class Step(NamedTuple):
    """One answer and what came of it. A step's number is its place in `History.steps`."""

    kind: StepKind
    answer: str
    state: State
    events: tuple[Event, ...] = ()
    # The step that a reroll or an amendment replaces, or that an undo goes back to.
    target: int | None = None
    # Played on from the step before, so that the two are undone as one.
    joined: bool = False


class History:
    """The steps in the order they were taken, and which of them stand."""

    def __init__(self, game: AnyGame, seed: int, start: Step) -> None:
        self.game = game
        self.seed = seed
        self._restart(start)

    def _restart(self, start: Step) -> None:
        self.steps = [start]
        self.standing = [0]
        self.redoable: list[list[int]] = []
        self.rolls = 0
        self._stands = {0}
        self._replacements: defaultdict[int, list[int]] = defaultdict(list)

    @classmethod
    def begin(cls, game: AnyGame, seed: int) -> Self:
        move = game.start()
        return cls(game, seed, Step("start", "", move.state, tuple(move.events)))

    @property
    def state(self) -> State:
        return self.steps[-1].state

    @property
    def prompt(self) -> Prompt | None:
        return self.game.prompt(self.state)

    def add(self, step: Step) -> None:
        number = len(self.steps)
        if number > limits.STEPS:
            raise Refused(
                _(
                    "This game has reached the limit of {limit} steps. Go on in a new one.",
                    limit=limits.STEPS,
                )
            )
        self.steps.append(step)
        match step.kind:
            case "rename":
                pass
            case "undo":
                count = len(self.standing) - 1 - self.standing.index(step.target or 0)
                self.redoable.append([self._pop() for _step in range(count)])
            case "redo":
                for undone in reversed(self.redoable.pop()):
                    self._push(undone)
            case _:
                self.redoable.clear()
                self._push(number)

    def forget(self, since: int) -> None:
        """Drop the steps from a number on, which could not be saved, as if never taken."""
        start, *kept = self.steps[:since]
        self._restart(start)
        for step in kept:
            self.add(step)

    def stands(self, number: int) -> bool:
        """Whether a step has not been undone. It may still have a `replacement`."""
        return number in self._stands

    def replacement(self, number: int) -> Step | None:
        """The reroll or amendment that now takes a step's place."""
        later = self._replacements.get(number)
        return self.steps[later[-1]] if later else None

    def course(self) -> list[State]:
        """Each state that play has passed through on its way to this one."""
        steps = (self.steps[number] for number in self.standing if not self.replacement(number))
        return [step.state for step in steps if step.kind not in ("note", "amend")]

    def _push(self, number: int) -> None:
        step = self.steps[number]
        self.standing.append(number)
        self._stands.add(number)
        self.rolls += step.kind == "roll"
        if step.target is not None:
            self._replacements[step.target].append(number)

    def _pop(self) -> int:
        number = self.standing.pop()
        step = self.steps[number]
        self._stands.remove(number)
        self.rolls -= step.kind == "roll"
        if step.target is not None:
            self._replacements[step.target].pop()
        return number
