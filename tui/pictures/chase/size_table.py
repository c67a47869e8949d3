"""The chance to evade by the sizes of the two sides, with the cell in force picked out."""

from collections.abc import Sequence

from core.chase.wilderness.state import SIZE_TABLE, WildernessState
from core.wording.language import _
from tui.lines import Line, Span, first_that_fits, fit
from tui.pictures.chase.members import MARKS

_LABEL_WIDTH, _LEAST_COLUMN = 14, 7


def draw_size_table(state: WildernessState, width: int, height: int) -> list[Line]:
    """The whole table if it fits, or else the part for the number that flee, or else nothing."""
    rule: Line = [("─" * width, "faint")]
    parts = [_part(state, row, width) for row in range(len(SIZE_TABLE))]
    whole = [line for part in parts for line in (rule, *part)]
    airy = [line for part in parts for line in (rule, *part, [])]
    forms = ([*airy, rule], [*whole, rule], whole[1:], parts[state.cell[0]])
    return next((form for form in forms if len(form) <= height), [])


def _part(state: WildernessState, row: int, width: int) -> list[Line]:
    """For one size of fleeing side: the numbers of pursuers, and the chance under each."""
    sizes, in_force = SIZE_TABLE[row], row == state.cell[0]
    label_width = min(_LABEL_WIDTH, width - _LEAST_COLUMN * len(sizes.chances))
    each = (width - label_width) // len(sizes.chances)
    fleeing = _span([size.fleeing for size in SIZE_TABLE], row)
    # The numbers tell the rows apart, so it is the word that gives way.
    label = first_that_fits([_("{n} flee", n=fleeing), fleeing], label_width - 2)
    who = f"{MARKS['fleeing']} {label}"
    heads: Line = [(fit(who, label_width), "quarry" if in_force else "dim")]
    chances: Line = [(fit(f"  {_('chance')}", label_width), "" if in_force else "dim")]
    for column, chance in enumerate(sizes.chances):
        pursuers = _span(sizes.pursuers, column)
        head = _("{n} pursue", n=pursuers) if each >= _LABEL_WIDTH + 2 else pursuers
        heads.append((f"{MARKS['pursuing']}{head}".rjust(each), "hunter" if in_force else "dim"))
        cell: Span = (f"{chance}%", "" if in_force else "dim")
        if (row, column) == state.cell:
            cell = f"[{chance}%]", "lit"
        chances += [(" " * (each - len(cell[0])), ""), cell]
    return [heads, chances]


def _span(starts: Sequence[int], place: int) -> str:
    if place + 1 == len(starts):
        return f"{starts[place]}+"
    first, last = starts[place], starts[place + 1] - 1
    return f"{first}-{last}" if first < last else str(first)
