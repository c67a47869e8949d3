"""The two plain dialogs: choose from a list, or type a line."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.widgets import Input

from core.language import N_, _
from core.text import clean
from saves.gamefile import GameFile
from tui.keys import BACK, Key
from tui.lines import paragraph
from tui.screens.base import Dialog
from tui.widgets.drawing import Drawing
from tui.widgets.entry import Entry
from tui.widgets.rows import Row, Rows


def matches(search: str, *texts: str) -> bool:
    """Whether every word that was typed is somewhere in the texts."""
    haystack = " ".join(texts).casefold().replace("ё", "е")
    return all(word in haystack for word in search.casefold().replace("ё", "е").split())


def explanation(text: str) -> Drawing:
    return Drawing(
        lambda width, _height: paragraph(clean(text), width, most=10), classes="explanation"
    )


class Menu(Dialog[Any]):
    """Gives back the value of the row chosen. With `search`, typing narrows the list."""

    KEYS = (Key("enter", "choose", N_("Choose"), N_("Choose")), BACK)

    def __init__(
        self,
        title: str,
        rows: Sequence[Row],
        *,
        text: str = "",
        columns: Sequence[int] = (),
        search: bool = False,
    ) -> None:
        super().__init__(title)
        self._all, self._text, self._search = rows, text, search
        self.rows = Rows(*columns)

    def body(self) -> ComposeResult:
        if self._text:
            yield explanation(self._text)
        if self._search:
            yield Entry(placeholder=_("Type to narrow the list"))
        yield self.rows

    def on_mount(self) -> None:
        self.rows.show(self._all)

    def on_input_changed(self, event: Input.Changed) -> None:
        found = [
            row for row in self._all if row.value is not None and matches(event.value, *row.cells)
        ]
        self.rows.show(found if event.value else self._all)

    def on_input_submitted(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        if self.rows.value is not None:
            self.dismiss(self.rows.value)

    def on_rows_chosen(self) -> None:
        self.action_choose()


class Ask(Dialog[Any]):
    """Gives back what `accept` makes of a line. If that refuses, the line stays to be mended."""

    KEYS = (Key("enter", "accept", N_("Accept"), N_("OK")), BACK)

    def __init__(
        self, title: str, accept: Callable[[str], Any], *, value: str = "", text: str = ""
    ) -> None:
        super().__init__(title)
        self._accept, self._text = accept, text
        self.entry = Entry(value, select_on_focus=True)

    def body(self) -> ComposeResult:
        if self._text:
            yield explanation(self._text)
        yield self.entry

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        with self.refusals():
            self.dismiss(self._accept(self.entry.value))


def ask_title(file: GameFile) -> Ask:
    def rename(title: str) -> bool:
        with file.at_once():
            file.rename(("title",), title)
        return True

    return Ask(_("Rename the game"), rename, value=file.narrator.title)
