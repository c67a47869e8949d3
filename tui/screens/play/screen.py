"""The GM's screen for a game. It takes the answers, and leaves most other keys to its parts."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import ClassVar

from textual.binding import Binding

from core.engine.dice import is_faces
from core.engine.prompt import Word
from core.errors import Location
from core.reading.text import clean_paragraphs
from core.wording.language import _
from core.wording.narrator import Offer
from saves.campaign.group import played_sides
from saves.campaign.records import has_chase, has_chat
from saves.game.file import GameFile
from tui.games import KITS
from tui.keys import UNITS
from tui.lines import Span
from tui.screens.common.dialogs import Menu
from tui.screens.common.odds import OddsScreen
from tui.screens.common.renaming import ask_side_name, ask_title, side_names
from tui.screens.common.values import take_answer
from tui.screens.play.chat import Chat
from tui.screens.play.game import GameScreen
from tui.screens.play.keys import ALL_KEYS, BACK_TO_SETUP, FIRST_IN_MENU, ONWARD_KEYS, SECRET_ROLL
from tui.screens.play.live_game import LiveGame
from tui.screens.play.notes import NOTE_WORDS, Notes
from tui.screens.play.onward import Onward
from tui.screens.play.part import Part
from tui.screens.play.playing_on import PlayingOn
from tui.screens.play.posts import Posts
from tui.screens.play.rescue import offer_saving
from tui.screens.play.second_thoughts import SecondThoughts
from tui.screens.review.screen import ReviewScreen
from tui.widgets.answers import WAIT, named_value, side_of_row
from tui.widgets.prompt_panel import AnswerPanel
from tui.widgets.rows import Row, Rows

_LIBRARY_SECONDS = 1


class PlayScreen(GameScreen):
    AUTO_FOCUS = "LineInput"
    BINDINGS: ClassVar = [Binding("enter", "enter", priority=True)]
    KEYS, FIRST_IN_MENU = ALL_KEYS, FIRST_IN_MENU

    panel: AnswerPanel

    def __init__(self, file: GameFile) -> None:
        super().__init__(file, AnswerPanel(file.history))
        self.entry = self.panel.entry
        self.game = game = LiveGame(self)
        self._notes, self._chat = Notes(game), Chat(game)
        self.entry.diverts = self._divert_paste
        self._parts: list[Part] = [
            self._notes,
            self._chat,
            SecondThoughts(game),
            PlayingOn(game),
            Posts(game),
            Onward(game, lambda: self.file.unsaved or bool(self._notes.draft.text)),
            resolve_name(KITS[file.history.game.setup.game].play)(game),
        ]
        self._owners = {action: part for part in self._parts for action in part.actions()}

    def on_mount(self) -> None:
        self.game.session.publish()
        self.call_after_refresh(self.game.remember)
        self.call_after_refresh(self.game.follow_tables)
        self.set_interval(_LIBRARY_SECONDS, self.game.follow_tables)
        for part in self._parts:
            part.opened()
        self.say(" ".join(self.file.warnings) or self.notice.text)

    def show_game(self) -> None:
        self.panel.played = played_sides(self.file)
        self.game.has_chat = has_chat(self.campaign.folder)
        self.panel.more_moves = [move for part in self._parts for move in part.moves()]
        super().show_game()
        onward = {key.action for key in ONWARD_KEYS} if self.file.history.state.outcome else ()
        keys = [key._replace(word=key.does) for key in self.shown_keys() if key.action in onward]
        self.panel.show_onward(keys)
        for part in self._parts:
            part.shown()

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._catch_up)
        self.call_after_refresh(self.host.sync, self.campaign.folder)

    def _catch_up(self) -> None:
        if self.game.catch_up():
            self.show_game()

    def games_changed(self) -> None:
        self.show_game()

    def badge(self) -> Span:
        if self.file.unsaved:
            return _("✗ NOT SAVED"), "bad"
        return _("saved") if self.file.saved_steps else "", "good"

    def reloaded(self) -> None:
        remark = self.game.take_up(self.file, is_half_typed=bool(self.entry.value))
        self.draw()
        self.say(remark)

    # The keys and the menu

    def allows(self, action: str) -> bool:
        if action in self._owners:
            return self._owners[action].allows(action)
        if action == "save":
            return self.file.unsaved
        return "." in action or hasattr(self, f"action_{action}")

    def shows(self, action: str) -> bool:
        if action == UNITS:
            return has_chase(self.campaign)
        return action not in self._owners or self._owners[action].shows(action)

    def menu_rows(self) -> list[Row]:
        offers = (o for o in self.game.offers() if all(p.is_in_menu(o) for p in self._parts))
        keys = [row for row in super().menu_rows() if row.value != BACK_TO_SETUP.action]
        return [*keys, *(Row(offer.answer, (offer.label,)) for offer in offers)]

    async def action_perform(self, action: str) -> None:
        """An action is one of a part's, one of the game's own answers, or else this screen's."""
        offers = {offer.answer: offer for offer in self.game.offers()}
        with self.refusals():
            if action in self._owners:
                self._owners[action].actions()[action]()
            elif action in offers:
                self._take(offers[action])
            elif self.allows(action):
                await self.run_action(action)

    # Answering

    def action_move(self, by: int) -> None:
        if abs(by) == 1:
            self.panel.moves.move(by)
        else:
            super().action_move(by)

    def action_enter(self) -> None:
        with self.refusals():
            named = named_value(self.entry.value, self.game.offers(), self.file.history.prompt)
            if answer := named or self.panel.answer():
                self._take(answer)
                self.entry.value = ""
        if self.entry.value:
            self.entry.select_all()

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if not self.is_active:
            return  # The first click of a double click may have opened a dialog.
        prompt = self.file.history.prompt
        if prompt and side_of_row(event.value, prompt) and is_faces(self.entry.value):
            self.action_enter()
        else:
            with self.refusals():
                self._take(event.value)

    def action_secret_roll(self) -> None:
        self.game.ask(Offer("dice=", SECRET_ROLL.label))

    def _take(self, answer: Offer | str) -> None:
        text = answer.answer if isinstance(answer, Offer) else answer
        if text == WAIT:
            self.say(
                _("Paste the players' rolls here. To roll for a player yourself, pick that line.")
            )
        elif not any(part.takes_over(text) for part in self._parts):
            take_answer(self, answer, self.game.submit)

    def _divert_paste(self, pasted: str) -> bool:
        """Rolls go to the inbox, and any other paste of several lines is a story, for a note."""
        whole = self.entry.with_paste(pasted)
        if Word.read(whole).name not in NOTE_WORDS and self._chat.takes_paste(pasted):
            return True
        if is_story := "\n" in clean_paragraphs(pasted):
            self.entry.value = ""
            self._notes.add_pasted(whole)
        return is_story

    # Other screens

    def action_review(self) -> None:
        self.app.push_screen(ReviewScreen(self.game.session))

    def action_odds(self) -> None:
        self.app.push_screen(OddsScreen(self.file.history))

    def action_toggle_odds(self) -> None:
        with self.refusals():
            self.host.change_settings(odds=not self.odds_shown)
        self.show_game()

    def action_rename(self) -> None:
        self.app.push_screen(ask_title(self.game.session), lambda _done: self.game.remember())

    def action_rename_side(self) -> None:
        def picked(at: Location | None) -> None:
            if at:
                self.app.push_screen(
                    ask_side_name(self.game.session, at), lambda _done: self.game.remember()
                )

        rows = [Row(at, (name,)) for at, name in side_names(self.file).items()]
        self.app.push_screen(Menu(_("Rename a side"), rows), picked)

    def action_campaign(self) -> None:
        self.host.open(self.campaign.folder)

    # Leaving

    def action_save(self) -> None:
        self.game.offer_saving(_("Some steps are not saved."))

    def action_back(self) -> None:
        if self.entry.value:
            self.entry.value = ""
            self.say()
        else:
            super().action_back()

    def may_leave(self, leave: Callable[[], None]) -> bool:
        def abandon() -> None:
            self.game.is_abandoned = True
            leave()

        if not all(part.may_leave() for part in self._parts):
            return False
        if self.file.unsaved:
            offer_saving(self, self.game.session, _("Some steps are not saved."), leave, abandon)
        return not self.file.unsaved

    def on_unmount(self) -> None:
        self.host.last_words += self.game.close()
