"""A track of points, with the points that matter marked on it."""

from typing import NamedTuple

from core.wording.narrator import Track
from tui.lines import Line, pack
from tui.pictures.drawing.canvas import Canvas


class Milestone(NamedTuple):
    point: int
    mark: str
    name: str


def draw_track(track: Track, milestones: list[Milestone], width: int, rows: int) -> list[Line]:
    """A cell for each point, with any mark at its foot. A tall cell that is won has its number."""
    marks = {each.point: each.mark for each in milestones}
    lines: list[Line] = [[] for _row in range(rows)]
    for point in range(1, track.target + 1):
        is_won, start = point <= track.points, _start(point, track, width)
        cells = _start(point + 1, track, width) - start - 1
        for row, line in enumerate(lines):
            mark = marks.get(point, "") if row == rows - 1 else ""
            line.append((" " if start else "", ""))
            if is_won and rows > 2 and row == rows // 2:
                line.append((str(point).center(cells), "quarry-band"))
            elif is_won:
                line += [(mark, "quarry-band"), ("█" * (cells - len(mark)), "quarry")]
            else:
                line += [(mark, "accent"), ("░" * (cells - len(mark)), "faint")]
    return lines


def name_milestones(track: Track, milestones: list[Milestone], width: int) -> list[Line]:
    """Each name under its point if all have the room, or else as a key."""
    canvas, names = Canvas(width, 1), [f"{each.mark} {each.name}" for each in milestones]
    for milestone, name in zip(milestones, names, strict=True):
        if not canvas.label(_start(milestone.point, track, width), 0, name, "accent", margin=1):
            return pack(((name, "accent") for name in names), width)
    return canvas.lines() if milestones else []


def _start(point: int, track: Track, width: int) -> int:
    return (point - 1) * (width + 1) // track.target
