"""`getaway log` and `new`, whose output can go to a file."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from core.errors import Refused
from core.games import KINDS
from core.reading.values import read_word
from core.wording.language import _
from saves.campaign.folder import Campaign
from saves.campaign.games import NotAGame
from saves.campaign.summaries import public_games, read_games
from saves.errors import BadFile
from saves.exporting import FOR_PLAYERS
from saves.exporting.chapters import Chapter, Selection
from saves.exporting.formats import lines_of
from saves.exporting.output import check_not_shared, write_output
from saves.files.access import Access
from saves.game.file import GameFile
from tui.commands.output import REFUSED, complain, show


def new(kind: str, output: Path | None) -> None:
    narrator = KINDS[read_word(kind, KINDS)].narrator
    _deliver(_(narrator.template, **narrator.numbers).splitlines(), output)


def log(
    path: Path,
    form: str,
    players: bool,
    gm: bool,
    brief: bool,
    since: datetime | None,
    output: Path | None,
) -> int:
    if players and gm:
        raise Refused(_("Give only one of {options}.", options="--players, --gm"))
    players = players or (form in FOR_PLAYERS and not gm)
    remarks: list[str] = []
    problems: list[str] = []

    def refused(error: BadFile) -> None:
        (remarks if isinstance(error, NotAGame) else problems).append(str(error))

    def chapters(files: Iterable[GameFile]) -> Iterator[Chapter]:
        is_empty = True
        for file in files:
            chapter = selection.chapter(file, form)
            if not campaign or selection.takes(file, chapter):
                remarks.extend(file.warnings)
                is_empty = is_empty and bool(since) and not chapter.days
                yield chapter
        if is_empty and not problems:
            remarks.append(selection.why_empty())

    campaign = Campaign.open(path)
    selection = Selection(players, brief, since.date() if since else None)
    files = read_games(campaign, refused) if campaign else [GameFile.open(path)]
    if campaign and players:
        public = {game.path for game in public_games(campaign)}
        files = (file for file in files if file.path in public)
    access = None
    if output and not players:
        check_not_shared(output, campaign or Campaign.of(path))
        access = Access.narrowest(campaign.game_files("", "archive") if campaign else [path])
    _deliver(lines_of(form, chapters(files), campaign.name if campaign else None), output, access)
    complain(*remarks, *problems)
    return REFUSED if problems else 0


def _deliver(lines: Iterable[str], output: Path | None, access: Access | None = None) -> None:
    if output is None:
        show(lines)
    else:
        write_output(output, lines, access)
