"""Under a campaign's list: how one game's two sides have done against each other."""

from collections.abc import Sequence

from core.wording.language import _
from saves.campaign.records import record_of
from saves.campaign.summaries import Summary
from tui.pictures.campaign.standings import draw_record
from tui.widgets.drawing import Drawing


class Standings(Drawing):
    def __init__(self) -> None:
        super().__init__(id="record", classes="framed")
        # The games in play and in the archive.
        self.games: Sequence[Summary] = ()

    def show(self, sides: tuple[str, str] | None) -> None:
        record = record_of(sides, self.games) if sides else None
        self.display = bool(record and record.total() > 1)
        self.border_title = _("How these two have done")
        if sides and record:
            self.redraw(lambda width, _height: draw_record(sides, record, width))
