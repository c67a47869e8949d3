"""A log's entries laid out in rows, under their headings."""

from bisect import bisect_left
from collections.abc import Iterable

from core.wording.language import _
from tui.lines import Line
from tui.pictures.log.entries import LogEntry, draw_entry, draw_heading


class LogRows:
    """It grows and shrinks at its end. A long one can be made in a thread."""

    def __init__(
        self, width: int, entries: Iterable[LogEntry] = (), unsent: int | None = None
    ) -> None:
        """With `unsent`, a rule is drawn above the first entry of that step or a later one."""
        self.width, self.unsent = width, unsent
        self._ruled: int | None = None
        self.entries: list[LogEntry] = []
        self.rows: list[Line] = []
        # For each row, the place of the entry that it belongs to.
        self.owners: list[int] = []
        # For each entry, the row of its heading, and the row where its own words begin.
        self._headings: list[int] = []
        self.starts: list[int] = []
        self.has_typed_dice = False
        self.extend(entries)

    def extend(self, entries: Iterable[LogEntry]) -> None:
        for entry in entries:
            if self.width > 0:
                self._add_rows(entry)
            self.entries.append(entry)
            self.has_typed_dice |= entry.line.is_typed

    def drop_last(self, count: int) -> None:
        kept = len(self.entries) - count
        first_row = bisect_left(self.owners, kept)
        del self.entries[kept:], self._headings[kept:], self.starts[kept:]
        del self.rows[first_row:], self.owners[first_row:]
        if self._ruled is not None and self._ruled >= kept:
            self._ruled = None

    def _add_rows(self, entry: LogEntry) -> None:
        place, rows = len(self.entries), self.rows
        if self._ruled is None and self.unsent is not None and entry.line.step >= self.unsent:
            self._ruled = place
            rows.append([(f" {_('not yet posted')} ".center(self.width, "╌"), "dim")])
        if place and entry.heading == self.entries[-1].heading:
            self._headings.append(self._headings[-1])
            if entry.track and not entry.line.undone:
                rows[self._headings[-1]] = draw_heading(entry, self.width)
        else:
            self._headings.append(len(rows))
            rows.append(draw_heading(entry, self.width))
        self.starts.append(len(rows))
        rows += draw_entry(entry, self.width)
        self.owners += [place] * (len(rows) - len(self.owners))
