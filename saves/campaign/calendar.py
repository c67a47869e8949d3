"""Which of a campaign's games have something to play today."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from saves.campaign.group import day_in, today
from saves.campaign.summaries import Summary


def next_roll(game: Summary) -> date | None:
    """The date of the next day that needs an answer, if the game has a calendar."""
    return game.game.date_of_next_roll(game.state) if game.game else None


def days_behind(game: Summary) -> int | None:
    """How long ago that day was: 0 for today, and less for one to come."""
    day = next_roll(game)
    return (today(game.folder) - day).days if day else None


def has_days_to_pass(game: Summary) -> bool:
    """Whether the calendar has reached a day of its stay that has not been passed."""
    return bool(game.game and game.game.calendar_choice(game.state, today(game.folder)))


def is_due(game: Summary) -> bool:
    """Whether a game has something left to play today. A half-played day has."""
    if not game.is_unfinished:
        return False
    if (behind := days_behind(game)) is not None:
        return behind >= 0
    if game.played_at is None or game.is_in_mid_day:
        return True
    return day_in(game.folder, game.played_at) != today(game.folder)


def still_to_play(games: Iterable[Summary], after: Path) -> list[Summary]:
    """The other games that have something left to play today, the longest wait first.

    If the game `after` is still due itself, the list goes on from its place in that order,
    so that two games which both wait on a player do not keep the rest from their turn.
    """
    due = sorted(filter(is_due, games), key=lambda game: (game.waiting_since, game.path))
    for place, game in enumerate(due):
        if game.path.resolve() == after.resolve():
            return due[place + 1 :] + due[:place]
    return due
