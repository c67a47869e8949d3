"""The log under its day or round headings."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from core.wording.language import _
from core.wording.log import LogLine
from tui.lines import Line, fit, wrap
from tui.themes import Tone
from tui.widgets.drawing import strip_of
from tui.widgets.rows import POINTER

_TONES: dict[str, Tone] = {
    "outcome": "accent",
    "note": "good",
    "secret": "good",
    "undo": "dim",
    "redo": "dim",
    "amend": "dim",
    "fix": "dim",
}
Headed = tuple[str, LogLine]
_wrap = lru_cache(maxsize=20_000)(wrap)


class Layout:
    """Entries, each beside its heading, wrapped into rows. A long one can be made in a thread."""

    def __init__(
        self, width: int, entries: Iterable[Headed] = (), unsent: int | None = None
    ) -> None:
        """With `unsent`, a rule is drawn above the first entry of that step or a later one."""
        self.width, self.unsent = width, unsent
        self._ruled: int | None = None
        self.entries: list[Headed] = []
        # Each row's text and tone, and the place of the entry that it belongs to.
        self.rows: list[tuple[str, Tone]] = []
        self.owners: list[int] = []
        self.extend(entries)

    def extend(self, entries: Iterable[Headed]) -> None:
        for heading, entry in entries:
            if self.width > 0:
                self._add_rows(heading, entry)
            self.entries.append((heading, entry))

    def drop_last(self, count: int) -> None:
        kept = len(self.entries) - count
        first_row = bisect_left(self.owners, kept)
        del self.entries[kept:], self.rows[first_row:], self.owners[first_row:]
        if self._ruled is not None and self._ruled >= kept:
            self._ruled = None

    def _add_rows(self, heading: str, entry: LogLine) -> None:
        rows: list[tuple[str, Tone]] = []
        if self._ruled is None and self.unsent is not None and entry.step >= self.unsent:
            self._ruled = len(self.entries)
            rows.append((f" {_('not yet posted')} ".center(self.width, "─"), "dim"))
        if not self.entries or heading != self.entries[-1][0]:
            rows += [(line, "heading") for line in wrap(heading, self.width)]
        tone = (
            "dim"
            if entry.undone
            else _TONES.get(entry.kind, "strong" if entry.is_momentous else "")
        )
        first, *others = entry.text_in_paragraphs
        rows += [(f"  {line}", tone) for line in _wrap(first, self.width - 2, 2)]
        for text in others:
            rows += [(f"    {line}", tone) for line in ("", *_wrap(text, self.width - 4))]
        self.rows += rows
        self.owners += [len(self.entries)] * len(rows)


class LogView(ScrollView, can_focus=False):
    """Draws only the rows in view. It follows the log's end unless it has a pointer."""

    ALLOW_SELECT = True

    @dataclass
    class Clicked(Message):
        place: int

    def __init__(self) -> None:
        super().__init__(id="log", classes="panel")
        self.place: int | None = None
        self.shown = Layout(0)
        self._fitted_size = Size()

    @property
    def room(self) -> int:
        # The last column is the scroll bar's.
        return self.size.width - 1

    def show(self, layout: Layout) -> None:
        self.shown = layout
        if self.text_selection:
            self.screen.clear_selection()
        self._fit()

    def replace_last(self, count: int, entries: Iterable[Headed]) -> None:
        self.shown.drop_last(count)
        self.shown.extend(entries)
        self._fit()

    def mark_unsent(self, step: int | None) -> None:
        if step != self.shown.unsent:
            self.show(Layout(self.room, self.shown.entries, step))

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
        return selection.extract("\n".join(text for text, _tone in self.shown.rows)), "\n"

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self._fitted_size:
            self._fitted_size = self.size
            self.show(self.shown)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row, room = self.scroll_offset.y + y, self.shown.width
        if row >= len(self.shown.rows):
            return strip_of(self, [], room)
        return strip_of(self, self._line(row), room, selectable_row=row)

    def _fit(self) -> None:
        if self.room != self.shown.width:
            self.shown = Layout(self.room, self.shown.entries, self.shown.unsent)
        # Assigning to `virtual_size` would lay out the whole screen at every step of a game.
        self.set_reactive(ScrollView.virtual_size, Size(0, len(self.shown.rows)))
        self.vertical_scrollbar.window_virtual_size = len(self.shown.rows)
        self.scroll_end(animate=False, force=True, immediate=True, x_axis=False)
        if self.place is not None:
            self.point(self.place)
        self.refresh()

    def _line(self, row: int) -> Line:
        rows, owners = self.shown.rows, self.shown.owners
        text, tone = rows[row]
        if self.text_selection and (span := self.text_selection.get_span(row)):
            start, end = span[0], len(text) if span[1] == -1 else span[1]
            return [(text[:start], tone), (text[start:end], "selected"), (text[end:], tone)]
        if owners[row] == self.place and tone != "heading":
            if owners[row - 1] != self.place or rows[row - 1][1] == "heading":
                text = POINTER + text[len(POINTER) :]
            return [(fit(text, self.shown.width), "lit")]
        return [(text, tone)]


def headed(entries: Iterable[LogLine], heading: Callable[[int, int | None], str]) -> list[Headed]:
    heading = lru_cache(heading)
    return [(heading(entry.time, entry.until), entry) for entry in entries]
