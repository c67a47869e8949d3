"""A history read out as a log."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple

from core.engine.dice import UNTYPED, Faces
from core.engine.events import Event, Note, Outcome, Role
from core.engine.history import History, Step
from core.engine.prompt import ROLL
from core.games import narrator_for
from core.wording.language import N_, _, ngettext
from core.wording.narrator import AnyNarrator, GapChange

_TYPED = ("typed", "partly-typed")
TYPED_MARK = "†"
_FEWEST_FOLDED = 3
Remark = Literal["typed", "partly-typed", "rerolled", "ordered", "corrected", "struck", "undone"]
REMARKS: dict[Remark, str] = {
    "typed": N_("dice typed in"),
    "partly-typed": N_("some dice typed in"),
    "rerolled": N_("rerolled by the GM"),
    "ordered": N_("chosen by the app"),
    "corrected": N_("corrected"),
    "struck": N_("removed"),
    "undone": N_("undone"),
}


class LogLine(NamedTuple):
    time: int
    kind: str
    # What happened, on one line, with no label or remark.
    told: str
    dice: Faces = ()
    step: int = 0
    undone: bool = False
    # It came of an action, a reroll or a correction, rather than of the rules taking their course.
    by_gm: bool = False
    event: Event | None = None
    # The last of the like rounds that have been folded into this line.
    until: int | None = None
    # Where its dice came from, if not from the app alone, and whether it has since been changed.
    remarks: tuple[Remark, ...] = ()
    gap_change: GapChange | None = None

    @property
    def text(self) -> str:
        """The whole of it on one line: `Note: Rain (corrected)`."""
        return self._labelled(self.told) + self._remarked

    @property
    def paragraphs(self) -> list[str]:
        return self.event.text.split("\n") if isinstance(self.event, Note) else [self.told]

    @property
    def text_in_paragraphs(self) -> list[str]:
        """`text`, broken where a note is."""
        first, *others = self.paragraphs
        *most, last = self._labelled(first), *others
        return [*most, last + self._remarked]

    def _labelled(self, text: str) -> str:
        if not self.is_note:
            return text
        return _("Secret: {text}", text=text) if self.is_secret else _("Note: {text}", text=text)

    @property
    def _remarked(self) -> str:
        return f" ({', '.join(_(REMARKS[each]) for each in self.remarks)})" if self.remarks else ""

    @property
    def roles(self) -> Role:
        return self.event.roles if self.event else Role.NONE

    @property
    def is_second_thought(self) -> bool:
        """Whether this line was undone, or only says that something was undone."""
        return self.undone or self.event is None

    @property
    def is_momentous(self) -> bool:
        return Role.MOMENTOUS in self.roles and not self.undone

    @property
    def is_note(self) -> bool:
        return Role.NOTE in self.roles

    @property
    def is_secret(self) -> bool:
        return self.event is not None and self.event.is_secret

    @property
    def is_typed(self) -> bool:
        return any(each in _TYPED for each in self.remarks)

    @property
    def other_remarks(self) -> str:
        """The line's remarks in brackets, except that on typed dice, which has a mark instead."""
        remarks = [_(REMARKS[each]) for each in self.remarks if each not in _TYPED]
        return f" ({', '.join(remarks)})" if remarks else ""

    def for_json(self) -> dict[str, object]:
        keys = ("time", "kind", "text", "dice", "undone", "step", "paragraphs")
        return {key: getattr(self, key) for key in keys}


def read_log(history: History, *, undone: bool = False, since: int = 0) -> list[LogLine]:
    """The lines of the steps from `since` on. The players' copy has no `undone` ones to give."""
    narrator, lines = narrator_for(history.game), list[LogLine]()
    with_undone = undone and not history.game.for_players
    repeats = _repeats(history) if with_undone else set()
    for number in range(since, len(history.steps)):
        if number not in repeats:
            for line in _lines(history, narrator, number, with_undone):
                lines.insert(_place_for(line, lines, history.steps[number]), line)
    # A reroll can reopen a day after a note was made on the next. The note moves back with it.
    latest = history.state.time
    for place, line in reversed(list(enumerate(lines))):
        if line.is_note and not line.undone and line.time > latest:
            lines[place] = line._replace(time=latest)
        elif not line.is_second_thought:
            latest = line.time
    return lines


def _repeats(history: History) -> set[int]:
    """The undone steps that a fix has replayed, which the log would otherwise tell twice."""
    copies = {n: step.origin for n, step in enumerate(history.steps) if step.origin}
    kept = {origin for number, origin in copies.items() if history.stands(number)}
    return {number for number in copies.keys() | kept if not history.stands(number)}


def _place_for(line: LogLine, lines: list[LogLine], step: Step) -> int:
    """Where to insert a line: at the end, but a closing note goes before any of the next day's."""
    place = len(lines)
    while step.answer == "closing" and place and lines[place - 1].time > line.time:
        place -= 1
    return place


def only_adds(history: History, since: int) -> bool:
    """Whether the steps from `since` on leave all the earlier lines as they were."""
    played = (n for n in history.back_from(history.head) if history.steps[n].is_play)
    last_before = next((n for n in played if n < since), 0)
    # A first die loses its line once its pair is complete.
    steps = history.steps[last_before], *history.steps[since:]
    return not any(step.is_first_die for step in steps) and all(s.only_appends for s in steps[1:])


def by_time(lines: Iterable[LogLine]) -> list[tuple[int, list[LogLine]]]:
    """Lines gathered under their days or rounds."""
    return [(time, list(group)) for time, group in groupby(lines, lambda line: line.time)]


def indented(line: LogLine) -> list[str]:
    """A line as plain text, with a note's later paragraphs set in under its first."""
    first, *others = line.text_in_paragraphs
    return [first, *(f"  {paragraph}" for paragraph in others)]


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
            result.append(first._replace(told=_over_rounds(first, last), until=last.time))
    return result


def _over_rounds(first: LogLine, last: LogLine) -> str:
    if not (first.gap_change and last.gap_change):
        return _("Each round: {text}", text=last.told)
    start, end = first.gap_change, last.gap_change
    lengths = {"before": start.before_in_words, "after": end.after_in_words}
    if end.after == start.before:
        told = _("The gap stays at {after}.", **lengths)
    elif end.after < start.before:
        told = _("The gap falls from {before} to {after}.", **lengths)
    else:
        told = _("The gap grows from {before} to {after}.", **lengths)
    return f"{told} {_('In the last of these rounds: {text}', text=end.rest)}" if end.rest else told


def condensed(lines: Iterable[LogLine], narrator: AnyNarrator | None = None) -> list[LogLine]:
    """The lines `folded`, with one for a roll and the pass that left its dice as they were.

    Given a narrator, that line says the dice. A screen has a column for them.
    """
    kept: list[LogLine] = []
    for line in lines:
        last = kept[-1].event if kept else None
        if last and line.event and (both := last.merged_with(line.event)):
            told = narrator.describe(both) if narrator else line.told
            line = line._replace(told=told, remarks=kept.pop().remarks + line.remarks)
        kept.append(line)
    return folded(kept)


def _are_alike(earlier: list[LogLine], later: list[LogLine]) -> bool:
    match earlier, later:
        case [LogLine(event=Event() as one, undone=False)], [
            LogLine(event=Event() as other, undone=False)
        ]:
            return one.is_repeated_by(other)
    return False


def brief(lines: Iterable[LogLine]) -> list[LogLine]:
    """What a recap keeps of a log: the turning points, the notes and the outcome."""
    return [
        line
        for line in lines
        if line.event
        and not line.undone
        and (line.event.is_turning_point or line.is_note or isinstance(line.event, Outcome))
    ]


def recap(history: History) -> list[str]:
    """A finished game in a few lines: its length, and then its brief log."""
    narrator = narrator_for(history.game)
    rolls = ngettext("{n} roll", "{n} rolls", history.rolls)
    journey = narrator.journey(history.state, history.events())
    return [
        " · ".join((narrator.standing(history.state), rolls, *journey)),
        *(
            f"{narrator.heading(line.time)}. {line.text if line.is_secret else line.told}"
            for line in brief(read_log(history))
        ),
    ]


def _lines(
    history: History, narrator: AnyNarrator, number: int, with_undone: bool
) -> Iterator[LogLine]:
    step = history.steps[number]
    if step.is_second_thought:
        if with_undone:
            text = _second_thought(step, narrator)
            yield LogLine(step.state.time, step.kind, text, step=number, by_gm=True)
        return
    # A first die has a line only while it waits: the pair's line then tells of both.
    if step.is_bookkeeping or (
        step.is_first_die and history.stands(number) and history.last_played() != number
    ):
        return
    events, undone = step.events, not history.stands(number)
    remarks: tuple[Remark, ...] = ()
    replacement = history.replacement(number)
    if replacement and replacement.note:
        is_reworded = step.note is None or step.note.text != replacement.note.text
        events, remarks = replacement.events, ("corrected",) if is_reworded else ()
    elif replacement and replacement.is_amendment:
        undone, remarks = True, ("struck",)
    elif replacement or undone:
        undone, remarks = True, ("undone",)
    if undone and not with_undone:
        return
    by_gm = events is not step.events or step.is_action or step.answer in ("reroll", "fix")
    for place, event in enumerate(events):
        told = narrator.describe(event) + narrator.afterword(event, partial(history.events, number))
        line = LogLine(event.time, event.kind, told, event.dice, number, undone)
        source = () if place else _source_of_dice(step)
        change = narrator.gap_change(event)
        yield line._replace(by_gm=by_gm, event=event, remarks=source + remarks, gap_change=change)


def _source_of_dice(step: Step) -> tuple[Remark, ...]:
    if step.is_by_order:
        return ("ordered",)
    if step.answer == "reroll":
        return ("rerolled",)
    if not (step.is_roll or step.is_first_die) or step.answer.endswith(ROLL):
        return ()
    dice = step.answer.split(",")
    typed = len(dice) - dice.count(UNTYPED) - step.players_dice
    return ("typed",) if typed == len(dice) else ("partly-typed",) if typed > 0 else ()


def _second_thought(step: Step, narrator: AnyNarrator) -> str:
    heading = narrator.heading(step.state.time)
    if step.kind == "undo":
        return _("Undo. Back to: {heading}.", heading=heading)
    if step.kind == "redo":
        return _("Redo. On to: {heading}.", heading=heading)
    return _("A note was corrected.") if step.events else _("A note was removed.")
