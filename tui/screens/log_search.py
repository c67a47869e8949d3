"""Finding lines in the logs of games."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from core.wording.log import LogLine, read_log
from saves.game.file import GameFile
from tui.screens.dialogs import matches
from tui.widgets.log_view import Layout
from tui.widgets.rows import Row


class Query(NamedTuple):
    words: str
    wanted: Callable[[LogLine], bool]
    with_undone: bool


class Found(NamedTuple):
    file: GameFile
    day: str
    entry: LogLine


class Results(NamedTuple):
    found: list[Found]
    layout: Layout
    # A row for each day, whose value is the place of its first entry.
    days: list[Row]

    def add(self, found: list[Found]) -> None:
        for day, entries in groupby(found, lambda each: each.day):
            self.days.append(Row(len(self.found), (day,)))
            self.found.extend(entries)
        self.layout.extend((each.day, each.entry) for each in found)


class LogSearch:
    """Words each game's log once, however often it is searched."""

    def __init__(self, *, with_titles: bool) -> None:
        self._with_titles = with_titles
        self._logs: dict[GameFile, list[Found]] = {}

    def find(self, file: GameFile, query: Query) -> list[Found]:
        return [
            each
            for each in self._log_of(file)
            if (query.with_undone or not each.entry.is_second_thought)
            and query.wanted(each.entry)
            and matches(query.words, each.day, each.entry.text)
        ]

    def forget(self, file: GameFile) -> None:
        """Have a game that has changed worded afresh."""
        self._logs.pop(file, None)

    def _log_of(self, file: GameFile) -> list[Found]:
        if file not in self._logs:
            narrator = file.narrator
            title = f" · {narrator.title}" if self._with_titles else ""
            self._logs[file] = [
                Found(file, narrator.heading(entry.time) + title, entry)
                for entry in read_log(file.history, undone=True)
            ]
        return self._logs[file]
