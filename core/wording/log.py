"""A history read out as a log, for the GM or for the players."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from core.engine.dice import UNTYPED, Faces
from core.engine.game import Event
from core.engine.history import History, Step
from core.engine.referee import NOTES, ROLL
from core.games import narrator_for
from core.wording.language import _, ngettext
from core.wording.narrator import AnyNarrator

_SECOND_THOUGHTS = ("undo", "redo", "amend")
_MOMENTOUS = ("outcome", "fate", "gone", "reformed", "exhausted")


class LogLine(NamedTuple):
    """One line of a log."""

    time: int
    kind: str
    text: str
    dice: Faces = ()
    step: int = 0
    undone: bool = False
    # It came of an action, a reroll or a correction, rather than of the rules taking their course.
    by_gm: bool = False

    @property
    def is_second_thought(self) -> bool:
        """Whether it was taken back, or only tells of something being taken back."""
        return self.undone or self.kind in _SECOND_THOUGHTS

    @property
    def is_momentous(self) -> bool:
        """Whether a log should make it stand out."""
        return self.kind in _MOMENTOUS and not self.undone

    def for_json(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in ("time", "kind", "text", "dice", "undone")}


def read_log(
    history: History, *, players: bool = False, undone: bool = False, since: int = 0
) -> list[LogLine]:
    """The entries of the steps from `since` on. Players get no secret and nothing undone."""
    narrator = narrator_for(history.game)
    entries = [
        entry
        for number in range(since, len(history.steps))
        for entry in _entries(history, narrator, number, players, undone and not players)
    ]
    # A reroll can reopen a day after a note was made on the next. The note moves back with it.
    latest = history.state.time
    for place, entry in reversed(list(enumerate(entries))):
        if entry.kind in NOTES and not entry.undone and entry.time > latest:
            entries[place] = entry._replace(time=latest)
        elif not entry.is_second_thought:
            latest = entry.time
    return entries


def by_time(entries: Iterable[LogLine]) -> list[tuple[int, list[LogLine]]]:
    """Entries gathered under their days or rounds."""
    return [(time, list(group)) for time, group in groupby(entries, lambda entry: entry.time)]


def recap(history: History, *, players: bool = False) -> list[str]:
    """A finished game in a few lines: its length, its turning points and its end."""
    narrator = narrator_for(history.game)
    log = read_log(history, players=players)
    turns = [entry for entry in log if entry.kind in history.game.turning_points]
    ending = [entry for entry in log if entry.kind == "outcome"][-1:]
    rolls = ngettext("{n} roll", "{n} rolls", history.rolls)
    return [
        f"{narrator.standing(history.state)} · {rolls}",
        *(f"{narrator.heading(entry.time)}. {entry.text}" for entry in turns + ending),
    ]


def _entries(
    history: History, narrator: AnyNarrator, number: int, players: bool, with_undone: bool
) -> Iterator[LogLine]:
    step = history.steps[number]
    if step.kind in _SECOND_THOUGHTS:
        if with_undone:
            yield LogLine(
                step.state.time, step.kind, _second_thought(step, narrator), step=number, by_gm=True
            )
        return
    if step.kind == "rename":
        return
    events, undone = step.events, not history.stands(number)
    replacement = history.replacement(number)
    amended = replacement is not None and replacement.kind == "amend"
    corrected = struck = False
    if replacement and amended and replacement.events:
        events, corrected = replacement.events, True
    elif replacement:
        undone, struck = True, amended
    if undone and not with_undone:
        return
    by_gm = corrected or step.kind == "reroll" or step.kind == "action"
    for place, event in enumerate(_public(history, events) if players else events):
        marks = _marks(step) if place == 0 else []
        marks += [_("corrected")] * corrected + [_("struck") if struck else _("undone")] * undone
        text = narrator.describe(event) + (f" ({', '.join(marks)})" if marks else "")
        yield LogLine(event.time, event.kind, text, event.dice, number, undone, by_gm)


def _public(history: History, events: Iterable[Event]) -> list[Event]:
    return [history.game.for_players(event) for event in events if event.kind != "secret"]


def _marks(step: Step) -> list[str]:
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
