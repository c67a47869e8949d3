"""What can be answered now: a row for each option, and under them the other moves side by side."""

from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import VerticalGroup

from tui.lines import Line
from tui.themes import Tone
from tui.widgets.flow import Flow
from tui.widgets.rows import POINTER, Row, Rows

_GAP = 3
_LIT: Tone = "lit"


class _SideBySide(Flow[Row]):
    """Rows of one cell, as many to a line as will fit."""

    def __init__(self) -> None:
        super().__init__(classes="fitted")
        self.rows: Sequence[Row] = ()
        self.place: int | None = None

    def items(self, width: int) -> Sequence[tuple[Row, Line]]:
        is_roomy = sum(cell_len(POINTER + row.cells[0]) + _GAP for row in self.rows) <= width
        items: list[tuple[Row, Line]] = []
        for place, row in enumerate(self.rows):
            mark, tone = (POINTER, _LIT) if place == self.place else (" " * len(POINTER), row.tone)
            items.append((row, [(mark + row.cells[0] + " " * _GAP * is_roomy, tone)]))
        return items

    def clicked(self, item: Row) -> None:
        self.post_message(Rows.Chosen(item.value))


class MoveList(VerticalGroup):
    """One pointer goes down the options and on along the other moves."""

    def __init__(self, options: Rows) -> None:
        super().__init__()
        self._options, self._others = options, _SideBySide()

    def compose(self) -> ComposeResult:
        yield from (self._options, self._others)

    @property
    def value(self) -> Any:
        place = self._others.place
        return self._options.value if place is None else self._others.rows[place].value

    def show(self, options: Sequence[Row], others: Sequence[Row], keep: Any = None) -> None:
        self._options.show(options, keep)
        self._others.rows = others
        self._point(keep)

    def move(self, by: int) -> None:
        rows = (*self._options.rows, *self._others.rows)
        if values := [row.value for row in rows if row.value is not None]:
            place = min(max(values.index(self.value) + by, 0), len(values) - 1)
            self.show(self._options.rows, self._others.rows, values[place])

    def _point(self, value: Any) -> None:
        places = (n for n, row in enumerate(self._others.rows) if row.value == value)
        self._others.place = next(places, None)
        if self._others.place is not None:
            self._options.hide_pointer()
        self._others.redraw()
