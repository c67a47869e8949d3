"""The GM's table: its keys and menu, and the screens that it leads to."""

from collections.abc import Sequence
from typing import Any

from core.engine import referee
from core.engine.game import Pick
from core.wording.language import N_, _
from tui.keys import BACK, HELP, MENU, QUIT, SETTINGS, Key
from tui.screens.dialogs import Menu
from tui.screens.odds import OddsScreen
from tui.screens.party import PARTY_KEYS, PartyScreen
from tui.screens.renaming import ask_title
from tui.screens.review import ReviewScreen
from tui.screens.share import ShareDialog, copy_post
from tui.widgets.rows import Row


class PlayScreen(PartyScreen):
    KEYS = (
        HELP,
        MENU,
        Key("f3", "review", N_("Review the log: search it, go back, correct a note"), N_("Log")),
        Key("f4", "odds", N_("See the odds, with charts"), N_("Odds")),
        Key("f5", "answer('day')", N_("Play out the day"), N_("Day")),
        Key("f5", "answer('onward')", N_("Run on until something changes"), N_("Run on")),
        Key("", "answer('run=5')", N_("Run five rounds")),
        Key("f6", "answer('decision')", N_("Play to the next decision"), N_("To decision")),
        Key(
            "ctrl+t",
            "answer('today')",
            N_("Play out the day, but stop at any decision"),
            N_("Day or decision"),
        ),
        Key("f7", "post", N_("Copy the latest day or round as a post for the players"), N_("Post")),
        Key("f8", "sequel", ""),  # The game words this one.
        Key("f8", "again", N_("Play again with the same setup"), N_("Again")),
        *PARTY_KEYS,
        Key("ctrl+z,f11", "answer('undo')", N_("Undo"), N_("Undo")),
        Key("ctrl+y,f12", "answer('redo')", N_("Redo"), N_("Redo")),
        Key("ctrl+r", "answer('reroll')", N_("Reroll the last roll, with fresh dice")),
        Key("ctrl+n", "answer('note=')", N_("Add a note")),
        Key("ctrl+s", "answer('secret=')", N_("Add a secret note, for the GM alone")),
        Key("", "answer('dice=')", N_("A roll for the GM alone")),
        Key("", "save", N_("Save the steps that are not saved")),
        Key("", "share", N_("Share the whole log, as a file or by the clipboard")),
        Key("", "toggle_odds", N_("Show or hide the odds")),
        Key("", "rename", N_("Rename this game")),
        Key("", "campaign", N_("Open this game's campaign")),
        SETTINGS,
        BACK,
        QUIT,
    )

    def allows(self, action: str) -> bool:
        history = self.file.history
        playing = not history.state.outcome
        leads_on = history.game.sequel(history.state) is not None
        return {
            "answer('day')": playing and history.game.unit == "day",
            "answer('today')": playing and history.game.unit == "day",
            "answer('onward')": playing and history.game.unit == "round",
            "answer('run=5')": playing and history.game.unit == "round",
            "answer('decision')": playing,
            "save": self.file.unsaved,
            "sequel": leads_on,
            "again": not playing and not leads_on,
        }.get(action, super().allows(action))

    def live_keys(self) -> list[Key]:
        history = self.file.history
        sequel = history.game.sequel(history.state)
        return [
            key._replace(does=sequel.does, word=sequel.word)
            if sequel and key.action == "sequel"
            else key
            for key in super().live_keys()
        ]

    def menu_rows(self) -> list[Row]:
        history, rows = self.file.history, super().menu_rows()
        offers = self.offers()
        if referee.last_roll(history) is None:
            rows = [row for row in rows if row.value != "answer('reroll')"]
        answers = [
            row
            for row in rows
            if row.value.startswith(("answer", "save", "party", "split", "other_chase"))
        ]
        menu = [Row(None, (_("Play"),), "heading"), *answers]
        if offers:
            menu.append(Row(None, (_("The GM's actions"),), "heading"))
            menu += [Row(f"answer({offer.answer!r})", (offer.label,)) for offer in offers]
        menu.append(Row(None, (_("Elsewhere"),), "heading"))
        return menu + [row for row in rows if row not in answers]

    # Other screens

    def action_review(self) -> None:
        self.app.push_screen(ReviewScreen(self.file))

    def action_odds(self) -> None:
        self.app.push_screen(OddsScreen(self.file))

    def action_toggle_odds(self) -> None:
        with self.refusals():
            self.host.change_settings(odds=not self.odds_shown)
        self.show_game()

    def action_post(self) -> None:
        copy_post(self, self.file)

    def action_share(self) -> None:
        self.app.push_screen(ShareDialog(self.campaign, [self.file]))

    def action_rename(self) -> None:
        self.app.push_screen(ask_title(self.file))

    def action_sequel(self) -> None:
        history = self.file.history
        if sequel := history.game.sequel(history.state):
            self._pick(dict(sequel.setup), sequel.picks)

    def _pick(self, written: dict[str, Any], picks: Sequence[Pick]) -> None:
        """Ask each of the picks in turn, and then open the form."""
        if not picks:
            self._set_up(written)
            return
        pick, *later = picks

        def picked(value: str | None) -> None:
            if value is not None:
                self._pick(written | {pick.key: value}, later)

        rows = [Row(value, (label,)) for value, label in pick.candidates.items()]
        self.app.push_screen(Menu(pick.question, rows), picked)

    def action_again(self) -> None:
        self._set_up(self.file.history.game.setup.written())

    def _set_up(self, written: dict[str, Any]) -> None:
        self.host.set_up(self.campaign, written, instead=not self.file.unsaved)

    def action_campaign(self) -> None:
        self.host.open(self.campaign.folder)

    def action_back(self) -> None:
        if self.entry.value:
            self.entry.value = ""
            self.say()
        else:
            super().action_back()
