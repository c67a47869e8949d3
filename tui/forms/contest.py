"""The contest's setup form."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from textual.widget import Widget

from core.contest.fates import SEVERITIES, Fates, shipped_fates
from core.contest.setup import RULINGS, SWITCHES, Rulings
from core.contest.terms import RULE_TERMS, SEVERITY_NAMES, consequences
from core.game import AnyGame
from core.language import _
from core.library import Member, Preset
from tui.forms.fields import Choice, Field, TextField, Toggle
from tui.forms.form import section
from tui.forms.setup_form import SetupForm


def rule_rows() -> Iterator[Widget]:
    yield section(_("Optional rules"))
    for rule in SWITCHES:
        yield Toggle(f"rules.{rule}", *map(_, RULE_TERMS[rule]))
    yield TextField("rules.pred_points", *map(_, RULE_TERMS["pred_points"]), blank="0", short=True)
    yield section(_("Rulings"))
    for ruling in RULINGS:
        name, gist = map(_, RULE_TERMS[ruling])
        yield Toggle(f"rulings.{ruling}", name, gist, on=Rulings.model_fields[ruling].default)


def keep_rules_consistent(fields: Mapping[str, Field], changed: Field) -> None:
    """Added Difficulty needs Re-Imbibed, so each switch drags the other along."""
    added, re_imbibed = fields["rules.added_difficulty"], fields["rules.re_imbibed"]
    if added.value and not re_imbibed.value:
        (re_imbibed if changed is added else added).fill(changed.value)


class ContestForm(SetupForm):
    def rows(self) -> Iterable[Widget]:
        yield TextField("pred", _("Pred"), _("Who has done the swallowing"), blank=_("Pred"))
        yield TextField("prey", _("Prey"), _("Who is trying to get out"), blank=_("Prey"))
        yield TextField("stay", _("Stay"), _("Days before rolling starts"), blank=_("rolled"))
        yield TextField("title", _("Title"), blank=_("from the names"))
        yield from rule_rows()
        yield section(_("Fate tables"))
        shipped = shipped_fates()
        for severity in SEVERITIES:
            choices = [(shipped.table(severity), _("Shipped"))] if shipped.table(severity) else []
            choices += [
                ((), _("No table")),
                *((table, name) for name, table in self.library.tables.items()),
            ]
            yield Choice(f"fates.{severity}", _(SEVERITY_NAMES[severity]), choices)

    def begin(self, written: Mapping[str, Any]) -> None:
        self.fill({key: value for key, value in written.items() if key != "fates"})
        if "fates" in written:
            fates = Fates.read(written["fates"])
            for severity in SEVERITIES:
                field, table = self.fields[f"fates.{severity}"], fates.table(severity)
                assert isinstance(field, Choice)
                if table not in (value for value, _label in field.choices):
                    field.offer([*field.choices, (table, _("As last time"))])
                field.fill(table)

    def written(self) -> dict[str, Any]:
        return {"game": "contest", **super().written()}

    def follow(self, changed: Field) -> None:
        keep_rules_consistent(self.fields, changed)

    def consequences(self, game: AnyGame) -> list[str]:
        return consequences(game.start().state)

    @property
    def _role(self) -> str | None:
        return self.focused_key if self.focused_key in ("pred", "prey") else None

    def candidates(self) -> list[Member] | list[Preset]:
        if self._role:
            return sorted(self.library.roster, key=lambda member: member.kind != self._role)
        return list(self.library.presets)

    def take(self, kept: Member | Preset) -> None:
        if isinstance(kept, Preset):
            self.fill(kept.model_dump(exclude={"name"}))
        else:
            self.fields[self._role or "pred"].fill(kept.name)

    def to_keep(self) -> Member | Preset:
        written = self.written()
        if self._role:
            name = written.get(self._role, "")
            return self.library.member(name) or Member.read({"name": name, "kind": self._role})
        return Preset.read(
            {"name": _("House rules"), "rules": written["rules"], "rulings": written["rulings"]}
        )
