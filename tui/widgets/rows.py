"""A list with a pointer, which the screen moves: the entry line keeps the focus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui.lines import clip_apart, fit
from tui.themes import TONES, Tone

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
    # The cells after the first are dim, but for these, by their places.
    tones: Mapping[int, Tone] = {}
    # Words that are not shown, but by which a search finds it too.
    keywords: str = ""


def column_widths(columns: Sequence[int], width: int, least: int = _LEAST_WIDTH) -> list[int]:
    """A column of 0 takes what is left, and the last ones go to leave it `least`."""
    columns = list(columns)
    while len(columns) > 1 and sum(columns) + len(columns) + least > width:
        columns.pop()
    spare = width - sum(columns) - len(columns) + 1
    if 0 not in columns:
        columns[-1] += spare
    return [column or spare for column in columns]


class Rows(OptionList, can_focus=False):
    """An option list in columns, whose highlight has a mark as well as a colour."""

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
        super().__init__(id=id, classes=classes, compact=True)
        self.columns = columns or (0,)
        self.rows: Sequence[Row] = ()
        self._select_first, self._least = select_first, least
        self._fitted_width = 0
        # Each row's first cell, cut so that no two that differ look alike.
        self._names: dict[str, str] = {}

    @property
    def place(self) -> int:
        return self.highlighted or 0

    @property
    def value(self) -> Any:
        """What the pointer is on, or None."""
        return self.rows[self.place].value if self.place < len(self.rows) else None

    def show(self, rows: Sequence[Row], keep: Any = None) -> None:
        """Replace the rows, with the pointer on the value `keep`, or else on the first."""
        before, self.rows = self.rows, rows
        self._clip_names()
        if len(rows) == len(before):
            # Setting the options afresh would lay out the whole screen.
            for place, (option, row) in enumerate(zip(self.options, rows, strict=True)):
                option.disabled = row.value is None
                self._fit(place)
        else:
            self.set_options(Option(self._prompt(row), disabled=row.value is None) for row in rows)
            self.refresh(layout=True)
        places = self._places()
        self.point(next((n for n in places if rows[n].value == keep), places[0] if places else 0))

    def point(self, place: int) -> None:
        before, self.highlighted = self.place, place
        if self.rows:
            self._fit(before)
            self._fit(self.place)
        self.scroll_to_highlight()

    def move(self, by: int) -> None:
        if places := self._places():
            self.point(places[min(max(places.index(self.place) + by, 0), len(places) - 1)])
            self.post_message(self.Moved())

    def choose(self) -> None:
        if self.value is not None:
            self.post_message(self.Chosen(self.value))

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        place = event.style.meta.get("option")
        if place in self._places():
            again = place == self.place
            self.point(place)
            self.post_message(self.Moved())
            if again or not self._select_first:
                self.choose()

    def on_resize(self) -> None:
        self.scroll_to_highlight()

    def scroll_to_highlight(self, top: bool = False) -> None:
        """Bring the row above into view too, since it may be a heading."""
        if self.size.height:
            above = 1 if self.place and self.size.height > 1 else 0
            region = Region(0, self.place - above, 1, 1 + above)
            self.scroll_to_region(region, animate=False, force=True, top=top, immediate=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return min(len(self.rows), max(viewport.height - _ROUND_A_LIST, _LEAST_ROWS))

    def render_lines(self, crop: Region) -> list[Strip]:
        # A resize event comes a frame late, and not at all when a scroll bar takes a column.
        if (width := self.scrollable_content_region.width) != self._fitted_width:
            self._fitted_width = width
            self._clip_names()
            for place in range(len(self.rows)):
                self._fit(place)
        return super().render_lines(crop)

    def lay_out(self, cells: Sequence[str], width: int) -> list[str]:
        """Cells fitted to the columns of a list so wide."""
        widths = self._widths(len(cells), width)
        return [fit(cell, each) + " " for cell, each in zip(cells, widths, strict=False)]

    def _widths(self, cells: int, width: int) -> list[int]:
        return column_widths(self.columns[:cells], width - len(POINTER), self._least)

    def _clip_names(self) -> None:
        self._names = {}
        for count in {len(row.cells) for row in self.rows}:
            names = (row.cells[0] for row in self.rows if len(row.cells) == count)
            self._names |= clip_apart(names, self._widths(count, self._fitted_width)[0])

    def _fit(self, place: int) -> None:
        prompt = self._prompt(self.rows[place], pointed=place == self.highlighted)
        shown = self.options[place].prompt
        if not (isinstance(shown, Content) and shown.is_same(prompt)):
            self.replace_option_prompt_at_index(place, prompt)

    def _prompt(self, row: Row, *, pointed: bool = False) -> Content:
        name, *cells = row.cells
        first, *others = self.lay_out([self._names[name], *cells], self._fitted_width)
        if pointed and row.value is not None:
            return Content(POINTER + first + "".join(others))
        rest: Tone = row.tone if row.value is None or row.tone == "bad" else "dim"
        return Content.assemble(
            (" " * len(POINTER) + first, TONES[row.tone]),
            *((cell, TONES[row.tones.get(place, rest)]) for place, cell in enumerate(others, 1)),
        )

    def _places(self) -> list[int]:
        return [n for n, row in enumerate(self.rows) if row.value is not None]
