"""Number appearing as books print it: `2d4 (6d10)`, `1d6 × 10`, `2к4`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from core import limits
from core.errors import Refused
from core.reading.text import quote
from core.reading.values import plain, read_whole
from core.wording.language import _

_SUM = r"(?:[0-9]{0,9}[dкд](?:[0-9]{1,9}|%)(?:[+-][0-9]{1,9})?|[0-9]{1,9})"
_TIMES = r"[x×*х][0-9]{1,9}"
_FIGURE = rf"(?:\({_SUM}\)|{_SUM}){_TIMES}|{_SUM}"
_LINE = re.compile(rf"({_FIGURE})?(?:\(({_FIGURE})\))?")
_PARTS = re.compile(r"\(?(?:([0-9]*)[dкд]([0-9]+|%))?([+-]?[0-9]+)?\)?(?:[x×*х]([0-9]+))?")
_LONGEST = 100


class Appearing(NamedTuple):
    """(count d sides + plus) × times. A fixed number has no dice."""

    dice: int
    sides: int
    plus: int
    times: int

    def roll(self, die: Callable[[int], int]) -> tuple[int, str]:
        """The number, at least 1, and its working: `(3 + 4) × 10 = 70`."""
        faces = [die(self.sides) for _die in range(self.dice)]
        total = (sum(faces) + self.plus) * self.times
        terms = " + ".join(map(str, [*faces, self.plus] if self.plus else faces)).replace(
            "+ -", "- "
        )
        if self.times > 1:
            terms = f"({terms}) × {self.times}" if " " in terms else f"{terms} × {self.times}"
        return max(total, 1), f"{terms} = {total}" if " " in terms else terms


def read_appearing(text: str, *, wilderness: bool = False) -> Appearing:
    """The figure for a terrain: the bracketed one in the wilderness.

    A figure of 0 means "not met here", so the other is used.
    """
    tidy = re.sub(r"(?<=[0-9])[, ](?=[0-9]{3}\b)", "", plain(text).lower())
    spaced_digits = re.search(r"[0-9] +[0-9]", tidy)
    line = _LINE.fullmatch(tidy.replace(" ", "")) if len(tidy) <= _LONGEST else None
    if line and not spaced_digits:
        figures = [_figure(figure) for figure in line.groups() if figure and figure.strip("0")]
        if figures:
            return figures[-1] if wilderness else figures[0]
    if not text.strip():
        raise Refused(_("Give a number, or dice such as 2d4."))
    raise Refused(
        _("Give a number from 1, or dice such as 2d4 (6d10), not {value}.", value=quote(text))
    )


def _figure(text: str) -> Appearing:
    parts = _PARTS.fullmatch(text)
    assert parts
    count, sides, plus, times = parts.groups()
    figure = Appearing(
        read_whole(count or 1, 1, limits.DICE) if sides else 0,
        read_whole(sides.replace("%", "100"), 1, limits.SIDES) if sides else 0,
        int(plus or 0),
        read_whole(times or 1, 1, limits.SIZE),
    )
    read_whole((figure.dice * figure.sides + figure.plus) * figure.times, 1, limits.SIZE)
    return figure
