"""`getaway [PATH]`: the one command that loads Textual."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import Refused
from core.wording.language import _
from saves.errors import Damaged
from tui.commands.output import complain

if TYPE_CHECKING:
    from saves.game.file import GameFile


def launch(path: Path | None, players: bool) -> int:
    if players and (path is None or path.is_dir()):
        raise Refused(_("--players shows one game. Give its file: getaway GAME --players"))
    at_a_terminal = sys.stdin is not None and sys.stdin.isatty()
    start = path and _opened(path, can_recover=at_a_terminal and not players)
    if not at_a_terminal:
        raise Refused(_("The app needs a terminal. From a script, use getaway play."))

    from tui.running import TerminalApp

    status, last_words = TerminalApp(start, players=players).run_to_the_end()
    complain(*last_words)
    return status


def _opened(path: Path, *, can_recover: bool) -> "Path | GameFile":
    """A game, read now so that a bad file gets a plain message. The app sees to the rest."""
    from saves.campaign.folder import Campaign
    from saves.game.file import GameFile

    if Campaign.open(path):
        return path
    try:
        return GameFile.open(path)
    except Damaged:
        if can_recover:
            return path
        raise
