"""Lines of toned text, measured in terminal cells so that wide characters keep the layout."""

from rich.cells import cell_len, chop_cells, set_cell_size

from tui.themes import Tone

Span = tuple[str, Tone]
Line = list[Span]


def clip(text: str, width: int) -> str:
    """Text that is at most so wide, with an ellipsis if some had to go."""
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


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
    lines, used = [""], 0
    for word in text.split(" "):
        size = cell_len(word)
        if used + size + bool(used) <= width:
            lines[-1] += f" {word}" if used else word
            used += size + bool(used)
            continue
        pieces = chop_cells(word, width - hang) or [""]
        if not used:
            lines[-1] = pieces.pop(0)
        lines += [" " * hang + piece for piece in pieces]
        used = cell_len(lines[-1])
    return lines


def paragraph(text: str, width: int, tone: Tone = "", most: int | None = None) -> list[Line]:
    """Wrapped text in one tone, cut off with an ellipsis after `most` lines."""
    lines = wrap(text, width) if text else []
    if most is not None and len(lines) > most:
        lines[most - 1 :] = [clip(" ".join(lines[most - 1 : most + 1]) + " …", width)]
    return [[(line, tone)] for line in lines]
