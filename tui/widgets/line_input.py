"""The line that the GM types in."""

from typing import Any

from textual.widgets import Input

from core.reading.text import clean


class LineInput(Input):
    """One line high, and by default a click elsewhere does not cost what is half typed."""

    def __init__(self, value: str = "", *, select_on_focus: bool = False, **more: Any) -> None:
        super().__init__(value, compact=True, select_on_focus=select_on_focus, **more)
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        """However text comes in, it comes as one line."""
        super().replace(clean(text), start, end)

    def prefill(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)
