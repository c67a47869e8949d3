"""The app's dice, and the GM's."""

import re
from hashlib import sha256

from core.errors import Refused
from core.reading.text import quote
from core.reading.values import plain
from core.wording.language import _, ngettext

Faces = tuple[int, ...]
UNTYPED = "_"


def app_die(sides: int, seed: int | str, roll: int, place: int, rerolls: int = 0) -> int:
    """A face that depends only on its arguments, so no undo, restart or upgrade changes it.

    `roll` counts the rolls that stand before this one, and `place` is the die's
    position in the prompt.
    """
    digest = sha256(f"{seed}:{roll}:{place}:{rerolls}".encode()).digest()
    return int.from_bytes(digest) % sides + 1


def name_dice(dice: Faces) -> str:
    """Dice as a rulebook names them: `2d20`, `d100`."""
    return _("{count}d{sides}", count=len(dice) if len(dice) > 1 else "", sides=dice[0])


def face_words(text: str) -> list[str]:
    """Typed dice one by one, without the brackets that a chat's dice bot puts round them."""
    bare = re.sub(r"[\[\](){}]", " ", plain(text)).strip()
    return re.split(r"\s*[,/;]\s*|\s+", bare)


def is_faces(text: str) -> bool:
    """Whether an answer is meant as dice, however wrongly."""
    first = face_words(text)[0][:1]
    return first.isdigit() or first == UNTYPED


def read_faces(text: str, dice: Faces) -> tuple[int | None, ...]:
    """Faces typed as `5 15`, `5,15`, `5/15` or `[5, 15]`, with None for each `_`."""
    words = face_words(text)
    if len(words) != len(dice):
        raise Refused(
            ngettext(
                "This roll is {dice}, so give {n} number, not {value}.",
                "This roll is {dice}, so give {n} numbers, not {value}. Type _ for a die "
                "that the app should roll.",
                len(dice),
                dice=name_dice(dice),
                value=quote(text),
            )
        )
    return tuple(_read_face(word, sides) for word, sides in zip(words, dice, strict=True))


def _read_face(word: str, sides: int) -> int | None:
    if word == UNTYPED:
        return None
    if sides in (100, 1000) and word == str(sides)[1:]:
        return sides
    if re.fullmatch("[0-9]{1,4}", word) and 1 <= int(word) <= sides:
        return int(word)
    raise Refused(_("A d{sides} shows 1 to {sides}, not {value}.", sides=sides, value=quote(word)))
