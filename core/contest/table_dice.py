"""The die that a fate table is rolled on: one die, the total of a few, or a d66."""

import re
from collections import Counter
from functools import lru_cache
from itertools import product
from typing import Annotated, NamedTuple

from core import limits
from core.engine.dice import Faces
from core.errors import Refused
from core.reading.models import read_by
from core.reading.text import quote
from core.reading.values import plain
from core.wording.language import _

USUAL_DIE = "d6"
D66 = "d66"
MOST_DICE, MOST_SIDES_OF_SEVERAL = 4, 20


class Chance(NamedTuple):
    """How likely a section is, and one roll that gives it."""

    share: float
    faces: Faces


def read_table_die(value: object) -> str:
    """A die in its one spelling, such as `d20` or `2d6`, from `1d20`, `D%`, `2к6` or `20`."""
    text = plain(str(value)).lower().replace(" ", "").replace("%", "100")
    if found := re.fullmatch(r"(?:([0-9]?)[dкд])?([0-9]{1,4})", text):
        count, sides = int(found[1] or 1), int(found[2])
        if count == 1 and 2 <= sides <= limits.SIDES:
            return f"d{sides}"
        if 2 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES_OF_SEVERAL:
            return f"{count}d{sides}"
    raise Refused(
        _(
            "A table cannot be rolled on {value}. Give a die such as d20, d100, 2d6 or d66.",
            value=quote(value),
        )
    )


TableDie = Annotated[str, read_by(read_table_die)]


def dice_of(die: str) -> Faces:
    """The sides of each die that is thrown."""
    count, _d, sides = die.partition("d")
    return (6, 6) if die == D66 else (int(sides),) * int(count or 1)


def section_rolled(die: str, faces: Faces) -> int:
    return 10 * faces[0] + faces[1] if die == D66 else sum(faces)


@lru_cache(maxsize=32)
def sections_of(die: str) -> dict[int, Chance]:
    """Each section that the die can give, from the lowest."""
    rolls = [*product(*(range(1, sides + 1) for sides in dice_of(die)))]
    ways = Counter(section_rolled(die, faces) for faces in rolls)
    example = {section_rolled(die, faces): faces for faces in rolls}
    return {
        section: Chance(ways[section] / len(rolls), example[section]) for section in sorted(ways)
    }


def die_name(die: str) -> str:
    """As the reader's rulebooks print it."""
    count, _d, sides = die.partition("d")
    return _("{count}d{sides}", count=count, sides=sides)
