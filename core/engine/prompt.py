"""What a game asks, and the answers it takes."""

from typing import NamedTuple, Self

from core.engine.dice import Faces, name_dice
from core.errors import Refused
from core.reading.text import fold, nearest, quote
from core.wording.language import _


class Roll(NamedTuple):
    """The faces that came up, in the prompt's order."""

    faces: Faces


class Word(NamedTuple):
    """An option or an action, such as `block` or `points=2`."""

    name: str
    value: str | None = None

    @classmethod
    def read(cls, text: str) -> Self:
        name, equals, value = text.partition("=")
        return cls(fold(name, "-"), value.strip() if equals else None)

    def __str__(self) -> str:
        return self.name if self.value is None else f"{self.name}={self.value}"

    def stands_alone(self) -> None:
        """Refuse a value after a word that takes none."""
        if self.value is not None:
            raise Refused(_("{word} takes no value.", word=self.name))


Answer = Roll | Word


class Prompt(NamedTuple):
    """A roll has dice; a choice has options, the default first. Either may allow actions."""

    id: str
    dice: Faces = ()
    options: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()

    @property
    def is_decision(self) -> bool:
        return len(self.options) > 1

    def check(self, answer: Answer, typed: str = "") -> None:
        """Refuse an answer that does not fit, quoting it as `typed` and saying what would."""
        if isinstance(answer, Roll):
            faces = answer.faces
            fits = len(faces) == len(self.dice) > 0
            if not fits or any(
                not 1 <= f <= sides for f, sides in zip(faces, self.dice, strict=True)
            ):
                raise Refused(self.expectation())
        elif answer.name in self.options:
            answer.stands_alone()
        elif answer.name not in self.actions:
            refusal = _("{answer} is not an answer now.", answer=quote(typed or str(answer)))
            close = nearest(answer.name, self.options + self.actions, 0.75)
            cure = _("Did you mean {word}?", word=close) if close else self.expectation()
            raise Refused(f"{refusal} {cure}")

    def expectation(self) -> str:
        if self.dice:
            return _("This is a roll of {dice}.", dice=name_dice(self.dice))
        return _("Choose one of: {options}.", options=", ".join(self.options))
