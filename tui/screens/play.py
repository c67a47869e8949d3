"""The GM's table: its keys and menu, and the screens that it leads to."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from textual import work

from core.engine import referee
from core.engine.answering import default_answer, step_for
from core.engine.game import Pick
from core.errors import Location
from core.wording.language import N_, _, ngettext
from core.wording.narrator import Offer
from saves.campaign.rounds import still_to_play
from saves.campaign.summaries import Summary
from saves.game.file import GameFile
from tui.keys import BACK, HELP, MENU, QUIT, SETTINGS, Key
from tui.screens.advice import AdviceDialog
from tui.screens.dialogs import Menu
from tui.screens.odds import OddsScreen
from tui.screens.party import PARTY_KEYS, PartyScreen
from tui.screens.renaming import ask_side_name, ask_title, side_names
from tui.screens.review import ReviewScreen
from tui.screens.share import ShareDialog, copy_post, offer_earlier_posts
from tui.widgets.rows import Row
from tui.workers import READING, call_on_screen

_PLAY_ACTIONS = (
    "answer",
    "advice",
    "play_day",
    "run_on",
    "note",
    "reword",
    "save",
    "party",
    "split",
    "other_chase",
)
_ONWARD = ("again", "sequel", "next_game")


class PlayScreen(PartyScreen):
    KEYS = (
        HELP,
        MENU,
        Key("f3", "review", N_("Review the log: search it, go back, correct the past"), N_("Log")),
        Key("f4", "odds", N_("See the odds in full"), N_("Odds")),
        Key("ctrl+t", "advice", N_("Ask what is best for the pred here"), N_("Best play")),
        Key("f5", "play_day", N_("Play out the day, but stop at any decision"), N_("Day")),
        Key("f5", "run_on", N_("Run on until something changes"), N_("Run on")),
        Key("", "answer('day')", N_("Play out the day, taking the first option at any decision")),
        Key("", "answer('run=5')", N_("Run five rounds")),
        Key("", "answer('decision')", N_("Play to the next decision")),
        Key("f6,ctrl+b", "next_game", N_("Go to the next game not played today"), N_("Next game")),
        Key(
            "f7", "post", N_("Copy everything not yet sent, as a post for the players"), N_("Post")
        ),
        Key("f8", "sequel", ""),  # The game words this one.
        Key("f8", "again", N_("Play again with the same setup"), N_("Again")),
        *PARTY_KEYS,
        Key("ctrl+z,f11", "answer('undo')", N_("Undo"), N_("Undo")),
        Key("ctrl+y,f12", "answer('redo')", N_("Redo"), N_("Redo")),
        Key("ctrl+f", "reword", N_("Reword the fate, for this once"), N_("Reword")),
        Key("ctrl+r", "answer('reroll')", N_("Reroll the last roll, with fresh dice")),
        Key("ctrl+n", "note(False)", N_("Add a note"), N_("Note")),
        Key("ctrl+s", "note(True)", N_("Add a secret note, for the GM alone")),
        Key("", "answer('dice=')", N_("Make a secret roll, for the GM alone")),
        Key("", "save", N_("Save the steps that are not saved")),
        Key("", "earlier_posts", N_("Copy an earlier post again")),
        Key("", "share", N_("Share the whole log, as a file or by the clipboard")),
        Key("", "toggle_odds", N_("Show or hide the odds")),
        Key("", "rename", N_("Rename this game")),
        Key("", "rename_side", N_("Rename a side")),
        Key("", "campaign", N_("Open this game's campaign")),
        SETTINGS,
        BACK,
        QUIT,
    )

    def allows(self, action: str) -> bool:
        game, state = self.file.history.game, self.file.history.state
        match action:
            case "answer('day')" | "play_day":
                return not state.outcome and game.unit == "day"
            case "answer('run=5')" | "run_on":
                return not state.outcome and game.unit == "round"
            case "answer('decision')":
                return not state.outcome
            case "advice":
                return self.file.narrator.has_advice(state)
            case "reword":
                return referee.rewordable(self.file.history) is not None
            case "save":
                return self.file.unsaved
            case "sequel":
                return game.sequel(state) is not None
            case "again":
                return bool(state.outcome) and game.sequel(state) is None
        return super().allows(action)

    def live_keys(self) -> list[Key]:
        history = self.file.history
        sequel = history.game.sequel(history.state)
        return [
            key._replace(does=sequel.does, word=sequel.word)
            if sequel and key.action == "sequel"
            else key
            for key in super().live_keys()
        ]

    def show_game(self) -> None:
        super().show_game()
        is_over = self.file.history.prompt is None
        onward = [key for key in self.live_keys() if key.action in _ONWARD] if is_over else []
        self.panel.show_onward([key._replace(word=key.does) for key in reversed(onward)])

    def menu_rows(self) -> list[Row]:
        history, rows = self.file.history, super().menu_rows()
        offers = self.offers()
        if referee.last_roll(history) is None:
            rows = [row for row in rows if row.value != "answer('reroll')"]
        answers = [row for row in rows if row.value.startswith(_PLAY_ACTIONS)]
        menu = [Row(None, (_("Play"),), "heading"), *answers]
        if offers:
            menu.append(Row(None, (_("The GM's actions"),), "heading"))
            menu += [Row(f"answer({offer.answer!r})", (offer.label,)) for offer in offers]
        menu.append(Row(None, (_("Elsewhere"),), "heading"))
        return menu + [row for row in rows if row not in answers]

    # Playing on

    def action_play_day(self) -> None:
        prompt = self.file.history.prompt
        if prompt and prompt.is_decision:
            who = self.file.narrator.waiting_on(prompt)
            self.say(_("F5 stops here: {who} must choose.", who=who))
        else:
            self.submit("today")

    def action_run_on(self) -> None:
        history = self.file.history
        with self.refusals():
            if (
                not history.state.outcome
                and step_for(history, default_answer(history)).state.outcome
            ):
                self.say(_("This round would end the chase, so F5 stops here. Enter plays it."))
            else:
                self.submit("onward")

    def action_reword(self) -> None:
        if fate := referee.rewordable(self.file.history):
            words = self.file.narrator.words_of(fate)
            self.ask_value(
                Offer("reword=", _("Reword the fate, for this once"), words), self.submit
            )

    # The round of the campaign's games

    def action_next_game(self) -> None:
        self._find_next_game()

    @work(thread=True, group=READING)
    def _find_next_game(self) -> None:
        call_on_screen(self._go_on_to, still_to_play(self.campaign, self.file.path, date.today()))

    def _go_on_to(self, games: list[Summary]) -> None:
        def leave() -> None:
            with self.refusals():
                file = GameFile.open(games[0].path)
                self.host.play(file, instead=True)
                self.host.page.say(_left_today(len(games) - 1))

        if not games:
            self.say(_("No other game is left to play today."))
        elif self.is_active and self.may_leave(leave):
            leave()

    # Other screens

    def action_review(self) -> None:
        self.app.push_screen(ReviewScreen(self.session))

    def action_advice(self) -> None:
        def taken(choice: str | None) -> None:
            if choice:
                self.submit(choice)

        self.app.push_screen(AdviceDialog(self.file.history), taken)

    def action_odds(self) -> None:
        self.app.push_screen(OddsScreen(self.file))

    def action_toggle_odds(self) -> None:
        with self.refusals():
            self.host.change_settings(odds=not self.odds_shown)
        self.show_game()

    def action_post(self) -> None:
        copy_post(self, self.file)
        self.mark_unsent()

    def action_earlier_posts(self) -> None:
        offer_earlier_posts(self, self.file)

    def action_share(self) -> None:
        self.app.push_screen(ShareDialog(self.campaign, [self.file]))

    def action_rename(self) -> None:
        self.app.push_screen(ask_title(self.session))

    def action_rename_side(self) -> None:
        def picked(at: Location | None) -> None:
            if at:
                self.app.push_screen(ask_side_name(self.session, at))

        rows = [Row(at, (name,)) for at, name in side_names(self.file).items()]
        self.app.push_screen(Menu(_("Rename a side"), rows), picked)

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
        self._set_up(self.file.history.game.setup.for_rematch())

    def _set_up(self, written: dict[str, Any]) -> None:
        self.host.set_up(
            self.campaign, written, instead=not (self.file.unsaved or self._draft.text)
        )

    def action_campaign(self) -> None:
        self.host.open(self.campaign.folder)

    def action_back(self) -> None:
        if self.entry.value:
            self.entry.value = ""
            self.say()
        else:
            super().action_back()


def _left_today(count: int) -> str:
    if not count:
        return _("This is the last game not played today.")
    return ngettext(
        "After this one, {n} game is left to play today.",
        "After this one, {n} games are left to play today.",
        count,
    )
