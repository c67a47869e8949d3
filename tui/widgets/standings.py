"""Under a campaign's list: the record of one game's two sides, and the party as it stands."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal

from core.library import Library
from core.wording.language import _
from saves.campaign.parties import Parties
from saves.campaign.records import record_of
from saves.campaign.summaries import Summary
from tui.lines import Line
from tui.pictures.campaign.standings import draw_party, draw_record
from tui.widgets.drawing import Drawing


class Standings(Horizontal):
    def __init__(self) -> None:
        super().__init__(id="standings")
        self.library = Library()
        # The games in play and in the archive.
        self.games: Sequence[Summary] = ()
        self.parties = Parties()
        self._party = Drawing(id="party", classes="framed")
        self._record = Drawing(id="record", classes="framed")

    def compose(self) -> ComposeResult:
        yield from (self._party, self._record)

    def show(self, sides: tuple[str, str] | None) -> None:
        """The party is one of these sides, or else that of the latest chase."""
        names = (*(sides or ()), self.parties.latest_name(self.library))
        party = next(
            filter(None, (self.parties.standing(name, self.library) for name in names)), None
        )
        record = record_of(sides, self.games) if sides else None

        def paint_party(width: int, _height: int) -> list[Line]:
            return draw_party(party, width) if party else []

        def paint_record(width: int, _height: int) -> list[Line]:
            return draw_record(sides, record, width) if sides and record else []

        self._party.set_class(party is None, "-empty")
        self._record.display = bool(record and record.total() > 1)
        self._party.border_title = _("The party as it stands")
        self._record.border_title = _("How these two have done")
        self._party.redraw(paint_party)
        self._record.redraw(paint_record)
