"""A file picker: type a path, or walk the folders with the arrows."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Input

from core.reading.text import clean
from core.wording.language import N_, _
from saves.files.disk import is_folder
from tui.keys import BACK, HELP, Key
from tui.screens.common.dialogs import Question
from tui.widgets.line_input import LineInput
from tui.widgets.rows import Row, Rows

_HERE = Path()


def typed_path(text: str) -> Path:
    """A path as typed, or as a terminal pastes a file dropped on it."""
    text = text.strip().strip("'\"")
    if os.sep == "/":
        text = re.sub(r"\\([^\w/])", r"\1", text)
    return Path(os.path.expanduser(text))  # noqa: PTH111 - never raises


def _first_folder() -> Path:
    try:
        return Path.cwd()
    except OSError:
        return Path.home()


def _as_folder(path: Path) -> str:
    return clean(str(path)).removesuffix(os.sep) + os.sep


class FilePicker(Question[Path]):
    KEYS = (Key("enter", "choose", N_("Choose"), N_("Choose")), HELP, BACK)

    def __init__(self, title: str, suffixes: Collection[str], *, folders: bool = False) -> None:
        """With `folders`, a folder can be the answer too."""
        super().__init__(title)
        self._suffixes, self._folders = suffixes, folders
        # The folder that was walked to, whose name may not survive being shown.
        self._walked = _first_folder()
        self.entry = LineInput(_as_folder(self._walked), select_on_focus=True)
        self.rows = Rows()

    def body(self) -> ComposeResult:
        yield self.entry
        yield self.rows

    @property
    def _typed(self) -> Path:
        text, walked = self.entry.value, _as_folder(self._walked)
        if text.startswith(walked) and os.sep not in (rest := text.removeprefix(walked)):
            return self._walked / typed_path(f".{os.sep}{rest}")
        return typed_path(text)

    def on_input_changed(self, event: Input.Changed) -> None:
        typed = self._typed
        whole = not event.value or event.value.endswith(("/", os.sep))
        folder, start = (typed, "") if whole else (typed.parent, typed.name.casefold())
        rows = [Row(_HERE, (_("Open this folder"),), "strong")] if whole and self._folders else []
        try:
            found = sorted(
                (not is_folder(path), path.name.casefold(), path) for path in folder.iterdir()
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

    def on_rows_chosen(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        path = self.rows.value
        if path is _HERE:
            self.close(self._typed)
        elif path and is_folder(path):
            self._walked = path
            self.entry.prefill(_as_folder(path))
        elif path:
            self.close(path)
