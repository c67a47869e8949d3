"""The dialog that asks for the value that an offer, such as `points=`, still needs."""

from collections.abc import Callable
from typing import Any

from core.wording.language import _
from core.wording.narrator import Offer
from tui.screens.common.base import BaseScreen
from tui.screens.common.dialogs import Ask, Menu
from tui.widgets.rows import Row


def take_answer(
    screen: BaseScreen[Any], answer: Offer | str, submit: Callable[[str], bool]
) -> bool:
    """Give an answer, or ask for its value. Returns False if it was refused."""
    if isinstance(answer, str):
        return submit(answer)
    if not answer.answer.endswith("="):
        return submit(answer.answer)
    ask_value(screen, answer, submit)
    return True


def ask_value(
    screen: BaseScreen[Any], offer: Offer, submit: Callable[[str], bool], refusal: str = ""
) -> None:
    """If the finished answer is refused, ask again and say why."""

    def given(value: str | None) -> None:
        if value and not submit(offer.answer + value):
            ask_value(screen, offer._replace(value=value), submit, screen.notice.text)

    dialog: Ask | Menu
    if offer.values:
        rows = [Row(value, (label,)) for value, label in offer.values.items()]
        dialog = Menu(offer.label, rows, search=True, start=offer.value)
    else:
        dialog = Ask(offer.label, str.strip, value=offer.value, text=_advice(offer))
    dialog.say(refusal, "bad")
    screen.say()
    screen.app.push_screen(dialog, given)


def _advice(offer: Offer) -> str:
    match offer.answer:
        case "dice=":
            return _("The dice, and after a colon what they are for, if you like: 2d6:morale")
        case "obstacle=":
            return _("Rounds the pursuers lose, then a name if you like: 1d4:Net")
    return ""
