"""A game whose sides may have members: changing them, splitting them, and the other chases."""

from functools import partial
from pathlib import Path

from rich.cells import cell_len
from textual import work
from textual.content import Content

from core.chase.member_wording import describe_unchanged_speed
from core.chase.members import MEMBER_ACTIONS, reference
from core.chase.movement import for_typing
from core.chase.sides import SideName
from core.chase.split import SPLIT
from core.chase.state import ChaseState
from core.wording.language import N_, _
from core.wording.log import read_log
from core.wording.narrator import Offer
from saves.campaign.splitting import games_of_split
from saves.campaign.summaries import Summary
from saves.game.file import GameFile
from tui.keys import Key
from tui.lines import wrap
from tui.screens.answering import AnsweringScreen
from tui.screens.dialogs import Menu
from tui.screens.party_dialogs import (
    MEMBER_COLUMNS,
    PartyDialog,
    SplitDialog,
    can_split,
    member_rows,
)
from tui.workers import READING, call_on_screen

_OTHER_CHASE = Key("ctrl+o", "other_chase", N_("Switch to the other chase"), N_("Other chase"))
PARTY_KEYS = (
    Key("ctrl+g", "party", N_("See and change the members"), N_("Members")),
    Key("", "split", N_("Split the party")),
    _OTHER_CHASE,
)
_LOOK_SECONDS = 1
# What a frame keeps of its lower edge for itself.
_ROUND_A_SUBTITLE = 6


class PartyScreen(AnsweringScreen):
    def on_mount(self) -> None:
        self.set_interval(_LOOK_SECONDS, self._follow_others)

    def allows(self, action: str) -> bool:
        match action:
            case "party":
                return any(offer.answer == "speed=" for offer in self.offers())
            case "split":
                return can_split(self.file.history)
            case "other_chase":
                return self._has_split
        return True

    # Members

    @property
    def _chase(self) -> ChaseState:
        assert isinstance(self.file.history.state, ChaseState)
        return self.file.history.state

    def action_party(self) -> None:
        self.app.push_screen(
            PartyDialog(self.file.history), lambda chosen: self._change(*chosen) if chosen else None
        )

    def action_answer(self, text: str) -> None:
        action = text.removesuffix("=")
        if action not in MEMBER_ACTIONS:
            super().action_answer(text)
            return
        title = next(offer.label for offer in self.offers() if offer.answer == text)
        menu = Menu(title, list(member_rows(self.file.history, action)), columns=MEMBER_COLUMNS)
        self.app.push_screen(
            menu, lambda place: None if place is None else self._change(action, place)
        )

    def _change(self, action: str, place: int) -> None:
        member, name = self._chase.members[place], self.file.history.game.setup.members[place].name
        answer = f"{action}={reference(place)}"
        if action == SPLIT:
            self.action_split(place)
        elif action == "speed":
            speed = for_typing(member.speed)
            offer = Offer(f"{answer}:", _("{name}: speed", name=name), speed)
            self.ask_value(offer, partial(self._set_speed, member.side))
        elif action == "count":
            offer = Offer(f"{answer}:", _("{name}: how many", name=name), str(member.count))
            self.ask_value(offer, self._submit_and_tell)
        else:
            self._submit_and_tell(answer)

    def _set_speed(self, side: SideName, text: str) -> bool:
        """The log tells of a side's new speed. If it has none, say who holds it back."""
        before = self._chase.speed(side)
        if (taken := self._submit_and_tell(text)) and self._chase.speed(side) == before:
            still = describe_unchanged_speed(self.file.history.game.setup, self._chase, side)
            self.say(f"{self._last_step_told()} {still}")
        return taken

    def _submit_and_tell(self, text: str) -> bool:
        if taken := self.submit(text):
            self.say(self._last_step_told())
        return taken

    def _last_step_told(self) -> str:
        history = self.file.history
        return " ".join(line.text for line in read_log(history, since=len(history.steps) - 1))

    # Splitting

    def action_split(self, at: int = 0) -> None:
        def split(names: list[str], pursuers: int) -> None:
            self.session.split(names, pursuers)
            self.say(f"{self._last_step_told()} {_('Ctrl+O switches between the chases.')}")

        self.app.push_screen(SplitDialog(self.file.history, split, at))

    @property
    def _has_split(self) -> bool:
        history = self.file.history
        return bool(history.links[history.head].ties)

    def show_game(self) -> None:
        super().show_game()
        self.call_after_refresh(self._follow_others)

    def _follow_others(self) -> None:
        if not self._has_split:
            self._set_subtitle("")
        elif self.is_active:
            self._look_for_others(self.file.path)

    @work(thread=True, exclusive=True, group="others")
    def _look_for_others(self, path: Path) -> None:
        call_on_screen(self._show_others, games_of_split(path))

    def _show_others(self, others: list[Summary]) -> None:
        if not self._has_split:
            return
        if not others:
            self._set_subtitle(_("The other chase is gone"))
            return
        other, *more = others
        key, standing = f"{_OTHER_CHASE.shown} ", f": {other.standing}"
        if more:
            standing += f" (+{len(more)})"
        room = self.status.outer_size.width - _ROUND_A_SUBTITLE - cell_len(key + standing)
        names, *cut = wrap(_who_flees(other), room - 1)
        self._set_subtitle(key + (f"{names.rstrip(',')}…" if cut else names) + standing)

    def _set_subtitle(self, text: str) -> None:
        if (self.status.border_subtitle or "") != (plain := Content(text)).markup:
            self.status.border_subtitle = plain

    @work(thread=True, exclusive=True, group=READING)
    def action_other_chase(self) -> None:
        call_on_screen(self._switch_to, games_of_split(self.file.path))

    def _switch_to(self, others: list[Summary]) -> None:
        if not others:
            self.say(_("The other chase is gone: it was deleted, moved or undone."), "bad")
        elif self.is_active:
            with self.refusals():
                self.host.play(GameFile.open(others[0].path), instead=not self.file.unsaved)


def _who_flees(game: Summary) -> str:
    assert game.game
    assert isinstance(game.state, ChaseState)
    return ", ".join(game.game.setup.members[n].name for n in game.state.present("fleeing"))
