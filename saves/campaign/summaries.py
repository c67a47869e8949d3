"""One record of each game in a campaign, which everything that lists games goes by."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from math import inf
from pathlib import Path
from typing import NamedTuple

from core.engine.asides import own_channel
from core.engine.events import Role
from core.engine.game import AnyGame, State
from core.engine.players import has_been_played, last_seen_step
from core.engine.progress import Watcher
from core.games import narrator_for
from core.reading.text import clean
from core.wording.language import _
from saves.campaign.folder import Campaign
from saves.campaign.games import NotAGame, open_game
from saves.campaign.group import group_or_nobody
from saves.campaign.sent import has_unsent, read_sent, record_file
from saves.campaign.shelves import Shelf, campaign_folder, shelf_of
from saves.errors import BadFile
from saves.files import disk
from saves.files.names import LIBRARY_NAME
from saves.game.file import GameFile


class Summary(NamedTuple):
    """Where a game stands. A file that cannot be opened has a `problem`, and no game."""

    path: Path
    game: AnyGame | None = None
    state: State | None = None
    problem: str = ""
    # The file is plainly no game, so lists leave it out.
    is_something_else: bool = False
    started_at: datetime | None = None
    played_at: datetime | None = None
    # When the players last had something to see, and whether that was the file's last step.
    seen_at: datetime | None = None
    ends_in_view: bool = False
    # Some of the day that now waits has been played. A chase has no such day.
    is_in_mid_day: bool = False
    # Each split that stands in it, and the one that began it, if one did.
    split_ids: frozenset[str] = frozenset()
    split_from: str = ""
    # See `GameFile.lineage`.
    lineage: str = ""
    steps: int = 0
    first_format: int = 0
    # Its own Discord channel, in place of the campaign's.
    own_channel: str = ""
    is_public: bool = False
    has_unsent: bool = False
    # The file that counts as this game, if this one is a lesser copy. Only `summaries` sets it.
    copy_of: Path | None = None

    @property
    def folder(self) -> Path:
        """The folder of its campaign."""
        return campaign_folder(self.path)

    @property
    def is_in_play(self) -> bool:
        """Whether it is neither a copy, nor in the archive or the trash."""
        return not (self.copy_of or shelf_of(self.path.absolute()))

    @property
    def is_live(self) -> bool:
        """Whether the players can follow it now: it is public, and in play."""
        return self.is_public and self.is_in_play

    @property
    def kind(self) -> str:
        return self.game.setup.game if self.game else ""

    @property
    def title(self) -> str:
        return narrator_for(self.game).title if self.game else clean(self.path.name)

    @property
    def is_unfinished(self) -> bool:
        return self.game is not None and not self.game.is_finished(self.state)

    @property
    def is_played_by_chat(self) -> bool:
        return self.game is not None and self.game.is_played_by_chat

    @property
    def channel(self) -> str:
        """Its own Discord channel, or else its campaign's. A chase has none."""
        if not self.is_played_by_chat:
            return ""
        return self.own_channel or group_or_nobody(self.folder).discord_channel

    @property
    def waiting_since(self) -> float:
        """When it was last played, or else begun, in seconds."""
        since = self.played_at or self.started_at
        return since.timestamp() if since else 0


def is_public(file: GameFile) -> bool:
    """Whether the players may know of a game: it is played or posted, and not in the trash."""
    if shelf_of(file.path.absolute()) == "trash":
        return False
    with suppress(BadFile):
        return has_been_played(file.history) or read_sent(file) is not None
    return False


def summaries(campaign: Campaign, *shelves: Shelf) -> list[Summary]:
    """The games on some shelves, by default in play and in the archive. The latest comes first."""
    games = [*map(summarise, campaign.game_files(*shelves or ("", "archive")))]
    originals = originals_among((game.path, game.lineage, game.steps) for game in games)
    return [
        game if original == game.path else game._replace(copy_of=original)
        for game in games
        if not game.is_something_else
        for original in [originals.get(game.lineage)]
    ]


def originals_among(files: Iterable[tuple[Path, str, int]]) -> dict[str, Path]:
    """For each game that has copies, the file that counts: the one with the most steps.

    Among equals it is one in play, and then that with the shortest name.
    """
    ranked = sorted(files, key=lambda f: (-f[2], shelf_of(f[0]), len(f[0].name), f[0].name))
    return {lineage: path for path, lineage, _steps in reversed(ranked) if lineage}


def describe_copy(copy: Path, original: Path) -> str:
    return _(
        "{copy} is a copy of {game}. Only the original is posted and shown to the players.",
        copy=copy,
        game=original,
    )


def in_order_begun(games: Iterable[Summary]) -> list[Summary]:
    """Takes them as `summaries` gives them. Games that have not begun come last."""
    earliest_written_first = [*games][::-1]
    return sorted(
        earliest_written_first, key=lambda g: g.started_at.timestamp() if g.started_at else inf
    )


def public_games(campaign: Campaign) -> list[Summary]:
    """The games that the players know of, archived or not, each once and in the order begun."""
    return [g for g in in_order_begun(summaries(campaign)) if g.is_public and not g.copy_of]


def read_games(
    campaign: Campaign,
    refused: Callable[[BadFile], object],
    progress: Watcher = lambda _done, _total: None,
) -> Iterator[GameFile]:
    """Open every game but those in the trash, in the order begun, and one at a time."""
    paths = campaign.game_files("", "archive")
    games: list[Summary] = []
    for path in paths:
        progress(len(games), len(paths))
        games.append(summarise(path))
    for game in in_order_begun(games):
        try:
            yield open_game(game.path)
        except BadFile as error:
            refused(error)


# Each summary, with the fingerprint that each file it rests on had when it was read.
_known: dict[Path, tuple[Summary, dict[Path, object]]] = {}


def summarise(path: Path) -> Summary:
    """A game's file is read again only once it has changed, or a file that it rests on has."""
    if path in _known:
        summary, sources = _known[path]
        if all(disk.fingerprint(source) == was for source, was in sources.items()):
            return summary
    library = path.with_name(LIBRARY_NAME)
    sources = {each: disk.fingerprint(each) for each in (path, library)}
    try:
        file = open_game(path)
    except BadFile as error:
        summary = Summary(
            path, problem=clean(str(error)), is_something_else=isinstance(error, NotAGame)
        )
    else:
        if file.started_at:
            del sources[library]  # Only until it starts can a game depend on a preset.
        record = record_file(file)
        sources[record] = disk.fingerprint(record)
        summary = _summary_of(file)
    _known[path] = summary, sources
    return summary


def _summary_of(file: GameFile) -> Summary:
    history, public = file.history, is_public(file)
    seen, last = last_seen_step(history), history.steps[history.last_played() or 0]
    is_roll = last.is_play and not last.is_action and history.game.is_played_by_chat
    opening = (event for event in history.steps[0].events if Role.SPLIT in event.roles)
    return Summary(
        file.path,
        history.game,
        history.state,
        started_at=file.started_at,
        played_at=file.played_at,
        seen_at=file.date_of(seen),
        ends_in_view=seen == file.saved_steps - 1,
        is_in_mid_day=is_roll and last.events[0].time == history.state.time,
        split_ids=history.split_ids(),
        split_from=next((event.split_id for event in opening), ""),
        lineage=file.lineage,
        steps=file.saved_steps,
        first_format=file.first_format,
        own_channel=own_channel(history),
        is_public=public,
        has_unsent=public and has_unsent(file),
    )
