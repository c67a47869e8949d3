"""Dice bots' replies, as they are sent or as they are copied from the Discord client."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.chat.messages import Message, Reason
from core.engine.dice import Faces

# Discord allows no longer message, and the patterns need not read one.
_LONGEST_LINE = 2000
_MOST_LINES = 3
_DIE_SIGN = "(?:🎲|:game_die:)"
# Each bot's shape, and whether it sorts the faces.
_SHAPES = (
    (  # Avrae
        rf"(?:<@!?(?P<id>\d+)>|@(?P<who>[^\n]{{1,80}}?)) *{_DIE_SIGN}?\n"
        r"(?P<comment>[^\n]*): (?P<dice>[^\n:(]*)(?:\((?P<faces>[^\n:)]*)\)(?P<more>[^\n]*))?\n"
        r"Total: (?P<total>-?\d+)$",
        False,
    ),
    (  # Dice Maiden
        rf"{_DIE_SIGN}? *(?P<who>[^\n]{{1,80}}?) Request: \[?(?P<dice>[^\n\]]{{1,80}}?)\]? "
        r"Roll: \[(?P<faces>[^\n\]]*)\](?P<more>[^\n=]*)= (?P<total>-?\d+)"
        r"(?:\sReason: (?P<comment>[^\n]*))?$",
        True,
    ),
    (  # Rollem
        r"(?:'(?P<comment>[^\n]*)', )?(?P<total>-?\d+) ?⟵ ?"
        r"\[(?P<faces>[^\n\]]*)\] ?(?P<dice>[^\n]*)$",
        True,
    ),
    (  # Dice Parser
        r"# (?P<total>-?\d+)\n"
        r"Details: ?\[(?P<dice>[^\n(]*)\((?P<faces>[^\n)]*)\)(?P<more>[^\n]*)\]$",
        False,
    ),
)
_PATTERNS = [(re.compile(shape, re.MULTILINE | re.ASCII), sorts) for shape, sorts in _SHAPES]
_PLAIN_DICE = re.compile(r"(\d{0,2})d(\d{1,4})", re.ASCII)
_FACES = re.compile(r"\d{1,4}(?:[, ]+\d{1,4})*", re.ASCII)
_REQUEST = re.compile(
    r"(?:[^\w\s]?(?:roll|r) ?|[^\w\s])?(\d*d\d+[a-z0-9!]*(?: ?[-+] ?\w+)*)(.*)", re.IGNORECASE
)


class Reply(NamedTuple):
    """One roll by a bot. It has faces only if its dice are plain."""

    # As asked for, in one spelling: `d20`, `2d6`, `d20+3`.
    dice: str
    sides: int
    faces: Faces
    is_sorted: bool
    # The player whom it names, or the id that it mentions.
    who: str
    discord: str
    comment: str
    # How many lines it takes.
    length: int

    def added_to(self, message: Message) -> Message:
        return message.but(
            text=self.dice,
            sides=self.sides,
            faces=self.faces,
            is_sorted=self.is_sorted,
            about=f"{self.comment} {message.about}".strip(),
            flaw=message.flaw or (None if self.faces else Reason.NOT_PLAIN),
        )


def bare_lines(text: str) -> list[str]:
    """A text's lines without bold, code marks and spare spaces, and none of them blank."""
    lines = (line for line in text.splitlines() if not re.fullmatch(r"\s*```\w*\s*", line))
    bare = (" ".join(re.sub(r"\*\*|[`\u200b\ufeff]", "", line).split()) for line in lines)
    return [line[:_LONGEST_LINE] for line in bare if line]


def read_reply(lines: Sequence[str], start: int = 0) -> Reply | None:
    """The reply that begins at one of some `bare_lines`, if one does."""
    text = "\n".join(lines[start : start + _MOST_LINES])
    for pattern, is_sorted in _PATTERNS:
        if match := pattern.match(text):
            parts = {"who": "", "id": "", "comment": "", "more": ""} | match.groupdict("")
            dice = _spelt(parts["dice"] + parts["more"])
            sides, faces = _plain_faces(dice, parts["faces"], parts["total"])
            comment = "" if parts["comment"] == "Result" else parts["comment"]
            length = match[0].count("\n") + 1
            return Reply(dice, sides, faces, is_sorted, parts["who"], parts["id"], comment, length)
    return None


def read_request(line: str) -> tuple[str, str] | None:
    """The dice and the comment of a line that asks a bot to roll, such as `!r 1d20 Pip`."""
    match = _REQUEST.match(line)
    return (_spelt(match[1]), match[2].strip()) if match else None


def _spelt(dice: str) -> str:
    return re.sub(r"^1d", "d", dice.lower().replace(" ", ""))


def _plain_faces(dice: str, shown: str, total: str) -> tuple[int, Faces]:
    """The size and faces of dice that all count, and that add up to the total."""
    if (plain := _PLAIN_DICE.fullmatch(dice)) and _FACES.fullmatch(shown.strip()):
        count, sides = int(plain[1] or 1), int(plain[2])
        faces = tuple(map(int, re.findall(r"\d+", shown)))
        if (
            len(faces) == count
            and str(sum(faces)) == total
            and 1 <= min(faces) <= max(faces) <= sides
        ):
            return sides, faces
    return 0, ()
