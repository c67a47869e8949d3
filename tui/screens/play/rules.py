"""The panel in which a contest's optional rules are switched while it is being played."""

from textual.app import ComposeResult

from core.contest.setup import SWITCHES
from core.contest.state import ContestState
from core.errors import GetawayError
from core.wording.language import N_, _
from tui.forms.fields import Field, Toggle
from tui.forms.form import Form
from tui.forms.rules import POOL, rule_fields
from tui.keys import BACK, HELP, Key
from tui.screens.common.base import Dialog
from tui.screens.common.dialogs import explanation
from tui.screens.play.keys import BACK_TO_SETUP
from tui.screens.play.live_game import LiveGame


class RulesDialog(Dialog[None]):
    """Each tick is played at once, as `on=` or `off=`. A typed pool is played on leaving it."""

    KEYS = (
        Key("enter", "tick", N_("Tick or untick this box"), N_("Switch on or off")),
        Key("enter", "set_pool", N_("Set the Pred Points"), N_("Set")),
        HELP,
        BACK._replace(keys="escape,ctrl+t", word=N_("Done")),
    )

    def __init__(self, game: LiveGame) -> None:
        super().__init__(_("Optional rules"))
        self._game, self.form = game, Form(rule_fields())

    @property
    def _state(self) -> ContestState:
        state = self._game.file.history.state
        assert isinstance(state, ContestState)
        return state

    def body(self) -> ComposeResult:
        yield explanation(self._why_not_now() or _("A change applies from the next roll."))
        yield self.form

    def _why_not_now(self) -> str:
        """When the rules can be switched, if the game cannot take a switch at this prompt."""
        history = self._game.file.history
        if history.prompt is None:
            return _("The game is over, so its rules can no longer be changed.")
        if "on" in history.prompt.actions:
            return ""
        if self._game.file.can_begin_again:
            return _(
                "The rules can be changed here once the length of the stay is settled. "
                "To change them now, press Esc and then {key}, which goes back to the setup.",
                key=BACK_TO_SETUP.name,
            )
        if not self._state.day:
            return _("The rules can be changed once the length of the stay is settled.")
        return _(
            "The rules cannot be changed in the middle of a roll. Finish it first, "
            "and change them before the next escape roll."
        )

    def on_mount(self) -> None:
        self._show_rules()

    def _show_rules(self) -> None:
        switches = {rule: rule in self._state.rules for rule in SWITCHES}
        self.form.fill({"rules": switches | {"pred_points": self._state.pool}})

    def help_topic(self) -> str:
        return self.form.focused_key

    def allows(self, action: str) -> bool:
        is_on_pool = self.form.focused_key == POOL
        return {"tick": not is_on_pool, "set_pool": is_on_pool}.get(action, True)

    def on_descendant_focus(self) -> None:
        self.key_bar.redraw()
        if self.form.focused_key != POOL:
            self.action_set_pool()

    def action_tick(self) -> None:
        if isinstance(field := self.form.focused_field, Toggle):
            field.toggle()

    def on_field_changed(self, event: Field.Changed) -> None:
        if event.field.key == POOL:
            return
        rule = event.field.key.removeprefix("rules.")
        answers = [f"{'on' if event.field.value else 'off'}={rule}"]
        if answers == ["on=added_difficulty"] and "re_imbibed" not in self._state.rules:
            answers.insert(0, "on=re_imbibed")
        self._play(*answers)

    def action_set_pool(self) -> bool:
        """Returns whether the game now has the pool that was typed."""
        typed = self.form.fields[POOL].value or "0"
        return typed == str(self._state.pool) or self._play(f"pool={typed}")

    def _play(self, *answers: str) -> bool:
        since = len(self._game.file.history.steps)
        try:
            self._game.submit(*answers)
        except GetawayError as error:
            self.say(
                f"✗ {_('That cannot be changed now.') if self._why_not_now() else error}", "bad"
            )
            return False
        finally:
            self._show_rules()
        self.say(self._game.told_since(since))
        return True

    def action_back(self) -> None:
        if self.action_set_pool():
            self.close()
