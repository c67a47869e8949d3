"""The log under its day or round headings."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from core.wording.language import _
from core.wording.log import TYPED_MARK
from tui.lines import Line, crop, fit, words_of
from tui.pictures.log.entries import MARGIN, LogEntry
from tui.pictures.log.rows import LogRows
from tui.widgets.drawing import strip_of
from tui.widgets.rows import POINTER


class LogView(ScrollView, can_focus=False):
    """Draws only the rows in view. It follows the log's end unless it has a pointer."""

    ALLOW_SELECT = True

    @dataclass
    class Clicked(Message):
        place: int

    def __init__(self) -> None:
        super().__init__(id="log", classes="panel")
        self.place: int | None = None
        self.shown = LogRows(0)
        self._fitted_size = Size()

    @property
    def room(self) -> int:
        # The last column is the scroll bar's, and the one before it keeps the words off it.
        return self.size.width - 2

    def show(self, layout: LogRows) -> None:
        self.shown = layout
        if self.text_selection:
            self.screen.clear_selection()
        self._fit()

    def replace_last(self, count: int, entries: Iterable[LogEntry]) -> None:
        self.shown.drop_last(count)
        self.shown.extend(entries)
        self._fit()

    def mark_unsent(self, step: int | None) -> None:
        if step != self.shown.unsent:
            self.show(LogRows(self.room, self.shown.entries, step))

    def point(self, place: int, *, to_top: bool = False) -> None:
        self.place = place
        first, end = (bisect_left(self.shown.owners, each) for each in (place, place + 1))
        entry = Region(0, first, 1, min(end - first, self.size.height))
        self.scroll_to_region(entry, top=to_top, animate=False, force=True, immediate=True)
        self.refresh()

    def scroll_by(self, rows: int) -> None:
        self.scroll_relative(y=rows, animate=False, immediate=True)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # A double click would select the whole log.
        at, owners = event.get_content_offset(self), self.shown.owners
        if at is not None and (row := self.scroll_offset.y + at.y) < len(owners):
            self.post_message(self.Clicked(owners[row]))

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract("\n".join(map(words_of, self.shown.rows))), "\n"

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self._fitted_size:
            self._fitted_size = self.size
            self.show(self.shown)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row, room = self.scroll_offset.y + y, self.shown.width + 1
        if row >= len(self.shown.rows):
            return strip_of(self, [], room)
        return strip_of(self, self._line(row), room, selectable_row=row)

    def _fit(self) -> None:
        if self.room != self.shown.width:
            self.shown = LogRows(self.room, self.shown.entries, self.shown.unsent)
        legend = (
            _("{mark} dice typed in by the GM", mark=TYPED_MARK)
            if self.shown.has_typed_dice
            else None
        )
        if legend != self.border_subtitle:
            self.border_subtitle = legend
        # Assigning to `virtual_size` would lay out the whole screen at every step of a game.
        self.set_reactive(ScrollView.virtual_size, Size(0, len(self.shown.rows)))
        self.vertical_scrollbar.window_virtual_size = len(self.shown.rows)
        self.scroll_end(animate=False, force=True, immediate=True, x_axis=False)
        if self.place is not None:
            self.point(self.place)
        self.refresh()

    def _line(self, row: int) -> Line:
        line, place = self.shown.rows[row], self.shown.owners[row]
        text = words_of(line)
        if self.text_selection and (span := self.text_selection.get_span(row)):
            start, end = span[0], len(text) if span[1] == -1 else span[1]
            return [
                *crop(line, 0, start),
                (text[start:end], "selected"),
                *crop(line, end, len(text)),
            ]
        if place == self.place and row >= self.shown.starts[place]:
            if row == self.shown.starts[place]:
                text = POINTER + text[MARGIN:]
            return [(fit(text, self.shown.width), "lit")]
        return line
