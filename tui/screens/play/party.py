"""The keys that only a chase has, for its members: changing them, and splitting the party."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len
from textual.content import Content

from core.chase.member_wording import describe_unchanged_speed
from core.chase.members import MEMBER_ACTIONS, reference
from core.chase.movement import for_typing
from core.chase.sides import SideName
from core.chase.split import SPLIT
from core.chase.state import ChaseState
from core.wording.language import _
from core.wording.log import read_log
from core.wording.narrator import Offer
from saves.campaign.splitting import games_of_split
from saves.campaign.summaries import Summary
from saves.game.file import GameFile
from tui.lines import wrap
from tui.screens.common.dialogs import Menu
from tui.screens.common.values import ask_value
from tui.screens.play.keys import OTHER_CHASE
from tui.screens.play.part import Part
from tui.screens.play.party_dialogs import (
    MEMBER_COLUMNS,
    PartyDialog,
    SplitDialog,
    can_split,
    member_rows,
)
from tui.workers import READING, call_on_screen

_LOOK_SECONDS = 1
# What a frame keeps of its lower edge for itself.
_ROUND_A_SUBTITLE = 6


class Party(Part):
    def opened(self) -> None:
        self.screen.set_interval(_LOOK_SECONDS, self._follow_others)

    def allows(self, action: str) -> bool:
        match action:
            case "party":
                return any(offer.answer == "speed=" for offer in self.game.offers())
            case "split":
                return can_split(self.history)
            case "other_chase":
                return self._has_split
        return True

    # Members

    @property
    def _chase(self) -> ChaseState:
        assert isinstance(self.history.state, ChaseState)
        return self.history.state

    def action_party(self) -> None:
        self.screen.app.push_screen(
            PartyDialog(self.history), lambda chosen: self._change(*chosen) if chosen else None
        )

    def takes_over(self, offer: Offer) -> bool:
        action = offer.answer.removesuffix("=")
        if action not in MEMBER_ACTIONS:
            return False
        menu = Menu(offer.label, list(member_rows(self.history, action)), columns=MEMBER_COLUMNS)
        self.screen.app.push_screen(
            menu, lambda place: None if place is None else self._change(action, place)
        )
        return True

    def _change(self, action: str, place: int) -> None:
        member, name = self._chase.members[place], self.history.game.setup.members[place].name
        answer = f"{action}={reference(place)}"
        if action == SPLIT:
            self.action_split(place)
        elif action == "speed":
            speed = for_typing(member.speed)
            offer = Offer(f"{answer}:", _("{name}: speed", name=name), speed)
            ask_value(self.screen, offer, partial(self._set_speed, member.side))
        elif action == "count":
            offer = Offer(f"{answer}:", _("{name}: how many", name=name), str(member.count))
            ask_value(self.screen, offer, self._submit_and_tell)
        else:
            self._submit_and_tell(answer)

    def _set_speed(self, side: SideName, text: str) -> bool:
        """The log tells of a side's new speed. If it has none, say who holds it back."""
        before = self._chase.speed(side)
        if (taken := self._submit_and_tell(text)) and self._chase.speed(side) == before:
            still = describe_unchanged_speed(self.history.game.setup, self._chase, side)
            self.screen.say(f"{self._last_step_told()} {still}")
        return taken

    def _submit_and_tell(self, text: str) -> bool:
        if taken := self.game.submit(text):
            self.screen.say(self._last_step_told())
        return taken

    def _last_step_told(self) -> str:
        history = self.history
        return " ".join(line.text for line in read_log(history, since=len(history.steps) - 1))

    # Splitting

    def action_split(self, at: int = 0) -> None:
        def split(names: list[str], pursuers: int) -> None:
            self.game.session.split(names, pursuers)
            switching = _("{key} switches between the chases.", key=OTHER_CHASE.name)
            self.screen.say(f"{self._last_step_told()} {switching}")

        self.screen.app.push_screen(SplitDialog(self.history, split, at))

    @property
    def _has_split(self) -> bool:
        history = self.history
        return bool(history.links[history.head].ties)

    def shown(self) -> None:
        self.screen.call_after_refresh(self._follow_others)

    def _follow_others(self) -> None:
        if not self._has_split:
            self._set_subtitle("")
        elif self.screen.is_active:
            self._look_for_others(self._show_others, "others")

    def _look_for_others(self, then: Callable[[list[Summary]], None], group: str) -> None:
        path = self.game.file.path
        self.in_thread(lambda: call_on_screen(then, games_of_split(path)), group)

    def _show_others(self, others: list[Summary]) -> None:
        if not self._has_split:
            return
        if not others:
            self._set_subtitle(_("The other chase is gone"))
            return
        other, *more = others
        key, standing = f"{OTHER_CHASE.shown} ", f": {other.standing}"
        if more:
            standing += f" (+{len(more)})"
        room = self.screen.status.outer_size.width - _ROUND_A_SUBTITLE - cell_len(key + standing)
        names, *cut = wrap(_who_flees(other), room - 1)
        self._set_subtitle(key + (f"{names.rstrip(',')}…" if cut else names) + standing)

    def _set_subtitle(self, text: str) -> None:
        if (self.screen.status.border_subtitle or "") != (plain := Content(text)).markup:
            self.screen.status.border_subtitle = plain

    def action_other_chase(self) -> None:
        self._look_for_others(self._switch_to, READING)

    def _switch_to(self, others: list[Summary]) -> None:
        if not others:
            self.screen.say(_("The other chase is gone: it was deleted, moved or undone."), "bad")
        elif self.screen.is_active:
            with self.screen.refusals():
                self.screen.host.play(
                    GameFile.open(others[0].path), instead=not self.game.file.unsaved
                )


def _who_flees(game: Summary) -> str:
    assert game.game
    assert isinstance(game.state, ChaseState)
    return ", ".join(game.game.setup.members[n].name for n in game.state.present("fleeing"))
