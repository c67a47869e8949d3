"""`getaway check` and `recover`."""

from collections.abc import Callable, Iterator
from pathlib import Path

from core.reading.text import clean
from core.wording.language import _, ngettext
from saves.campaign.folder import Campaign
from saves.campaign.games import NotAGame, open_game
from saves.campaign.summaries import describe_copy, summaries
from saves.errors import BadFile
from saves.files.names import LIBRARY_NAME
from saves.game.file import GameFile
from saves.game.recovery import plan_recovery
from saves.publishing.shared_folder import other_files
from saves.session import publish_now
from saves.settings import load_settings, settings_path
from tui.commands.output import REFUSED, complain, show


def check(path: Path) -> int:
    paths, opener = [path], GameFile.open
    if path.name != LIBRARY_NAME and (campaign := Campaign.open(path)):
        paths, opener = sorted(campaign.game_files("", "archive")), open_game
        if campaign.library_path.exists():
            paths.append(campaign.library_path)
        not_ours = _("This is not one of Getaway's pages, but the players can read it.")
        complain(*(f"{each}: {not_ours}" for each in other_files(campaign)))
    if path.name != LIBRARY_NAME:
        complain(*_copies(path))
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


def _copies(path: Path) -> Iterator[str]:
    campaign = Campaign.open(path)
    for game in summaries(campaign or Campaign.of(path)):
        if game.copy_of and (campaign or path.absolute() in (game.path, game.copy_of)):
            cure = _("Delete it, or open the campaign to make it a game of its own.")
            yield f"{describe_copy(game.path, game.copy_of)} {cure}"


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
    complain(*publish_now(Campaign.of(path).folder))
    show([clean(report)])
