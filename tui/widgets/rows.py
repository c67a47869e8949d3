"""A list with a pointer, which the screen moves: the entry line keeps the focus."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui.lines import Line, fit
from tui.themes import Tone
from tui.widgets.drawing import strip_of

POINTER = "▸ "
# A list that fits itself to its rows leaves this many lines for the rest of its dialog.
_ROUND_A_LIST = 7
_LEAST_ROWS = 5
_LEAST_WIDTH = 16


class Row(NamedTuple):
    """Cells of text for a value. With no value, it is a heading that the pointer passes over."""

    value: Any
    cells: Sequence[str]
    tone: Tone = ""


def lay_out(
    cells: Sequence[str], columns: Sequence[int], width: int, least: int = _LEAST_WIDTH
) -> list[str]:
    """Cells fitted to columns. A width of 0 takes what is left; others go to leave it `least`."""
    columns = list(columns[: len(cells)])
    while len(columns) > 1 and sum(columns) + len(columns) + least > width:
        columns.pop()
    spare = width - sum(columns) - len(columns) + 1
    if 0 not in columns:
        columns[-1] += spare
    return [fit(cell, column or spare) + " " for cell, column in zip(cells, columns, strict=False)]


class Rows(ScrollView, can_focus=False):
    """Draws only the rows in view, so its length costs nothing."""

    ALLOW_SELECT = False

    @dataclass
    class Chosen(Message):
        value: Any

    class Moved(Message):
        pass

    def __init__(
        self,
        *columns: int,
        id: str | None = None,
        classes: str | None = None,
        select_first: bool = False,
        least: int = _LEAST_WIDTH,
    ) -> None:
        """With `select_first`, one click points at a row and a second chooses it."""
        super().__init__(id=id, classes=classes)
        self.columns = columns or (0,)
        self.rows: Sequence[Row] = ()
        self.place = 0
        self._select_first, self._least = select_first, least

    @property
    def value(self) -> Any:
        """What the pointer is on, or None."""
        return self.rows[self.place].value if self.place < len(self.rows) else None

    def show(self, rows: Sequence[Row], keep: Any = None) -> None:
        """Replace the rows, with the pointer on the value `keep`, or else on the first."""
        if len(rows) != len(self.rows):
            self.virtual_size = Size(0, len(rows))
            self.refresh(layout=True)
        self.rows = rows
        places = self._places()
        self.point(next((n for n in places if rows[n].value == keep), places[0] if places else 0))

    def move(self, by: int) -> None:
        if places := self._places():
            self.point(places[min(max(places.index(self.place) + by, 0), len(places) - 1)])
            self.post_message(self.Moved())

    def choose(self) -> None:
        if self.value is not None:
            self.post_message(self.Chosen(self.value))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        place = offset.y + self.scroll_offset.y if offset is not None else len(self.rows)
        if place < len(self.rows) and self.rows[place].value is not None:
            again = place == self.place
            self.point(place)
            self.post_message(self.Moved())
            if again or not self._select_first:
                self.choose()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return min(len(self.rows), max(viewport.height - _ROUND_A_LIST, _LEAST_ROWS))

    def on_resize(self) -> None:
        self.point(self.place)

    def render_line(self, y: int) -> Strip:
        place, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        return strip_of(self, self._line(place, width) if place < len(self.rows) else [], width)

    def _line(self, place: int, width: int) -> Line:
        row = self.rows[place]
        cells = lay_out(row.cells, self.columns, width - len(POINTER), self._least)
        if row.value is not None and place == self.place:
            return [(POINTER + "".join(cells), "lit")]
        rest: Tone = row.tone if row.value is None or row.tone == "bad" else "dim"
        return [(" " * len(POINTER) + cells[0], row.tone), ("".join(cells[1:]), rest)]

    def _places(self) -> list[int]:
        return [n for n, row in enumerate(self.rows) if row.value is not None]

    def point(self, place: int) -> None:
        self.place = place
        if self.size.height and (len(self.rows) > self.size.height or self.scroll_offset.y):
            # The row above comes into view too, since it may be a heading.
            region = Region(0, max(place - 1, 0), 1, 2 if self.size.height > 1 else 1)
            self.scroll_to_region(region, animate=False, force=True, immediate=True)
        self.refresh()
