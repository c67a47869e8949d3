"""A campaign: a folder of game files, with an optional `campaign.toml`."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from core import limits
from core.engine.events import Event
from core.engine.game import Setup
from core.errors import Refused
from core.games import KINDS, narrator_for
from core.library import Library, RosterEntry
from core.reading.text import clean
from core.reading.values import fold_keys, read_name, read_text
from core.wording.language import _
from saves.campaign.shelves import SHELVES, Shelf, campaign_folder
from saves.errors import BadFile
from saves.files import config, disk, toml
from saves.files.names import LIBRARY_NAME, free_path, safe_name
from saves.game.file import GameFile
from saves.game.presets import read_library
from saves.settings import home, load_recent

_DEFAULT_FOLDER = "my-campaign"


class Campaign(NamedTuple):
    folder: Path

    @classmethod
    def default(cls) -> Self:
        """Where games go until the GM makes a campaign. Its folder is made with its first game."""
        return cls(home() / _DEFAULT_FOLDER)

    @classmethod
    def create(cls, name: str) -> Self:
        name = read_name(name)
        disk.make_folder(home())
        with disk.locked(home() / LIBRARY_NAME):
            safe = safe_name(name, "campaign")
            campaign = cls(free_path(home(), f"{safe}-campaign" if safe in SHELVES else safe))
            campaign.change(lambda library: library.but(name=name))
        return campaign

    @classmethod
    def open(cls, path: Path) -> Self | None:
        """The campaign that a path names, by its folder or its library; None for a game's path.

        Raises `BadFile` for a folder that cannot be read, which must not pass for an empty one.
        """
        if path.name == LIBRARY_NAME and os.path.lexists(path):
            path = path.parent
        if not disk.is_folder(path):
            return None
        try:
            next(path.iterdir(), None)
        except OSError as error:
            raise BadFile(f"{path}: {disk.explain(error)}") from None
        return cls(path)

    @classmethod
    def of(cls, game: Path) -> Self:
        return cls(campaign_folder(game))

    @classmethod
    def known(cls) -> list[Self]:
        """The campaigns in the home folder, and those opened from elsewhere."""
        at_home = [
            folder for folder in sorted(disk.listing(home())) if not folder.name.startswith(".")
        ]
        return [
            cls(folder) for folder in (*at_home, *load_recent().folders) if disk.is_folder(folder)
        ]

    @property
    def library_path(self) -> Path:
        return self.folder / LIBRARY_NAME

    @property
    def name(self) -> str:
        """The name in `campaign.toml`, whatever is wrong below it; or else the folder's.

        A campaign's archive or trash, opened by itself, has the campaign's name.
        """
        with suppress(BadFile, Refused, KeyError):
            if name := read_text(
                fold_keys(config.read_top(self.library_path))["name"], limits.NAME
            ):
                return name
        folder, default = (Path(os.path.realpath(each.folder)) for each in (self, self.default()))
        owner = self.of(folder / LIBRARY_NAME)
        if owner.folder != folder and (
            owner.folder == default or os.path.lexists(owner.library_path)
        ):
            return owner.name
        return _("My campaign") if folder == default else clean(folder.name)

    def library(self) -> Library:
        """The roster, presets and tables. Raises `BadFile`."""
        return self._upgraded(read_library(self.library_path, *config.read(self.library_path)))

    def _upgraded(self, library: Library) -> Library:
        if fold_keys(config.read_top(self.library_path)).get("format") == config.FORMAT:
            return library
        from saves.campaign.upgrading import with_parties_as_they_stood  # It imports this module.

        return with_parties_as_they_stood(self, library)

    def warnings(self) -> list[str]:
        """What is amiss in a library that can still be used. Raises `BadFile` if it cannot."""
        text, contents = config.read(self.library_path)
        library = read_library(self.library_path, text, contents)
        return toml.locate(self.library_path, text, library.missing_tables())

    def change(self, edit: Callable[[Library], Library]) -> Library:
        """Apply a change to the library as it now is on disk, and return the result."""
        versions: list[Library] = []
        # Speeds are slow to read, so a roster entry that is written as before is read only once.
        known: dict[str, RosterEntry] = {}

        def rewrite(text: str, contents: dict[str, Any]) -> tuple[Any, Any]:
            before = read_library(self.library_path, text, contents)
            versions.append(before)
            known.update(zip(map(repr, _roster_in(contents)), before.roster, strict=True))
            return before.written(), edit(self._upgraded(before)).written()

        def check(contents: dict[str, Any]) -> None:
            roster = [known.get(repr(entry), entry) for entry in _roster_in(contents)]
            versions.append(Library.read(fold_keys(contents) | {"roster": roster}))

        config.change(self.library_path, rewrite, check)
        return versions[-1]

    def game_files(self, *shelves: Shelf) -> list[Path]:
        """The game files on some shelves, the one written last first."""
        paths = [
            path
            for shelf in shelves or ("",)
            for path in disk.listing(self.folder / shelf)
            if path.suffix.lower() == ".toml"
            and path.name.lower() != LIBRARY_NAME
            and not path.name.startswith(".")
        ]
        return sorted(paths, key=lambda path: (-(disk.fingerprint(path) or (0, 0, 0))[2], path))

    def start(self, setup: Setup, events: Iterable[Event] = ()) -> GameFile:
        """Begin a game in a file of its own, with the events of anything rolled to set it up."""
        title = narrator_for(KINDS[setup.game].rules(setup)).title
        disk.make_folder(self.folder)
        with disk.locked(self.library_path):
            shelves = [self.folder / shelf for shelf in SHELVES]
            game = GameFile.draft(free_path(self.folder, safe_name(title), ".toml", shelves), setup)
            game.history.open_with(events)
            game.save()
        return game

    def name_file_after_title(self, game: GameFile) -> None:
        """Rename a game's file to suit its title. A link keeps its name."""
        name = safe_name(game.narrator.title)
        if not (
            re.fullmatch(rf"{re.escape(name)}(-\d+)?", game.path.stem) or game.path.is_symlink()
        ):
            shelves = [self.folder / shelf for shelf in SHELVES]
            with disk.locked(game.path):
                game.path = game.path.rename(free_path(game.path.parent, name, ".toml", shelves))

    def shelve(self, path: Path, shelf: Shelf) -> Path:
        """Move a game to the archive, to the trash, or back. Nothing is ever written over."""
        disk.make_folder(self.folder / shelf)
        with disk.locked(path):
            moved = free_path(self.folder / shelf, path.stem, path.suffix)
            if not path.is_symlink() or path.readlink().is_absolute():
                return path.rename(moved)
            # A relative link would point somewhere else from another folder.
            target = path.parent / path.readlink()
            way = os.path.relpath(os.path.realpath(target.parent), os.path.realpath(moved.parent))
            moved.symlink_to(Path(way, target.name))
            path.unlink()
            return moved


def _roster_in(contents: dict[str, Any]) -> Any:
    return fold_keys(contents).get("roster", ())
