"""A grid of cells to draw on, where a label never covers another."""

from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len

from tui.lines import Line, Span
from tui.themes import Tone


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._rows: list[list[Span]] = [[(" ", "faint")] * width for _row in range(height)]
        self._taken: set[tuple[int, int]] = set()

    def paint(self, x: int, y: int, marks: str, tone: Tone) -> None:
        """Lay down background, in marks one cell wide. All painting comes before any label."""
        if 0 <= y < self.height and x < self.width:
            start, marks = max(x, 0), marks[max(-x, 0) : self.width - x]
            self._rows[y][start : start + len(marks)] = [(mark, tone) for mark in marks]

    def label(self, x: int, y: int, text: str, tone: Tone, margin: int = 0) -> bool:
        """Write text if all of it is on the canvas and clear of other labels, and say if it was."""
        end = x + cell_len(text)
        if not (0 <= y < self.height and 0 <= x < end <= self.width):
            return False
        if any((column, y) in self._taken for column in range(x - margin, end + margin)):
            return False
        self._taken.update((column, y) for column in range(x, end))
        self._rows[y][x:end] = [(text if column == x else "", tone) for column in range(x, end)]
        return True

    def centred(self, x: int, text: str) -> int:
        """Where text starts if it is to be centred on a column, as nearly as the edges allow."""
        return max(min(x - cell_len(text) // 2, self.width - cell_len(text)), 0)

    def lines(self) -> list[Line]:
        return [
            [("".join(map(itemgetter(0), run)), tone) for tone, run in groupby(row, itemgetter(1))]
            for row in self._rows
        ]
