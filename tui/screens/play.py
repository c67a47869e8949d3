"""The GM's table. Every answer goes one way: key, referee, file, screen."""

from collections.abc import Callable
from time import monotonic
from typing import Any, ClassVar

from textual.binding import Binding

from core.engine import referee
from core.engine.prompt import Word
from core.errors import Refused
from core.wording.language import N_, _
from saves.campaign.backups import keep_overwritten, save_anywhere
from saves.campaign.folder import Campaign
from saves.errors import Conflict, NotSaved
from saves.game.file import GameFile
from saves.settings import remember_game
from tui.keys import BACK, HELP, MENU, QUIT, SETTINGS, Key
from tui.lines import Span
from tui.screens.dialogs import Ask, ask_title
from tui.screens.game import GameScreen
from tui.screens.trouble import offer_saving
from tui.widgets.prompt_panel import AnswerPanel
from tui.widgets.rows import Row, Rows

# An answer this soon after the game moved on elsewhere was meant for the prompt before.
_REACTION_SECONDS = 0.8


class PlayScreen(GameScreen):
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

    panel: AnswerPanel

    def __init__(self, file: GameFile) -> None:
        super().__init__(file, AnswerPanel(file.history))
        self.entry = self.panel.entry
        self._stale_until = 0.0
        self._abandoned = False

    def on_mount(self) -> None:
        self.call_after_refresh(self._remember)
        if self.file.warnings:
            self.say(" ".join(self.file.warnings))

    def _remember(self) -> None:
        remember_game(self.file.path, self.file.narrator.title)

    def badge(self) -> Span:
        if self.file.unsaved:
            return _("✗ NOT SAVED"), "bad"
        return _("saved") if self.file.saved_steps else "", "good"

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
        return [
            Row(None, (_("Play"),), "heading"),
            *answers,
            *[Row(None, (_("The GM's actions"),), "heading")] * bool(offers),
            *(Row(f"answer({offer.answer!r})", (offer.label,)) for offer in offers),
            Row(None, (_("Elsewhere"),), "heading"),
            *(row for row in rows if row not in answers),
        ]

    def action_move(self, by: int) -> None:
        if abs(by) == 1:
            self.panel.options.move(by)
        else:
            super().action_move(by)

    # Answering

    def action_enter(self) -> None:
        with self.refusals():
            if (text := self.panel.answer()) and self._submit(text):
                self.entry.value = ""
        if self.entry.value:
            self.entry.select_all()

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        self._submit(event.value)

    def action_answer(self, text: str) -> None:
        if text.endswith("="):
            self._ask_value(text)
        else:
            self._submit(text)

    def _ask_value(self, start: str, value: str = "") -> None:
        """Finish an answer such as `points=`. If it is refused, ask again and say why."""

        def given(value: str | None) -> None:
            if value and not self._submit(start + value):
                self._ask_value(start, value)

        action = f"answer({start!r})"
        title = next((row.cells[0] for row in self.menu_rows() if row.value == action), None)
        if title:
            ask = Ask(title, str.strip, value=value)
            ask.say(self.notice.text if value else "", "bad")
            self.say()
            self.app.push_screen(ask, given)

    def _submit(self, text: str) -> bool:
        """Play, save and draw one answer. Returns whether it was taken."""
        was_saved = not self.file.unsaved
        with self.refusals():
            self._refuse_if_stale(text)
            remark = referee.answer(self.file.history, text)
            try:
                self.file.save()
            except NotSaved as error:
                if isinstance(error, Conflict) and was_saved and self.reload():
                    self._stale_until = 0
                    raise _stale() from None
                if was_saved:
                    offer_saving(self, self.file, str(error), self._saved_after_all)
            self.say(remark or "")
            self.show_game()
            return True
        return False

    # Other screens

    def action_review(self) -> None:
        self.app.review(self.file)

    def action_odds(self) -> None:
        from tui.screens.odds import OddsScreen

        self.app.push_screen(OddsScreen(self.file))

    def action_toggle_odds(self) -> None:
        with self.refusals():
            self.app.change_settings(odds=not self.odds_shown)
        self.show_game()

    def action_post(self) -> None:
        from tui.screens.share import copy_post

        copy_post(self, self.file)

    def action_share(self) -> None:
        from tui.screens.share import ShareDialog

        self.app.push_screen(ShareDialog(self.campaign, [self.file]))

    def action_rename(self) -> None:
        self.app.push_screen(ask_title(self.file))

    def action_sequel(self) -> None:
        history = self.file.history
        self._set_up(history.game.sequel(history.state) or {})

    def action_again(self) -> None:
        self._set_up(self.file.history.game.setup.written())

    def _set_up(self, written: dict[str, Any]) -> None:
        self.app.set_up(self.campaign, written, instead=not self.file.unsaved)

    def action_campaign(self) -> None:
        self.app.open(self.campaign.folder)

    # Keeping in step with the file

    def reloaded(self, older: GameFile) -> None:
        newer = self.file
        if (older.saved_steps, older.history.state) != (newer.saved_steps, newer.history.state):
            # Whatever is half typed was meant for the older prompt, however long it waits.
            self._stale_until = (
                float("inf") if self.entry.value else monotonic() + _REACTION_SECONDS
            )
        self.say(
            " ".join(
                [
                    _("The file was changed elsewhere. This is the game as it now stands."),
                    *keep_overwritten(older, newer),
                    *self.file.warnings,
                ]
            )
        )

    def _refuse_if_stale(self, text: str) -> None:
        stale = monotonic() < self._stale_until
        if self._stale_until == float("inf"):
            self._stale_until = 0
        if stale and Word.read(text).name not in referee.NOTES:
            raise _stale()

    def action_save(self) -> None:
        offer_saving(self, self.file, _("Some steps are not saved."), self._saved_after_all)

    def _saved_after_all(self) -> None:
        self.campaign = Campaign.of(self.file.path)
        self._remember()
        self.draw()
        self.say(_("The game is saved in {path}", path=self.file.path))

    def may_leave(self, leave: Callable[[], None]) -> bool:
        def abandon() -> None:
            self._abandoned = True
            leave()

        if self.file.unsaved:
            offer_saving(self, self.file, _("Some steps are not saved."), leave, abandon)
        return not self.file.unsaved

    def on_unmount(self) -> None:
        if self.file.unsaved and not self._abandoned:
            self.app.last_words.append(save_anywhere(self.file))
        self.app.last_words += keep_overwritten(self.file)

    def action_back(self) -> None:
        if self.entry.value:
            self.entry.value = ""
            self.say()
        else:
            super().action_back()


def _stale() -> Refused:
    return Refused(
        _("The game was changed elsewhere, so that answer was not applied. Look, and answer again.")
    )
