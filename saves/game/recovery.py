"""Taking every whole step out of a damaged game file, on the GM's word."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

import tomli_w

from core.wording.language import _, ngettext
from saves.errors import BadFile, Damaged
from saves.files import disk, toml
from saves.files.decoding import decode
from saves.game.file import LARGEST_FILE, GameFile
from saves.game.record import MARK_LINE, START_HEADING, START_KEYS, STEP_LINE, Broken, Record

# The heading of the start, even a spoilt one, is known by the lines that follow it.
_START = re.compile(rf"{toml.START_LINE.pattern}|^.*+\n[ \t]*+# Getaway writes every", re.MULTILINE)
_START_KEY = toml.line_pattern(toml.key_pattern(*START_KEYS, "mark"), "=")
_COMMENT = r"[ \t]*+#[^\x00-\x08\n-\x1f\x7f]*+"
_COMMENT_LINE = re.compile(rf"^{_COMMENT}\r?\n", re.MULTILINE)
_REMARKS = re.compile(rf"(?:(?:{_COMMENT}|[ \t]*+)\r?\n)*+")
_LINE_END = re.compile(r"\r?\n")
# How far from either end of a table to look for the place where damage begins.
_NEAR = 2**14
_MOST_TRIES = 200


class Recovery(NamedTuple):
    """What can be kept of a damaged file."""

    path: Path
    original: bytes
    text: str
    steps: int

    def keep(self) -> str:
        """Put the whole steps in the file's place, and say what was done."""
        with disk.locked(self.path):
            copy = disk.keep_beside(self.path, self.original)
            disk.write(self.path, self.text.encode(), over=self.original)
        return ngettext(
            "Recovered {n} step. The original is kept as {copy}.",
            "Recovered {n} steps. The original is kept as {copy}.",
            self.steps,
            copy=copy,
        )


def plan_recovery(path: Path) -> Recovery:
    """Work out what recovery would keep. Nothing is written."""
    original = disk.read(path, LARGEST_FILE)
    with suppress(Damaged):
        GameFile.open(path)
        raise BadFile(f"{path}: {_('This game is not damaged, so there is nothing to recover.')}")
    text = decode(original, "replace")
    newline = "\r\n" if "\r\n" in text else "\n"
    typed, rest = _split(text)
    record, tables = _whole_tables(path, typed, rest)
    if record is None and (body := _START_KEY.search(rest)):
        fresh = f"{START_HEADING}\n".replace("\n", newline)
        record, tables = _whole_tables(path, typed, fresh + rest[body.start() :])
    tables = [table if table.endswith("\n") else table + newline for table in tables]
    whole = "".join(tables)
    try:
        GameFile(path, typed + "".join(tables[:1]))
    except BadFile:
        if record is None:
            raise BadFile(
                f"{path}: {_('Neither the setup nor the start of the game can be read.')}"
            ) from None
        # The damage is in the GM's own text. The record has the setup too, but for the comments.
        setup = f"{tomli_w.dumps(record.history.game.setup.written())}\n".replace("\n", newline)
        typed = "".join(_COMMENT_LINE.findall(typed)) + setup
    if len((typed + whole).encode()) > LARGEST_FILE:
        raise BadFile(f"{path}: {disk.too_large(LARGEST_FILE)}")
    return Recovery(path, original, typed + whole, record.written - 1 if record else 0)


def _split(text: str) -> tuple[str, str]:
    """The GM's own text, and the record."""
    start = _START.search(text) or toml.FORMAT_LINE.search(text) or MARK_LINE.search(text)
    at = start.start() if start else len(text)
    return text[:at], text[at:]


def _whole_tables(path: Path, typed: str, text: str) -> tuple[Record | None, list[str]]:
    """Read from heading to heading until a table is broken, or is followed by damage."""
    record: Record | None = None
    kept: list[str] = []
    strays: set[str] = set()
    headings = (heading.start() for heading in STEP_LINE.finditer(text))
    for begin, end in pairwise(chain([0], headings, [len(text)])):
        section = text[begin:end]
        for piece in _readings(section):
            with suppress(BadFile, Broken, KeyError, TypeError, ValueError):
                tables = toml.parse(path, piece)
                if record is None:
                    if "step" in tables:
                        continue
                    if len(tables) > 1:
                        toml.parse(path, typed + piece)  # No table may be given twice.
                    record = Record.read_start(tables["started"])
                else:
                    (step,) = tables.pop("step")
                    if strays & tables.keys():
                        continue
                    record.read_step(step)
                    strays |= tables.keys()
                break
        else:
            break
        kept.append(piece)
        if piece != section:
            break
    return record, kept


def _readings(section: str) -> Iterator[str]:
    """Each piece of text that might be a whole table: up to the next heading, or less.

    A formatter can put keys and sub-tables below the mark, so only the checksum can tell.
    """
    mark = MARK_LINE.search(section)
    if mark is None:
        return
    # A second mark belongs to a step whose heading is spoilt.
    second = MARK_LINE.search(section, mark.end())
    if second is None:
        yield section
    last = second.start() if second else len(section)
    early = _LINE_END.finditer(section, mark.end(), min(mark.end() + _NEAR, last))
    late = list(_LINE_END.finditer(section, max(last - _NEAR, mark.end()), last))
    tries = min(_MOST_TRIES, 1 + disk.MIB // last)
    lines = chain(islice(early, tries), islice(reversed(late), tries))
    for end in chain([mark.end()], (line.start() for line in lines)):
        remarks = _REMARKS.match(section, end)
        yield section[: remarks.end() if remarks else end]
