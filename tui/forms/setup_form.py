"""What a setup screen needs of each game's form."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from textual.widget import Widget

from core.contest.fates import RollTable
from core.engine.events import Event
from core.engine.game import AnyGame
from core.errors import Refused
from core.library import Library, Preset, RosterEntry
from core.wording.language import _
from saves.campaign.folder import Campaign
from tui.forms.fields import Field
from tui.forms.form import Form
from tui.forms.members import MembersField
from tui.forms.names import NameField


class SetupForm(Form):
    def __init__(self, campaign: Campaign, library: Library) -> None:
        self.campaign, self.library = campaign, library
        super().__init__(self.rows())

    def rows(self) -> Iterable[Widget]:
        raise NotImplementedError

    def begin(self, written: Mapping[str, Any]) -> None:
        """Fill the form in from all or part of a setup."""
        self.fill(written)

    def complete_names(self) -> None:
        """Take the completion that a name field is showing."""
        for field in self.fields.values():
            if isinstance(field, NameField) and field.complete():
                self.follow(field)

    def unanswered(self) -> list[Field]:
        """The fields that Enter stops at, in their order: those that still need an answer."""
        raise NotImplementedError

    def next_unanswered(self) -> Field | None:
        """The first of those after the focus."""
        fields = list(self.fields.values())
        later = fields[fields.index(self.focused_field) + 1 :] if self.focused_field else fields
        return next((field for field in self.unanswered() if field in later), None)

    def consequences(self, game: AnyGame) -> list[str]:
        """What follows from the setup as it stands."""
        raise NotImplementedError

    def opening_events(self) -> list[Event]:
        """Events for the new game's start, of anything that the form itself rolled."""
        return []

    def tables(self) -> Mapping[str, RollTable]:
        """The fate tables as chosen, each under its heading, if the game has any."""
        return {}

    def follow_library(self) -> None:
        """Offer what the library now has, leaving all that was typed or chosen."""

    def with_saved(self, library: Library, kept: RosterEntry | Preset) -> Library:
        """A library with what `to_keep` gave, and anything that this needs."""
        return library.with_saved(kept)

    # Each of these is about the part of the form that the focus is in.

    def members_field(self) -> MembersField | None:
        """The focused side's list of members, if it can have one."""
        return None

    @property
    def is_on_rules(self) -> bool:
        """Whether the focus is on the rules, which are saved as a preset, and not on a side."""
        return False

    def candidates(self) -> Sequence[RosterEntry | Preset]:
        """The roster entries and presets that could fill the focused part, the likeliest first."""
        return ()

    def take(self, kept: RosterEntry | Preset) -> None:
        """Fill the focused part from a roster entry or a preset."""

    def to_keep(self) -> RosterEntry | Preset:
        """The focused part as a roster entry, or a preset yet to be named. Raises `Refused`."""
        raise Refused(_("There is nothing here for the campaign to keep."))
