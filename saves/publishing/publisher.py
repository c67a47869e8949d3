"""Makes a campaign's `shared` folder agree with its public games.

It works from the files as they are, whatever was done to them and by whom. It writes and takes
down its own pages, and leaves every other file alone.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

from core.engine.players import has_been_played, players_copy
from core.errors import GetawayError
from core.wording.language import _, words_for
from saves.campaign.folder import Campaign
from saves.campaign.group import wants_pages
from saves.campaign.sent import record_path
from saves.campaign.summaries import is_public, originals_among
from saves.errors import BadFile
from saves.files import config, disk
from saves.files.access import Access
from saves.files.names import SHARED, same_on_any_drive
from saves.game.file import GameFile, digest
from saves.publishing.pages import Link, Listing, Page, game_page, index_page, version_of
from saves.publishing.shared_folder import move_gm_copies, our_pages, take_down
from saves.resources.catalogues import reader_of
from saves.settings import load_settings

# What the last run found, so that this one opens only the games that have changed since.
CACHE_NAME = ".getaway.pages"
# Raise this when the pages' templates or wording change, to have every page made again.
_CACHE_VERSION = 4
_MOST_PASSES = 3


def publish(folder: Path, unsaved: Path | None = None) -> list[str]:
    """Bring the players' pages up to date, and return what the GM should be told.

    A page that cannot be brought up to date is taken down. So is that of the game at `unsaved`,
    whose latest steps are not in its file.
    """
    campaign, shared = Campaign(folder), folder / SHARED
    remarks = list(move_gm_copies(campaign))
    try:
        if not wants_pages(folder):
            return remarks + take_down(our_pages(shared))
        disk.make_folder(shared)
        with disk.locked(shared / "index.html"):
            for _pass in range(_MOST_PASSES):
                run = _PageUpdate(campaign, unsaved)
                remarks += run.update_pages()
                if not run.is_outdated():
                    break
    except GetawayError as error:
        remarks += take_down(our_pages(shared), str(error))
    return remarks


class _Game(NamedTuple):
    """What is known of one file. Only a public game has a listing."""

    stamp: str
    is_read: bool = False
    lineage: str = ""
    steps: int = 0
    # Until it is played, whether and how a game is public also rests on other files.
    is_played: bool = False
    splits: tuple[str, ...] = ()
    listing: Listing | None = None

    @classmethod
    def from_json(cls, fields: list[object]) -> Self:
        game = cls._make(fields)
        return game._replace(listing=game.listing and Listing(*game.listing))


class _PageUpdate:
    def __init__(self, campaign: Campaign, unsaved: Path | None) -> None:
        self._campaign, self._shared = campaign, campaign.folder / SHARED
        self._unsaved = unsaved and unsaved.absolute()
        settings = load_settings()[0]
        self._reader = reader_of(settings.language, metric=settings.units == "metres")
        self._style = [_CACHE_VERSION, self._reader.language, self._reader.metric]
        # For each page: its file's stamp, and a digest of all that it was made from.
        self._known, self._written = self._read_cache()
        self._games = {path: self._look_at(path) for path in campaign.game_files("", "archive")}

    def is_outdated(self) -> bool:
        """Whether a game was saved while the pages were being written, so they are stale."""
        return any(self._stamp(path, g.is_played) != g.stamp for path, g in self._games.items())

    def update_pages(self) -> list[str]:
        ours = our_pages(self._shared, self._is_as_written)
        others = {same_on_any_drive(each.name) for each in set(disk.listing(self._shared)) - ours}
        index, live = _free_name("index", others), self._live_games()
        names = {path: _free_name(path.stem, others) for path in sorted(live, key=lambda p: p.name)}
        remarks = self._take_down_all_but({index, *names.values()}, ours)

        written = {}
        for path, name in [*names.items()]:
            halves = (
                [p for p in names if p != path and self._are_halves(p, path)]
                if self._games[path].splits
                else []
            )
            links = [Link(names[half], live[half].title) for half in halves]
            make = partial(self._game_page, path, index, links)
            try:
                written[name] = self._write(name, make, self._games[path].stamp, index, links)
            except GetawayError as error:
                remarks += take_down({self._shared / name}, str(error)) or [str(error)]
                del names[path]
        rows = [(name, live[path]) for path, name in names.items()]
        with words_for(self._reader):
            title = self._campaign.name
        try:
            written[index] = self._write(index, partial(index_page, title, rows), title, rows)
        except GetawayError as error:
            remarks += take_down({self._shared / index}, str(error)) or [str(error)]
        self._write_cache(written)
        return remarks

    # The games

    def _stamp(self, path: Path, is_played: bool) -> str:
        others = () if is_played else (record_path(path), self._campaign.library_path)
        return str([disk.fingerprint(each) for each in (path, *others)])

    def _key(self, path: Path) -> str:
        return f"{path.parent.name}/{path.name}"

    def _look_at(self, path: Path) -> _Game:
        known = self._known.get(self._key(path))
        if known and known.stamp == self._stamp(path, known.is_played):
            return known
        stamps = {is_played: self._stamp(path, is_played) for is_played in (False, True)}
        try:
            file = GameFile.open(path)
        except BadFile:
            return _Game(stamps[False])
        is_played, splits = has_been_played(file.history), file.history.split_ids()
        with words_for(self._reader):
            listing = Listing.of(players_copy(file.history)) if is_public(file) else None
        return _Game(
            stamps[is_played], True, file.lineage, file.saved_steps, is_played, (*splits,), listing
        )

    def _live_games(self) -> dict[Path, Listing]:
        originals = originals_among(
            (p, game.lineage, game.steps) for p, game in self._games.items()
        )
        return {
            path: game.listing
            for path, game in self._games.items()
            if game.listing and path.parent == self._campaign.folder
            if originals.get(game.lineage, path) == path
            if not (self._unsaved and path.absolute() == self._unsaved)
        }

    def _are_halves(self, one: Path, other: Path) -> bool:
        return not set(self._games[one].splits).isdisjoint(self._games[other].splits)

    # The pages

    def _is_as_written(self, page: Path) -> bool:
        return self._written.get(page.name, [""])[0] == str(disk.fingerprint(page))

    def _take_down_all_but(self, wanted: set[str], ours: set[Path]) -> list[str]:
        """Delete unwanted pages. Tells the GM if one's game exists but can't be read or saved."""
        unwanted, remarks = {page for page in ours if page.name not in wanted}, []
        for path, game in self._games.items() if unwanted else ():
            page = self._shared / f"{path.stem}.html"
            if page in unwanted and (path.absolute() == self._unsaved or not game.is_read):
                cause = _("{file} cannot be read or saved.", file=path.name)
                remarks += take_down({page}, cause)
                unwanted.remove(page)
        return remarks + take_down(unwanted)

    def _game_page(self, path: Path, index: str, halves: list[Link]) -> Page:
        return game_page(GameFile.open(path), index, halves)

    def _write(self, name: str, make: Callable[[], Page], *made_from: object) -> list[str]:
        """Write a page if it would read differently. Returns its entry in the cache."""
        path, source = self._shared / name, digest(*made_from)
        if self._written.get(name) != [str(disk.fingerprint(path)), source]:
            with words_for(self._reader):
                page = make()
                version = page.version
                html = page.html(version, datetime.now(UTC)) if version != version_of(path) else ""
            if html:
                disk.rewrite(path, html.encode())
        return [str(disk.fingerprint(path)), source]

    # The cache, which is only ever a saving of time

    def _read_cache(self) -> tuple[dict[str, _Game], dict[str, list[str]]]:
        with suppress(BadFile, ValueError, TypeError, AttributeError, RecursionError):
            data = disk.read(self._campaign.folder / CACHE_NAME, config.LARGEST_FILE * 16)
            style, games, pages = json.loads(data)
            if style == self._style:
                return {key: _Game.from_json(each) for key, each in games.items()}, dict(pages)
        return {}, {}

    def _write_cache(self, written: dict[str, list[str]]) -> None:
        games = {self._key(path): game for path, game in self._games.items() if game.is_read}
        if (games, written) != (self._known, self._written):
            data = json.dumps([self._style, games, written]).encode()
            with suppress(GetawayError):
                disk.rewrite(self._campaign.folder / CACHE_NAME, data, Access(0o600))


def _free_name(stem: str, taken: set[str]) -> str:
    """A page's name, which is then added to those that are taken."""

    def names() -> Iterator[str]:
        yield from (f"{stem}.html", f"{stem}-game.html")
        yield from (f"{stem}-game-{n}.html" for n in count(2))

    name = next(each for each in names() if same_on_any_drive(each) not in taken)
    taken.add(same_on_any_drive(name))
    return name
