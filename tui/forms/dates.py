"""A field for a date."""

from datetime import date

from core.reading.text import fold
from core.wording.language import _
from tui.forms.fields import TextField


class DateField(TextField):
    """It also takes the word "today". Its value is as a file has it."""

    def __init__(self, key: str, label: str, hint: str, today: date) -> None:
        super().__init__(key, label, hint, blank=_("none"))
        self._today = today

    @property
    def value(self) -> str | None:
        typed = super().value
        return str(self._today) if fold(typed or "") in ("today", _("today")) else typed
