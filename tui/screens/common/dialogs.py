"""The two plain dialogs: choose from a list, or type a line."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from textual.app import ComposeResult
from textual.widgets import Input

from core.reading.text import clean, matches, searchable
from core.wording.language import N_, _
from tui.keys import BACK, HELP, Key
from tui.lines import Line, paragraph
from tui.screens.common.base import BaseScreen, Dialog
from tui.widgets.drawing import Drawing
from tui.widgets.line_input import LineInput
from tui.widgets.rows import Row, Rows

T = TypeVar("T")
_EVERYTHING = object()


def explanation(text: str) -> Drawing:
    def paint(width: int, _height: int) -> list[Line]:
        return [row for part in text.split("\n") for row in paragraph(clean(part), width, most=10)]

    return Drawing(paint, classes="explanation")


class Question(Dialog[T]):
    """A dialog that asks one thing for the screen behind it, and shares that screen's help."""

    def help_topic(self) -> str:
        stack = self.app.screen_stack
        behind = stack[stack.index(self) - 1]
        return behind.help_topic() if isinstance(behind, BaseScreen) else ""


class Menu(Question[Any]):
    """Gives back the value of the row chosen. With `search`, typing narrows the list.

    Given `first` rows, it opens on those, and a last row brings up the whole list.
    """

    KEYS = (Key("enter", "choose", N_("Choose"), N_("Choose")), HELP, BACK)

    def __init__(
        self,
        title: str,
        rows: Sequence[Row],
        *,
        text: str = "",
        columns: Sequence[int] = (),
        search: bool = False,
        start: Any = None,
        first: Sequence[Row] = (),
    ) -> None:
        super().__init__(title)
        self._all, self._text, self._search, self._start = rows, text, search, start
        self._first = [*first, Row(_EVERYTHING, (_("Show everything…"),), "dim")] if first else rows
        self.rows = Rows(*columns)

    def body(self) -> ComposeResult:
        if self._text:
            yield explanation(self._text)
        if self._search:
            yield LineInput(placeholder=_("Type to search"))
        yield self.rows

    def on_mount(self) -> None:
        self.rows.show(self._first, self._start)

    def on_input_changed(self, event: Input.Changed) -> None:
        found = [
            row
            for row in self._all
            if row.value is not None and matches(event.value, *row.cells, row.keywords)
        ]
        found.sort(key=lambda row: searchable(event.value) not in searchable(row.cells[0]))
        found.sort(key=lambda row: not searchable(row.cells[0]).startswith(searchable(event.value)))
        nothing = [Row(None, (_("Nothing matches."),), "dim")]
        self.rows.show(
            (found or nothing) if event.value else self._first, None if event.value else self._start
        )

    def action_choose(self) -> None:
        if self.rows.value is _EVERYTHING:
            self._first = self._all
            self.rows.show(self._all)
        elif self.rows.value is not None:
            self.close(self.rows.value)

    def on_rows_chosen(self) -> None:
        self.action_choose()


class Ask(Question[Any]):
    """Gives back what `accept` makes of a line. If that refuses, the line stays to be mended."""

    KEYS = (Key("enter", "accept", N_("Accept"), N_("OK")), HELP, BACK)

    def __init__(
        self, title: str, accept: Callable[[str], Any], *, value: str = "", text: str = ""
    ) -> None:
        super().__init__(title)
        self._accept, self._text = accept, text
        self.entry = LineInput(value, select_on_focus=True)

    def body(self) -> ComposeResult:
        if self._text:
            yield explanation(self._text)
        yield self.entry

    def action_accept(self) -> None:
        with self.refusals():
            self.close(self._accept(self.entry.value))
