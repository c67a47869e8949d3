"""A side's members as a GM lists them, one to a line: `Aldric 60`, `Retainers ×2 90`."""

import re
from contextlib import suppress
from typing import NamedTuple

from core import limits
from core.chase.movement import for_typing, in_reader_units
from core.chase.sides import Member, check_size, headcount
from core.errors import Invalid, Refused
from core.reading.text import quote
from core.reading.values import name_key, read_text
from core.wording.language import _

_COLUMNS = re.compile(r"([^\t]+)\t+ *([0-9]+) *\t+([^\t]+)")
_COUNT_AFTER_NAME = re.compile(r"(.+)(?:×|[ ,][xх*]) ?([0-9]+)(?:[ ,:]+(.*))?", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"([0-9]+)(?: ?[x×х*])?,? +(\D.*)", re.IGNORECASE)
# A bare number that another follows belongs to the name, as in `Guard 2 120`.
_START_OF_SPEED = re.compile(r"(?:(?<= )|(?<=\D[,:]))(?=[0-9])(?![0-9]+,? +[0-9])")

_ROW_NUMBER = re.compile(r"\s*#?([0-9]{1,3})(?:([.)])\s*|\s+)(?![xх×*]\s)(?=[^\W\d])")
_MODE_AT_THE_END = re.compile(r"(.*\S)\s*\[([^\[\]]+)\]\s*")


class MemberLines(NamedTuple):
    members: tuple[Member, ...]
    # What is wrong with each line that is not among them, by its number from 1.
    mistakes: dict[int, str]


def read_lines(text: str) -> MemberLines:
    members: dict[str, Member] = {}
    mistakes = {}
    for number, line in enumerate(_without_row_numbers(text.split("\n")), 1):
        if not line.strip():
            continue
        try:
            member = read_line(line)
            if name_key(member.name) in members:
                raise Refused(_("The name {name} is taken.", name=member.name))
            if len(members) == limits.MEMBERS:
                raise Refused(_("Too many entries: the limit is {limit}.", limit=limits.MEMBERS))
            check_size(headcount([*members.values(), member]))
            members[name_key(member.name)] = member
        except Refused as error:
            mistakes[number] = _(
                "Line {number}, {line}: {mistake}", number=number, line=quote(line), mistake=error
            )
    return MemberLines(tuple(members.values()), mistakes)


def _without_row_numbers(lines: list[str]) -> list[str]:
    """A number is a row's if a stop or bracket follows it, or the lines count up from 1."""
    found = [_ROW_NUMBER.match(line) for line in lines]
    numbers = [int(each[1]) for each in found if each]
    is_numbered = len(numbers) > 1 and numbers == [*range(1, len(numbers) + 1)]
    pairs = zip(lines, found, strict=True)
    return [line[n.end() :] if n and (n[2] or is_numbered) else line for line, n in pairs]


def read_line(line: str) -> Member:
    """A name, a count if there are several, a speed, and any mode in square brackets."""
    line, mode = found.groups() if (found := _MODE_AT_THE_END.fullmatch(line)) else (line, "")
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
        figures = {"speed": in_reader_units(speed), "count": count, "mode": mode}
        return Member.read({"name": name.rstrip(" ,:"), **figures})
    except Invalid as error:
        raise Refused(error.problems[0].message) from None


def _name_and_speed(words: str) -> tuple[str, str]:
    if not (speed := _START_OF_SPEED.search(words)):
        raise Refused(_("Give a name and then a speed, such as Aldric 60."))
    return words[: speed.start()], words[speed.start() :].rstrip(" ,")


def line_of(member: Member) -> str:
    """The shortest line that reads back as this member."""
    speed = for_typing(member.speed) + (f" [{member.mode}]" if member.mode else "")
    with suppress(Refused):
        if read_line(f"{member.label} {speed}").but(speed=member.speed) == member:
            return f"{member.label} {speed}"
    return f"{member.name} ×{member.count} {speed}"
