"""Lines of toned text, measured in terminal cells so that wide characters keep the layout."""

from collections.abc import Iterable
from itertools import pairwise, zip_longest

from rich._wrap import divide_line
from rich.cells import cell_len, set_cell_size

from tui.themes import Tone

Span = tuple[str, Tone]
Line = list[Span]


def clip(text: str, width: int) -> str:
    """Text that is at most so wide, with an ellipsis if some had to go."""
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def shorten(text: str, width: int) -> str:
    """As many whole words as fit. Only a first word that is too long by itself is cut."""
    if cell_len(text) <= width:
        return text
    kept, *others = text.split(" ")
    for word in others:
        if cell_len(f"{kept} {word}") > width:
            break
        kept += f" {word}"
    return clip(kept.rstrip(" ,:"), width)


def first_that_fits(wordings: list[str], width: int) -> str:
    """The first of some wordings that is at most so wide, or else the last."""
    return next((text for text in wordings if cell_len(text) <= width), wordings[-1])


def fit(text: str, width: int) -> str:
    """Text that is exactly so wide."""
    return set_cell_size(clip(text, width), max(width, 0))


def spread(left: Span, right: Span, width: int) -> Line:
    """Two spans at the two ends of a line. The left one gives way."""
    room = width - cell_len(right[0]) - 1
    return [(fit(left[0], room) + " ", left[1]), right]


def wrap(text: str, width: int, hang: int = 0) -> list[str]:
    """Text broken between words, with every line but the first indented by `hang`."""
    if cell_len(text) <= width:
        return [text]
    width = max(width, hang + 2)
    first = text[: next(iter(divide_line(text, width)), None)]
    rest = text.removeprefix(first)
    breaks = [0, *divide_line(rest, width - hang), len(rest)]
    lines = (rest[start:end].strip() for start, end in pairwise(breaks))
    return [first.rstrip(), *(" " * hang + line for line in lines if line)]


def paragraph(text: str, width: int, tone: Tone = "", most: int | None = None) -> list[Line]:
    """Wrapped text in one tone, cut off with an ellipsis after `most` lines."""
    lines = wrap(text, width) if text else []
    if most is not None and len(lines) > most:
        lines[most - 1 :] = [clip(" ".join(lines[most - 1 : most + 1]) + " …", width)]
    return [[(line, tone)] for line in lines]


def length(line: Line) -> int:
    return sum(cell_len(text) for text, _tone in line)


def pack(spans: Iterable[Span], width: int, between: str = "  ") -> list[Line]:
    """Spans side by side, on as many lines as it takes to keep each one whole."""
    lines: list[Line] = []
    for text, tone in spans:
        if lines and length(lines[-1]) + cell_len(between + text) <= width:
            lines[-1] += [(between, "dim"), (text, tone)]
        else:
            lines.append([(shorten(text, width), tone)])
    return lines


def beside(left: list[Line], right: list[Line], column: int) -> list[Line]:
    """Two stacks of lines, the second starting at a column."""
    blank: Line = []
    rows = zip_longest(left, right, fillvalue=blank)
    return [[*first, (" " * (column - length(first)), ""), *second] for first, second in rows]
