"""Fitting the rows of any roll table to the six sections of a fate table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core import limits
from core.contest.fates import EFFECTS, SECTIONS, Effect, Fate
from core.reading.text import fold, shorten
from core.reading.values import read_text, read_whole, read_word
from core.wording.language import _, ngettext
from saves.importing.found import Collector, Unusable, at_line
from saves.importing.limits import ROLL, check_entries
from saves.importing.rolls import D6, DieRange, Span

_EFFECT_WORDS: dict[Effect, tuple[str, ...]] = {
    "none": ("none", "no effect", "нет", "без эффекта", "нет эффекта"),
    "senseless": ("senseless", "без чувств", "без сознания"),
    "destroyed": ("destroyed", "уничтожен", "уничтожена", "уничтожение"),
}
_EFFECTS = {word: effect for effect, words in _EFFECT_WORDS.items() for word in words}
_D66 = DieRange(1, 66)


class TableRow(NamedTuple):
    """A row as its source gives it. One with no spans has no number."""

    line: int | None
    spans: tuple[Span, ...]
    text: str
    effect: str = ""
    points: str = ""


def is_effect(cell: str) -> bool:
    return fold(cell, " ") in _EFFECTS


def add_table(
    collector: Collector, title: str, entries: Sequence[TableRow], die: DieRange | None = None
) -> None:
    rows = []
    for entry in sorted(entries, key=lambda entry: entry.spans):
        if fate := _fate(entry):
            rows.append((entry.spans, fate))
        else:
            collector.remark(_("A row with no text was left out."), entry.line)
    if not rows:
        return
    name = collector.free_name(title)
    _check_length(len(rows))
    spans = [span for row_spans, _row in rows for span in row_spans]
    if spans and die in (None, D6) and all(1 <= low <= high <= SECTIONS for low, high in spans):
        die = D6
        placed = [
            (section, fate)
            for row_spans, fate in rows
            for section in range(1, SECTIONS + 1)
            if any(low <= section <= high for low, high in row_spans)
        ]
    else:
        placed = [(n % SECTIONS + 1, fate) for n, (_spans, fate) in enumerate(rows)]
        collector.remark(_dealt(name, len(rows), numbered=bool(spans)))
        if len(rows) < SECTIONS:
            empty = _runs(range(len(rows) + 1, SECTIONS + 1))
            collector.remark(
                _("{table}: sections left empty: {numbers}.", table=name, numbers=empty)
            )
    _check_length(len(placed))
    if spans:
        _remark_on_cover(collector, name, spans, die)
    placed.sort(key=lambda pair: pair[0])
    collector.tables[name] = tuple(fate.but(section=section) for section, fate in placed)
    check_entries(collector.entries)


def _fate(entry: TableRow) -> Fate | None:
    with at_line(entry.line):
        if not (text := read_text(" ".join(entry.text.split()), limits.TEXT)):
            return None
        effect, points = entry.effect.strip("-–— "), entry.points.rstrip("-–— ")
        return Fate.read(
            {
                "section": 1,
                "text": text,
                "effect": read_word(_EFFECTS.get(fold(effect, " "), effect), EFFECTS)
                if effect
                else None,
                "points": read_whole(points or 0, -limits.FATE_POINTS, limits.FATE_POINTS),
            }
        )


def _check_length(length: int) -> None:
    if length > limits.FATES_IN_A_TABLE:
        raise Unusable(
            _("Too many entries in one table: the limit is {limit}.", limit=limits.FATES_IN_A_TABLE)
        )


def _dealt(name: str, rows: int, *, numbered: bool) -> str:
    if numbered:
        return ngettext(
            "{table}: not a d6 table, so its {n} row was dealt in order over the six sections.",
            "{table}: not a d6 table, so its {n} rows were dealt in order over the six sections.",
            rows,
            table=name,
        )
    return ngettext(
        "{table}: no numbers, so its {n} row was dealt in order over the six sections.",
        "{table}: no numbers, so its {n} rows were dealt in order over the six sections.",
        rows,
        table=name,
    )


def _remark_on_cover(
    collector: Collector, name: str, spans: list[Span], die: DieRange | None
) -> None:
    covered: set[int] = set()
    twice: set[int] = set()
    for low, high in spans:
        twice.update(covered.intersection(range(low, high + 1)))
        covered.update(range(low, high + 1))
    first, last = die or (min(covered), max(covered))
    faces: Iterable[int] = range(first, min(last, ROLL) + 1)
    if die == _D66:
        faces = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    if gaps := set(faces) - covered:
        collector.remark(
            _("{table}: a gap, with no row for {numbers}.", table=name, numbers=_runs(gaps))
        )
    if twice:
        collector.remark(
            _(
                "{table}: an overlap, with more than one row for {numbers}. All were kept.",
                table=name,
                numbers=_runs(twice),
            )
        )


def _runs(numbers: Iterable[int]) -> str:
    """`1-3, 6`."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return shorten(", ".join("-".join(map(str, run)) for run in runs), 80)
