"""`getaway check` and `recover`."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from core.reading.text import clean
from core.wording.language import ngettext
from saves.campaign.folder import Campaign
from saves.campaign.games import NotAGame, open_game
from saves.errors import BadFile
from saves.exporting.players_page import refresh_page
from saves.files.names import LIBRARY_NAME
from saves.game.file import GameFile
from saves.game.recovery import plan_recovery
from saves.settings import load_settings, settings_path
from tui.commands.output import REFUSED, complain, show


def check(path: Path) -> int:
    paths, opener = [path], GameFile.open
    if path.name != LIBRARY_NAME and (campaign := Campaign.open(path)):
        paths, opener = sorted(campaign.games("", "archive")), open_game
        if campaign.library_path.exists():
            paths.append(campaign.library_path)
    good = bad = 0
    for each in paths:
        try:
            complain(*_warnings(each, opener))
            good += 1
        except NotAGame as remark:
            complain(str(remark))
        except BadFile as error:
            complain(*error.problems)
            bad += 1
    if not bad:
        show([ngettext("{n} file read: it can be used.", "{n} files read: all can be used.", good)])
    return REFUSED if bad else 0


def _warnings(path: Path, opener: Callable[[Path], GameFile]) -> list[str]:
    if path.name == LIBRARY_NAME and path.exists():
        return Campaign(path.parent).warnings()
    if path.resolve() != settings_path().resolve():
        return opener(path).warnings
    if problems := load_settings()[1]:
        raise BadFile(*problems)
    return []


def recover(path: Path) -> None:
    report = plan_recovery(path).keep()
    with suppress(BadFile):
        refresh_page(GameFile.open(path))
    show([clean(report)])
