"""The settings, each saved as it is changed."""

from textual.app import ComposeResult

from core.wording.language import N_, _
from saves.resources.catalogues import catalogue, languages
from tui.forms.fields import Choice, Field, Toggle
from tui.forms.form import Form
from tui.keys import BACK, HELP, Key
from tui.screens.common.base import Dialog

# Each catalogue translates this into its own language's name for itself.
_OWN_NAME = N_("English")


class SettingsDialog(Dialog[None]):
    KEYS = (Key("enter", "back", N_("Close"), N_("Done")), HELP, BACK)

    def __init__(self, *, has_units: bool = True) -> None:
        super().__init__(_("Settings"))
        self._has_units = has_units

    def body(self) -> ComposeResult:
        spoken = [(code, catalogue(code).gettext(_OWN_NAME)) for code in languages()]
        self.form = Form(
            [
                Choice(
                    "language",
                    _("Language"),
                    [("auto", _("as the system")), *spoken],
                    _("Space or ← → changes it"),
                ),
                Choice("theme", _("Theme"), [("dark", _("dark")), ("light", _("light"))]),
                Choice(
                    "units",
                    _("Distances"),
                    [("feet", _("feet")), ("metres", _("metres"))],
                    _("Shown and typed"),
                ),
                Toggle("odds", _("Show the odds"), _("In setup and in play.")),
            ]
        )
        self.form.fill(self.host.settings._asdict())
        self.form.fields["units"].display = self._has_units
        yield self.form

    def on_field_changed(self, event: Field.Changed) -> None:
        with self.refusals():
            self.host.change_settings(**{event.field.key: event.field.value})
        if event.field.key == "language":
            reworded = SettingsDialog(has_units=self._has_units)
            reworded.say(self.notice.text, "bad")
            self.app.switch_screen(reworded)

    def help_topic(self) -> str:
        return "settings"
