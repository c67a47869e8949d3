"""The keys that only a chase has, and the rulings that its moves may call for."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from rich.cells import cell_len
from textual.content import Content

from core.chase.dungeon.state import DungeonState
from core.chase.dungeon.wording import LURE_OF
from core.chase.members import MEMBER_ACTIONS, NEWCOMER_ACTIONS
from core.chase.state import ChaseState
from core.chase.wilderness.ground_wording import terrain_labels
from core.engine.prompt import ROLL, Word
from core.reading.values import read_whole
from core.wording.language import _
from core.wording.narrator import Offer
from saves.campaign.splitting import games_of_split
from saves.campaign.summaries import Summary
from saves.errors import BadFile
from saves.files import disk
from saves.game.file import GameFile
from tui.game_status import standing as standing_of
from tui.lines import wrap
from tui.screens.common.dialogs import Ask, Menu
from tui.screens.common.values import ask_value
from tui.screens.play.keys import OTHER_CHASE, TODAYS_GROUND
from tui.screens.play.members import MemberChanges, PartyDialog
from tui.screens.play.obstacle import ObstacleDialog
from tui.screens.play.part import Actions, Part
from tui.screens.play.splitting import SplitDialog, can_split
from tui.widgets.drawing import ROUND_A_TITLE
from tui.widgets.rows import Row
from tui.workers import READING, call_on_screen

_LOOK_SECONDS = 1


class Party(Part):
    # The step and the roster that were last compared, and whether the party differed.
    _party_seen: object = None
    _is_party_changed = False

    def actions(self) -> Actions:
        return {
            "party": self.party,
            "split": self.split,
            "other_chase": self.other_chase,
            "keep_party": self.keep_party,
            TODAYS_GROUND.action: self.todays_ground,
        }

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
            case "keep_party":
                return bool(self.history.state.outcome) and self._has_changed_party()
        return self._todays_direction_roll() is not None

    def moves(self) -> list[Offer]:
        return [Offer(TODAYS_GROUND.action, TODAYS_GROUND.label)] * self.allows(
            TODAYS_GROUND.action
        )

    # The roster

    def _has_changed_party(self) -> bool:
        from tui.screens.play.keeping import changed_parties  # The library is slow to import.

        seen = self.history.head, disk.fingerprint(self.screen.campaign.library_path)
        if seen != self._party_seen:
            self._party_seen, self._is_party_changed = seen, False
            with suppress(BadFile):
                self._is_party_changed = bool(
                    changed_parties(self.game, self.screen.campaign.library())
                )
        return self._is_party_changed

    def keep_party(self) -> None:
        from tui.screens.play.keeping import offer_to_keep

        offer_to_keep(self.game)

    # The ground

    def _todays_direction_roll(self) -> int | None:
        """The step that sent the party on its way today, until it has chosen to flee on."""
        history = self.history
        for number in history.back_from(history.head):
            kinds = {event.kind for event in history.steps[number].events}
            if "direction-roll" in kinds:
                return number
            if kinds & {"flee", "evasion-roll", "run"}:
                break
        return None

    def todays_ground(self) -> None:
        """Correct the day's terrain, which the GM learns only after the direction is rolled."""

        def correct(answer: str) -> None:
            from core.engine.correcting import plan_fix

            fix = plan_fix(self.history, self._todays_direction_roll() or 0, [answer], before=True)
            since = len(self.history.steps)
            self.game.session.keep(fix.draft)
            self.screen.show_game()
            self.screen.say(self.game.told_since(since + 1))

        terrain = getattr(self.history.state, "terrain", "")
        ask_value(
            self.screen, Offer("terrain=", TODAYS_GROUND.label, terrain, terrain_labels()), correct
        )

    # Members

    def party(self) -> None:
        self.screen.app.push_screen(
            PartyDialog(self.game), lambda at: None if at is None else self.split(at)
        )

    def is_in_menu(self, offer: Offer) -> bool:
        return offer.answer not in ("delay=", "cut-off")  # The obstacle's dialog has these.

    def takes_over(self, answer: str) -> bool:
        word, prompt, changes = Word.read(answer), self.history.prompt, MemberChanges(self.game)
        if answer == TODAYS_GROUND.action:
            self.todays_ground()
            return True
        if (
            answer == ROLL
            and prompt
            and (self.history.game.setup.game, prompt.id) == ("water", "evasion-roll")
        ):
            self.game.submit("decision")  # If the roll fails, the distance follows by itself.
            return True
        if prompt is None or word.value or word.name not in (*prompt.options, *prompt.actions):
            return False
        if word.name in MEMBER_ACTIONS:
            labels = (
                offer.label for offer in self.game.offers() if offer.answer == f"{word.name}="
            )
            changes.choose_member(word.name, next(labels, _("Members")))
        elif word.name in NEWCOMER_ACTIONS:
            changes.ask_newcomer(NEWCOMER_ACTIONS[word.name])
        elif word.name == "obstacle":
            self.screen.app.push_screen(ObstacleDialog(self.game.submit))
        elif word.name in ("drop-treasure", "drop-food"):
            self._drop(word.name)
        elif word.name == "follow":
            self._follow()
        else:
            return False
        return True

    # Rulings, as they come up

    def _drop(self, option: str) -> None:
        state, lure = self.history.state, LURE_OF[option]
        assert isinstance(state, DungeonState)

        def drop(*ruling: str) -> None:
            with self.screen.refusals():
                self.game.submit(*ruling, option)
                if option == "drop-treasure":
                    MemberChanges(self.game).offer_to_lighten()

        if state.lure(lure, self.history.game.setup) is not None:
            drop()
            return
        rulings = [offer for offer in self.game.offers() if offer.answer.endswith(f"={lure}")]
        menu = Menu(_("Do these pursuers want it?"), [Row(o.answer, (o.label,)) for o in rulings])
        self.screen.app.push_screen(menu, lambda ruling: drop(ruling) if ruling else None)

    def _follow(self) -> None:
        state = self.history.state
        assert isinstance(state, DungeonState)
        size = state.pursuing_size

        def follow(number: int | None) -> None:
            if number:
                self.game.submit_or_say(*[f"pursuing-size={number}"] * (number < size), "follow")

        if size == 1 or state.has_members("pursuing"):
            follow(size)
        else:
            title = _("How many of the {most} pursuers follow?", most=size)
            ask = Ask(title, partial(read_whole, low=1, high=size), value=str(size))
            self.screen.app.push_screen(ask, follow)

    # Splitting

    def split(self, at: int = 0) -> None:
        def split(names: list[str], pursuers: int) -> None:
            self.game.session.split(names, pursuers)
            switching = _("{key} switches between the chases.", key=OTHER_CHASE.name)
            self.screen.say(f"{self.game.told_since(len(self.history.steps) - 1)} {switching}")

        self.screen.app.push_screen(SplitDialog(self.history, split, at))

    @property
    def _has_split(self) -> bool:
        history = self.history
        return bool(history.links[history.head].splits)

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
        key, standing = f"{OTHER_CHASE.shown} ", f": {standing_of(other)}"
        if more:
            standing += f" (+{len(more)})"
        room = self.screen.status.outer_size.width - ROUND_A_TITLE - cell_len(key + standing)
        names, *cut = wrap(_who_flees(other), room - 1)
        self._set_subtitle(key + (f"{names.rstrip(',')}…" if cut else names) + standing)

    def _set_subtitle(self, text: str) -> None:
        if (self.screen.status.border_subtitle or "") != (plain := Content(text)).markup:
            self.screen.status.border_subtitle = plain

    def other_chase(self) -> None:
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
    return ", ".join(game.state.name_of(n, game.game.setup) for n in game.state.present("fleeing"))
