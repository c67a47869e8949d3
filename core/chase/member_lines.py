"""A side's members as a GM lists them, one to a line: `Aldric 60`, `Retainers ×2 90`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, NamedTuple

from core import limits
from core.chase.movement import read_modes, read_speed
from core.chase.sides import Size
from core.errors import Invalid, Refused
from core.reading.models import GivenName, Written, read_by
from core.reading.text import quote
from core.reading.values import name_key, read_text
from core.wording.language import _

_COLUMNS = re.compile(r"([^\t]+)\t+ *([0-9]+) *\t+([^\t]+)")
_COUNT_AFTER_NAME = re.compile(r"(.+)(?:×|[ ,][xх*]) ?([0-9]+)(?:[ ,:]+(.*))?", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"([0-9]+)(?: ?[x×х*])?,? +(\D.*)", re.IGNORECASE)
# A bare number that another follows belongs to the name, as in `Guard 2 120`.
_START_OF_SPEED = re.compile(r"(?:(?<= )|(?<=\D[,:]))(?=[0-9])(?![0-9]+,? +[0-9])")


def _read_printed_speed(value: object) -> str:
    text = read_text(f"{value:g}" if isinstance(value, float) else value, limits.NAME)
    read_modes(text)
    return text


class ListedMember(Written):
    """A member whose speed is kept as printed, since land and water read different figures."""

    name: GivenName
    speed: Annotated[str, read_by(_read_printed_speed)]
    count: Size = 1

    @property
    def label(self) -> str:
        return self.name if self.count == 1 else f"{self.name} ×{self.count}"

    def feet(self, *, on_water: bool = False) -> int:
        return read_speed(self.speed, on_water=on_water)


class MemberLines(NamedTuple):
    members: tuple[ListedMember, ...]
    # What is wrong with each line that is not among them, by its number from 1.
    mistakes: dict[int, str]


def read_lines(text: str) -> MemberLines:
    members: dict[str, ListedMember] = {}
    mistakes = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            member = read_line(line)
            if name_key(member.name) in members:
                raise Refused(_("The name {name} is taken.", name=member.name))
            if len(members) == limits.MEMBERS:
                raise Refused(_("Too many entries: the limit is {limit}.", limit=limits.MEMBERS))
            members[name_key(member.name)] = member
        except Refused as error:
            mistakes[number] = _(
                "Line {number}, {line}: {mistake}", number=number, line=quote(line), mistake=error
            )
    return MemberLines(tuple(members.values()), mistakes)


def read_line(line: str) -> ListedMember:
    """A name, a count if there are several, and a speed. Columns come in that order too."""
    words = " ".join(read_text(line, limits.NAME + limits.MOVEMENT_LINE).split())
    if parts := _COLUMNS.fullmatch(line.strip()) or _COUNT_AFTER_NAME.fullmatch(words):
        name, count, speed = parts.groups()
        if not speed:
            name, speed = _name_and_speed(name)
    elif parts := _COUNT_FIRST.fullmatch(words):
        count, (name, speed) = parts[1], _name_and_speed(parts[2])
    else:
        count, (name, speed) = "1", _name_and_speed(words)
    try:
        return ListedMember.read({"name": name.rstrip(" ,:"), "speed": speed, "count": count})
    except Invalid as error:
        raise Refused(error.problems[0].message) from None


def _name_and_speed(words: str) -> tuple[str, str]:
    if not (speed := _START_OF_SPEED.search(words)):
        raise Refused(_("Give a name and then a speed, such as Aldric 60."))
    return words[: speed.start()], words[speed.start() :].rstrip(" ,")


def line_of(member: ListedMember) -> str:
    """The shortest line that reads back as this member."""
    short = f"{member.label} {member.speed}"
    with suppress(Refused):
        if read_line(short) == member:
            return short
    return f"{member.name} ×{member.count} {member.speed}"


def headcount(members: Iterable[ListedMember]) -> int:
    return sum(member.count for member in members)


def slowest(members: Iterable[ListedMember], *, on_water: bool = False) -> ListedMember:
    return min(members, key=lambda member: member.feet(on_water=on_water))
