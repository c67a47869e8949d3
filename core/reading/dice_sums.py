"""Sums of dice as books print them: `2d6+1`, `1d6 × 10`, `2к4`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from core import limits
from core.errors import Refused
from core.reading.text import quote
from core.reading.values import plain, read_whole
from core.wording.language import _

_SUM = r"(?:[0-9]{0,9}[dкд](?:[0-9]{1,9}|%)(?:[+-][0-9]{1,9})?|[0-9]{1,9})"
# One sum, in small letters and with no spaces.
FIGURE = rf"(?:\({_SUM}\)|{_SUM})[x×*х][0-9]{{1,9}}|{_SUM}"
_PARTS = re.compile(r"\(?(?:([0-9]*)[dкд]([0-9]+|%))?([+-]?[0-9]+)?\)?(?:[x×*х]([0-9]+))?")

# Not a die of so many sides, but two d6: the tens, and the units.
_D66 = 66


class Rolled(NamedTuple):
    total: int
    # Such as `(3 + 4) × 10 = 70`.
    working: str
    faces: tuple[int, ...]


class DiceSum(NamedTuple):
    """(dice d sides + plus) × times. A fixed number has no dice."""

    dice: int
    sides: int
    plus: int
    times: int

    def rolled(self, die: Callable[[int], int]) -> Rolled:
        if self.sides == _D66:
            faces = tuple(die(6) for _die in range(2 * self.dice))
            numbers = [
                10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=True)
            ]
        else:
            faces = tuple(die(self.sides) for _die in range(self.dice))
            numbers = list(faces)
        total = (sum(numbers) + self.plus) * self.times
        terms = " + ".join(map(str, [*numbers, self.plus] if self.plus else numbers))
        terms = terms.replace("+ -", "- ")
        if self.times > 1:
            terms = f"({terms}) × {self.times}" if " " in terms else f"{terms} × {self.times}"
        return Rolled(total, f"{terms} = {total}" if " " in terms else terms, faces)


def parts_of(figure: str) -> DiceSum:
    """The parts of text that matches `FIGURE`."""
    parts = _PARTS.fullmatch(figure)
    assert parts
    count, sides, plus, times = parts.groups()
    return DiceSum(
        read_whole(count or 1, 1, limits.DICE) if sides else 0,
        read_whole(sides.replace("%", "100"), 1, limits.SIDES) if sides else 0,
        int(plus or 0),
        read_whole(times or 1, 1, limits.SIZE),
    )


def has_dice(text: str) -> bool:
    return bool(re.search(r"[dкд][0-9%]", plain(text).lower()))


def read_dice(text: str) -> DiceSum:
    figure = re.sub(r"(?<![0-9]) +| +(?![0-9])", "", plain(text).lower())
    if not (has_dice(figure) and re.fullmatch(FIGURE, figure)):
        raise Refused(_("Give dice such as 2d6 or 1d4+1, not {value}.", value=quote(text)))
    return parts_of(figure)
