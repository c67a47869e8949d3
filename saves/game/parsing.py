"""Reading a game file's text: the GM's setup, then the record, with any damage traced."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from random import SystemRandom
from typing import Any

from core import limits
from core.engine.game import Setup
from core.engine.history import History
from core.errors import Invalid, Problem
from core.games import read_game
from core.reading.text import fold
from core.wording.language import _
from saves.errors import BadFile, Damaged, OutOfReach
from saves.files import disk, toml
from saves.game import edits
from saves.game.formats import FORMAT
from saves.game.record import (
    MARK_LINE,
    START_KEYS,
    STEP_KEYS,
    STEP_LINE,
    Broken,
    Record,
    Table,
)

LARGEST_SETUP = 1 * disk.MIB
SIGNS_OF_A_START = re.compile(f"{toml.START_LINE.pattern}|{MARK_LINE.pattern}", re.MULTILINE)
_HEADINGS = re.compile(f"{toml.START_LINE.pattern}|{STEP_LINE.pattern}", re.MULTILINE)
_PIECE = 2**17
_MOST_STRAYS = 50


def read_record(path: Path, text: str) -> tuple[Record, list[Problem]]:
    """The game that a text holds, and any warnings. Raises `BadFile`."""
    _check_limits(path, text)
    pieces = _pieces(path, text)
    typed = next(pieces)
    if not isinstance(typed.get("started"), dict):
        try:
            game, warnings = read_game(_with_any_preset(path, typed))
        except Invalid as error:
            raise BadFile(*toml.locate(path, text, error.problems)) from None
        if SIGNS_OF_A_START.search(text):
            # Hidden in a string or not, what follows could be a record that is being passed over.
            raise _damaged(path, text, 0)
        seed = SystemRandom().getrandbits(48) if game.setup.seed is None else game.setup.seed
        return Record(History.begin(game, seed)), warnings
    started, first = typed.pop("started"), {"step": typed.pop("step", [])}
    toml.check_format(path, started.get("format"), FORMAT)
    warnings = []

    def respell(stored: Setup) -> Setup:
        setup, edited = edits.compare(stored, typed, started["format"])
        warnings.extend(edited)
        return setup

    record, strays = _read_steps(path, text, started, respell, chain([first], pieces))
    misplaced = _("This key is below [started], where it has no effect.")
    return record, warnings + [Problem((key,), misplaced) for key in sorted(strays)[:_MOST_STRAYS]]


def _with_any_preset(path: Path, typed: Table) -> Mapping[str, Any]:
    if {"preset", "tables"}.isdisjoint(map(fold, typed)):
        return typed
    from saves.game.presets import filled_from_campaign  # The library is slow to import.

    return filled_from_campaign(path, typed)


def check_setup(path: Path, data: bytes, text: str) -> None:
    """Raise `BadFile` if a slip in the GM's own text is all that is wrong with a started game."""
    heading = toml.START_LINE.search(text)
    # Nobody types a null: that is a disk's doing.
    if heading is None or "\0" in text:
        return
    typed = text[: heading.start()]
    try:
        if "\N{REPLACEMENT CHARACTER}" in typed:
            toml.text_of(path, data)
        toml.parse(path, typed)
    except BadFile as slip:
        try:
            read_record(path, text[heading.start() :])
        except BadFile:
            return
        raise slip from None


def _pieces(path: Path, text: str) -> Iterator[Table]:
    """A file parsed in pieces, each of whole steps, so that rubbish is refused early."""
    start = SIGNS_OF_A_START.search(text)
    begin, end, lines = 0, start.end() if start else len(text), 0
    while begin < len(text) or not begin:
        heading = STEP_LINE.search(text, end + (_PIECE if begin else 0))
        end = heading.start() if heading else len(text) + 1
        piece = text[begin:end]
        yield toml.parse(path, piece, lines)
        begin, lines = end, lines + piece.count("\n")


def _read_steps(
    path: Path,
    text: str,
    started: Table,
    respell: Callable[[Setup], Setup],
    pieces: Iterator[Table],
) -> tuple[Record, set[str]]:
    """The record, and any keys typed among its lines: one added to the file's end lands there."""
    record, strays = None, started.keys() - START_KEYS
    try:
        record = Record.read_start(started, respell)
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
    start = SIGNS_OF_A_START.search(text)
    limit = None
    # The first save adds line ends to the setup, which must not take it over the limit.
    if len((text[: start.start()] if start else text).rstrip("\r\n")) > LARGEST_SETUP:
        limit = _("The setup is over the limit of {limit} MiB.", limit=LARGEST_SETUP // disk.MIB)
    elif len(STEP_LINE.findall(text)) > limits.STEPS:
        limit = _("The game is over the limit of {limit} steps.", limit=limits.STEPS)
    if limit:
        raise OutOfReach(f"{path}: {limit}")
