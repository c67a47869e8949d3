"""The GM's table: its keys and menu, and the screens that it leads to."""

from typing import Any, ClassVar

from textual.binding import Binding

from core.engine import referee
from core.wording.language import N_, _
from tui.keys import BACK, HELP, MENU, QUIT, SETTINGS, Key
from tui.screens.dialogs import Ask
from tui.screens.odds import OddsScreen
from tui.screens.renaming import ask_title
from tui.screens.review import ReviewScreen
from tui.screens.saving import SavingScreen
from tui.screens.share import ShareDialog, copy_post
from tui.widgets.rows import Row, Rows


class PlayScreen(SavingScreen):
    AUTO_FOCUS = "LineInput"
    BINDINGS: ClassVar = [Binding("enter", "enter", priority=True)]
    KEYS = (
        HELP,
        MENU,
        Key("f3", "review", N_("Review the log: search it, go back, correct a note"), N_("Log")),
        Key("f4", "odds", N_("See the odds, with charts"), N_("Odds")),
        Key("f5", "answer('day')", N_("Play out the day"), N_("Day")),
        Key("f5", "answer('run=5')", N_("Run five rounds"), N_("5 rounds")),
        Key("f6", "answer('decision')", N_("Play to the next decision"), N_("To decision")),
        Key(
            "ctrl+t",
            "answer('today')",
            N_("Play out the day, but stop at any decision"),
            N_("Day or decision"),
        ),
        Key("f7", "post", N_("Copy the latest day or round as a post for the players"), N_("Post")),
        Key("f8", "sequel", N_("Start a contest with the pursuer as pred"), N_("Contest")),
        Key("f8", "again", N_("Play again with the same setup"), N_("Again")),
        Key("ctrl+z,f11", "answer('undo')", N_("Undo"), N_("Undo")),
        Key("ctrl+y,f12", "answer('redo')", N_("Redo"), N_("Redo")),
        Key("ctrl+r", "answer('reroll')", N_("Reroll the last roll, with fresh dice")),
        Key("ctrl+n", "answer('note=')", N_("Add a note")),
        Key("ctrl+s", "answer('secret=')", N_("Add a secret note, for the GM alone")),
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
            "answer('run=5')": playing and history.game.unit == "round",
            "answer('decision')": playing,
            "save": self.file.unsaved,
            "sequel": leads_on,
            "again": not playing and not leads_on,
        }.get(action, True)

    def menu_rows(self) -> list[Row]:
        history, rows = self.file.history, super().menu_rows()
        offers = self.file.narrator.offers(history.state, history.prompt) if history.prompt else []
        if referee.last_roll(history) is None:
            rows = [row for row in rows if row.value != "answer('reroll')"]
        answers = [row for row in rows if row.value.startswith(("answer", "save"))]
        menu = [Row(None, (_("Play"),), "heading"), *answers]
        if offers:
            menu.append(Row(None, (_("The GM's actions"),), "heading"))
            menu += [Row(f"answer({offer.answer!r})", (offer.label,)) for offer in offers]
        menu.append(Row(None, (_("Elsewhere"),), "heading"))
        return menu + [row for row in rows if row not in answers]

    def action_move(self, by: int) -> None:
        if abs(by) == 1:
            self.panel.options.move(by)
        else:
            super().action_move(by)

    # Answering

    def action_enter(self) -> None:
        with self.refusals():
            if (text := self.panel.answer()) and self.submit(text):
                self.entry.value = ""
        if self.entry.value:
            self.entry.select_all()

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        self.submit(event.value)

    def action_answer(self, text: str) -> None:
        if text.endswith("="):
            self._ask_value(text)
        else:
            self.submit(text)

    def _ask_value(self, start: str, value: str = "") -> None:
        """Finish an answer such as `points=`. If it is refused, ask again and say why."""

        def given(value: str | None) -> None:
            if value and not self.submit(start + value):
                self._ask_value(start, value)

        action = f"answer({start!r})"
        title = next((row.cells[0] for row in self.menu_rows() if row.value == action), None)
        if title:
            ask = Ask(title, str.strip, value=value)
            ask.say(self.notice.text if value else "", "bad")
            self.say()
            self.app.push_screen(ask, given)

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
        self._set_up(history.game.sequel(history.state) or {})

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
