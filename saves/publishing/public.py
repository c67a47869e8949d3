"""Which games the players may know of."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from core.engine.players import last_seen_step
from saves.campaign.copies import spare_copies
from saves.campaign.folder import Campaign
from saves.campaign.shelves import shelf_of
from saves.campaign.summaries import Summary, summarise
from saves.errors import BadFile
from saves.files import disk
from saves.game.file import GameFile
from saves.publishing.sent import read_sent


def is_public(file: GameFile) -> bool:
    """From a first step that players may see, or from being posted, until it is trashed."""
    if shelf_of(file.path.absolute()) == "trash":
        return False
    with suppress(BadFile):
        return last_seen_step(file.history) is not None or read_sent(file) is not None
    return False


def only_public(
    campaign: Campaign, files: Iterable[GameFile], *, archived: bool = False
) -> Iterator[GameFile]:
    """The public games among some of a campaign's, each once, however many copies it has."""
    spares = spare_copies(campaign)
    for file in files:
        is_wanted = archived or not shelf_of(file.path.absolute())
        if is_wanted and file.path not in spares and is_public(file):
            yield file


def last_played(campaign: Campaign) -> Path | None:
    """The public game that last gave the players something to see. A secret does not count."""
    spares = spare_copies(campaign)
    games = [game for game in map(summarise, campaign.games()) if game.game]
    games = [game for game in games if game.path not in spares and is_known_to_players(game)]
    return max(games, key=_last_seen).path if games else None


def is_known_to_players(game: Summary) -> bool:
    """`is_public`, for a game that is not open. The file is read only if it was never played."""
    with suppress(BadFile):
        return game.seen_at is not None or is_public(GameFile.open(game.path))
    return False


def _last_seen(game: Summary) -> tuple[float, bool, int]:
    """Steps are dated to the second. Within one, a file's time tells, unless a secret set it."""
    seen = game.seen_at.timestamp() if game.seen_at else 0
    written = (disk.fingerprint(game.path) or (0, 0, 0))[2]
    return seen, game.ends_in_view, written
