"""Making two games of one chase, and finding one of them from the other."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from core import limits
from core.chase.game import Chase
from core.chase.split import Split
from core.chase.state import ChaseState
from core.engine.answering import step_of_word
from core.engine.history import Step
from core.engine.prompt import Word
from core.errors import Refused
from core.reading.text import shorten
from core.wording.language import _
from saves.campaign.folder import Campaign
from saves.campaign.shelves import SHELVES, shelf_of
from saves.campaign.summaries import Summary, summarise
from saves.errors import BadFile
from saves.files import disk
from saves.files.names import UNFINISHED_SPLIT, free_path, safe_name
from saves.game.file import GameFile


class _Unfinished(NamedTuple):
    """What is noted in a file of its own while a split's two games are being written."""

    first: str
    steps: int
    action: str
    other: str


def start_split(file: GameFile, names: Iterable[str], pursuers: int) -> tuple[GameFile, Step]:
    """Write the new game of those who go. Returns it, and the step for the game that stays."""
    history, game = file.history, file.history.game
    if (
        not (isinstance(game, Chase) and isinstance(history.state, ChaseState))
        or not game.setup.fleeing.members
    ):
        raise Refused(_("Only a chase whose fleeing side has members can split."))
    split = Split.named(game.setup, history.state, names, pursuers, token_hex(8))
    step = step_of_word(history, split.action)
    start = game.start_of_split(history.moments(), split)
    going = start.state.present("fleeing")
    who = ", ".join(start.state.name_of(place, game.setup) for place in going)
    title = shorten(f"{shorten(who, 40)} · {file.narrator.title}", limits.NAME)
    # Undoing a split and making it again must not be a way to fish for dice.
    occasion = f"{history.seed}:split:{history.state.time}:{history.rolls}:{[*going]}"
    seed = int.from_bytes(sha256(occasion.encode()).digest()[:6])
    shelves = [Campaign.of(file.path).folder / shelf for shelf in SHELVES]
    path = free_path(file.path.parent, safe_name(title), ".toml", shelves)
    other = file.draft_with_same_access(path, game.setup.but(title=title, seed=seed))
    other.history.start_from(start)
    note = _Unfinished(file.path.name, file.saved_steps, step.answer, path.name)
    disk.rewrite(path.with_name(UNFINISHED_SPLIT), json.dumps(note).encode())
    other.save()
    return other, step


def finish_split(folder: Path) -> None:
    """Finish a split that was cut off between writing its two games, or else take it back."""
    with disk.locked(path := folder / UNFINISHED_SPLIT):
        with suppress(BadFile, ValueError, TypeError):
            note = _Unfinished(*json.loads(disk.read(path, disk.MIB)))
            first, other = GameFile.open(folder / note.first), summarise(folder / note.other)
            if other.game and all(step.answer != note.action for step in first.history.steps):
                if first.saved_steps == note.steps:
                    first.history.add(step_of_word(first.history, Word.read(note.action)))
                    first.save()
                elif not other.played_at:
                    Campaign.of(other.path).shelve(other.path, "trash")
        path.unlink(missing_ok=True)


def follow_splits(path: Path, before: frozenset[str], after: frozenset[str]) -> Iterator[str]:
    """Trash the other game of each split that is undone, and restore that of each redone."""
    campaign = Campaign.of(path)
    for other in _begun_by(before - after, campaign.game_files("", "archive")):
        if other.played_at:
            yield _("{title} has been played since the split, so it is kept.", title=other.title)
        else:
            campaign.shelve(other.path, "trash")
            yield _("{title} is now in the trash. A redo restores it.", title=other.title)
    for other in _begun_by(after - before, campaign.game_files("trash")):
        campaign.shelve(other.path, shelf_of(path.absolute()))
        yield _("{title} is back from the trash.", title=other.title)


def _begun_by(splits: frozenset[str], paths: list[Path]) -> list[Summary]:
    return [game for game in map(summarise, paths if splits else ()) if game.split_from in splits]


def games_of_split(path: Path) -> list[Summary]:
    """All the other games that one chase has become, wherever in the campaign they now are.

    They come in a ring that starts after this one, so taking the first each time visits all.
    """
    own, ids = path.resolve(), summarise(path).split_ids
    games = {
        each.resolve(): summarise(each) for each in Campaign.of(path).game_files("", "archive")
    }
    games.pop(own, None)
    found: dict[Path, Summary] = {}
    while tied := [each for each, game in games.items() if ids & game.split_ids]:
        for each in tied:
            found[each] = games.pop(each)
            ids |= found[each].split_ids
    return [found[each] for each in sorted(found, key=lambda each: (each < own, each))]
