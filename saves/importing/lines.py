"""A roll table typed or copied as plain lines, numbered or not."""

import re
from collections.abc import Sequence

from core.wording.language import _
from saves.importing.columns import SheetRow, find_header
from saves.importing.found import Collector, TableRow
from saves.importing.markup import as_title
from saves.importing.rolls import DATE, ROLL, die_in
from saves.importing.tables import add_table

Line = tuple[int, str]

_BULLET = re.compile(r"^[-*+•◦▪‣·–—] ")
_NUMBERED = re.compile(
    rf"[#№(\[]?(?P<roll>{ROLL})(?:(?P<mark> ?[.):\]|]+(?![0-9])|[,;]| - |$)| ) ?", re.IGNORECASE
)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_HEADS_A_LIST = re.compile(r"^[dкд][0-9%]|result|text|fate|результат|текст|судьба", re.IGNORECASE)
_HEADING = re.compile(r"#+ ")
_RULE = re.compile(r"[-=_*~ ]+")


def read_lines(lines: Sequence[Line], collector: Collector, title: str = "") -> None:
    tidy = ((number, " ".join(text.split())) for number, text in lines)
    filled = [(n, _BULLET.sub("", text)) for n, text in tidy if text and not _RULE.fullmatch(text)]
    starts = {number: match for number, text in filled if (match := _start(text))}
    if not _is_numbered(list(starts.values()), len(filled)):
        _read_unnumbered(filled, collector, title)
        return
    above = [line for line in filled if line[0] < min(starts)]
    die = die_in(" ".join(text for _number, text in above if _is_header(text)), strictly=True)
    titles = [line for line in above if not _is_header(line[1])]
    if not title and len(titles) == 1:
        title = as_title(titles.pop()[1])
    for number, text in titles:
        collector.leave_out(text, number)
    rows: list[tuple[int, str, list[str]]] = []
    previous = 0
    for number, text in filled[len(above) :]:
        if start := starts.get(number):
            rows.append((number, start["roll"], [text[start.end() :]]))
        elif number == previous + 1 or not any(rows[-1][2]):
            if any(rows[-1][2]):
                collector.remark(
                    _("This line has no number, so it was joined to the line above."), number
                )
            rows[-1][2].append(text)
        else:
            collector.leave_out(text, number)
            continue
        previous = number
    add_table(
        collector, title, [TableRow(n, " ".join(parts), roll) for n, roll, parts in rows], die
    )


def _start(text: str) -> re.Match[str] | None:
    head = text[:200].translate(_DASHES)
    if date := DATE.match(head):
        return re.match(rf"(?P<roll>.{{{date.end()}}})(?P<mark>)", head)
    return _NUMBERED.match(head)


def _is_numbered(starts: list[re.Match[str]], lines: int) -> bool:
    """Whether the numbers count the rows, or are words in them, as in "3 frogs hop by"."""
    firsts = [int(digits[0]) for s in starts if (digits := re.match("[0-9]+", s["roll"]))]
    marked = sum(start["mark"] is not None for start in starts)
    if marked * 2 >= lines or marked > 1:
        return bool(starts)
    counting = len(firsts) > 1 and firsts[0] <= 3 and all(n == 0 or n >= firsts[0] for n in firsts)
    rising = (counted := [n for n in firsts if n]) == sorted(counted)
    return counting and rising and (len(starts) * 2 > lines or firsts[:3] == [1, 2, 3])


def _read_unnumbered(lines: list[Line], collector: Collector, title: str) -> None:
    if len(lines) > 1 and _is_title(lines[0][1], len(lines) - 1):
        title, lines = title or as_title(lines[0][1]), lines[1:]
    for number, text in lines:
        if _HEADING.match(text):
            collector.leave_out(text, number)
    lines = [line for line in lines if not _HEADING.match(line[1])]
    # With no numbers below it, "1d6 frogs" or "Swim" is likelier an entry than a heading.
    die = None
    if lines and _is_header(lines[0][1]) and _HEADS_A_LIST.search(lines[0][1]):
        collector.leave_out(lines[0][1], lines[0][0])
        die, lines = die_in(lines[0][1], strictly=True), lines[1:]
    add_table(collector, title, [TableRow(number, text) for number, text in lines], die)


def _is_title(text: str, rows: int) -> bool:
    """`d6 Smells` is one. So is `1d6 smells`, but only above as many rows as the die has faces."""
    if text.startswith("#") or text.endswith(":"):
        return True
    die = die_in(text.split()[0])
    if not die or (_is_header(text) and find_header([SheetRow(0, tuple(text.split()[1:]))])):
        return False
    return text[0].isalpha() or rows == die.high - die.low + 1


def _is_header(text: str) -> bool:
    """Whether a line is `d6 Result` or the like."""
    words = tuple(text.split()[:4])
    header = find_header([SheetRow(0, words)])
    if not header or len(words) > 3:
        return False
    return len(header.columns) == len(words) or bool(die_in(words[0]) and len(words) == 2)
