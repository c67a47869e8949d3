"""A history read out as a log."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from core.engine.dice import UNTYPED, Faces
from core.engine.events import Event, Outcome, Role
from core.engine.history import History, Step
from core.engine.prompt import ROLL
from core.games import narrator_for
from core.wording.language import _, ngettext
from core.wording.narrator import AnyNarrator

_SECOND_THOUGHTS = ("undo", "redo", "amend")
_FEWEST_FOLDED = 3


class LogLine(NamedTuple):
    time: int
    kind: str
    text: str
    dice: Faces = ()
    step: int = 0
    undone: bool = False
    # It came of an action, a reroll or a correction, rather than of the rules taking their course.
    by_gm: bool = False
    event: Event | None = None
    # The last of the like rounds that have been folded into this line.
    until: int | None = None

    @property
    def roles(self) -> Role:
        return self.event.roles if self.event else Role.NONE

    @property
    def is_second_thought(self) -> bool:
        """Whether it was taken back, or only tells of something being taken back."""
        return self.undone or self.kind in _SECOND_THOUGHTS

    @property
    def is_momentous(self) -> bool:
        return Role.MOMENTOUS in self.roles and not self.undone

    @property
    def is_note(self) -> bool:
        return Role.NOTE in self.roles

    def for_json(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in ("time", "kind", "text", "dice", "undone")}


def read_log(history: History, *, undone: bool = False, since: int = 0) -> list[LogLine]:
    """The lines of the steps from `since` on. The players' copy has no `undone` ones to give."""
    narrator = narrator_for(history.game)
    lines = [
        line
        for number in range(since, len(history.steps))
        for line in _lines(history, narrator, number, undone and not history.game.for_players)
    ]
    # A reroll can reopen a day after a note was made on the next. The note moves back with it.
    latest = history.state.time
    for place, line in reversed(list(enumerate(lines))):
        if line.is_note and not line.undone and line.time > latest:
            lines[place] = line._replace(time=latest)
        elif not line.is_second_thought:
            latest = line.time
    return lines


def by_time(lines: Iterable[LogLine]) -> list[tuple[int, list[LogLine]]]:
    """Lines gathered under their days or rounds."""
    return [(time, list(group)) for time, group in groupby(lines, lambda line: line.time)]


def folded(lines: Iterable[LogLine]) -> list[LogLine]:
    """The lines, with one in place of each run of rounds that had nothing but the same event."""
    runs: list[list[list[LogLine]]] = []
    for _time, group in by_time(lines):
        if runs and _are_alike(runs[-1][-1], group):
            runs[-1].append(group)
        else:
            runs.append([group])
    result: list[LogLine] = []
    for run in runs:
        if len(run) < _FEWEST_FOLDED:
            result += (line for group in run for line in group)
        else:
            (first,), (last,) = run[0], run[-1]
            text = _("Each round: {text}", text=last.text)
            result.append(first._replace(text=text, until=last.time))
    return result


def _are_alike(earlier: list[LogLine], later: list[LogLine]) -> bool:
    match earlier, later:
        case [LogLine(event=Event() as one, undone=False)], [
            LogLine(event=Event() as other, undone=False)
        ]:
            return one.is_repeated_by(other)
    return False


def recap(history: History) -> list[str]:
    """A finished game in a few lines: its length, its turning points and its end."""
    narrator, log = narrator_for(history.game), read_log(history)
    turns = [line for line in log if Role.TURNING_POINT in line.roles]
    ending = [line for line in log if line.kind == Outcome.kind][-1:]
    rolls = ngettext("{n} roll", "{n} rolls", history.rolls)
    return [
        " · ".join(
            (
                narrator.standing(history.state),
                rolls,
                *narrator.journey(history.state, history.events()),
            )
        ),
        *(f"{narrator.heading(line.time)}. {line.text}" for line in turns + ending),
    ]


def _lines(
    history: History, narrator: AnyNarrator, number: int, with_undone: bool
) -> Iterator[LogLine]:
    step = history.steps[number]
    if step.kind in _SECOND_THOUGHTS:
        if with_undone:
            text = _second_thought(step, narrator)
            yield LogLine(step.state.time, step.kind, text, step=number, by_gm=True)
        return
    if step.kind == "rename":
        return
    events, undone, remarks = step.events, not history.stands(number), []
    replacement = history.replacement(number)
    if replacement and replacement.kind == "amend" and replacement.events:
        events, remarks = replacement.events, [_("corrected")]
    elif replacement and replacement.kind == "amend":
        undone, remarks = True, [_("struck")]
    elif replacement or undone:
        undone, remarks = True, [_("undone")]
    if undone and not with_undone:
        return
    by_gm = events is not step.events or step.kind in ("reroll", "action")
    for place, event in enumerate(events):
        marks = remarks if place else _source_of_dice(step) + remarks
        text = narrator.describe(event) + (f" ({', '.join(marks)})" if marks else "")
        yield LogLine(event.time, event.kind, text, event.dice, number, undone, by_gm, event)


def _source_of_dice(step: Step) -> list[str]:
    if step.kind == "reroll":
        return [_("rerolled by the GM")]
    if step.kind == "roll" and step.answer != ROLL:
        return [_("partly typed") if UNTYPED in step.answer else _("typed")]
    return []


def _second_thought(step: Step, narrator: AnyNarrator) -> str:
    heading = narrator.heading(step.state.time)
    if step.kind == "undo":
        return _("Undo. Back to: {heading}.", heading=heading)
    if step.kind == "redo":
        return _("Redo. On to: {heading}.", heading=heading)
    return _("A note was corrected.") if step.events else _("A note was struck.")
