"""`getaway log` and `new`, whose output can go to a file."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from core.engine.players import copy_for
from core.games import KINDS
from core.reading.values import read_word
from core.wording.language import _
from saves.campaign.folder import Campaign
from saves.campaign.games import NotAGame, read_games
from saves.errors import BadFile
from saves.exporting.chapters import Chapter, is_shown
from saves.exporting.formats import lines_of
from saves.exporting.output import write_output
from saves.game.file import GameFile
from tui.commands.output import REFUSED, complain, show


def new(kind: str, output: Path | None) -> None:
    narrator = KINDS[read_word(kind, KINDS)].narrator
    _deliver(_(narrator.template, **narrator.numbers).splitlines(), output)


def log(path: Path, form: str, players: bool, output: Path | None) -> int:
    remarks: list[str] = []
    problems: list[str] = []

    def refused(error: BadFile) -> None:
        (remarks if isinstance(error, NotAGame) else problems).append(str(error))

    def games_of(campaign: Campaign) -> Iterator[GameFile]:
        return (file for file in read_games(campaign, refused) if is_shown(file, players=players))

    def chapter(file: GameFile) -> Chapter:
        remarks.extend(file.warnings)
        return Chapter.of(copy_for(file.history, players=players), fold=form != "json")

    campaign = Campaign.open(path)
    files = games_of(campaign) if campaign else [GameFile.open(path)]
    _deliver(lines_of(form, map(chapter, files), campaign.name if campaign else None), output)
    complain(*remarks, *problems)
    return REFUSED if problems else 0


def _deliver(lines: Iterable[str], output: Path | None) -> None:
    if output is None:
        show(lines)
    else:
        write_output(output, lines)
