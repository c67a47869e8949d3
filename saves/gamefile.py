"""One game in one file. The GM's own text comes first and is kept; steps are only added."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import chain, islice
from pathlib import Path
from random import SystemRandom
from typing import Self

import tomli_w

from core import limits
from core.errors import Invalid, Location, Problem
from core.game import Event, Setup
from core.games import narrator_for, read_game
from core.history import History, Step
from core.language import _
from core.narrator import AnyNarrator
from core.values import read_text
from saves import disk, edits, toml
from saves.decoding import decode
from saves.errors import BadFile, Damaged, NotSaved, OutOfReach
from saves.record import (
    FORMAT,
    MARK_LINE,
    START_KEYS,
    STEP_HEADING,
    STEP_KEYS,
    Broken,
    Record,
    Table,
)
from saves.skimming import skim

LARGEST_FILE = 16 * disk.MIB
LARGEST_SETUP = 1 * disk.MIB
_SIGNS_OF_A_START = re.compile(r'^(?:\[started\]|mark = "[0-9a-f]{8}")', re.MULTILINE)
_HEADINGS = re.compile(r"^(?:\[started\]|\[\[step\]\])", re.MULTILINE)
_PIECE = 2**17
_MOST_STRAYS = 50


class GameFile:
    """A game's history, and the file that it is kept in. Steps wait in memory until `save`."""

    def __init__(self, path: Path, text: str, *, on_disk: bytes | None = None) -> None:
        self.path = path
        self._on_disk = on_disk
        self._newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        self._bytes = (text if text.endswith("\n") else text + self._newline).encode()
        self._record, problems = _read(path, text)
        self.warnings = toml.locate(path, text, problems) if problems else []
        self._as_typed: Setup = self.history.game.setup
        for step in self.history.steps:
            if step.kind == "rename":
                self._apply_rename(step)

    @classmethod
    def open(cls, path: Path) -> Self:
        """Read a game, or raise `BadFile`. Nothing is written."""
        data = disk.read(path, LARGEST_FILE)
        try:
            return cls(path, toml.text_of(path, data), on_disk=data)
        except BadFile as error:
            text = decode(data, "replace")
            if isinstance(error, OutOfReach | Damaged) or not _SIGNS_OF_A_START.search(text):
                raise
            toml.check_format_line(path, text, FORMAT)
            raise Damaged(error.problems[0]) from None

    @classmethod
    def draft(cls, path: Path, setup: Setup) -> Self:
        """A new game, which `save` will write at a path where there is no file."""
        return cls(path, tomli_w.dumps(setup.written()))

    @property
    def history(self) -> History:
        return self._record.history

    @property
    def narrator(self) -> AnyNarrator:
        return narrator_for(self.history.game)

    @property
    def started_at(self) -> datetime | None:
        return self._record.started_at

    @property
    def played_at(self) -> datetime | None:
        return self._record.played_at

    @property
    def saved_steps(self) -> int:
        """How many of the history's steps are in the file, the start included."""
        return self._record.written

    @property
    def unsaved(self) -> bool:
        return len(self.history.steps) > max(self.saved_steps, 1)

    def changed_on_disk(self) -> bool:
        return not disk.holds(self.path, self._on_disk)

    def lacks(self, older: "GameFile") -> int:
        """How many of the steps that were in the file at an earlier time are gone from it."""
        pairs = zip(self._record.marks, older._record.marks, strict=False)
        return max(older.saved_steps - max(sum(a == b for a, b in pairs), 1), 0)

    def keep_beside(self) -> Path:
        """Keep the game as last read or saved next to its file, which others have written over."""
        return disk.keep_beside(self.path, self._bytes, "overwritten")

    def save(self) -> None:
        """Add the waiting steps to the file, or raise `NotSaved` and keep them waiting."""
        self._write(self.path, self._on_disk)

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """Save the steps taken in the block, or, if that fails, forget them."""
        count, setup = len(self.history.steps), self.history.game.setup
        try:
            yield
            self.save()
        except NotSaved:
            self.history.forget(count)
            self.history.game.setup = setup
            raise

    def save_as(self, path: Path) -> None:
        """Write the whole game to a new file, and go on there."""
        disk.check_free(path)
        self._write(path, None)
        self.path = path

    def retitle(self, title: str) -> None:
        """Give the game a title, and save it. One that has not started stays so."""
        if self.saved_steps or self.unsaved:
            with self.at_once():
                self.rename(("title",), title)
            return
        from saves.patching import patched  # Slow to import.

        title = read_text(title, limits.NAME)
        was = self._as_typed.title or None
        text = patched(self._bytes.decode(), {"title": was}, {"title": title or None})
        retitled = GameFile(self.path, text, on_disk=text.encode())
        disk.write(self.path, text.encode(), over=self._on_disk)
        vars(self).update(vars(retitled))

    def rename(self, at: Location, name: str) -> None:
        """Change the title or a name, by a step that undo passes over."""
        was = self._as_typed.name_at(at)
        facts = {"key": ".".join(map(str, at)), "name": read_text(name, limits.NAME), "was": was}
        state = self.history.state
        step = Step("rename", "rename", state, (Event("rename", state.time, facts=facts),))
        self.history.add(step)
        self._apply_rename(step)

    def _apply_rename(self, step: Step) -> None:
        facts = step.events[0].facts
        at = tuple(facts["key"].split("."))
        # If the GM has since typed another name in the file, that is the later word.
        if facts["was"] == self._as_typed.name_at(at):
            self.history.game.setup = self.history.game.setup.renamed(at, facts["name"])

    def _write(self, path: Path, over: bytes | None) -> None:
        now = datetime.now(UTC).replace(microsecond=0)
        pieces = self._record.unwritten(now)
        added = "".join(text for text, _mark in pieces).replace("\n", self._newline)
        data = self._bytes + added.encode()
        if len(data) > LARGEST_FILE:
            raise NotSaved(path, disk.too_large(LARGEST_FILE))
        disk.write(path, data, over=over)
        self._bytes = self._on_disk = data
        for _text, mark in pieces:
            self._record.advance(mark, now)


def _read(path: Path, text: str) -> tuple[Record, list[Problem]]:
    _check_limits(path, text)
    pieces = _pieces(path, text)
    typed = next(pieces)
    if not isinstance(typed.get("started"), dict):
        try:
            game, warnings = read_game(typed)
        except Invalid as error:
            raise BadFile(*toml.locate(path, text, error.problems)) from None
        if _SIGNS_OF_A_START.search(text):
            # Hidden in a string or not, what follows could be a record that is being passed over.
            raise _damaged(path, text, 0)
        seed = SystemRandom().getrandbits(48) if game.setup.seed is None else game.setup.seed
        return Record(History.begin(game, seed)), warnings
    started, first = typed.pop("started"), {"step": typed.pop("step", [])}
    toml.check_format(path, started.get("format"), FORMAT)
    record, strays = _read_record(path, text, started, chain([first], pieces))
    game = record.history.game
    game.setup, warnings = edits.compare(game.setup, typed)
    misplaced = _("This key is below [started], where it has no effect.")
    return record, warnings + [Problem((key,), misplaced) for key in sorted(strays)[:_MOST_STRAYS]]


def _pieces(path: Path, text: str) -> Iterator[Table]:
    """A file parsed in pieces, each of whole steps, so that rubbish is refused early."""
    start = _SIGNS_OF_A_START.search(text)
    begin, end, lines = 0, start.end() if start else len(text), 0
    while begin < len(text) or not begin:
        end = text.find("\n" + STEP_HEADING, end + (_PIECE if begin else 0)) + 1 or len(text) + 1
        piece = text[begin:end]
        yield (skim(piece) if begin else None) or toml.parse(path, piece, lines)
        begin, lines = end, lines + piece.count("\n")


def _read_record(
    path: Path, text: str, started: Table, pieces: Iterator[Table]
) -> tuple[Record, set[str]]:
    """The record, and any keys typed among its lines: one added to the file's end lands there."""
    record, strays = None, started.keys() - START_KEYS
    try:
        record = Record.read_start(started)
        for piece in pieces:
            steps = piece.pop("step", None)
            if not isinstance(steps, list):
                raise Broken
            for name, table in piece.items():
                strays |= {f"{name}.{key}" for key in table} if isinstance(table, dict) else {name}
            for step in steps:
                if isinstance(step, dict):
                    # The start is never rewritten, so a later Getaway gives its format in a step.
                    toml.check_format(path, step.get("format"), FORMAT)
                record.read_step(step)
                strays |= step.keys() - STEP_KEYS
        # Under a spoilt heading, the last step would pass for some other table.
        if len(MARK_LINE.findall(text)) > record.written:
            raise Broken
    except Broken:
        toml.check_format_line(path, text, FORMAT)
        raise _damaged(path, text, record.written if record else 0) from None
    return record, strays - {"mark"}


def _damaged(path: Path, text: str, step: int) -> Damaged:
    heading = next(islice(_HEADINGS.finditer(text), step, None), None)
    line = text.count("\n", 0, heading.start()) + 1 if heading else None
    reason = (
        _("Step {n} is cut short or has been changed.", n=step)
        if step
        else _("The start of the game is cut short or has been changed.")
    )
    return Damaged(toml.at_line(path, line, reason))


def _check_limits(path: Path, text: str) -> None:
    """Refuse by size before the slow work of parsing."""
    start = _SIGNS_OF_A_START.search(text)
    limit = None
    # The first save adds line ends to the setup, which must not take it over the limit.
    if len((text[: start.start()] if start else text).rstrip("\r\n")) > LARGEST_SETUP:
        limit = _("The setup is over the limit of {limit} MiB.", limit=LARGEST_SETUP // disk.MIB)
    elif text.count("\n" + STEP_HEADING) > limits.STEPS:
        limit = _("The game is over the limit of {limit} steps.", limit=limits.STEPS)
    if limit:
        raise OutOfReach(f"{path}: {limit}")
