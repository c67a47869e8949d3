"""The rows of a sheet, and what its headings mean in English and Russian."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from core.reading.text import clean, fold
from saves.importing.rolls import die_in, is_roll

# Where a sheet has two headings for one thing, the one that comes first here is taken.
_HEADINGS = {
    "roll": "section, roll, range, die, dice, die roll, dice roll, раздел, секция, бросок, "
    "диапазон, кость, кубик, #, №, no, n, номер, from, low, min, от",
    "to": "to, high, max, до",
    "weight": "weight, chance, вес, шанс",
    "text": "text, result, results, fate, entry, outcome, description, event, "
    "текст, результат, судьба, участь, исход, описание, событие",
    "effect": "effect, effects, эффект",
    "points": "points, point, pts, очки, баллы",
    "name": "name, monster name, monster, creature, имя, название, монстр, чудовище, существо, "
    "vessel, ship, судно, корабль",
    "speed": "movement, movement rate, speed, move, mv, движение, перемещение, передвижение, "
    "скорость, дв, ск",
    "fly": "fly, flying, fly speed, полет",
    "swim": "swim, swimming, swim speed, плавание",
    "climb": "climb, climbing, climb speed, лазание",
    "burrow": "burrow, burrowing, burrow speed, рытье",
    "oars": "rowing, oars, гребля, весла, на веслах",
    "sails": "sailing, sail, sails, паруса, парус, под парусом, под парусами",
    "size": "number appearing, no appearing, # appearing, num appearing, appearing, na, no enc, "
    "nbr, number encountered, no app, "
    "численность, количество, кол во, число появления, group size, size",
    "number": "number, число",
    "dungeon": "number appearing dungeon, appearing dungeon, na dungeon, dungeon, "
    "численность в подземелье, в подземелье, подземелье",
    "wilderness": "number appearing wilderness, appearing wilderness, na wilderness, wilderness, "
    "na lair, lair, численность в глуши, в глуши, глушь, дикая местность, в логове, логово",
    "kind": "kind, role, роль",
    "wants_treasure": "wants treasure, хочет сокровищ, любит сокровища, тяга к сокровищам",
    "wants_food": "wants food, хочет еды, любит еду, тяга к еде",
    "needs_sight": "needs sight, нужно зрение",
    "save_as": "save as",
    "tires": "tires, устает",
    "note": "note, notes, remarks, comment, comments, заметка, заметки, примечание, примечания",
}
_MEANINGS = {
    word: (meaning, rank)
    for meaning, words in _HEADINGS.items()
    for rank, word in enumerate(words.split(", "))
}
OF_A_SHIP = ("oars", "sails")
MODES = ("fly", "swim", "climb", "burrow", *OF_A_SHIP)
_OF_A_ROSTER = {"speed", "size", "dungeon", "wilderness", "kind", "wants_treasure", "wants_food"}
_MOST_TITLE_ROWS = 30
_LONGEST = 60


@dataclass(frozen=True)
class SheetRow:
    line: int
    cells: tuple[str, ...]
    # What stood between the cells, to mend a text that was cut for want of quotes.
    delimiter: str = " "

    def cell(self, column: int | None) -> str:
        if column is None or column >= len(self.cells):
            return ""
        return clean(self.cells[column]).strip()

    @cached_property
    def filled(self) -> list[int]:
        return [column for column in range(len(self.cells)) if self.cell(column)]

    @cached_property
    def words(self) -> str:
        return " ".join(map(self.cell, self.filled))

    @property
    def is_numbered(self) -> bool:
        filled = self.filled
        return len(filled) > 1 and is_roll(self.cell(filled[0]))


def cells_in(rows: Sequence[SheetRow], column: int | None) -> list[str]:
    return [cell for row in rows if (cell := row.cell(column))]


class Header(NamedTuple):
    place: int
    row: SheetRow
    columns: dict[str, int]

    @property
    def is_roster(self) -> bool:
        return "name" in self.columns and bool(self.columns.keys() & {*_OF_A_ROSTER, *MODES})


def find_header(rows: Sequence[SheetRow]) -> Header | None:
    """The row of headings, below any titles and above the first numbered row."""
    lone = None
    for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if row.is_numbered:
            break
        header = Header(place, row, columns_of(row))
        below = rows[place + 1 : place + 2]
        if below and header.columns.keys() & OF_A_SHIP and "speed" in columns_of(below[0]):
            both = _under_groups(row, below[0])
            return Header(place + 1, both, columns_of(both))
        if len(header.columns) > 1:
            return header
        if header.columns and not lone and place < 3 and _could_head(row, rows[place : place + 3]):
            lone = header
    return lone


def _under_groups(groups: SheetRow, row: SheetRow) -> SheetRow:
    """Two rows of headings as one: `Movement` under `Rowing` is `Movement (Rowing)`."""
    group, cells = "", []
    for column in range(len(row.cells)):
        group, cell = groups.cell(column) or group, row.cell(column)
        cells.append(f"{cell} ({group})" if cell and group else cell or groups.cell(column))
    return replace(row, cells=tuple(cells))


def ship_mode(heading: str) -> str:
    """The word for oars or sails in a heading such as `Speed (rowing)` or `Sailing speed`."""
    words = re.findall(r"\w+", heading.lower().replace("ё", "е"))
    for start, end in combinations(range(len(words) + 1), 2):
        mode, rest = " ".join(words[start:end]), " ".join(words[:start] + words[end:])
        if _MEANINGS.get(mode, ("",))[0] in OF_A_SHIP and _MEANINGS.get(rest, ("",))[0] == "speed":
            return mode
    return ""


def _could_head(row: SheetRow, neighbours: Sequence[SheetRow]) -> bool:
    """Whether a row could be the headings. A single known word is not enough to show that."""
    cells = [row.cell(column) for column in row.filled]
    if any(cell[0].isdigit() and not _meaning(cell) for cell in cells):
        return False
    return len(cells) > 1 or all(len(other.filled) == 1 for other in neighbours)


def columns_of(row: SheetRow) -> dict[str, int]:
    """The column of each heading that is known, by its meaning."""
    known = [(meant, column) for column in row.filled if (meant := _meaning(row.cell(column)))]
    columns: dict[str, int] = {}
    for (meaning, _rank), column in sorted(known):
        columns.setdefault(meaning, column)
    if "number" in columns:
        columns.setdefault("size" if "speed" in columns else "roll", columns.pop("number"))
    return columns


def _meaning(heading: str) -> tuple[str, int] | None:
    if len(heading) > _LONGEST:
        return None
    if len(heading.split()) <= 4 and (mode := ship_mode(heading)):
        return _MEANINGS[mode][0], -1
    word = fold(re.sub(r"[.:*(),]", " ", heading), " ").replace("ё", "е")
    bare = fold(re.sub(r"\(.*\)|[.:*]", " ", heading), " ").replace("ё", "е")
    # A die with a word of its own, as in `d6 Smells`, is a title.
    rest = re.findall(r"[^\W\d]{2,}", word)
    is_sum = re.search(r"[0-9] ?[+*×]", heading)
    if die_in(heading) and (is_sum or all(_MEANINGS.get(w, ("",))[0] == "roll" for w in rest)):
        return "roll", 0
    return _MEANINGS.get(word) or _MEANINGS.get(bare)
