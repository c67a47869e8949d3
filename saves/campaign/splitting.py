"""Making two games of one chase, and finding one of them from the other."""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from core import limits
from core.chase.game import Chase
from core.chase.split import Split
from core.engine.answering import step_of_word
from core.errors import Refused
from core.reading.text import shorten
from core.wording.language import _
from saves.campaign.folder import Campaign
from saves.campaign.shelves import SHELVES
from saves.campaign.summaries import Summary, summarise
from saves.errors import NotSaved
from saves.files import disk
from saves.files.names import free_path, safe_name
from saves.game.file import GameFile


def split_game(file: GameFile, names: Iterable[str], pursuers: int = 0) -> GameFile:
    """Split members off into a new game beside the first, and return that.

    The new game is written first. Killed between the two writes, Getaway leaves those who
    went in both games, and never in neither.
    """
    history, game = file.history, file.history.game
    if not isinstance(game, Chase) or not game.setup.fleeing.members:
        raise Refused(_("Only a chase whose fleeing side has members can split."))
    split = Split.named(game.setup, names, pursuers, token_hex(8))
    step = step_of_word(history, split.action)
    start = game.start_of_split(history.state, history.events(), split)
    going = ", ".join(game.setup.members[place].name for place in start.state.present("fleeing"))
    title = shorten(f"{shorten(going, 40)} · {file.narrator.title}", limits.NAME)
    seed = int.from_bytes(
        sha256(f"{history.seed}:split:{len(history.steps)}".encode()).digest()[:6]
    )
    with disk.locked(file.path):
        shelves = [Campaign.of(file.path).folder / shelf for shelf in SHELVES]
        path = free_path(file.path.parent, safe_name(title), ".toml", shelves)
        other = file.draft_with_same_access(path, game.setup.but(title=title, seed=seed))
        other.history.start_from(start)
        other.save()
        try:
            with file.at_once():
                history.add(step)
        except (NotSaved, Refused):
            with suppress(OSError):
                path.unlink()
            raise
    return other


def games_of_split(path: Path) -> list[Summary]:
    """All the other games that one chase has become, wherever in the campaign they now are.

    They come in a ring that starts after this one, so taking the first each time visits all.
    """
    own, ids = path.resolve(), summarise(path).split_ids
    games = {each.resolve(): summarise(each) for each in Campaign.of(path).games("", "archive")}
    games.pop(own, None)
    found: dict[Path, Summary] = {}
    while tied := [each for each, game in games.items() if ids & game.split_ids]:
        for each in tied:
            found[each] = games.pop(each)
            ids |= found[each].split_ids
    return [found[each] for each in sorted(found, key=lambda each: (each < own, each))]
