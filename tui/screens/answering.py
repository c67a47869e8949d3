"""A game that the GM answers: by typing, from the move list, or by giving an offer its value."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding

from core.wording.language import _
from core.wording.narrator import Offer
from tui.screens.dialogs import Ask, Menu
from tui.screens.saving import SavingScreen
from tui.widgets.rows import Row, Rows


class AnsweringScreen(SavingScreen):
    AUTO_FOCUS = "LineInput"
    BINDINGS: ClassVar = [Binding("enter", "enter", priority=True)]
    VERTICAL_BREAKPOINTS: ClassVar = [(0, "-low"), (28, "-tall")]  # type: ignore[misc]

    def offers(self) -> list[Offer]:
        history = self.file.history
        return self.file.narrator.offers(history.state, history.prompt) if history.prompt else []

    def action_move(self, by: int) -> None:
        if abs(by) == 1:
            self.panel.moves.move(by)
        else:
            super().action_move(by)

    def action_enter(self) -> None:
        with self.refusals():
            if (answer := self.panel.answer()) and self._take(answer):
                self.entry.value = ""
        if self.entry.value:
            self.entry.select_all()

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if self.is_active:  # The first click of a double click may have opened a dialog.
            self._take(event.value)

    def action_answer(self, text: str) -> None:
        asides = [Offer(text, k.label) for k in self.KEYS if k.action == f"answer({text!r})"]
        self._take(next((o for o in self.offers() + asides if o.answer == text), text))

    def _take(self, answer: Offer | str) -> bool:
        """Give an answer, or ask for its value. Returns False if it was refused."""
        if isinstance(answer, str):
            return self.submit(answer)
        if not answer.answer.endswith("="):
            return self.submit(answer.answer)
        self.ask_value(answer, self.submit)
        return True

    def ask_value(self, offer: Offer, submit: Callable[[str], bool], refusal: str = "") -> None:
        """Finish an answer such as `points=`. If it is refused, ask again and say why."""

        def given(value: str | None) -> None:
            if value and not submit(offer.answer + value + offer.suffix):
                self.ask_value(offer._replace(value=value), submit, self.notice.text)

        dialog: Ask | Menu
        if offer.values:
            rows = [Row(value, (label,)) for value, label in offer.values.items()]
            dialog = Menu(offer.label, rows, search=True, start=offer.value)
        else:
            dialog = Ask(offer.label, str.strip, value=offer.value, text=_advice(offer))
        dialog.say(refusal, "bad")
        self.say()
        self.app.push_screen(dialog, given)


def _advice(offer: Offer) -> str:
    match offer.answer:
        case "dice=":
            return _("The dice, and after a colon what they are for, if you like: 2d6:morale")
        case "obstacle=" if offer.suffix:
            return _("The rounds that it costs the pursuers: a number, or dice such as 1d4.")
        case "obstacle=":
            return _("The rounds that it costs, and after a colon its name, if you like: 1d4:Net")
    return ""
