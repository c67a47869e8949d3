"""A game's log as data that is ready for any format."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from operator import attrgetter
from typing import NamedTuple, Self

from core.engine.history import History
from core.engine.players import copy_for
from core.games import narrator_for
from core.wording.language import _
from core.wording.log import LogLine, brief, by_time, folded, read_log
from saves.campaign.group import day_in
from saves.campaign.shelves import campaign_folder
from saves.game.file import GameFile

Wording = Callable[[LogLine], list[str]]


class Day(NamedTuple):
    """A day or a round."""

    heading: str
    entries: list[LogLine]


class Chapter(NamedTuple):
    title: str
    opening: list[str]
    days: list[Day]
    closing: list[str]
    # How a line is put, a paragraph at a time.
    paragraphs: Wording = attrgetter("text_in_paragraphs")
    # The Discord ids of the players whom a post calls on.
    mentions: Sequence[str] = ()

    @classmethod
    def of_lines(cls, history: History, lines: list[LogLine]) -> Self:
        narrator, state = narrator_for(history.game), history.state
        days = [Day(narrator.heading(time, day[0].until), day) for time, day in by_time(lines)]
        summary = narrator.summary(state, history.events())
        now = summary if state.outcome else _("Now: {status}", status=summary)
        opening = narrator.introduction(history.steps[0].state)
        return cls(narrator.title, opening, days, [now, *decision(history)])

    @classmethod
    def of(cls, history: History) -> Self:
        """The whole log, with like rounds as one line."""
        return cls.of_lines(history, folded(read_log(history, undone=True)))


class Selection(NamedTuple):
    """How much of a log is wanted, and for whom."""

    players: bool
    brief: bool = False
    since: date | None = None

    def chapter(self, file: GameFile, *, fold: bool) -> Chapter:
        history = copy_for(file.history, players=self.players)
        lines = read_log(history, undone=True)
        if self.since:
            lines = [line for line in lines if _day_saved(file, line.step) >= self.since]
        if self.brief:
            lines = brief(lines)
        elif fold:
            lines = folded(lines)
        return Chapter.of_lines(history, lines)

    def takes(self, file: GameFile, chapter: Chapter) -> bool:
        """Whether a campaign's log has a game: since a date, only if there is something of it."""
        return self.since is None or bool(file.saved_steps and chapter.days)


def decision(history: History) -> list[str]:
    """The question and its options, if the game waits on a choice."""
    narrator, state, prompt = narrator_for(history.game), history.state, history.prompt
    if not (prompt and prompt.is_decision):
        return []
    options = "; ".join(narrator.option(state, word) for word in prompt.options)
    return [narrator.question(state, prompt), f"{options}."]


def _day_saved(file: GameFile, step: int) -> date:
    return day_in(campaign_folder(file.path), file.date_of(step) or datetime.now())
