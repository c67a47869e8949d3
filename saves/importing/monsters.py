"""The one place where a record, from any format, becomes an entry of the roster."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import get_args

from core import limits
from core.chase.appearing import read_appearing
from core.chase.movement import read_modes
from core.chase.sides import LURES
from core.errors import Refused
from core.library import RosterEntry, RosterKind
from core.reading.text import clean, fold, quote
from core.reading.values import read_flag, read_name, read_word
from core.wording.language import _
from saves.importing.columns import MODES, ship_mode
from saves.importing.found import Collector, Record, at_line
from saves.importing.limits import check_entries
from saves.importing.rolls import is_date

_FLAGS = (*LURES, "tires")
_BLANKS = {"", "-", "–", "—", "n/a", "none", "null", "~", "нет"}
_TICKS = {"x", "х", "+", "✓", "✔"}
_METRES = re.compile(r"\((?:m|м|met(?:re|er)s|метры)\)|, [mм]$", re.IGNORECASE)
_YARDS = re.compile(r"\((?:yds?|yards|ярды)\)", re.IGNORECASE)
_BARE_FIGURE = re.compile(r"(?<=[0-9])(?= ?(?:$|[()/;]))")
_SLIPS = {
    r"\.(?![0-9])|(?<=['’′)])\.": "",
    r"(?<=\))['’′\"”\]]+": "",
    r"['’′]+": "'",
    r"([()/])\1+": r"\1",
    # Where a line ends in a figure, each word names the speed after it: `30' Swim 60'`.
    r"(?<=[')]),? ?(?=[^\W\d][^0-9/]*[0-9].*[0-9')]$)": "/",
    r"(?<=\S)(?=\()|(?<=[')])(?=[^\W\d])": " ",
    r"(\)(?: [^\W\d]+)?) ?(?=[0-9])": r"\1/",
    r" ?/ ?": " / ",
}
_BRACKETED = re.compile(r"([0-9]{1,6})([^0-9()/]*?) ?\( ?([0-9]{1,6})[^0-9()]*\)")
_PLACE = re.compile(r"[,; ]*+(wild|lair)(?:erness)?:? ?", re.IGNORECASE)
_WORST_DESCENDING_ARMOUR = 10
_RANGE = re.compile(r"(?<![\w+])([1-9][0-9]{0,3}) ?[-–—] ?([0-9]{1,4})\b")


def add_monster(collector: Collector, record: Record, *, needs_speed: bool = False) -> None:
    """A figure that cannot be read is left blank with a remark, for a setup form to ask.

    `needs_speed` is for running text, where only a speed shows that a record is a monster.
    """
    line, cells, headings = record
    with at_line(line):
        name = read_name(cells["name"])

    def take(text: str, reader: Callable[[str], object], mend: Callable[[str], str] = str) -> str:
        text = " ".join(clean(text).split())
        if text.casefold() in _BLANKS:
            return ""
        if is_date(text):
            why = _("It looks like a date, which a spreadsheet makes of a range such as 1-6.")
        else:
            try:
                reader(mend(text))
            except Refused as error:
                why = str(error)
            else:
                return mend(text)
        left_out = _("{name}: {value} was left out. {why}", name=name, value=quote(text), why=why)
        collector.remark(left_out, line)
        return ""

    modes = [
        take(_mode(key, mended(cells[key]), headings.get(key, "")), read_modes)
        for key in ("speed", *MODES)
        if cells.get(key, "").casefold() not in _BLANKS and (key == "speed" or cells[key] != "0")
    ]
    speed = take(" / ".join(filter(None, modes)), read_modes)
    if needs_speed and not speed:
        reason = _("{name} has no speed that can be read, and was left out.", name=quote(name))
        collector.skip(reason, line)
        return
    if _has_turning_distance(speed, cells):
        speed = _BRACKETED.sub(r"\1\2", speed)
        collector.remark(
            _(
                "{name}: the bracket after the speed is a turning distance, so it was left out.",
                name=name,
            ),
            line,
        )
    near, far, size = (
        take(cells.get(key, ""), _figure, _as_dice) for key in ("dungeon", "wilderness", "size")
    )
    if near or far:
        size = f"{near or size} ({far})".strip() if far else near
    fields: dict[str, object] = {
        "name": name,
        "speed": speed,
        "size": take(size, read_appearing) if size.strip("0() ") else "",
        "note": cells.get("note", "")[: limits.TEXT + 1],
    }
    if kind := take(cells.get("kind", ""), lambda word: read_word(word, get_args(RosterKind))):
        fields["kind"] = kind
    with at_line(line):
        for flag in _FLAGS:
            if word := cells.get(flag, "").strip("-–— "):
                fields[flag] = fold(word) in _TICKS or read_flag(word)
        member = RosterEntry.read(fields)
    if not member.speed:
        collector.remark(
            _("{name}: no speed is given. A setup form will ask for it.", name=name), line
        )
    collector.members.append(member)
    check_entries(collector.entries)


def _has_turning_distance(speed: str, cells: Mapping[str, str]) -> bool:
    """Basic Fantasy's bracket is a turning distance, not a speed. Two signs show that game."""
    brackets = _BRACKETED.findall(speed)
    armour = re.match("[0-9]{1,2}", cells.get("armour", ""))
    labels = ("save_as" in cells) + bool(_PLACE.search(cells.get("size", "")))
    figures = any(abs(int(first) - 3 * int(second)) > 2 for first, _unit, second in brackets) or (
        armour is not None and int(armour[0]) > _WORST_DESCENDING_ARMOUR
    )
    return bool(brackets) and labels + figures >= 2


def mended(speed: str) -> str:
    """A movement line less its slips of typing, if it cannot be read as it is."""
    with suppress(Refused):
        read_modes(speed)
        return speed
    tidied = " ".join(speed[: limits.MOVEMENT_LINE + 1].split())
    for slip, cure in _SLIPS.items():
        tidied = re.sub(slip, cure, tidied)
    with suppress(Refused):
        read_modes(tidied)
        return tidied
    return speed


def _as_dice(size: str) -> str:
    """`2d4 (3d6)`, from `2-8. (3-18)` or from `2d4, Wild 3d6, Lair 5d6`."""
    size, *rest = _PLACE.split(size[: limits.NAME])
    places = {place.lower(): figure for place, figure in zip(rest[::2], rest[1::2], strict=True)}
    if far := places.get("wild") or places.get("lair"):
        size += f" ({re.split('[,;]', far)[0].strip()})"
    return _RANGE.sub(_range_as_dice, re.sub(r"\.(?![0-9])", "", size)).strip()


def _range_as_dice(span: re.Match[str]) -> str:
    """Older books print 2d6 as 2-12, and 1d4+1 as 2-5."""
    low, high = int(span[1]), int(span[2])
    if high <= low:
        return span[0]
    return f"1d{high - low + 1}+{low - 1}" if high % low else f"{low}d{high // low}"


def _figure(text: str) -> None:
    # 0 means "not met here", which is a fair figure beside another.
    if text.strip("0() "):
        read_appearing(text)


def _mode(key: str, text: str, heading: str) -> str:
    """A cell as a movement line, with the unit and the mode that its heading gives."""
    if is_date(text):
        return text
    unit = " m" if _METRES.search(heading) else " yd" if _YARDS.search(heading) else ""
    if key == "speed":
        return _BARE_FIGURE.sub(unit, text)
    # The unit parts a figure from its label, which could else be taken for one.
    if not unit and text.isdigit():
        unit = "'"
    label = ship_mode(heading) or re.sub(r"\(.*\)|,.*", "", heading).strip().lower()
    figures = _BARE_FIGURE.sub(unit, text)
    return figures if label in text.lower() else f"{figures} {label}"
