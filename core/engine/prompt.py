"""What a game asks, and the answers it takes."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from core.engine.dice import UNTYPED, Faces, face_words, is_faces, name_dice, read_faces
from core.errors import Refused
from core.reading.text import fold, nearest, quote
from core.reading.values import read_whole
from core.wording.language import _

ROLL = "roll"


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
    # The sides that it waits on. With none, it waits on the GM.
    who: tuple[str, ...] = ()
    # The side that each die belongs to, if they may come one at a time; and any that is in.
    owners: tuple[str, ...] = ()
    held: tuple[int | None, ...] = ()
    # It comes up only as a result of the answer before, as a check does of a 1.
    follows_up: bool = False
    # Actions that cannot be typed, since they are half of something done to another file too.
    unlisted: tuple[str, ...] = ()
    # Only the sum of the dice matters, so it may be given alone.
    takes_total: bool = False
    # The dice are the tens and the units of a number, which may be given whole.
    takes_digits: bool = False
    # Folded words for the faces of a lone die, such as the points of the compass.
    face_names: Mapping[str, int] = {}

    @property
    def is_decision(self) -> bool:
        return len(self.options) > 1

    def check(self, answer: Answer, typed: str = "") -> None:
        """Refuse an answer that does not fit, quoting it as `typed` and saying what would."""
        if isinstance(answer, Roll):
            if not self._fits(answer.faces):
                raise Refused(self.expectation())
        elif answer.name in self.owners:
            if answer.name not in self.who:
                raise Refused(self.expectation())
        elif answer.name in self.options:
            answer.stands_alone()
        elif answer.name not in self.actions + (() if typed else self.unlisted):
            refusal = _(
                "The game can't take {answer} right now.", answer=quote(typed or str(answer))
            )
            close = nearest(answer.name, self.options + self.actions, 0.75)
            cure = _("Did you mean {word}?", word=close) if close else self.expectation()
            raise Refused(f"{refusal} {cure}")

    def _fits(self, faces: Faces) -> bool:
        if self.takes_total and len(faces) == 1:
            return len(self.dice) <= faces[0] <= sum(self.dice)
        pairs = zip(faces, self.dice, strict=False)
        return len(faces) == len(self.dice) > 0 and all(1 <= f <= sides for f, sides in pairs)

    def read_roll(self, text: str) -> tuple[int | None, ...] | None:
        """The faces that an answer gives, with None for each left to the app; None if no roll."""
        word = Word.read(text)
        if word.value is None and word.name in self.face_names:
            return (self.face_names[word.name],)
        if word != Word(ROLL) and not is_faces(text):
            return None
        if not self.dice:
            raise Refused(_("There is nothing to roll now.") + " " + self.expectation())
        if any(self.held):
            return self._read_other_die(text)
        if word.name == ROLL:
            return (None,) * len(self.dice)
        words = face_words(text)
        if self.takes_digits and len(words) == 1 and len(words[0]) == len(self.dice):
            return read_faces(" ".join(words[0]), self.dice)
        if self.takes_total and len(words) == 1 and words != [UNTYPED]:
            return (read_whole(words[0], len(self.dice), sum(self.dice)),)
        return read_faces(text, self.dice)

    def _read_other_die(self, text: str) -> tuple[int | None, ...]:
        if len(face_words(text)) > 1:
            raise Refused(self.expectation())
        place = self.held.index(None)
        return tuple(
            self.read_die(place, text) if n == place else f for n, f in enumerate(self.held)
        )

    def read_die(self, place: int, text: str) -> int | None:
        """The face of one die, or None if it is left to the app."""
        return None if fold(text) == ROLL else read_faces(text, (self.dice[place],))[0]

    def for_json(self) -> dict[str, object]:
        fields = {key: getattr(self, key) for key in ("id", "dice", "options", "actions", "who")}
        return fields | {"held": self.held or [None] * len(self.dice)}

    def expectation(self) -> str:
        if any(self.held):
            return _(
                "One side has already rolled. Give the other die, as {side}=N or roll, or "
                "undo the first.",
                side=self.who[0],
            )
        if self.dice:
            return _("This is a roll of {dice}.", dice=name_dice(self.dice))
        return _("Choose one of: {options}.", options=", ".join(self.options))
