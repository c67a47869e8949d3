"""A log to be scanned: a mark for each kind of line, and the dice in a column."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from core.engine.events import Event, Outcome, Part, Role
from core.engine.history import History
from core.games import narrator_for
from core.wording.language import _
from core.wording.log import TYPED_MARK, LogLine
from core.wording.narrator import AnyNarrator, Duel, Track
from tui.lines import Line, Span, clip, fit, length, wrap, wrap_line
from tui.themes import Tone

BANDS: dict[Part | None, Tone] = {
    "quarry": "quarry-band",
    "hunter": "hunter-band",
    None: "selected",
}
MARK_WIDTH = 2
_FAVOURS: dict[Part, Span] = {"quarry": ("▲", "quarry"), "hunter": ("▼", "hunter")}
PLAIN: Span = ("·", "dim")
FATE: Span = ("┃", "accent")
CHECK: Span = ("!", "accent")
_NOTE: Span = ("✎", "odds")
_SECRET: Span = ("◇", "odds")
_BY_GM: Span = ("»", "odds")
_TURNING_POINT: Span = ("◆", "accent")
_UNDONE: Span = ("×", "dim")
_OUTCOME = "★"
# From this width, a game that rolls each day keeps the dice's column on every line.
_ROOMY = 42
_DICE_WIDTH, _ROOMY_DICE_WIDTH = 7, 9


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


def mark_of(event: Event) -> Span:
    if Role.FATE | Role.MOMENTOUS in event.roles:
        return FATE
    if Role.CHECK in event.roles:
        return CHECK
    if event.favours:
        return _FAVOURS[event.favours]
    return _TURNING_POINT if event.is_turning_point or Role.MOMENTOUS in event.roles else PLAIN


def draw_heading(entry: LogEntry, width: int) -> Line:
    """A rule with the day or round at one end, and at the other any score that it has come to."""
    score: Line = []
    if track := entry.track:
        won, to_win = "●" * track.points, "○" * (track.target - track.points)
        score = [(" ", ""), (won, "quarry"), (to_win, "dim")]
    title: Line = [(clip(entry.heading, width - length(score) - 2) + " ", "heading")]
    return [*title, ("─" * (width - length(title) - length(score)), "faint"), *score]


def draw_entry(entry: LogEntry, width: int) -> list[Line]:
    line, event = entry.line, entry.line.event
    if event is None or line.is_second_thought:
        return _marked(_UNDONE if line.undone else _BY_GM, [(line.text, "dim")], width)
    if line.is_note:
        return _prose(line, width)
    if isinstance(event, Outcome):
        band = BANDS[entry.narrator.winner(event.outcome)]
        rows = wrap(line.text, width - MARK_WIDTH)
        return [
            [(fit(f"{' ' if n else _OUTCOME} {row}", width), band)] for n, row in enumerate(rows)
        ]
    mark, duel = mark_of(event), entry.narrator.duel(event)
    if line.is_secret:
        mark = _SECRET
    elif line.by_gm and mark == PLAIN:
        mark = _BY_GM
    tone: Tone = "strong" if line.is_momentous else ""
    words = _with_names(duel.result if duel else line.told, entry.narrator.sides, tone)
    is_roomy = width >= _ROOMY and entry.narrator.game.unit == "day"
    dice, room = _dice(line, duel, is_roomy), _ROOMY_DICE_WIDTH if is_roomy else _DICE_WIDTH
    # A fate is set apart. Where dice are left out, the words name them.
    if mark == FATE or length(dice) > room or not (duel or is_roomy):
        remarks = line.other_remarks + (TYPED_MARK if line.is_typed else "")
        return _marked(mark, [*words, (remarks, "dim")], width)
    column: Line = [(" " * (room - length(dice)), ""), *dice]
    return _marked(mark, [*words, (line.other_remarks, "dim")], width, column)


def _dice(line: LogLine, duel: Duel | None, is_roomy: bool) -> Line:
    """Of a die from each side, the loser's is dimmed."""
    after: Span = (f"{TYPED_MARK if line.is_typed else ' '} ", "dim")
    if duel is None:
        return [("+".join(map(str, line.dice)), "strong"), after] if line.dice else []
    winner = line.event.favours if line.event else None
    return [
        (str(duel.hunter), "dim" if winner == "quarry" else "hunter"),
        (" : " if is_roomy else ":", "dim"),
        (f"{duel.quarry:<2}", "dim" if winner == "hunter" else "quarry"),
        after,
    ]


def _marked(mark: Span, words: Line, width: int, dice: Iterable[Span] = ()) -> list[Line]:
    lead: Line = [mark, (" ", ""), *dice]
    under: Line = [mark if mark == FATE else (" ", ""), (" " * (length(lead) - 1), "")]
    rows = _wrapped(tuple(words), width - length(lead))
    return [[*(under if n else lead), *row] for n, row in enumerate(rows)]


@lru_cache(maxsize=20_000)
def _wrapped(words: tuple[Span, ...], width: int) -> list[Line]:
    return wrap_line(list(words), width)


def _prose(note: LogLine, width: int) -> list[Line]:
    first, *others = note.paragraphs
    *most, last = _("Secret: {text}", text=first) if note.is_secret else first, *others
    rows: list[Line] = []
    for text in (*most, last + note.other_remarks):
        mark: Span = (" ", "") if rows else _SECRET if note.is_secret else _NOTE
        if rows:
            rows.append([])
        rows += _marked(mark, [(text, "prose")], width)
    return rows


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
