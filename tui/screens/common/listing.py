"""A page that is a list under a search line, whose changes Ctrl+Z takes back."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from core.wording.language import _
from saves.campaign.folder import Campaign
from tui.lines import Line
from tui.screens.common.page import UndoablePage
from tui.widgets.drawing import Drawing
from tui.widgets.line_input import LineInput
from tui.widgets.rows import POINTER, Row, Rows


class Listing(UndoablePage):
    AUTO_FOCUS = "LineInput"
    COLUMNS: ClassVar[tuple[int, ...]]

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.search = LineInput()
        self.aside = Drawing(lambda _width, _height: [self.aside_line()])
        self.frame = Vertical(classes="framed")
        self.header = Drawing(self._paint_header, id="columns")
        self.rows = Rows(*self.COLUMNS, id="list", select_first=True)

    def body(self) -> ComposeResult:
        with Horizontal(classes="search"):
            yield self.search
            yield self.aside
        with Horizontal(id="listing"):
            with self.frame:
                yield from (self.header, self.rows)
            yield from self.beside()

    def beside(self) -> ComposeResult:
        """What a wide window has room for next to the list."""
        yield from ()

    def headings(self) -> tuple[str, ...]:
        raise NotImplementedError

    def listed(self) -> list[Row]:
        """The rows that match the search."""
        raise NotImplementedError

    def when_empty(self) -> str:
        return _("Nothing here yet.")

    def aside_line(self) -> Line:
        return []

    def show_rows(self, keep: Any = None, *, stay: bool = False) -> None:
        """With `stay`, a pointer whose row has gone takes the next one, and not the first."""
        self.search.placeholder = _("Type to filter")
        keep, rows = self.rows.value if keep is None else keep, self.listed()
        if stay and rows and all(row.value != keep for row in rows):
            keep = rows[min(self.rows.place, len(rows) - 1)].value
        empty = _("Nothing matches.") if self.search.value else self.when_empty()
        self.rows.show(rows or [Row(None, (empty,), "dim")], keep=keep)
        for part in (self.aside, self.header, self.key_bar):
            part.redraw()
        self.pointer_moved()

    def pointer_moved(self) -> None:
        """Show whatever tells of the row that is now pointed at."""

    def _paint_header(self, width: int, _height: int) -> list[Line]:
        cells = self.rows.lay_out(self.headings(), width - 1)
        return [[(" " * len(POINTER) + "".join(cells), "heading")]]

    def on_input_changed(self) -> None:
        self.show_rows()

    def on_rows_chosen(self) -> None:
        self.action_choose()

    def on_rows_moved(self) -> None:
        self.key_bar.redraw()
        self.pointer_moved()

    def action_choose(self) -> None:
        raise NotImplementedError

    def action_back(self) -> None:
        if self.search.value:
            self.search.value = ""
        else:
            super().action_back()
