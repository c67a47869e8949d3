"""Number appearing as books print it: `2d4 (6d10)`, `1d6 × 10`, `2к4`."""

import re
from collections.abc import Callable

from core import limits
from core.errors import Refused
from core.reading.dice_sums import FIGURE, DiceSum, parts_of
from core.reading.text import quote
from core.reading.values import plain, read_whole
from core.wording.language import _

_LINE = re.compile(rf"({FIGURE})?(?:\(({FIGURE})\))?")
_LONGEST = 100


class Appearing(DiceSum):
    def roll(self, die: Callable[[int], int]) -> tuple[int, str]:
        """The number, which is at least 1, and its working."""
        total, working, _faces = self.rolled(die)
        return max(total, 1), working


def read_appearing(text: str, *, wilderness: bool = False) -> Appearing:
    """Pick the number appearing for a terrain. In `1d4 (2d6)`, the bracket is for the wilderness.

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
        _("Give a number from 1 up, or dice such as 2d4, not {value}.", value=quote(text))
    )


def _figure(text: str) -> Appearing:
    figure = Appearing(*parts_of(text))
    read_whole((figure.dice * figure.sides + figure.plus) * figure.times, 1, limits.SIZE)
    return figure
