"""The picture of any game, by the `draw` of the module that the game has registered."""

from collections.abc import Sequence
from pkgutil import resolve_name

from core.games import narrator_for
from tui.games import KITS
from tui.lines import Line, centred, paragraph
from tui.pictures.drawing.lettering import LARGE, lettering
from tui.pictures.drawing.view import View, arrange
from tui.pictures.log.entries import BANDS

_LEAST_PICTURE = 2
_ODDS_ROWS = 2
# A window on its way to a usable size shows the left of a picture this wide.
_NARROWEST = 30
# From this height, the outcome has a margin round it.
_AIRY = 18


def draw_status(view: View, width: int, height: int, odds: Sequence[Line] = ()) -> list[Line]:
    """The game's picture, under its outcome or over any odds, unless they would crowd it out."""
    width = max(width, _NARROWEST)
    odds = odds if len(odds) <= height - _LEAST_PICTURE else ()
    outcome = _outcome(view, width, height) if height > 2 * _LEAST_PICTURE else []
    room = height - len(odds) - len(outcome)
    draw = resolve_name(KITS[view.history.game.setup.game].picture)
    picture = arrange(draw(view, width, room), room)
    return [*outcome, *picture, *[[]] * (room - len(picture)), *odds]


def odds_lines(forecast: str, width: int) -> list[Line]:
    """A forecast, in rows that are kept for it, so that the picture stays still as it changes."""
    lines = paragraph(forecast, width, "odds")
    return [*[[]] * (_ODDS_ROWS - len(lines)), *lines] if lines else []


def _outcome(view: View, width: int, height: int) -> list[Line]:
    """Its word, as large as there is room for, on the colour of the side that won."""
    if not view.state.outcome:
        return []
    narrator = narrator_for(view.history.game)
    band = BANDS[narrator.winner(view.state.outcome)]
    rows = lettering(narrator.outcome(view.state.outcome), width - 2, min(height // 4, LARGE))
    if height < _AIRY:
        # Lettering reaches the very top of its first row, and would run into the band's edge.
        return [centred([(row, band)], width, band) for row in (["", *rows] if rows[1:] else rows)]
    return [*(centred([(row, band)], width, band) for row in ("", *rows, "")), []]
