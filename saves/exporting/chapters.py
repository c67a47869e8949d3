"""A game's log as data that is ready for any format."""

from collections.abc import Callable, Iterator, Sequence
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


class Selection(NamedTuple):
    """How much of a log is wanted, and for whom."""

    players: bool
    brief: bool = False
    since: date | None = None

    def chapter(self, file: GameFile, form: str) -> Chapter:
        """The GM's Markdown is for a notes app: it has dates, and nothing that was undone."""
        is_for_notes = form == "markdown" and not self.players
        history = copy_for(file.history, players=self.players)
        lines = read_log(history, undone=not is_for_notes)
        if self.since:
            lines = [line for line in lines if _day_saved(file, line.step) >= self.since]
        if self.brief:
            lines = brief(lines)
        elif form != "json":
            lines = folded(lines)
        chapter = Chapter.of_lines(history, lines)
        return chapter._replace(days=[*_dated(file, chapter.days)]) if is_for_notes else chapter

    def why_empty(self) -> str:
        """Why a log has no line of any game."""
        if self.since:
            return _("Nothing has been played since {date}, so the log is empty.", date=self.since)
        if self.players:
            return _("The players know of no game here yet, so their log is empty.")
        return _("There is no game here yet, so the log is empty.")

    def takes(self, file: GameFile, chapter: Chapter) -> bool:
        """Whether a campaign's log has this game. With `since`, it needs lines from then on."""
        return self.since is None or bool(file.saved_steps and chapter.days)


def decision(history: History) -> list[str]:
    """The question and its options, if the game waits on a choice."""
    narrator, state, prompt = narrator_for(history.game), history.state, history.prompt
    if not (prompt and prompt.is_decision):
        return []
    options = (narrator.option(state, word) for word in prompt.options)
    return [narrator.question(state, prompt), *options]


def _dated(file: GameFile, days: list[Day]) -> Iterator[Day]:
    """Each heading with its date by the calendar, or else with any new date that play reached."""
    game, state, before = file.history.game, file.history.state, None
    for day in days:
        first = day.entries[0]
        when = game.date_of(state, first.time) or _day_saved(file, first.step)
        yield day if when == before else day._replace(heading=f"{day.heading} ({when})")
        before = when


def _day_saved(file: GameFile, step: int) -> date:
    return day_in(campaign_folder(file.path), file.date_of(step) or datetime.now())
