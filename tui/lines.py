"""Lines of toned text, measured in terminal cells so that wide characters keep the layout."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile, zip_longest

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from tui.themes import Tone

Span = tuple[str, Tone]
Line = list[Span]
# Rich asks for a console to wrap text, but prints nothing on it.
_CONSOLE = Console()


def clip(text: str, width: int) -> str:
    """The whole words that fit, and an ellipsis. Only a first word that is too long is cut."""
    if cell_len(text) <= width:
        return text
    if width < 1:
        return ""
    start = set_cell_size(text, width - 1).rstrip()
    if not text.startswith(f"{start} "):
        start = start.rpartition(" ")[0].rstrip() or start
    return f"{start.rstrip(' ,;:·')}…"


def clip_apart(texts: Iterable[str], width: int) -> dict[str, str]:
    """Shorten texts to a width. Any that would then look the same keep the part that differs."""
    clipped = {text: clip(text, width) for text in texts}
    alike = defaultdict(list)
    for text, short in clipped.items():
        alike[short].append(text)
    for group in alike.values():
        if len(group) > 1 and (shared := _shared_start(group)):
            # The words that they share give way, or else the letters.
            cut = shared.rfind(" ") + 1 or len(shared)
            ends = clip_apart((text[cut:] for text in group), width * 2 // 3)
            for text in group:
                if (end := ends[text[cut:]]) and cell_len(text) > width:
                    clipped[text] = f"{clip(text, width - cell_len(end) - 1)} {end}"
    return clipped


def _shared_start(texts: list[str]) -> str:
    letters = takewhile(lambda each: len(set(each)) == 1, zip(*texts, strict=False))
    return "".join(first for first, *_others in letters)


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


def wrap(text: str, width: int) -> list[str]:
    """Text broken between words."""
    if cell_len(text) <= width:
        return [text]
    lines = (line.plain.rstrip() for line in Text(text).wrap(_CONSOLE, max(width, 2)))
    return [line for line in lines if line]


def wrap_line(line: Line, width: int) -> list[Line]:
    """A line broken between words, each of which keeps its tone."""
    text, lines, end = words_of(line), [], 0
    for piece in wrap(text, width):
        start = text.index(piece, end)
        end = start + len(piece)
        lines.append(crop(line, start, end))
    return lines


def crop(line: Line, start: int, end: int) -> Line:
    """The part of a line between two of its characters."""
    spans: Line = []
    for text, tone in line:
        if part := text[max(start, 0) : max(end, 0)]:
            spans.append((part, tone))
        start, end = start - len(text), end - len(text)
    return spans


def paragraph(text: str, width: int, tone: Tone = "", most: int | None = None) -> list[Line]:
    """Wrapped text in one tone, cut off with an ellipsis after `most` lines."""
    lines = wrap(text, width) if text else []
    if most is not None and len(lines) > most:
        lines[most - 1 :] = [clip(" ".join(lines[most - 1 : most + 1]) + " …", width)]
    return [[(line, tone)] for line in lines]


def length(line: Line) -> int:
    return cell_len(words_of(line))


def words_of(line: Line) -> str:
    return "".join(text for text, _tone in line)


def centred(line: Line, width: int, tone: Tone = "") -> Line:
    """A line padded on both sides to a width."""
    spare = max(width - length(line), 0)
    return [(" " * (spare // 2), tone), *line, (" " * (spare - spare // 2), tone)]


def pack(spans: Iterable[Span], width: int, between: str = "  ") -> list[Line]:
    """Spans side by side, on as many lines as it takes to keep each one whole."""
    lines: list[Line] = []
    for text, tone in spans:
        if lines and length(lines[-1]) + cell_len(between + text) <= width:
            lines[-1] += [(between, "dim"), (text, tone)]
        else:
            lines.append([(clip(text, width), tone)])
    return lines


def beside(left: list[Line], right: list[Line], column: int) -> list[Line]:
    """Two stacks of lines, the second starting at a column."""
    blank: Line = []
    rows = zip_longest(left, right, fillvalue=blank)
    return [[*first, (" " * (column - length(first)), ""), *second] for first, second in rows]
