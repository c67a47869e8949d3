"""The log under its day or round headings."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from core.log import Entry
from tui.lines import wrap
from tui.themes import Tone
from tui.widgets.drawing import strip_of
from tui.widgets.rows import POINTER

_TONES: dict[str, Tone] = {
    "outcome": "accent",
    "fate": "strong",
    "gone": "strong",
    "reformed": "strong",
    "exhausted": "strong",
    "note": "good",
    "secret": "good",
    "undo": "dim",
    "redo": "dim",
    "amend": "dim",
}
Headed = tuple[str, Entry]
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

    def _add_rows(self, heading: str, entry: Entry) -> None:
        rows: list[tuple[str, Tone]] = []
        if not self.entries or heading != self.entries[-1][0]:
            rows += [(line, "heading") for line in wrap(heading, self.width)]
        tone = "dim" if entry.undone else _TONES.get(entry.kind, "")
        rows += [(f"  {line}", tone) for line in _wrap(entry.text, self.width - 2, 2)]
        self.rows += rows
        self.owners += [len(self.entries)] * len(rows)


class LogView(ScrollView, can_focus=False):
    """Draws only the rows in view. It follows the log's end unless it has a pointer."""

    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        place: int

    def __init__(self) -> None:
        super().__init__(id="log", classes="panel")
        self.place: int | None = None
        self.shown = Layout(0)

    @property
    def room(self) -> int:
        # A column is always left for the scroll bar, so that its coming never moves the text.
        return self.size.width - 1

    def show(self, layout: Layout) -> None:
        self.shown = layout if layout.width == self.room else Layout(self.room, layout.entries)
        self._fit_scrolling()

    def extend(self, entries: Iterable[Headed]) -> None:
        self.shown.extend(entries)
        self._fit_scrolling()

    def point(self, place: int, *, to_top: bool = False) -> None:
        self.place = place
        first, end = (
            bisect_left(self.shown.owners, place),
            bisect_left(self.shown.owners, place + 1),
        )
        region = Region(0, first, 1, end - first)
        self.scroll_to_region(region, animate=False, force=True, immediate=True, top=to_top)
        self.refresh()

    def on_resize(self) -> None:
        self.show(self.shown)

    def watch_show_vertical_scrollbar(self) -> None:
        # A bar that was hidden has missed the scrolling.
        self.vertical_scrollbar.position = self.scroll_y

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and (row := offset.y + self.scroll_offset.y) < len(self.shown.owners):
            self.post_message(self.Clicked(self.shown.owners[row]))

    def render_line(self, y: int) -> Strip:
        row = y + self.scroll_offset.y
        if row >= len(self.shown.rows):
            return strip_of(self, [], self.size.width)
        text, tone = self.shown.rows[row]
        if self.shown.owners[row] == self.place and tone != "heading":
            first = (
                self.shown.owners[row - 1] != self.place or self.shown.rows[row - 1][1] == "heading"
            )
            text, tone = (POINTER + text[len(POINTER) :] if first else text), "lit"
        return strip_of(self, [(text, tone)], self.size.width)

    def _fit_scrolling(self) -> None:
        self.virtual_size = Size(0, len(self.shown.rows))
        if self.place is None:
            self.scroll_end(animate=False, immediate=True, force=True, x_axis=False)
        else:
            self.point(self.place)
        self.refresh()


def headed(entries: Iterable[Entry], heading: Callable[[int], str]) -> list[Headed]:
    heading = lru_cache(heading)
    return [(heading(entry.time), entry) for entry in entries]
