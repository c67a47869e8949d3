"""Telling Getaway's own pages from the other files in `shared`, and clearing things out of it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from shutil import move

from core.wording.language import _
from saves.campaign.folder import Campaign
from saves.errors import NotSaved
from saves.exporting import SUFFIXES
from saves.files import disk
from saves.files.names import EXPORTS, SHARED, free_path
from saves.publishing.pages import version_of

# The names that the Share dialog gave the GM's copy, while it wrote into `shared`.
_GM_COPY = re.compile(rf".*-gm(?:-[0-9]+)?(?:{'|'.join(map(re.escape, SUFFIXES.values()))})")


def our_pages(shared: Path, is_known: Callable[[Path], bool] = lambda _path: False) -> set[Path]:
    """The pages, with any that a killed writer left half made."""
    return {
        path
        for path in disk.listing(shared)
        if path.name == disk.TEMPORARY_NAME or is_known(path) or version_of(path) is not None
    }


def other_files(campaign: Campaign) -> list[Path]:
    shared = campaign.folder / SHARED
    return sorted(set(disk.listing(shared)) - our_pages(shared) - {shared / disk.LOCK_NAME})


def take_down(pages: set[Path], cause: str = "") -> list[str]:
    """Delete pages. The GM is told of any that stays, and with a `cause`, of those that go."""
    remarks, gone = [], []
    for page in sorted(pages):
        try:
            page.unlink()
            gone.append(page.name)
        except FileNotFoundError:
            pass
        except OSError as error:
            stuck = _("{path} is out of date, and could not be taken down.", path=page)
            remarks.append(f"{stuck} {disk.explain(error)}")
    if gone and cause:
        names = ", ".join(gone[:3]) + (", …" if gone[3:] else "")
        remarks.append(f"{_('These pages were taken down: {pages}.', pages=names)} {cause}")
    return remarks


def move_gm_copies(campaign: Campaign) -> Iterator[str]:
    for path in disk.listing(campaign.folder / SHARED):
        if _GM_COPY.fullmatch(path.name) and path.is_file() and version_of(path) is None:
            try:
                disk.make_folder(campaign.folder / EXPORTS)
                moved = free_path(campaign.folder / EXPORTS, path.stem, path.suffix)
                move(path, moved)
            except (OSError, NotSaved):
                yield _(
                    "{path} has your secrets in it, and the players can read it. Move it "
                    "somewhere else.",
                    path=path,
                )
            else:
                with suppress(OSError):
                    moved.chmod(0o600)
                yield _(
                    "{name} has your secrets in it, so it was moved to {path}",
                    name=path.name,
                    path=moved,
                )
