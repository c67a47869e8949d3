"""The log under its day or round headings."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from textual import events
from textual.message import Message

from core.wording.log import LogLine
from tui.lines import Line, fit, wrap
from tui.themes import Tone
from tui.widgets.drawing import Drawing
from tui.widgets.rows import POINTER

_TONES: dict[str, Tone] = {
    "outcome": "accent",
    "note": "good",
    "secret": "good",
    "undo": "dim",
    "redo": "dim",
    "amend": "dim",
}
_WHEEL_ROWS = 2
Headed = tuple[str, LogLine]
_wrap = lru_cache(maxsize=20_000)(wrap)


class Layout:
    """Entries, each beside its heading, wrapped into rows. A long one can be made in a thread."""

    def __init__(self, width: int, entries: Iterable[Headed] = ()) -> None:
        self.width = width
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

    def _add_rows(self, heading: str, entry: LogLine) -> None:
        rows: list[tuple[str, Tone]] = []
        if not self.entries or heading != self.entries[-1][0]:
            rows += [(line, "heading") for line in wrap(heading, self.width)]
        tone = (
            "dim"
            if entry.undone
            else _TONES.get(entry.kind, "strong" if entry.is_momentous else "")
        )
        rows += [(f"  {line}", tone) for line in _wrap(entry.text, self.width - 2, 2)]
        self.rows += rows
        self.owners += [len(self.entries)] * len(rows)


class LogView(Drawing):
    """Draws only the rows in view. It follows the log's end unless it has a pointer.

    It scrolls itself, since a Textual scroll view lays the whole screen out each time it grows.
    """

    @dataclass
    class Clicked(Message):
        place: int

    def __init__(self) -> None:
        super().__init__(self._paint, id="log", classes="panel")
        self.place: int | None = None
        self.shown = Layout(0)
        # The first row in view, or None to stay at the end.
        self._top: int | None = None

    @property
    def room(self) -> int:
        # The last column is the scroll bar's.
        return self.size.width - 1

    def show(self, layout: Layout) -> None:
        self.shown, self._top = layout, None
        self.on_resize()

    def extend(self, entries: Iterable[Headed]) -> None:
        self.shown.extend(entries)
        self._top = None
        self.redraw()

    def point(self, place: int, *, to_top: bool = False) -> None:
        self.place, height = place, self.size.height
        first, end = (bisect_left(self.shown.owners, each) for each in (place, place + 1))
        self._top = first if to_top else min(max(self._first_row(height), end - height), first)
        self.redraw()

    def scroll_by(self, rows: int) -> None:
        self._top = self._first_row(self.size.height) + rows
        self.redraw()

    def on_resize(self) -> None:
        self._rewrap(self.room)
        if self.place is None:
            self.redraw()
        else:
            self.point(self.place)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-_WHEEL_ROWS)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(_WHEEL_ROWS)

    def on_click(self, event: events.Click) -> None:
        at, height, owners = event.get_content_offset(self), self.size.height, self.shown.owners
        if at is None:
            return
        if at.x >= self.room:
            self._top = (len(owners) - height) * at.y // max(height - 1, 1)
            self.redraw()
        elif (row := self._first_row(height) + at.y) < len(owners):
            self.post_message(self.Clicked(owners[row]))

    def _rewrap(self, room: int) -> None:
        if room != self.shown.width:
            self.shown = Layout(room, self.shown.entries)

    def _first_row(self, height: int) -> int:
        last = len(self.shown.rows) - height
        return max(last if self._top is None else min(self._top, last), 0)

    def _paint(self, width: int, height: int) -> list[Line]:
        self._rewrap(width - 1)
        top, count = self._first_row(height), len(self.shown.rows)
        thumb = _thumb(top, height, count)
        return [
            [self._row(row, width - 1), ("▐" if y in thumb else "", "dim")]
            for y, row in enumerate(range(top, min(top + height, count)))
        ]

    def _row(self, row: int, width: int) -> tuple[str, Tone]:
        rows, owners = self.shown.rows, self.shown.owners
        text, tone = rows[row]
        if owners[row] == self.place and tone != "heading":
            first = owners[row - 1] != self.place or rows[row - 1][1] == "heading"
            text, tone = (POINTER + text[len(POINTER) :] if first else text), "lit"
        return fit(text, width), tone


def _thumb(top: int, height: int, count: int) -> range:
    """The lines of the scroll bar that stand for the rows in view."""
    if count <= height:
        return range(0)
    length = max(height * height // count, 1)
    start = (height - length) * top // (count - height)
    return range(start, start + length)


def headed(entries: Iterable[LogLine], heading: Callable[[int], str]) -> list[Headed]:
    heading = lru_cache(heading)
    return [(heading(entry.time), entry) for entry in entries]
