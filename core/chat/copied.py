"""Text copied from the Discord client, as messages."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from core import limits
from core.chat.messages import Message, Reason, word_in
from core.chat.overlap import Copied, mark_of
from core.chat.own_lines import OwnLines
from core.chat.replies import Reply, bare_lines, read_reply, read_request
from core.errors import Refused
from core.reading.text import clean, shorten
from core.reading.values import same_name
from core.wording.language import _

# The end of a heading: `— Today at 1:09 PM`, `— 16:09`, `— 28.12.2026 21:02`.
_TIME = re.compile(
    r"— (?:\S{1,20} ){0,4}?(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?::\d\d)?"
    r"(?: ?(?P<half>[ap])\.? ?m\.?| uhr)?$",
    re.IGNORECASE,
)
_BOT_TAGS = ("APP", "BOT", "БОТ", "ПРИЛ.", "ПРИЛОЖЕНИЕ")
_TYPED_DIE = re.compile(r"(?:[^\d]{1,30} )?\d\d?")
_SHOWN = 60
_REQUESTS_KEPT = 100


class _Run(NamedTuple):
    """The lines under one heading. Those above the first have no clock."""

    author: str
    is_bot: bool
    clock: str
    lines: list[str]


def read_paste(text: str, today: date, own_lines: OwnLines) -> list[Copied]:
    """Every roll and line in a text, in order. Raises `Refused` past the limit."""
    if len(text) <= limits.PASTE:
        runs = _runs([clean(line) for line in bare_lines(text)])
        reader = _Reader(Message(given=today), own_lines if len(runs) == 1 else None)
        found = (copied for run in runs for copied in reader.read(run))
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


def _runs(lines: list[str]) -> list[_Run]:
    runs = [_Run("", False, "", [])]
    for line in lines:
        before, dash, after = line.rpartition("—")
        time, above = _TIME.match(dash + after), runs[-1].lines
        if not (time and (before or above)):
            above.append(line)
            continue
        # A bot's name and its tag each have a line of their own, above the time.
        author = before.strip() or above.pop()
        is_bot = author in _BOT_TAGS
        if is_bot:
            author = above.pop() if above else "?"
        hour = int(time["hour"])
        if time["half"]:
            hour = hour % 12 + 12 * (time["half"].lower() == "p")
        runs.append(_Run(author, is_bot, f"{hour}:{time['minute']}", []))
    return runs


class _Reader:
    def __init__(self, blank: Message, own_lines: OwnLines | None) -> None:
        """`own_lines` is given only for a text with no heading."""
        self._blank, self._own_lines = blank, own_lines
        # For each figure of dice, who has asked for it and not been answered, with what comment.
        self._requests = defaultdict[str, deque[tuple[str, str]]](
            lambda: deque(maxlen=_REQUESTS_KEPT)
        )

    def read(self, run: _Run) -> Iterator[Copied]:
        place = 0
        while place < len(run.lines):
            line, reply = run.lines[place], read_reply(run.lines, place)
            place += reply.length if reply else 1
            if reply:
                yield self._roll(run, reply)
            elif self._own_lines:
                yield from map(Copied, self._own_lines.read(line, self._blank))
            elif run.clock and not run.is_bot:
                yield self._said(run, line)

    def _roll(self, run: _Run, reply: Reply) -> Copied:
        message = self._blank.but(who=reply.who or reply.discord, discord=reply.discord)
        if not (run.is_bot or self._own_lines):
            flaw = Reason.NOT_A_BOT if run.clock else Reason.NO_HEADING
            return Copied(reply.added_to(message.but(flaw=flaw)))
        asked = self._requests[reply.dice]
        for request in reversed(asked):
            if not message.who or same_name(request[0], message.who):
                message = message.but(who=request[0], about=request[1])
                asked.remove(request)
                break
        facts = reply.who, reply.discord, reply.dice, reply.faces, reply.comment
        message = reply.added_to(message.but(bot=run.author))
        return Copied.reply(message, run.clock, facts)

    def _said(self, run: _Run, line: str) -> Copied:
        if request := read_request(line):
            self._requests[request[0]].append((run.author, request[1]))
        flaw = Reason.TALK if not request and _TYPED_DIE.fullmatch(line) else None
        message = self._blank.but(
            who=run.author, text=shorten(line, _SHOWN), word=word_in(line), flaw=flaw
        )
        return Copied(message, mark_of(run.author, run.clock, line))
