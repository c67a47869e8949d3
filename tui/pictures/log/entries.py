"""A log to be scanned: each side in its colour, and the dice in a column."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from core.engine.events import Outcome, Role, SideRole
from core.engine.history import History
from core.games import narrator_for
from core.wording.language import _
from core.wording.log import TYPED_MARK, LogLine
from core.wording.narrator import AnyNarrator, Duel, Track
from tui.lines import Line, Span, clip, fit, length, wrap, wrap_line
from tui.themes import Tone

BANDS: dict[SideRole | None, Tone] = {
    "quarry": "quarry-band",
    "hunter": "hunter-band",
    None: "selected",
}
# Each line is set in by so much, which leaves room for a pointer.
MARGIN = 2


class LogEntry(NamedTuple):
    """A line of a log, with what is needed to draw it."""

    heading: str
    line: LogLine
    narrator: AnyNarrator
    # The score that it leaves, in a game that has one.
    track: Track | None


def entries_of(history: History, lines: Iterable[LogLine], title: str = "") -> list[LogEntry]:
    """With a title, each heading says which game it is in."""
    narrator = narrator_for(history.game)
    heading, suffix = lru_cache(narrator.heading), f" · {title}" if title else ""
    result = []
    for line in lines:
        gauge = narrator.gauge(history.steps[line.step].state)
        track = gauge if isinstance(gauge, Track) else None
        result.append(LogEntry(heading(line.time, line.until) + suffix, line, narrator, track))
    return result


def draw_heading(entry: LogEntry, width: int) -> Line:
    """A rule with the day or round at one end, and at the other any score that it has come to."""
    score: Line = []
    if track := entry.track:
        score = [
            (
                " "
                + _("now {points} of {target} points", points=track.points, target=track.target),
                "dim",
            )
        ]
    title: Line = [(clip(entry.heading, width - length(score) - 2) + " ", "heading")]
    return [*title, ("─" * (width - length(title) - length(score)), "faint"), *score]


def draw_entry(entry: LogEntry, width: int) -> list[Line]:
    line, event = entry.line, entry.line.event
    if event is None or line.is_second_thought:
        return _set_in([(line.text, "dim")], width)
    if line.is_note:
        first, *others = (_set_in([(text, "prose")], width) for text in line.text_in_paragraphs)
        return [*first, *(row for paragraph in others for row in ([], *paragraph))]
    if isinstance(event, Outcome):
        band = BANDS[entry.narrator.winner(event.outcome)]
        return [[(fit(" " * MARGIN + row, width), band)] for row in wrap(line.told, width - MARGIN)]
    duel, is_fate = entry.narrator.duel(event), Role.FATE | Role.MOMENTOUS in event.roles
    tone: Tone = "accent" if is_fate else "strong" if line.is_momentous else ""
    words = _with_names(duel.result if duel else line.told, entry.narrator.sides, tone)
    if line.is_secret:
        words.append((f" ({_('only the GM sees this')})", "dim"))
    if duel is None:
        remarks = line.other_remarks + (TYPED_MARK if line.is_typed else "")
        return _set_in([*words, (remarks, "dim")], width)
    return _set_in([*words, (line.other_remarks, "dim")], width, _dice(line, duel))


def _dice(line: LogLine, duel: Duel) -> Line:
    """A die from each side, in its side's colour. The loser's is dimmed."""
    winner = line.event.favours if line.event else None
    return [
        (f"{duel.hunter:>2}", "dim" if winner == "quarry" else "hunter"),
        (" : ", "dim"),
        (f"{duel.quarry:<2}", "dim" if winner == "hunter" else "quarry"),
        (f"{TYPED_MARK if line.is_typed else ' '} ", "dim"),
    ]


def _set_in(words: Line, width: int, dice: Iterable[Span] = ()) -> list[Line]:
    lead: Line = [(" " * MARGIN, ""), *dice]
    under: Line = [(" " * length(lead), "")]
    rows = _wrapped(tuple(words), width - length(lead))
    return [[*(under if n else lead), *row] for n, row in enumerate(rows)]


@lru_cache(maxsize=20_000)
def _wrapped(words: tuple[Span, ...], width: int) -> list[Line]:
    return wrap_line(list(words), width)


def _with_names(text: str, sides: tuple[str, str], tone: Tone) -> Line:
    """Text in which each side's name has its colour."""
    quarry, hunter = sides
    if quarry == hunter:
        return [(text, tone)]
    tones: dict[str, Tone] = {quarry: "quarry", hunter: "hunter"}
    return [(part, tones.get(part, tone)) for part in _either(sides).split(text) if part]


@lru_cache
def _either(names: tuple[str, str]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")
