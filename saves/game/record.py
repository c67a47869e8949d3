"""The part of a game file that Getaway writes: `[started]`, then a `[[step]]` for each answer.

docs/files.md describes the format. Files written in it must open for ever.
"""

import json
import re
import zlib
from collections.abc import Callable, Mapping
from datetime import datetime
from secrets import token_hex
from typing import Any, get_args

import tomli_w

from core.engine.events import Event, Note
from core.engine.game import AnyGame, Setup
from core.engine.history import History, Step, StepKind
from core.games import KINDS
from core.reading.text import clean, clean_paragraphs
from saves.files.toml import key_pattern, line_pattern
from saves.game.formats import FORMAT, stored

START_HEADING = (
    "[started]\n# Getaway writes everything from here on. The title and names above may be edited."
)
STEP_HEADING = "[[step]]"
STEP_LINE = line_pattern(r"\[\[", key_pattern("step"), r"\]\]")
MARK_LINE = line_pattern(key_pattern("mark"), "=", r"""["']{1,3}[0-9a-f]{8}["']{1,3}""")
START_KEYS = ("format", "id", "seed", "at", "setup", "state", "events")
STEP_KEYS = (
    "format",
    "at",
    "kind",
    "answer",
    "target",
    "joined",
    "origin",
    "players_dice",
    "events",
    "set",
    "clear",
)

# Names and the GM's own words are left out of a mark: mending their spelling is no damage.
_WORDS = ("title", "name", "pred", "prey", "text", "was")
_WORDS_IN_JSON = re.compile(rf'"({"|".join(_WORDS)})":"(?:[^"\\]|\\.)*+"')
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=str).encode

Table = dict[str, Any]


class Broken(Exception):
    """A table is not as Getaway wrote it."""


class Record:
    """A history, and what is needed to go on writing it where the file leaves off."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.marks: list[int] = []
        # The formats of the latest step in the file, and of the start.
        self.format = FORMAT
        self.first_format = FORMAT
        # The start's random id, which formats 1 and 2 lack.
        self.id = ""
        self.setup_at_start: Setup = history.game.setup
        # When each step was saved.
        self.dates: list[datetime] = []

    @property
    def written(self) -> int:
        return len(self.marks)

    @property
    def mark(self) -> int:
        return self.marks[-1] if self.marks else 0

    @classmethod
    def read_start(
        cls, table: Table, respell: Callable[[Setup], Setup] = lambda same: same
    ) -> "Record":
        """Read `[started]`. `respell` puts any names that the GM edited into the stored setup."""
        mark = _checked_mark(table, START_KEYS, 0)
        try:
            rules = KINDS[table["setup"]["game"]].rules
            setup = rules.setup_type.restore(table["setup"])
            game = rules(respell(setup))
            state = game.state_type.model_validate(table["state"])
            start = Step("start", "", state, _read_events(game, table))
            record = cls(History(game, table["seed"], start))
            record.setup_at_start = setup
            record.advance(mark, table)
        except (LookupError, TypeError, ValueError) as error:
            raise Broken from error
        return record

    def read_step(self, table: Table) -> None:
        """Take a step's word for what happened: no rule is played again."""
        mark = _checked_mark(table, STEP_KEYS, self.mark)
        state = self.history.state
        try:
            if "set" in table or "clear" in table:
                changes = table.get("set", {}) | dict.fromkeys(table.get("clear", ()))
                state = state.model_validate(vars(state) | changes)
            if table["kind"] not in _STEP_KINDS:
                raise Broken
            events, target = _read_events(self.history.game, table), table.get("target")
            joined, origin = "joined" in table, table.get("origin")
            kind, answer, own = table["kind"], table["answer"], table.get("players_dice", 0)
            self.history.add(Step(kind, answer, state, events, target, joined, origin, own))
        except (LookupError, TypeError, ValueError) as error:
            raise Broken from error
        self.advance(mark, table)

    def advance(self, mark: int, table: Table) -> None:
        """Count the next step as being in the file."""
        self.dates.append(table["at"])
        self.format = table.get("format", self.format)
        if not self.marks:
            self.id, self.first_format = table.get("id", ""), self.format
        self.marks.append(mark)

    def unwritten(self, at: datetime) -> list[tuple[int, Table]]:
        """The mark and the table of each step that is not yet in the file."""
        mark, pieces = self.mark, list[tuple[int, Table]]()
        for number in range(self.written, len(self.history.steps)):
            table = self._step_table(number, at) if number else self._start_table(at)
            if self.format < FORMAT and not pieces:
                table = {"format": FORMAT, **table}
            mark = _mark(table, mark)
            pieces.append((mark, table))
        return pieces

    def _start_table(self, at: datetime) -> Table:
        start = self.history.steps[0]
        return {
            "format": FORMAT,
            "id": self.id or token_hex(8),
            "seed": self.history.seed,
            "at": at,
            "setup": stored(self.history.game.setup),
            "state": stored(start.state),
            "events": [event.stored() for event in start.events],
        }

    def _step_table(self, number: int, at: datetime) -> Table:
        before, step = vars(self.history.steps[number - 1].state), self.history.steps[number]
        changed = {
            field: value for field, value in vars(step.state).items() if value != before[field]
        }
        if step.origin is not None and step.origin < self.written:
            at = self.dates[step.origin]
        table: Table = {"at": at, "kind": step.kind, "answer": step.answer}
        if step.target is not None:
            table["target"] = step.target
        optional = {
            "joined": step.joined,
            "origin": step.origin,
            "players_dice": step.players_dice,
            "events": [event.stored() for event in step.events],
            "set": {field: stored(value) for field, value in changed.items() if value is not None},
            "clear": [field for field, value in changed.items() if value is None],
        }
        return table | {key: value for key, value in optional.items() if value}


_STEP_KINDS = frozenset(get_args(StepKind)) - {"start"}


def text_of(mark: int, table: Table) -> str:
    heading = START_HEADING if "setup" in table else STEP_HEADING
    lines = "".join(f"{key} = {_inline(value)}\n" for key, value in table.items())
    return f'\n{heading}\n{lines}mark = "{mark:08x}"\n'


def _read_events(game: AnyGame, table: Table) -> tuple[Event, ...]:
    events = []
    for written in table.get("events", ()):
        facts = {name: _read_fact(value) for name, value in written.items()}
        event = game.events[facts.pop("kind")](**facts)
        if isinstance(event, Note):
            event.text = clean_paragraphs(written["text"])
        events.append(event)
    return tuple(events)


def _read_fact(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_read_fact, value))
    return clean(value) if isinstance(value, str) else value


def _mark(table: Mapping[str, Any], previous: int) -> int:
    """A checksum of a table's meaning, not its layout, chained to the one before it."""
    return zlib.crc32("".join(_WORDS_IN_JSON.split(_canonical(table))).encode(), previous)


def _checked_mark(table: object, keys: tuple[str, ...], previous: int) -> int:
    if not isinstance(table, dict):
        raise Broken
    try:
        mark = _mark({key: table[key] for key in keys if key in table}, previous)
    except (RecursionError, ValueError) as error:
        raise Broken from error
    if table.get("mark") != f"{mark:08x}":
        raise Broken
    return mark


def _inline(value: object) -> str:
    """A value on one line, so that the mark is the last thing in its table.

    With no spaces round `=`, replacing a setup line throughout the file leaves the record alone.
    """
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}={_inline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    if type(value) is int:
        return str(value)
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
