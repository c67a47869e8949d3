"""Figures for pictures: a round step for a scale, and a number to be read from afar."""

from itertools import count

from tui.lines import Line, beside, length, paragraph
from tui.pictures.drawing.lettering import SMALL, lettering


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50 and so on that is at least so large."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= least))


def headline(figure: str, words: list[str], width: int) -> list[Line]:
    """A number three lines tall, with some sentences beside it."""
    large: list[Line] = [[(row, "accent")] for row in lettering(figure, width // 2, SMALL)]
    column = length(large[0]) + 2
    first, *others = words
    lines = paragraph(first, width - column, "accent")
    lines += [line for text in others for line in paragraph(text, width - column)]
    return beside(large, [[], *lines] if len(lines) < len(large) else lines, column)
