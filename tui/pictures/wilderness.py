"""The wilderness: the size table with the cell in force, and the GM's map of the flight."""

from itertools import chain, count, pairwise

from core.chase.wilderness import ground_wording
from core.chase.wilderness.state import SIZE_TABLE, WildernessState
from core.chase.wilderness.trail import Place, trail
from core.chase.wilderness.wording import WildernessNarrator
from core.wording.language import _
from tui.lines import Line, fit, paragraph
from tui.pictures.lane import FLEEING, both_sides
from tui.pictures.view import Block, View
from tui.themes import Tone

_START = "⌂"
# A terminal's cell is about twice as tall as it is wide.
_ASPECT = 2
_LEAST_MAP, _LARGEST_MAP = 5, 15
_MOST_LABELS = 10
_LABEL_WIDTH, _CELL_WIDTH = 5, 10


def draw(view: View, width: int, height: int) -> list[Block]:
    state: WildernessState = view.state
    narrator = WildernessNarrator(view.history.game)
    places = trail(view.events(), view.history.game.setup.directions)
    top = both_sides(state, narrator.sides, width)
    if not state.outcome:
        top.append([(narrator.status(state)[0], "accent")])
    table = _size_table(state)
    if len(places) == 1:
        return [Block(0, top), Block(3, table, apart=True)]
    whereabouts = paragraph(ground_wording.whereabouts(places[-1], narrator.setup.hex_map), width)
    room = height - len(top) - len(whereabouts)
    if room - len(table) < _LEAST_MAP:
        table = [table[1 + state.cell[0]]]
    room -= len(table)
    chart = (
        draw_map(places, width, min(room - 2 if room > 8 else room, _LARGEST_MAP))
        if room >= 3
        else []
    )
    return [
        Block(0, top),
        Block(3, table, apart=True),
        Block(4, chart, apart=True),
        Block(1, whereabouts),
    ]


def _span(starts: list[int], place: int) -> str:
    if place + 1 == len(starts):
        return f"{starts[place]}+"
    first, last = starts[place], starts[place + 1] - 1
    return f"{first}-{last}" if first < last else str(first)


def _size_table(state: WildernessState) -> list[Line]:
    lines: list[Line] = [[(fit(FLEEING, _LABEL_WIDTH + 1) + _("► number: chance"), "dim")]]
    for row, sizes in enumerate(SIZE_TABLE):
        line: Line = [(_span([r.fleeing for r in SIZE_TABLE], row).ljust(_LABEL_WIDTH), "dim")]
        for column, chance in enumerate(sizes.chances):
            cell = f"{_span(list(sizes.pursuers), column)}:{chance}"
            lit = (row, column) == state.cell
            text = f"[{cell}]" if lit else f" {cell} "
            line += [(text, "lit" if lit else "dim"), (" " * (_CELL_WIDTH - len(text)), "")]
        lines.append(line)
    return lines


def draw_map(places: list[Place], width: int, height: int) -> list[Line]:
    """North is up. Each day's end has its number, or in a long flight only some do."""
    easts, norths = [float(p.east) for p in places], [float(p.north) for p in places]
    across, down = max(easts) - min(easts), max(norths) - min(norths)
    rows_a_mile = min((height - 1) / max(down, 0.01), (width - 4) / _ASPECT / max(across, 0.01))
    middle_east, middle_north = min(easts) + across / 2, min(norths) + down / 2

    def cell(place: Place) -> tuple[int, int]:
        x = (width - 3) / 2 + (place.east - middle_east) * rows_a_mile * _ASPECT
        y = (height - 1) / 2 - (place.north - middle_north) * rows_a_mile
        # On the line between two cells, a rounding error would bend a straight day's flight.
        return round(round(x, 6)), round(round(y, 6))

    marks: dict[tuple[int, int], tuple[str, Tone]] = {
        (width - 1, 0): ("↑", "dim"),
        (width - 1, 1): (_("N")[0], "dim"),
    }
    for (x0, y0), (x1, y1) in pairwise(map(cell, places)):
        steps = max(abs(x1 - x0) // _ASPECT, abs(y1 - y0), 1)
        for n in range(steps):
            marks[x0 + round((x1 - x0) * n / steps), y0 + round((y1 - y0) * n / steps)] = "·", "dim"
    every = next(n for n in chain((1, 5), count(10, 10)) if len(places) <= n * _MOST_LABELS)
    for place in places[every:-1:every]:
        (x, y), label = cell(place), str(place.day)
        marks |= {(x + n, y): (digit, "") for n, digit in enumerate(label)}
    marks[cell(places[0])] = _START, "accent"
    marks[cell(places[-1])] = FLEEING, "good"
    return [[marks.get((x, y), (" ", "")) for x in range(width)] for y in range(height)]
