"""What the roster and the fate tables share: each change goes straight to `campaign.toml`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult

from core.errors import Invalid
from core.library import Library
from core.reading.models import Written
from core.reading.text import shorten
from core.wording.language import N_, _
from saves.campaign.folder import Campaign
from tui.forms.form import Form
from tui.keys import BACK, HELP, TAKE_BACK, Key
from tui.screens.common.dialogs import Question
from tui.screens.common.listing import Listing

Edit = Callable[[Library], Library]
IMPORT = Key("ctrl+o", "import", N_("Import monsters or roll tables"), N_("Import"))


class LibraryListing(Listing):
    heading: str

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self.library = Library()

    def when_empty(self) -> str:
        return _("Nothing here yet. To paste a list or read a file, press {key}.", key=IMPORT.name)

    def draw(self) -> None:
        self.title_bar.show(self.campaign.name, _(self.heading))
        self.frame.border_title = _(self.heading)
        with self.refusals():
            self.library = self.campaign.library()
        self.show_rows()

    def change(self, edit: Edit, point_at: Any = None, *, new: bool = True) -> bool:
        """Save an edit. A filter that would hide what is `new` is cleared."""
        self.library = self.change_library(self.campaign, edit)
        self.say()
        if self.search.value and new and all(row.value != point_at for row in self.listed()):
            self.search.value = ""
        self.show_rows(point_at, stay=True)
        return True

    def say_deleted(self, name: str) -> None:
        self.say(
            _("Deleted: {name}. {key} brings it back.", name=shorten(name, 60), key=TAKE_BACK.name)
        )

    def allows(self, action: str) -> bool:
        return self.rows.value is not None or action not in ("choose", "delete")

    def action_import(self) -> None:
        self.host.import_into(self.campaign)


class Editor(Question[None]):
    """A form for one model. Mistakes show as they are typed, and `keep` gets the result."""

    KEYS: ClassVar[Sequence[Key]] = (Key("enter", "keep", N_("Save it"), N_("Save")), HELP, BACK)

    def __init__(
        self,
        title: str,
        form: Form,
        model: type[Written],
        written: Mapping[str, Any],
        keep: Callable[[Any], object],
    ) -> None:
        super().__init__(title)
        self.form, self._model, self._keep = form, model, keep
        self._written = written
        # Keys that the form has no field for stay as they were.
        fields = {key.partition(".")[0] for key in form.fields}
        self._unseen = {key: value for key, value in written.items() if key not in fields}
        self._tried = False

    def body(self) -> ComposeResult:
        yield self.form

    def on_mount(self) -> None:
        self.form.fill(self._written)

    def help_topic(self) -> str:
        # The rulebook's "name" is that of a side in a setup.
        key = self.form.focused_key
        return super().help_topic() if key == "name" else key

    def on_form_changed(self) -> None:
        self._read()

    def action_keep(self) -> None:
        self._tried = True
        if (result := self._read()) is None:
            self.form.focus_problem()
            return
        with self.refusals():
            self._keep(result)
            self.close()

    def _read(self) -> Written | None:
        try:
            result = self._model.read(self._unseen | self.form.written())
        except Invalid as error:
            # A field that is still to be filled in is no mistake until Enter.
            blank = {key for key, field in self.form.fields.items() if field.value is None}
            self.form.show_problems(p for p in error.problems if self._tried or p.key not in blank)
            return None
        self.form.show_problems(())
        return result
