"""A game in small, beside a list."""

from core.engine.history import History
from core.games import KINDS
from core.wording.language import _
from core.wording.log import condensed, read_log
from tui.keys import NEW_GAME
from tui.lines import Line, paragraph
from tui.pictures.log.entries import entries_of
from tui.pictures.log.rows import LogRows


def draw_last_lines(history: History, width: int, height: int) -> list[Line]:
    """The end of the log, from the first line that can be shown whole."""
    since = history.standing[-height:][0]
    log = LogRows(width, entries_of(history, condensed(read_log(history, since=since))[-height:]))
    first = max(len(log.rows) - height, 0)
    if first:
        first = next((row for row in log.starts if row >= first), first)
    return log.rows[first:]


def draw_welcome(width: int, _height: int) -> list[Line]:
    """What there is to play, for a GM who has no game yet."""
    lines: list[Line] = []
    for kind in KINDS.values():
        lines.append([(_(kind.narrator.name), "strong")])
        lines += [*paragraph(_(kind.narrator.blurb), width, "dim"), []]
    return lines + paragraph(_("{key} starts a new game.", key=NEW_GAME.name), width, "accent")
