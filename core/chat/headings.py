"""Text copied from the Discord client, split at its headings, each with its author and time."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from core import limits
from core.chat.replies import shows_a_die, without_markdown
from core.reading.text import clean
from core.reading.values import name_key

# Is given a heading's words for a day, and returns each date that they can mean.
DayReader = Callable[[str], Sequence[date]]

_WHEN = re.compile(
    r"(?P<day>.{0,40}?)(?:(?:^|(?<= ))(?P<before>오전|오후|上午|下午|午前|午後)? ?"
    r"(?P<hour>[01]?\d|2[0-3])[:.h](?P<minute>[0-5]\d)(?::\d\d)?"
    r"(?: ?(?P<half>[ap])\.? ?m\.?| uhr)?)?",
    re.IGNORECASE,
)
_AFTERNOON = ("p", "오후", "下午", "午後")
_BOT_TAG = r"(?<![A-ZА-Я])(?:APP|BOT|БОТ|ПРИЛ\.|ПРИЛОЖЕНИЕ)"
_BADGES = re.compile(
    rf"(?: ?(?:Role icon,.*|\[[^\]]{{1,4}}\],?|(?<![A-Z])OP|(?P<bot>{_BOT_TAG})))+$"
)
_USED = "(?:used|использует)"
_COMMAND = re.compile(rf"(.+) {_USED} (?:/\w+|roll|r)")
DATE_OR_CLOCK = re.compile(r"\d\d?:\d\d|\d{1,4}([./-])\d\d?\1\d{2,4}")
# By how much the clocks of Discord and of this computer may differ.
_CLOCKS_DIFFER = timedelta(minutes=5)


class Heading(NamedTuple):
    author: str
    is_bot: bool
    at: datetime
    # Its other date, if the day and the month can be swapped.
    or_on: date | None
    # It says only a time, perhaps with "Today" or "Yesterday".
    is_relative: bool


@dataclass
class Section:
    """One author's lines under one heading. The lines above the first heading have none."""

    heading: Heading | None = None
    lines: list[str] = field(default_factory=list)
    # Whom its first message replies to, or whose command it answers; and the line quoted.
    replies_to: str = ""
    quote: str = ""


def sections_of(
    text: str, now: datetime, read_day: DayReader, players: Collection[str]
) -> list[Section]:
    """The sections of a text that was pasted at `now`, without their quotes and badges."""
    sections = [Section()]
    for line in map(clean, map(without_markdown, text.splitlines())):
        above = sections[-1].lines
        if heading := _heading(line, above, now, read_day):
            sections.append(Section(heading))
        else:
            above.append(re.sub(r" ?\((?:edited|изменено)\)$", "", line))
    headings = [section.heading for section in sections if section.heading]
    names = {name_key(name) for name in (*players, *(each.author for each in headings))}
    is_from_yesterday = any(
        each.is_relative and each.at > now + _CLOCKS_DIFFER for each in headings
    )
    for earlier, section in pairwise(sections):
        _take_quote(earlier, section, names)
        if section.heading and section.heading.is_relative and is_from_yesterday:
            section.heading = section.heading._replace(at=section.heading.at - timedelta(days=1))
    for section in sections:
        section.lines = [line for line in section.lines if line]
    return sections


def _heading(line: str, above: list[str], now: datetime, read_day: DayReader) -> Heading | None:
    """Read a line as a heading. If it is one, any lines of its author's name leave `above`."""
    name, dash, after = line.rpartition("—")
    when = _WHEN.fullmatch(after.strip())
    if not (dash and when and (when["hour"] or re.search(r"\d{4}|\d[./]\d+[./]\d", after))):
        return None
    words = when["day"].strip(" ,")
    if shows_a_die(name) or not (days := read_day(words) if words else [now.date()]):
        return None
    hour = int(when["hour"] or 12)
    if half := when["half"] or when["before"]:
        hour = hour % 12 + 12 * (half.lower() in _AFTERNOON)
    clock = time(hour, int(when["minute"] or 0))
    past = [day for day in days if datetime.combine(day, clock) <= now + _CLOCKS_DIFFER]
    day = max(past) if past else min(days)
    author, is_bot = _author(name, above)
    other = next((each for each in days if each != day), None)
    return Heading(author, is_bot, datetime.combine(day, clock), other, not re.search(r"\d", words))


def _author(name: str, above: list[str]) -> tuple[str, bool]:
    """A name may be on a line of its own, with each badge on another."""
    is_bot = False
    while True:
        badges = _BADGES.search(name := name.strip(" ,")[: limits.NAME])
        is_bot |= bool(badges and badges["bot"])
        if (author := name[: badges.start() if badges else None].strip()) or not above:
            return author or "?", is_bot
        name = above.pop()


def _take_quote(above: Section, section: Section, names: Collection[str]) -> None:
    """Move the quote or the `NAME used roll` that stands above a heading into its section."""
    lines = above.lines
    # The last lines that have text, less a quoted bot's tag.
    last = [n for n, line in enumerate(lines) if line and not _BADGES.fullmatch(line)][-3:]
    texts = [lines[n] for n in last]
    for count in (1, 3) if section.heading and section.heading.is_bot else ():
        command = _COMMAND.fullmatch(" ".join(texts[-count:]))
        if command and len(texts) >= count:
            section.replies_to = command[1].removeprefix("@")
            del lines[last[-count] :]
            return
    if len(texts) >= 2:
        name, place = _BADGES.sub("", texts[-2].removeprefix("@")), last[-2]
        is_set_apart = not lines[place - 1] if place else above.heading is None
        is_known = name_key(name) in names and (place > 0 or is_set_apart)
        # Any two of these tell a quote from a mention that a player typed.
        if texts[-2].startswith("@") + is_set_apart + is_known >= 2 and not shows_a_die(name):
            section.replies_to, section.quote = name, texts[-1]
            del lines[place:]
