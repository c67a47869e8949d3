"""A track of points, with the points that matter marked under it."""

from typing import NamedTuple

from core.wording.narrator import Track
from tui.lines import Line, pack
from tui.pictures.canvas import Canvas


class Milestone(NamedTuple):
    point: int
    mark: str
    name: str


def draw_track(track: Track, width: int, rows: int) -> list[Line]:
    """A cell for each point, which has its number if the cells are tall."""
    lines: list[Line] = [[] for _row in range(rows)]
    for point in range(1, track.target + 1):
        is_won = point <= track.points
        cell = _start(point + 1, track, width) - _start(point, track, width) - 1
        for row, line in enumerate(lines):
            if point > 1:
                line.append((" ", ""))
            if is_won and rows > 2 and row == rows // 2:
                line.append((str(point).center(cell), "quarry-band"))
            else:
                line.append(("█" * cell, "quarry") if is_won else ("░" * cell, "faint"))
    return lines


def draw_milestones(track: Track, milestones: list[Milestone], width: int) -> list[Line]:
    """Each under its point, with its name beside it if all have the room, or else in a key."""
    named, marked = Canvas(width, 1), Canvas(width, 1)
    all_fit = True
    for point, mark, name in milestones:
        x = _start(point, track, width)
        marked.label(x, 0, mark, "accent")
        all_fit &= named.label(x, 0, f"{mark} {name}", "accent", margin=1)
    if all_fit:
        return named.lines() if milestones else []
    return marked.lines() + pack(
        ((f"{each.mark} {each.name}", "dim") for each in milestones), width
    )


def _start(point: int, track: Track, width: int) -> int:
    return (point - 1) * (width + 1) // track.target
