"""A file picker: type a path, or walk the folders with the arrows."""

import os
from collections.abc import Collection
from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Input

from core.language import N_, _
from core.text import clean
from tui.keys import BACK, Key
from tui.screens.base import Dialog
from tui.widgets.entry import Entry
from tui.widgets.rows import Row, Rows

_HERE = Path()


def typed_path(text: str) -> Path:
    """A path as typed, or as a terminal pastes a file dropped on it."""
    return Path(os.path.expanduser(text.strip().strip("'\"")))  # noqa: PTH111 - never raises


class FilePicker(Dialog[Path]):
    KEYS = (Key("enter", "choose", N_("Choose"), N_("Choose")), BACK)

    def __init__(self, title: str, suffixes: Collection[str], *, folders: bool = False) -> None:
        """With `folders`, a folder can be the answer too."""
        super().__init__(title)
        self._suffixes, self._folders = suffixes, folders
        self.entry = Entry(f"{Path.cwd()}{os.sep}", select_on_focus=True)
        self.rows = Rows()

    def body(self) -> ComposeResult:
        yield self.entry
        yield self.rows

    def on_input_changed(self, event: Input.Changed) -> None:
        typed = typed_path(event.value)
        whole = not event.value or event.value.endswith(("/", os.sep))
        folder, start = (typed, "") if whole else (typed.parent, typed.name.casefold())
        rows = [Row(_HERE, (_("Open this folder"),), "strong")] if whole and self._folders else []
        try:
            found = sorted(
                (not path.is_dir(), path.name.casefold(), path) for path in folder.iterdir()
            )
        except (OSError, ValueError):
            found, rows = (
                [],
                [Row(None, (_("There is no such folder, or it cannot be read."),), "bad")],
            )
        for is_file, name, path in found:
            wanted = path.suffix.lower() in self._suffixes or not is_file or name == start
            if wanted and name.startswith(start) and (start or not name.startswith(".")):
                rows.append(Row(path, (clean(path.name) + ("" if is_file else os.sep),)))
        if whole:
            rows.append(Row(folder.absolute().parent, (f"..{os.sep}",)))
        self.rows.show(rows, keep=None if whole else typed)

    def on_input_submitted(self) -> None:
        self.action_choose()

    def on_rows_chosen(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        path = self.rows.value
        if path is _HERE:
            self.dismiss(typed_path(self.entry.value))
        elif path and path.is_dir():
            self.entry.prefill(str(path).removesuffix(os.sep) + os.sep)
        elif path:
            self.dismiss(path)
