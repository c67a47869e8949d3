"""A field for a name, which completes it from the roster as it is typed."""

from collections.abc import Callable, Iterable

from textual.suggester import Suggester
from textual.widgets import Input

from core.wording.language import _
from tui.forms.fields import TextField


class _Names(Suggester):
    def __init__(self, known: Callable[[], Iterable[str]]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._known = known

    def completion(self, typed: str) -> str | None:
        """The shortest known name that starts so."""
        names = (name for name in self._known() if name.casefold().startswith(typed.casefold()))
        return min(names, key=len, default=None) if typed.strip() else None

    async def get_suggestion(self, value: str) -> str | None:
        return self.completion(value)


class NameField(TextField):
    """Leaving it takes the completion on show. A space after the name keeps it as typed."""

    def __init__(
        self,
        key: str,
        label: str,
        known: Callable[[], Iterable[str]],
        hint: str = "",
        *,
        blank: str,
    ) -> None:
        super().__init__(key, label, hint, blank=blank)
        self.entry.suggester = self._names = _Names(known)
        self._filled = ""

    def fill(self, value: object) -> None:
        super().fill(value)
        self._filled = self.entry.value

    @property
    def is_as_filled(self) -> bool:
        return self.entry.value == self._filled

    @property
    def _completion(self) -> str | None:
        typed = self.entry.value
        found = None if self.is_as_filled else self._names.completion(typed)
        return found if found != typed else None

    def remark(self, problem: str) -> None:
        hint = self.hint
        if self._completion:
            self.hint = _("Add a space to keep your own spelling")
        super().remark(problem)
        self.hint = hint

    def complete(self) -> bool:
        if name := self._completion:
            self.fill(name)
        return bool(name)

    def on_input_blurred(self, _event: Input.Blurred) -> None:
        self.complete()
