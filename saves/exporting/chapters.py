"""A game's log as data that is ready for any format."""

from typing import NamedTuple, Self

from core.engine.history import History
from core.games import narrator_for
from core.wording.language import _
from core.wording.log import LogLine, by_time, folded, read_log
from saves.game.file import GameFile


def is_shown(file: GameFile, *, players: bool) -> bool:
    """Whether a campaign's log has a game. One that is only prepared is the GM's secret."""
    return bool(file.saved_steps) or not players


class Day(NamedTuple):
    """A day or a round."""

    heading: str
    entries: list[LogLine]


class Chapter(NamedTuple):
    title: str
    opening: list[str]
    days: list[Day]
    closing: list[str]

    @classmethod
    def of(cls, history: History, *, fold: bool = True) -> Self:
        """With `fold`, like rounds are one line."""
        narrator, state = narrator_for(history.game), history.state
        log = read_log(history, undone=True)
        days = [
            Day(narrator.heading(time, lines[0].until), lines)
            for time, lines in by_time(folded(log) if fold else log)
        ]
        summary = narrator.summary(state, history.events())
        closing = [summary if state.outcome else _("Now: {status}", status=summary)]
        if (prompt := history.prompt) and prompt.is_decision:
            options = "; ".join(narrator.option(state, word) for word in prompt.options)
            closing += [narrator.question(state, prompt), f"{options}."]
        return cls(narrator.title, narrator.introduction(history.steps[0].state), days, closing)

    def latest(self) -> Self:
        """Only the last day that had any play, and any notes made since."""
        played = [n for n, day in enumerate(self.days) if any(not e.is_note for e in day.entries)]
        return self._replace(opening=[], days=self.days[played[-1] :])
