"""A round of a campaign's games, in which each is played once a day."""

from pathlib import Path

from saves.campaign.folder import Campaign
from saves.campaign.summaries import Summary, summarise


def still_to_play(campaign: Campaign, after: Path) -> list[Summary]:
    """The other games that have something left to play today, the longest wait first.

    If the game `after` is itself passed over, the round goes on from its place in that order,
    so that two games which both wait on a player do not keep the rest from their turn.
    """
    due = [game for game in map(summarise, campaign.games()) if game.is_due]
    due.sort(key=lambda game: (game.waiting_since, game.path))
    for place, game in enumerate(due):
        if game.path.resolve() == after.resolve():
            return due[place + 1 :] + due[:place]
    return due
