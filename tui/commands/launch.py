"""`getaway [PATH]`: the one command that loads Textual."""

import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from core.errors import Refused
from core.wording.language import _
from saves.errors import Damaged
from tui.commands.output import complain

if TYPE_CHECKING:
    from saves.game.file import GameFile


def launch(path: Path | None, players: bool) -> int:
    if players and path is None:
        raise Refused(_("--players follows a game or a campaign: getaway PATH --players"))
    display = _display()
    start = path and _opened(path, can_recover=display is not None and not players)
    if display is None:
        raise Refused(_("The app needs a terminal. From a script, use getaway play."))

    gc.disable()  # Until the app is ready: see `TerminalApp.on_ready`.
    from tui.running import TerminalApp

    # By the convention an empty NO_COLOR is as good as none, but Textual asks only if it is set.
    if os.environ.get("NO_COLOR") == "":
        del os.environ["NO_COLOR"]
    status, last_words = TerminalApp(start, players=players).run_to_the_end(display)
    complain(*last_words)
    return status


def _display() -> TextIO | None:
    """The stream to draw on, if there is a terminal both for that and for the keys."""
    if sys.stdin is None or not sys.stdin.isatty():
        return None
    streams = [sys.stdout] if sys.platform == "win32" else [sys.stderr, sys.stdout]
    return next((stream for stream in streams if stream and stream.isatty()), None)


def _opened(path: Path, *, can_recover: bool) -> "Path | GameFile":
    """A game, read now so that a bad file gets a plain message. The app sees to the rest."""
    from saves.campaign.folder import Campaign
    from saves.session import Session

    if Campaign.open(path):
        return path
    try:
        return Session.open(path).file
    except Damaged:
        if can_recover:
            return path
        raise
