"""Taking every whole step out of a damaged game file, on the GM's word."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tomli_w

from core.wording.language import _, ngettext
from saves.errors import BadFile, Damaged
from saves.files import disk, toml
from saves.files.decoding import decode
from saves.game.file import LARGEST_FILE, GameFile
from saves.game.record import MARK_LINE, START_HEADING, Broken, Record

# The heading of the start, even a spoilt one, is known by the lines that follow it.
_START = re.compile(r"^\[started\]|^.*\n# Getaway writes everything", re.MULTILINE)
_LINE_END = re.compile(r"[ \t]*+[#\r\n]")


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
        raise BadFile(f"{path}: {_('This game is whole: there is nothing to recover.')}")
    text = decode(original, "replace")
    typed, rest = _split(text)
    record, whole = _whole_steps(path, rest)
    try:
        start_only = MARK_LINE.search(whole)
        GameFile(path, typed + whole[: start_only.end() if start_only else 0])
    except BadFile:
        if record is None:
            raise BadFile(
                f"{path}: {_('Neither the setup nor the start of the game can be read.')}"
            ) from None
        # The damage is in the GM's own text. The record has the setup too.
        typed = tomli_w.dumps(record.history.game.setup.written()) + "\n"
    if len((typed + whole).encode()) > LARGEST_FILE:
        raise BadFile(f"{path}: {disk.too_large(LARGEST_FILE)}")
    return Recovery(path, original, typed + whole, record.written - 1 if record else 0)


def _split(text: str) -> tuple[str, str]:
    """The GM's own text, and the record under a fresh heading, since its own may be spoilt."""
    heading = _START.search(text)
    body = toml.FORMAT_LINE.search(text, heading.start() if heading else 0)
    start = heading or body
    fresh = f"{START_HEADING}\n".replace("\n", "\r\n" if "\r\n" in text else "\n")
    return text[: start.start()] if start else text, fresh + text[body.start() :] if body else ""


def _whole_steps(path: Path, text: str) -> tuple[Record | None, str]:
    """Read table by table, each to its mark, until one is broken."""
    record, end = None, 0
    for mark in MARK_LINE.finditer(text):
        try:
            piece = text[end : mark.end()]
            tables = toml.parse(path, piece)
            if record and not _LINE_END.match(piece):
                break
            if record is None:
                record = Record.read_start(tables["started"])
            else:
                (step,) = tables["step"]
                record.read_step(step)
        except (BadFile, Broken, KeyError, TypeError, ValueError):
            break
        end = mark.end()
    return record, text[:end] + ("\r\n" if text[end : end + 1] == "\r" else "\n") if end else ""
