"""Finding lines in the logs of games."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from core.reading.text import matches
from core.wording.language import _
from core.wording.log import LogLine, read_log
from saves.game.file import GameFile
from tui.pictures.log.entries import LogEntry, entries_of
from tui.pictures.log.rows import LogRows


class Query(NamedTuple):
    words: str
    wanted: Callable[[LogLine], bool]
    with_undone: bool


class Match(NamedTuple):
    file: GameFile
    told: LogEntry

    @property
    def day(self) -> str:
        return self.told.heading

    @property
    def entry(self) -> LogLine:
        return self.told.line

    @property
    def words(self) -> tuple[str, ...]:
        """All that a search can match: the line as shared and as drawn, and its roll's name."""
        duel = self.entry.event and self.told.narrator.duel(self.entry.event)
        roll = self.told.narrator.prompt_names.get(self.entry.kind)
        return self.day, self.entry.text, duel.result if duel else "", _(roll) if roll else ""


class Results(NamedTuple):
    found: list[Match]
    layout: LogRows
    # The place of each day's first entry, and its heading.
    days: list[tuple[int, str]]

    def add(self, found: list[Match]) -> None:
        for day, entries in groupby(found, lambda each: each.day):
            self.days.append((len(self.found), day))
            self.found.extend(entries)
        self.layout.extend(each.told for each in found)


class LogSearch:
    """Words each game's log once, however often it is searched."""

    def __init__(self, *, with_titles: bool) -> None:
        self._with_titles = with_titles
        self._logs: dict[GameFile, list[Match]] = {}

    def find(self, file: GameFile, query: Query) -> list[Match]:
        return [
            each
            for each in self._log_of(file)
            if (query.with_undone or not each.entry.is_second_thought)
            and query.wanted(each.entry)
            and (not query.words or matches(query.words, *each.words))
        ]

    def forget(self, file: GameFile) -> None:
        """Have a game that has changed worded afresh."""
        self._logs.pop(file, None)

    def _log_of(self, file: GameFile) -> list[Match]:
        if file not in self._logs:
            title = file.narrator.title if self._with_titles else ""
            lines = entries_of(file.history, read_log(file.history, undone=True), title)
            self._logs[file] = [Match(file, each) for each in lines]
        return self._logs[file]
