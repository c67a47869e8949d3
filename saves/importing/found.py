"""What a source holds, and the collector that the readers gather it in."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from core import limits
from core.contest.fates import RollTable
from core.errors import Refused
from core.library import RosterEntry
from core.reading.text import clean, quote, shorten
from core.reading.values import name_key
from core.wording.language import _, ngettext

_MOST_REMARKS = 50


class Found(NamedTuple):
    """All that one file or paste holds. The remarks do not repeat the source's name."""

    source: str
    members: tuple[RosterEntry, ...]
    tables: dict[str, RollTable]
    remarks: tuple[str, ...]


class Record(NamedTuple):
    """A creature as its source gives it."""

    line: int | None
    # The words given for `name`, `speed`, `size` and so on, and the labels that they stood under.
    fields: dict[str, str]
    labels: dict[str, str]


class TableRow(NamedTuple):
    """A row of a roll table as its source gives it."""

    line: int | None
    text: str
    roll: str = ""
    weight: str = ""
    effect: str = ""
    points: str = ""


class Unusable(Exception):
    """Why a source cannot be used. It leaves this package as a `BadFile` that names the source."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line


class OverLimit(Unusable):
    """It refuses the whole source, and not only the table in which it is met."""


class WrongKind(Unusable):
    def __init__(self) -> None:
        super().__init__(_("This kind of file cannot be imported. Save it as CSV or plain text."))


@contextmanager
def at_line(line: int | None) -> Iterator[None]:
    """Turn a refused value into an error that names the line it came from."""
    try:
        yield
    except Refused as error:
        raise Unusable(str(error), line) from None


def numbered_names(name: str) -> Iterator[str]:
    """`Mishaps`, `Mishaps (2)`, `Mishaps (3)` and so on."""
    yield name
    for number in count(2):
        ending = f" ({number})"
        yield shorten(name, limits.NAME - len(ending)) + ending


@dataclass
class Collector:
    default_name: str
    members: list[RosterEntry] = field(default_factory=list)
    tables: dict[str, RollTable] = field(default_factory=dict)
    # Each remark, and whether it is about one line only.
    remarks: dict[str, bool] = field(default_factory=dict)
    # Why the first thing was skipped: the refusal, should nothing else be found.
    first_skipped: Unusable | None = None

    @property
    def entries(self) -> int:
        return len(self.members) + sum(len(table.entries) for table in self.tables.values())

    def remark(self, message: str, line: int | None = None) -> None:
        if line is not None:
            message = _("Line {line}: {message}", line=line, message=message)
        self.remarks[clean(message)] = line is not None

    def skip(self, reason: str, line: int | None) -> None:
        self.first_skipped = self.first_skipped or Unusable(reason, line)
        self.remark(reason, line)

    @contextmanager
    def part(self, title: str, line: int | None, *, is_alone: bool) -> Iterator[None]:
        """Read one of a source's tables, and skip it if it cannot be used and there are others."""
        try:
            yield
        except Unusable as error:
            if is_alone or isinstance(error, OverLimit):
                raise
            name = quote(title or self.default_name)
            self.skip(_("{name} was left out. {why}", name=name, why=error), error.line or line)

    def leave_out(self, text: str, line: int | None) -> None:
        self.remark(_("{text} is not an entry, and was left out.", text=quote(text)), line)

    def free_name(self, title: str) -> str:
        """A name for the next table: its title, or else the source's."""
        name = clean(title).strip() or clean(self.default_name).strip() or _("Imported table")
        taken = set(map(name_key, self.tables))
        names = numbered_names(shorten(name, limits.NAME))
        return next(free for free in names if name_key(free) not in taken)

    def found(self, source: str) -> Found:
        remarks = list(self.remarks)
        if (more := len(remarks) - _MOST_REMARKS) > 0:
            # A remark about a whole table must not be crowded out by those about single lines.
            remarks.sort(key=self.remarks.__getitem__)
            remarks[_MOST_REMARKS:] = [
                ngettext("There is {n} more remark.", "There are {n} more remarks.", more)
            ]
        return Found(source, tuple(self.members), self.tables, tuple(remarks))
