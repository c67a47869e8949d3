"""The line that the GM types in."""

from collections.abc import Callable
from typing import Any

from textual import events
from textual.widgets import Input

from core.reading.text import clean


class LineInput(Input):
    """One line high, and by default a click elsewhere does not cost what is half typed."""

    def __init__(self, value: str = "", *, select_on_focus: bool = False, **more: Any) -> None:
        super().__init__(value, compact=True, select_on_focus=select_on_focus, **more)
        self.cursor_blink = False
        # Is shown each paste, and says whether it has taken it elsewhere.
        self.diverts: Callable[[str], bool] = lambda _pasted: False

    def replace(self, text: str, start: int, end: int) -> None:
        """However text comes in, it comes as one line."""
        super().replace(clean(text), start, end)

    def prefill(self, text: str) -> None:
        self.value = text
        # A long text shows its start, unless the GM is about to go on typing it.
        self.cursor_position = len(text) if self.has_focus or not self.select_on_focus else 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """With nothing typed, Home and End are left to the list that this line searches."""
        return bool(self.value) or action not in ("home", "end")

    def with_paste(self, pasted: str) -> str:
        """What the line would say with a text pasted in whole."""
        start, end = sorted(self.selection)
        return self.value[:start] + pasted + self.value[end:]

    def on_paste(self, event: events.Paste) -> None:
        """Textual's own handler would keep only the first line."""
        event.prevent_default()
        event.stop()
        if not self.diverts(event.text):
            self.replace(event.text, *sorted(self.selection))
