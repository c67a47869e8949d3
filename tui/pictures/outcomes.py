"""The chances of a game's outcomes as one bar, the getaways first."""

from rich.cells import cell_len

from core.engine.events import SideRole
from core.odds.chain import ENDLESS
from core.odds.solver import Odds
from core.odds.wording import chances
from core.wording.narrator import AnyNarrator
from tui.lines import Line, centred
from tui.pictures.log.entries import BANDS

_ORDER: tuple[SideRole | None, ...] = ("quarry", None, "hunter")


def draw_outcomes(narrator: AnyNarrator, odds: Odds, width: int, rows: int) -> list[Line]:
    """Each part has its name and chance, or as much of them as fits. A certainty has no bar."""
    if len(odds.outcomes) < 2:
        return []
    winners = {name: None if name == ENDLESS else narrator.winner(name) for name in odds.outcomes}
    labels = dict(zip(odds.outcomes, chances(narrator, odds), strict=True))
    # Every outcome has a cell at least, and a gap after it.
    spare = max(width + 1 - 2 * len(winners), 0)
    lines: list[Line] = [[] for _row in range(rows)]
    for name in sorted(winners, key=lambda name: _ORDER.index(winners[name])):
        cells, band = 1 + int(odds.outcomes[name] * spare), BANDS[winners[name]]
        word, percent = labels[name]
        label = next(text for text in (f"{word} {percent}", percent, "") if cell_len(text) <= cells)
        for row, line in enumerate(lines):
            line += [*centred([(label if row == rows // 2 else "", band)], cells, band), (" ", "")]
    return lines
