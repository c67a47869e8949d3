"""The rows for a contest's optional rules and rulings, wherever those are chosen."""

from collections.abc import Iterator

from textual.widget import Widget

from core.contest.setup import RULINGS, SWITCHES, Rulings
from core.contest.terms import rule_gist, rule_name
from core.wording.language import _
from tui.forms.fields import Field, TextField, Toggle
from tui.forms.form import Form, section

POOL = "rules.pred_points"


def rule_fields() -> Iterator[Field]:
    for rule in SWITCHES:
        yield Toggle(f"rules.{rule}", rule_name(rule), rule_gist(rule))
    yield TextField(POOL, rule_name("pred_points"), rule_gist("pred_points"), blank="0", short=True)


def ruling_rows() -> Iterator[Widget]:
    yield section(_("Rulings, where the published rules can be read two ways"))
    for ruling in RULINGS:
        name, gist = rule_name(ruling), rule_gist(ruling)
        yield Toggle(f"rulings.{ruling}", name, gist, on=Rulings.model_fields[ruling].default)


class RulesForm(Form):
    def follow(self, changed: Field) -> None:
        """Added Difficulty needs Re-Imbibed, so each switch drags the other along."""
        added, re_imbibed = self.fields["rules.added_difficulty"], self.fields["rules.re_imbibed"]
        if added.value and not re_imbibed.value:
            (re_imbibed if changed is added else added).fill(changed.value)
