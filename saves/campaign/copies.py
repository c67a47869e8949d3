"""Files that are one game, such as a game and a sync client's copy of it."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from core.wording.language import _
from saves.campaign.folder import Campaign
from saves.campaign.games import beginning_of
from saves.campaign.shelves import shelf_of
from saves.campaign.summaries import summarise


def spare_copies(campaign: Campaign) -> dict[Path, Path]:
    """Each file that is a lesser copy of a game, with the file that counts as that game."""
    beginnings = {path: beginning_of(path) for path in campaign.games("", "archive")}
    uses = Counter(beginnings.values())
    alike = [summarise(path) for path, each in beginnings.items() if each[1] and uses[each] > 1]
    return spares_among((game.path, game.lineage, game.steps) for game in alike)


def spares_among(games: Iterable[tuple[Path, str, int]]) -> dict[Path, Path]:
    """The same, given each file's lineage and number of steps. The most steps count.

    Among equals it is one in play, and then the shortest name, since a copy's name is longer.
    """
    counted: dict[str, tuple[Path, int]] = {}
    games = [game for game in games if game[1]]
    for path, lineage, steps in games:
        rival = counted.setdefault(lineage, (path, steps))
        if rival[0] is not path:
            counted[lineage] = min(rival, (path, steps), key=_rank)
    pairs = ((path, counted[lineage][0]) for path, lineage, _steps in games)
    return {path: game for path, game in pairs if path is not game}


def _rank(game: tuple[Path, int]) -> tuple[object, ...]:
    path, steps = game
    return -steps, shelf_of(path), len(path.name), path.name


def describe_copy(spare: Path, game: Path) -> str:
    return _(
        "{copy} is a copy of {game}. Only the original is posted and shown to the players.",
        copy=spare,
        game=game,
    )
