"""Text copied from the Discord client, as messages, each with its player and its time."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice

from core import limits
from core.chat.headings import DATE_OR_CLOCK, DayReader, Section, sections_of
from core.chat.memory import mark_of
from core.chat.messages import SHORT_LINE, Message, Reason
from core.chat.own_lines import OwnLines
from core.chat.replies import Reply, copied_reply, requests_in, shows_a_die
from core.errors import Refused
from core.group import Group
from core.reading.text import shorten
from core.reading.values import same_name
from core.wording.language import _

_TYPED_DIE = re.compile(r"(?:[^\d]{1,30} )?\d\d?")
# A bot answers a request within this time, or not at all.
_TIME_TO_REPLY = timedelta(minutes=5)
_REQUESTS_KEPT = 100


def read_paste(
    text: str, now: datetime, group: Group, own_lines: OwnLines, read_day: DayReader
) -> list[Message]:
    """Every die and word in a text that was pasted at `now`. Raises `Refused` past the limit."""
    if len(text) <= limits.PASTE:
        sections = sections_of(text, now, read_day, [player.name for player in group.players])
        reader = _Reader(now, group)
        found = reader.chat(sections) if sections[1:] else reader.bare(sections[0], own_lines)
        messages = [*islice(found, limits.PASTED_MESSAGES + 1)]
        if len(messages) <= limits.PASTED_MESSAGES:
            return messages
    raise Refused(
        _(
            "That is too much: the limit is {characters} characters and {messages} messages. "
            "Paste it in parts.",
            characters=limits.PASTE,
            messages=limits.PASTED_MESSAGES,
        )
    )


def _pieces(lines: list[str]) -> Iterator[Reply | str]:
    """Each bot's reply among some lines, and each other line."""
    place = 0
    while place < len(lines):
        reply = copied_reply(lines, place)
        yield reply or lines[place]
        place += reply.length if reply else 1


class _Requests:
    """The requests for one kind of dice that have had no reply yet."""

    def __init__(self) -> None:
        # Who asked, and the latest time at which they can have.
        self._waiting: list[tuple[str, datetime]] = []
        # The players whose replies cannot be told apart, and how many such replies are to come.
        self._in_doubt: tuple[str, ...] = ()
        self._doubtful_replies = 0

    def add(self, who: str, until: datetime) -> None:
        self._waiting = [*self._waiting[-_REQUESTS_KEPT:], (who, until)]

    def answered(self, who: str) -> None:
        """Strike off a player's request, for a reply that says whose it is."""
        place = next((n for n, each in enumerate(self._waiting) if same_name(each[0], who)), None)
        if place is not None:
            del self._waiting[place]

    def askers(self, at: datetime) -> tuple[str, ...]:
        """Match a reply that names nobody to a request. Returns who might have asked."""
        self._waiting = [each for each in self._waiting if each[1] >= at - _TIME_TO_REPLY]
        names = [who for who, _until in self._waiting]
        if self._doubtful_replies and names:
            names = [*self._in_doubt, *names]
        askers = tuple(dict.fromkeys(names))
        del self._waiting[:1]
        self._in_doubt, self._doubtful_replies = askers, len(self._waiting) if askers[1:] else 0
        return askers


class _Reader:
    def __init__(self, now: datetime, group: Group) -> None:
        self._now, self._group = now, group
        self._requests = defaultdict[str, _Requests](_Requests)
        self._undated = Message(given=group.day_of(now), at=now, is_undated=True)

    def bare(self, section: Section, own_lines: OwnLines) -> Iterator[Message]:
        """A text with no heading: the GM's own lines, and bots' replies."""
        has_times = any(map(DATE_OR_CLOCK.search, section.lines))
        blank = self._undated.but(flaw=Reason.UNKNOWN_HEADINGS if has_times else None)
        if has_times:
            yield blank.but(text=next(filter(DATE_OR_CLOCK.search, section.lines)))
        for piece in _pieces(section.lines):
            if isinstance(piece, Reply):
                yield from self._rolls(piece, blank, piece.who)
            elif not has_times:
                yield from own_lines.read(piece, blank)

    def chat(self, sections: list[Section]) -> Iterator[Message]:
        cut_off = self._undated.but(flaw=Reason.NO_HEADING)
        for piece in _pieces(sections[0].lines):
            yield from self._rolls(piece, cut_off, piece.who) if isinstance(piece, Reply) else ()
        headings = [section.heading for section in sections if section.heading]
        # Our own bot is whichever posts without rolling.
        bots = {each.author for each in headings if each.is_bot} - {
            s.heading.author for s in sections if s.heading and any(map(shows_a_die, s.lines))
        }
        mention = re.compile("|".join(f"@{re.escape(name)}" for name in (*bots, "Getaway")))
        ends = [*(each.at for each in headings[1:]), self._now]
        for section, heading, end in zip(sections[1:], headings, ends, strict=True):
            given = self._group.day_of(min(heading.at, self._now))
            first = Message(given=given, at=heading.at, or_on=heading.or_on)
            later = first.but(until=max(heading.at, end))
            if heading.is_bot:
                yield from self._by_bot(section, heading.author, first, later)
                continue
            for place, piece in enumerate(_pieces(section.lines)):
                blank = (later if place else first).but(who=heading.author)
                if isinstance(piece, Reply):
                    yield from piece.messages(blank.but(flaw=Reason.NOT_A_BOT))
                else:
                    yield from self._by_player(piece, mention.sub("", piece), blank)

    def _by_player(self, line: str, without_mention: str, blank: Message) -> Iterator[Message]:
        at, until = blank.times
        if requests := requests_in(line):
            for dice in requests:
                self._requests[dice].add(blank.who, until)
        elif said := blank.saying(without_mention.strip(" ,")):
            yield said.but(old_marks=(mark_of(blank.who, _clock(at), line),))
        elif _TYPED_DIE.fullmatch(line):
            yield blank.but(text=line, flaw=Reason.TYPED_NUMBER)

    def _by_bot(
        self, section: Section, bot: str, first: Message, later: Message
    ) -> Iterator[Message]:
        # Rollem gives a line to each die of a repeated roll, all under one quote.
        quoted = max(len(requests_in(section.quote)), 1) if section.replies_to else 0
        before = ""
        for place, piece in enumerate(_pieces(section.lines)):
            blank = (later if place else first).but(bot=bot)
            if isinstance(piece, str):
                if shows_a_die(piece):
                    yield blank.but(text=shorten(piece, SHORT_LINE), flaw=Reason.UNCLEAR_REPLY)
                continue
            requests = self._requests[piece.rolls[0].asked]
            who = piece.who or piece.discord or (section.replies_to if place < quoted else "")
            if who:
                requests.answered(who)
            elif len(askers := requests.askers(blank.times[0])) == 1:
                who = askers[0]
            else:
                blank = blank.but(askers=askers)
            is_later_die = piece.bot == "rollem" and bool(who) and who == before
            yield from self._rolls(piece, blank.but(may_serve_fate=not is_later_die), who)
            before = who

    def _rolls(self, reply: Reply, blank: Message, who: str) -> Iterator[Message]:
        for roll in reply.messages(blank.but(who=who or reply.discord, discord=reply.discord)):
            facts = reply.who, reply.discord, roll.text, roll.faces, reply.comment
            today = str(self._undated.given)
            dated = (
                mark_of("headed", today, facts)
                if roll.is_undated
                else mark_of(_clock(roll.times[0]), facts)
            )
            yield roll.but(old_marks=(dated, mark_of("bare", today, facts)))


def _clock(at: datetime) -> str:
    return f"{at.hour}:{at.minute:02}"
