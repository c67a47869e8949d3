"""`getaway new`, `check` and `recover`."""

from pathlib import Path

from core.games import KINDS
from core.reading.text import clean
from core.reading.values import read_word
from core.wording.language import _, ngettext
from saves.campaign.folder import LIBRARY_NAME, Campaign
from saves.errors import BadFile
from saves.game.file import GameFile
from saves.game.recovery import plan_recovery
from saves.settings import load_settings, settings_path
from tui.commands.output import REFUSED, complain, show


def new(kind: str) -> None:
    narrator = KINDS[read_word(kind, KINDS)].narrator
    show(_(narrator.template, **narrator.numbers).splitlines())


def check(path: Path) -> int:
    paths = [path]
    if path.name != LIBRARY_NAME and (campaign := Campaign.open(path)):
        paths = sorted(campaign.games("", "archive"))
        if campaign.library_path.exists():
            paths.append(campaign.library_path)
    bad = 0
    for each in paths:
        try:
            complain(*_warnings(each))
        except BadFile as error:
            complain(*error.problems)
            bad += 1
    if not bad:
        show(
            [
                ngettext(
                    "{n} file read: it can be used.", "{n} files read: all can be used.", len(paths)
                )
            ]
        )
    return REFUSED if bad else 0


def _warnings(path: Path) -> list[str]:
    if path.name == LIBRARY_NAME and path.exists():
        Campaign(path.parent).library()
    elif path.resolve() == settings_path().resolve():
        if problems := load_settings()[1]:
            raise BadFile(*problems)
    else:
        return GameFile.open(path).warnings
    return []


def recover(path: Path) -> None:
    show([clean(plan_recovery(path).keep())])
