"""A field for a speed or a distance."""

from typing import Any

from core.chase.movement import for_typing, in_reader_units
from tui.forms.fields import TextField


class LengthField(TextField):
    """It is typed in the GM's units, and its value is as a file has it."""

    _filled: tuple[str, str] = ("", "")

    @property
    def value(self) -> str | None:
        typed, (shown, written) = self.entry.value.strip(), self._filled
        return (written if typed == shown else in_reader_units(typed)) or None

    def fill(self, value: Any) -> None:
        self._filled = ("", "") if value is None else (for_typing(value), str(value))
        super().fill(self._filled[0])
