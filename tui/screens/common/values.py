"""The dialog that asks for the value that an offer, such as `points=`, still needs."""

from collections.abc import Callable
from typing import Any

from core.errors import GetawayError
from core.wording.language import _
from core.wording.narrator import Offer
from tui.screens.common.base import BaseScreen
from tui.screens.common.dialogs import Ask, Menu
from tui.widgets.rows import Row


def take_answer(
    screen: BaseScreen[Any], answer: Offer | str, submit: Callable[[str], object]
) -> None:
    """Give an answer to `submit`, which may refuse it; or first ask for the value that it needs."""
    if isinstance(answer, str):
        submit(answer)
    elif answer.answer.endswith("="):
        ask_value(screen, answer, submit)
    else:
        submit(answer.answer)


def ask_value(
    screen: BaseScreen[Any],
    offer: Offer,
    submit: Callable[[str], object],
    refusal: str = "",
    how: str = "",
) -> None:
    """If the finished answer is refused, ask again and say why."""

    def given(value: str | None) -> None:
        try:
            if value:
                submit(offer.answer + value)
        except GetawayError as error:
            ask_value(screen, offer._replace(value=value or ""), submit, f"✗ {error}", how)

    dialog: Ask | Menu
    if offer.values:
        rows = [Row(value, (label,)) for value, label in offer.values.items()]
        dialog = Menu(offer.label, rows, search=True, start=offer.value)
    else:
        dialog = Ask(offer.label, str.strip, value=offer.value, text=how or _advice(offer))
    dialog.say(refusal, "bad")
    screen.say()
    screen.app.push_screen(dialog, given)


def _advice(offer: Offer) -> str:
    match offer.answer:
        case "dice=":
            return _(
                "Type the dice, such as 2d6. To say what they are for, add it after a "
                "colon: 2d6:morale"
            )
        case "obstacle=":
            return _(
                "Type how many rounds it costs the pursuers. A name can follow a colon: 1d4:Net"
            )
    return ""
