"""A campaign's games as the rows of a list."""

from collections.abc import Sequence

from rich.cells import cell_len

from core.wording.language import _
from saves.campaign.calendar import next_roll
from saves.campaign.summaries import Summary
from tui.game_status import labels, last_played, standing, waits_for, winner
from tui.lines import first_that_fits
from tui.themes import Tone
from tui.widgets.rows import Row

UNSENT = "●"
COLUMNS = (0, 27, 19, 12, 1)
# From this width on, the list has room to name both sides that are waited on.
_VERY_WIDE = 170
_VERY_WIDE_COLUMNS = (0, 30, 30, 13, 1)
# With calendars, what is due says more than when a game was played, and takes that column.
_DATED_COLUMNS = (0, 27, 26, 1)
_PLAYED = 3


def headings(columns: Sequence[int]) -> tuple[str, ...]:
    return _for(columns, (_("Game"), _("Status"), _("Waits for"), _("Played"), ""))


def _for(columns: Sequence[int], cells: tuple[str, ...]) -> tuple[str, ...]:
    return cells if len(columns) == len(cells) else cells[:_PLAYED] + cells[_PLAYED + 1 :]


def table(
    games: Sequence[Summary], width: int, *, marks_unsent: bool
) -> tuple[list[Row], tuple[int, ...]]:
    """A row for each game, and the columns' widths."""
    widest = _DATED_COLUMNS if any(map(next_roll, games)) else COLUMNS
    widest = _VERY_WIDE_COLUMNS if width >= _VERY_WIDE else widest
    rows, titles = [], labels(games)
    for game in games:
        wait = first_that_fits(waits_for(game), widest[2] - 1)
        cells = (
            titles[game.path],
            standing(game),
            _("a copy of another") if game.copy_of else wait,
            last_played(game),
            UNSENT if marks_unsent and game.has_unsent and not game.copy_of else "",
        )
        tone: Tone = "bad" if game.problem else "" if game.is_unfinished else "dim"
        tones: dict[int, Tone] = {1: winner(game) or tone, 2: "odds", len(widest) - 1: "accent"}
        rows.append(Row(game.path, _for(widest, cells), tone, tones))
    # The titles have the room that the other columns do not need.
    columns = zip(headings(widest), *(row.cells for row in rows), strict=True)
    return rows, tuple(map(min, widest, (max(map(cell_len, each)) + 1 for each in columns)))
