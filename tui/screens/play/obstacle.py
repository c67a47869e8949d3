"""The one dialog for whatever holds the pursuers up: an obstacle, a delay, or being cut off."""

from collections.abc import Callable

from textual.app import ComposeResult

from core.wording.language import N_, _
from tui.forms.fields import Choice, Field, TextField
from tui.forms.form import Form
from tui.keys import BACK, HELP, Key
from tui.screens.common.dialogs import Question

# No figures are published for these, so each has only a likely cost, which the GM can change.
_KINDS = {
    "oil": (N_("Burning oil"), "2"),
    "door": (N_("Spiked door"), "1d4"),
    "other": (N_("Another obstacle"), "1"),
    "delay": (N_("A delay that starts now"), "1"),
    "cut-off": (N_("Cut off for good"), ""),
}


class _ObstacleForm(Form):
    def __init__(self) -> None:
        kinds = [(kind, _(label)) for kind, (label, _rounds) in _KINDS.items()]
        super().__init__(
            [
                Choice("kind", _("What it is"), kinds, _("Space or ← → changes it")),
                TextField("rounds", _("Rounds it costs")),
                TextField("name", _("Name"), blank=_("Obstacle")),
            ]
        )
        self.follow(self.fields["kind"])

    def follow(self, changed: Field) -> None:
        if changed.key == "kind":
            rounds, kind = self.fields["rounds"], changed.value
            rounds.fill(_KINDS[kind][1])
            rounds.hint = _("0 cancels it") if kind == "delay" else _("A number, or dice")
            rounds.remark("")
            rounds.display, self.fields["name"].display = kind != "cut-off", kind == "other"

    @property
    def answer(self) -> str:
        kind, rounds, name = (self.fields[key].value or "" for key in ("kind", "rounds", "name"))
        if kind in ("delay", "cut-off"):
            return f"delay={rounds}" if kind == "delay" else "cut-off"
        return f"obstacle={rounds}:{name if kind == 'other' else _(_KINDS[kind][0])}"


class ObstacleDialog(Question[None]):
    KEYS = (Key("enter", "accept", N_("Accept"), N_("OK")), HELP, BACK)

    def __init__(self, submit: Callable[[str], None]) -> None:
        super().__init__(_("Obstacle"))
        self._submit, self.form = submit, _ObstacleForm()

    def body(self) -> ComposeResult:
        yield self.form

    def help_topic(self) -> str:
        return "obstacle"

    def action_accept(self) -> None:
        with self.refusals():
            self._submit(self.form.answer)
            self.close()
