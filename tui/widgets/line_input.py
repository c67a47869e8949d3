"""The line that the GM types in."""

from dataclasses import dataclass
from typing import Any

from textual import events
from textual.message import Message
from textual.widgets import Input

from core.reading.text import clean, clean_paragraphs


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


class AnswerInput(LineInput):
    """The line that a game is answered in. A paste of several lines is no answer, but a story."""

    @dataclass
    class StoryPasted(Message):
        text: str

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        start, end = sorted(self.selection)
        if "\n" in clean_paragraphs(event.text):
            self.post_message(self.StoryPasted(self.value[:start] + event.text + self.value[end:]))
            self.value = ""
        else:
            self.replace(event.text, start, end)
