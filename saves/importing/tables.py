"""The one place where rows, from any format, become a roll table with its die."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, groupby, pairwise
from math import gcd, lcm

from core import limits
from core.contest.fates import EFFECTS, Effect, Fate, RollTable
from core.contest.table_dice import D66, USUAL_DIE, die_name, read_table_die, sections_of
from core.reading.text import fold, quote, shorten
from core.reading.values import read_text, read_whole, read_word
from core.wording.language import _, ngettext
from saves.importing.found import Collector, OverLimit, TableRow, Unusable, at_line
from saves.importing.limits import check_entries
from saves.importing.markup import without_codes, without_secrets
from saves.importing.rolls import OPEN, Die, Span, cannot_roll, die_in, read_roll

_EFFECT_WORDS: dict[Effect, tuple[str, ...]] = {
    "none": ("none", "no effect", "нет", "без эффекта", "нет эффекта"),
    "senseless": ("senseless", "без чувств", "без сознания"),
    "destroyed": ("destroyed", "уничтожен", "уничтожена", "уничтожение"),
}
_EFFECTS = {word: effect for effect, words in _EFFECT_WORDS.items() for word in words}
_COMMON_SIDES = (6, 8, 10, 12, 20, 100)
_WEIGHT = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,6})?) ?%?")

Rolls = list[tuple[Span, ...]]


def is_effect(cell: str) -> bool:
    return fold(cell, " ") in _EFFECTS


def add_table(
    collector: Collector, title: str, rows: Sequence[TableRow], die: Die | None = None
) -> None:
    """Each row keeps the chance that it has on the page. `die` is the one that heads its rolls."""
    if len(rows) > limits.FATES_IN_A_TABLE:
        limit = limits.FATES_IN_A_TABLE
        raise OverLimit(_("Too many entries in one table: the limit is {limit}.", limit=limit))
    if not any(row.text for row in rows):
        return
    name = collector.free_name(title)
    die, rolls = _die_and_rolls(rows, die, die_in(title), name, collector)
    spelt, sections = _sections(die, rolls, name, collector)
    fates, covered, empty = list[Fate](), Counter[int](), list[int | None]()
    for row, spans in zip(rows, rolls, strict=True):
        hit = {n for n in sections if any(low <= n <= high for low, high in spans)}
        if not (fate := _fate(row, collector)):
            empty.append(row.line)
        elif not hit:
            reason = _(
                "{text} was left out, because the table's die can't roll its number.",
                text=quote(fate.text),
            )
            collector.skip(reason, row.line)
        else:
            covered.update(hit)
            for run in _runs(sections, hit):
                first, last = sections[run[0]][0], sections[run[-1]][1]
                fates.append(fate.but(section=first, to=last if last > first else None))
    if empty:
        remark = ngettext(
            "{n} row with no text was left out.", "{n} rows with no text were left out.", len(empty)
        )
        collector.remark(remark, empty[0])
    if gaps := sections.keys() - covered:
        numbers = _listed(sections, gaps)
        collector.remark(
            _("{table}: there is a gap, with no row for {numbers}.", table=name, numbers=numbers)
        )
    if twice := {n for n, times in covered.items() if times > 1}:
        collector.remark(
            _(
                "{table}: there is an overlap, with more than one row for {numbers}. All "
                "were kept.",
                table=name,
                numbers=_listed(sections, twice),
            )
        )
    if fates:
        fates.sort(key=lambda fate: fate.section)
        collector.tables[name] = RollTable(entries=tuple(fates), die=spelt)
    check_entries(collector.entries)


def _die_and_rolls(
    rows: Sequence[TableRow], die: Die | None, titled: Die | None, name: str, collector: Collector
) -> tuple[Die, Rolls]:
    """The die, and each row's spans. A die in the title counts only if the rows fit it."""
    if not any(row.roll for row in rows):
        return _counted(rows, die or titled, name, collector)
    rolls = []
    for row in rows:
        if not row.roll:
            raise Unusable(_("This row has no number, though others have. Give it one."), row.line)
        with at_line(row.line):
            rolls.append(read_roll(row.roll, die or titled))
    ends = {end for spans in rolls for span in spans for end in span}
    low, high = min(ends - {-OPEN}), max(ends - {OPEN})
    if not die and titled and titled.low <= low and high <= titled.high:
        die = titled
    if die:
        # Some tables count a die's faces from 0.
        return die._replace(plus=-1) if (low, high + 1) == (0, die.high) else die, rolls
    if (low, high) in ((2, 12), (3, 18)):
        return Die(low, 6), rolls
    if low <= 1 and OPEN not in ends:
        return Die(1, high + 1 - low, low - 1), rolls
    if low in (2, 3, 4) and high / low in (4, *_COMMON_SIDES) and -OPEN not in ends:
        die = Die(low, high // low)
    else:
        die = Die(
            1, min(n for n in _COMMON_SIDES if n >= high) if OPEN in ends and high <= 100 else high
        )
    if (low, high) != (11, 66):
        collector.remark(_taken_for(name, die.name))
    return die, rolls


def _counted(
    rows: Sequence[TableRow], die: Die | None, name: str, collector: Collector
) -> tuple[Die, Rolls]:
    """Rows with no numbers take the die's results in order, as many each as its weight."""
    shares = []
    for row in rows:
        if not (weight := _WEIGHT.fullmatch(row.weight or "1")):
            reason = _("Give a weight such as 3, not {value}.", value=quote(row.weight))
            raise Unusable(reason, row.line)
        shares.append(Fraction(weight[1].replace(",", ".")))
    scale = Fraction(lcm(*(share.denominator for share in shares)))
    if sum(shares) * scale > limits.SIDES:
        scale /= gcd(*(int(share * scale) for share in shares))
    ends = [0, *accumulate(int(share * scale) for share in shares)]
    with at_line(None):
        results = [n + die.plus for n in sections_of(read_table_die(die.name))] if die else []
    if not die or len(results) != ends[-1]:
        if die and len(rows) > 1:
            collector.remark(_taken_for(name, f"d{ends[-1]}"))
        die, results = Die(1, ends[-1]), list(range(1, min(ends[-1], limits.SIDES + 1) + 1))
    spans = (results[start:end] for start, end in pairwise(ends))
    return die, [((span[0], span[-1]),) if span else () for span in spans]


def _taken_for(name: str, die: str) -> str:
    return _(
        "{table}: it is not clear which die this uses. Getaway chose {die}, so please check.",
        table=name,
        die=die_name(die),
    )


def _sections(
    die: Die, rolls: Rolls, name: str, collector: Collector
) -> tuple[str, dict[int, Span]]:
    """The die to play with, and the sections that stand for each number on the page."""
    ends = {end - die.plus for spans in rolls for span in spans for end in span if abs(end) < OPEN}
    if die.name == "d1":
        return USUAL_DIE, {die.low: (1, 6)}
    if die.name == D66 and not ends <= sections_of(D66).keys():
        # A d66 is two d6, so 66 even chances take a die of twice as many sides.
        collector.remark(_taken_for(name, "d132"))
        return "d132", {n + die.plus: (2 * n - 1, 2 * n) for n in range(1, 67)}
    # A d88 or a d666 is read digit by digit, as a d66 is.
    if die.name != D66 and re.fullmatch(r"d([3-8])\1+", die.name) and min(ends) in (11, 111):
        raise cannot_roll(die.name)
    with at_line(None):
        spelt = read_table_die(die.name)
    return spelt, {n + die.plus: (n, n) for n in sections_of(spelt)}


def _fate(row: TableRow, collector: Collector) -> Fate | None:
    words = without_codes(without_secrets(row.text, collector)).replace("&nbsp;", " ")
    with at_line(row.line):
        if not (text := read_text(" ".join(words.split()), limits.TEXT)):
            return None
        effect = row.effect.strip("-–— ")
        effect = _EFFECTS.get(fold(effect, " "), effect)
        points = row.points if row.points.strip("-–— ") else 0
        return Fate.read(
            {
                "section": 1,
                "text": text,
                "effect": read_word(effect, EFFECTS) if effect else None,
                "points": read_whole(points, -limits.FATE_POINTS, limits.FATE_POINTS),
            }
        )


def _runs(results: Iterable[int], chosen: set[int]) -> list[list[int]]:
    """The chosen results of a die, grouped where they follow one another."""
    return [list(run) for is_chosen, run in groupby(results, chosen.__contains__) if is_chosen]


def _listed(results: Iterable[int], chosen: set[int]) -> str:
    """Some results of a die as ranges, such as `1-3, 6`."""
    runs = _runs(results, chosen)
    return shorten(", ".join(f"{r[0]}-{r[-1]}" if r[1:] else str(r[0]) for r in runs), 80)
