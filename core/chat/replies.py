"""Dice bots' replies, as they are sent or as they are copied from the Discord client."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from core import limits
from core.chat.messages import Message, Reason
from core.engine.dice import Faces

Bot = Literal["avrae", "maiden", "rollem", "parser"]

# Discord allows no longer message, and the patterns need not read one.
_LONGEST = 2000
# In these shapes, `**` and a backtick are Markdown, which a copy loses. `TEXT` is what a player
# has written: in a reply as sent it holds no Markdown, so it cannot pass for the roll beside it.
_MENTION = r"(?:<@!?(?P<id>\d+)>|@(?P<who>[^\n]{1,80}?))"
_MAIDEN = r"(?:🎲|:game_die:)? ?**(?P<who>TEXT)** Request: `"
_REASON = r"(?:\sReason: `(?P<comment>TEXT)`)?"
_SHAPES: tuple[tuple[Bot, str], ...] = (
    (
        "avrae",
        rf"{_MENTION} ?(?:🎲|:game_die:)?\n**(?P<comment>[^\n]*)**: (?P<dice>[^\n:(]*)"
        r"(?:\((?P<faces>[^\n:)]*)\)(?P<more>[^\n]*))?\n**Total**: (?P<total>-?\d+)",
    ),
    (
        "avrae",
        rf"{_MENTION}\n(?:(?P<comment>[^\n]*): )?Rolling (?P<count>\d+) iterations\.\.\.\n"
        r"(?P<rolls>(?:[^\n]* = `-?\d+`\n)+)-?\d+ total\.",
    ),
    (
        "maiden",
        rf"{_MAIDEN}(?:ul )?(?P<dice>[^\s`]+(?: [-+] \w+)*?(?: [a-z]+\d+)*?)`"
        r"(?: **(?P<label>TEXT)**:)? "
        rf"Roll: `\[(?P<faces>[^\n\]]*)\]`(?P<more>[^\n=]*)= **(?P<total>-?\d+)**{_REASON}",
    ),
    (
        "maiden",
        rf"{_MAIDEN}(?:ul )?(?P<count>\d+) (?P<dice>[^\n`]*)`\n"
        rf"(?P<rolls>(?:**Set \d+**: Roll: [^\n]*\n)+)**Total: -?\d+**{_REASON}",
    ),
    (
        "maiden",
        r"(?P<who>TEXT) Request: `\[(?P<dice>[^\n\]]*)\]` Roll: `\[(?P<faces>[^\n\]]*)\]`"
        rf"(?P<more>[^\n:]*) Result: `(?P<total>-?\d+)`{_REASON}",
    ),
    (
        "rollem",
        r"(?:'(?P<comment>TEXT)', )?` ?(?P<total>-?\d+) ?` ?⟵ ?"
        r"\[(?P<faces>[^\n\]]*)\] ?(?P<dice>[^\n]*)",
    ),
    (
        "parser",
        r"# (?P<total>-?\d+)\n"
        r"Details: ?\[(?P<dice>[^\n(]*)\((?P<faces>[^\n)]*)\)(?P<more>[^\n]*)\]",
    ),
)
# One line of a repeated roll, without its Markdown.
_ONE_OF_SEVERAL = re.compile(
    r"(?:Set \d+: Roll: |(?P<dice>[^(]*))[\[(](?P<faces>[^\])]*)[\])](?P<more>.*)= (?P<total>-?\d+)"
)
_SHOWS_A_DIE = re.compile(r"d\d+ ?\([*~]*\d|\[[*~]*\d+[*~]*[,\]]")
_PLAIN_DICE = re.compile(r"(\d{0,2})d(\d{1,4})", re.ASCII)
_FACES = re.compile(r"\d{1,4}(?:[, ]+\d{1,4})*", re.ASCII)
_DICE = r"(?:(\d\d?)#)?(\d*d\d+[a-z0-9!]*(?: ?[-+] ?\w+)*)"
_REQUEST = re.compile(rf"^(?:[^\w\s]?(?:roll|r) ?|[^\w\s\[])?{_DICE}|\[{_DICE}", re.IGNORECASE)


def _compiled(bold: str, code: str, text: str) -> list[tuple[Bot, re.Pattern[str]]]:
    def filled(shape: str) -> str:
        return shape.replace("`", code).replace("**", bold).replace("TEXT", text) + "$"

    return [(bot, re.compile(filled(shape), re.MULTILINE | re.ASCII)) for bot, shape in _SHAPES]


_AS_SENT = _compiled(r"\*\*", "`", r"(?:(?!\*\*)[^\n`])*?")
_AS_COPIED = _compiled("", "", r"[^\n]{0,300}?")


class Dice(NamedTuple):
    """One roll of a reply. It has faces only if its dice are plain."""

    # As asked for, in one spelling: `d20`, `2d6`, `d20+3`.
    asked: str
    sides: int = 0
    faces: Faces = ()


class Reply(NamedTuple):
    """What a bot answered to one request."""

    bot: Bot
    # Several, if the roll was repeated.
    rolls: tuple[Dice, ...]
    # The player whom it names, or the id that it mentions.
    who: str
    discord: str
    comment: str
    # How many lines it takes.
    length: int

    def messages(self, blank: Message) -> Iterator[Message]:
        """Make a message for each roll in the reply, copying its other fields from `blank`."""
        for place, dice in enumerate(self.rolls):
            yield blank.but(
                text=dice.asked,
                sides=dice.sides,
                faces=dice.faces,
                is_sorted=self.bot in ("maiden", "rollem"),
                about=self.comment,
                may_serve_fate=blank.may_serve_fate and not place,
                flaw=blank.flaw or (None if dice.faces else Reason.NOT_PLAIN),
            )


def without_markdown(line: str) -> str:
    return " ".join(re.sub(r"^\s*```\w*\s*$|\*\*|[`\u200b\ufeff]", "", line[:_LONGEST]).split())


def shows_a_die(text: str) -> bool:
    return _SHOWS_A_DIE.search(text) is not None


def copied_reply(lines: Sequence[str], start: int = 0) -> Reply | None:
    """The reply that begins at one of some copied lines, unless it can be read in two ways."""
    is_repeated = any("iterations" in line or "Set 1" in line for line in lines[start : start + 2])
    text = "\n".join(lines[start : start + (limits.DICE if is_repeated else 0) + 3])
    replies = [_reply(bot, found) for bot, shape in _AS_COPIED if (found := shape.match(text))]
    has_two_rolls = max(map(lines[start].count, ("Roll: [", "Request: ", "⟵"))) > 1
    return replies[0] if len(replies) == 1 and not has_two_rolls else None


def sent_replies(text: str) -> list[Reply]:
    """A bot's message as Discord holds it, if the whole of it is in the shape of just one bot.

    Only Rollem's can be several replies, one to a line.
    """
    lines = [" ".join(line.split()) for line in text[:_LONGEST].split("\n")]
    if text.startswith("```") and text.endswith("```"):
        lines = text.removesuffix("```").strip().split("\n")[1:]
    readings = []
    for bot, shape in _AS_SENT:
        parts = lines if bot == "rollem" else ["\n".join(lines)]
        matches = [found for part in parts if (found := shape.fullmatch(part))]
        if parts and len(matches) == len(parts):
            readings.append([_reply(bot, found) for found in matches])
    return readings[0] if len(readings) == 1 else []


def requests_in(line: str) -> list[str]:
    """The dice of each roll that a line asks a bot for, as in `!r 1d20`, `2#d20` or `Go [d20]`."""
    return [
        _spelt(found[2] or found[4])
        for found in _REQUEST.finditer(line)
        for _each in range(int(found[1] or found[3] or 1))
    ]


def _reply(bot: Bot, found: re.Match[str]) -> Reply:
    parts = dict.fromkeys(("who", "id", "label", "comment", "dice"), "") | found.groupdict("")
    rolls = [_dice(parts)] if "rolls" not in parts else [*_repeated(parts)]
    comment = "" if parts["comment"] == "Result" else parts["comment"]
    comment = f"{parts['label']} {comment}".strip()
    return Reply(bot, tuple(rolls), parts["who"], parts["id"], comment, found[0].count("\n") + 1)


def _repeated(parts: dict[str, str]) -> Iterator[Dice]:
    lines = parts["rolls"].strip("\n").split("\n")
    for line in lines:
        found = _ONE_OF_SEVERAL.fullmatch(without_markdown(line))
        if found and str(len(lines)) == parts["count"]:
            yield _dice(found.groupdict(parts["dice"]))
        else:
            yield Dice(_spelt(parts["dice"] or line))


def _dice(parts: dict[str, str]) -> Dice:
    """The size and faces are given only of dice that all count, and that add up to the total."""
    asked, shown = _spelt(parts["dice"] + parts.get("more", "")), without_markdown(parts["faces"])
    if (plain := _PLAIN_DICE.fullmatch(asked)) and _FACES.fullmatch(shown):
        count, sides = int(plain[1] or 1), int(plain[2])
        faces = tuple(map(int, re.findall(r"\d+", shown)))
        is_whole = len(faces) == count and str(sum(faces)) == parts["total"]
        if is_whole and 1 <= min(faces) <= max(faces) <= sides:
            return Dice(asked, sides, faces)
    return Dice(asked)


def _spelt(dice: str) -> str:
    return re.sub(r"^1d", "d", dice.lower().replace(" ", ""))
