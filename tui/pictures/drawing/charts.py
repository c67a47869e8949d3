"""A column chart, in eighths of a cell."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.lines import Line

_EIGHTHS = " ▁▂▃▄▅▆▇█"
AXIS_WIDTH = 6


class Series(NamedTuple):
    """Heights from 0 to 1, each with a label for the axis below."""

    heights: Sequence[float]
    labels: Sequence[str]
    # For the foot, the middle and the top of the axis at the side.
    scale: tuple[str, str, str] = ("0%", "50%", "100%")


def draw_chart(series: Series, width: int, height: int) -> list[Line]:
    room, rows, count = width - AXIS_WIDTH, height - 2, len(series.heights)
    if room < 2 or rows < 1 or not count:
        return []
    # Few values get wide columns with a gap between; many are thinned to fit.
    each = min(max(room // count, 1), 6)
    shown = (
        [round(n * (count - 1) / (room - 1)) for n in range(room)] if count > room else range(count)
    )
    levels = [_level(series.heights[n], rows * 8) for n in shown]
    marks = {rows // 2: series.scale[1], 0: series.scale[2]}
    lines: list[Line] = []
    for row in range(rows):
        floor = (rows - 1 - row) * 8
        cells = (_EIGHTHS[min(max(level - floor, 0), 8)] for level in levels)
        columns = "".join(cell * (each - 1) + (" " if each > 2 else cell) for cell in cells)
        lines.append(
            [(_axis(marks.get(row, ""), "┤" if row in marks else "│"), "dim"), (columns, "heading")]
        )
    lines.append([(_axis(series.scale[0], "└") + "─" * room, "dim")])
    return [
        *lines,
        [(" " * AXIS_WIDTH + _labels([series.labels[n] for n in shown], each, room), "dim")],
    ]


def _level(height: float, top: int) -> int:
    """A column is empty only at nothing, and full only at the whole."""
    if 0 < height < 1:
        return min(max(round(height * top), 1), top - 1)
    return top if height >= 1 else 0


def _axis(label: str, corner: str) -> str:
    return label[: AXIS_WIDTH - 1].rjust(AXIS_WIDTH - 1) + corner


def _labels(labels: Sequence[str], each: int, room: int) -> str:
    """As many labels as there is room for, each under the first column that has it."""
    line = ""
    for n, label in enumerate(labels):
        fresh = n == 0 or label != labels[n - 1]
        if fresh and (not line or len(line) < n * each) and n * each + len(label) <= room:
            line = line.ljust(n * each) + label + (" " if each < 3 else "")
    return line
