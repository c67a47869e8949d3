"""The members' box: each change is made at once, and the box stays open for the next."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult

from core.chase.member_lines import read_line
from core.chase.member_wording import describe_unchanged_speed, speed_and_load
from core.chase.members import reference
from core.chase.movement import SPEED_BY_LOAD, as_load, coins, feet, for_typing, too_heavy
from core.chase.sides import SIDES, SideName
from core.chase.state import ChaseState, MemberState
from core.engine.history import History
from core.games import narrator_for
from core.wording.language import N_, _
from core.wording.narrator import Offer
from tui.keys import BACK, HELP, Key
from tui.screens.common.dialogs import Ask, Menu, Question
from tui.screens.common.values import ask_value
from tui.screens.play.live_game import LiveGame
from tui.screens.play.splitting import can_split
from tui.widgets.rows import Row, Rows

# The name, the count, the speed, and a remark.
_COLUMNS = (0, 7, 19, 18)


class MemberChanges:
    """Asks for each change to a member, makes it, and has the screen on top say what followed."""

    def __init__(self, game: LiveGame) -> None:
        self._game = game

    @property
    def _state(self) -> ChaseState:
        state = self._game.file.history.state
        assert isinstance(state, ChaseState)
        return state

    def choose_member(self, action: str, title: str) -> None:
        rows = list(member_rows(self._game.file.history, action))
        self._game.screen.app.push_screen(
            Menu(title, rows, columns=_COLUMNS),
            lambda place: None if place is None else self.change(action, place),
        )

    def change(self, action: str, place: int) -> None:
        setup, member = self._game.file.history.game.setup, self._state.members[place]
        name, answer = self._state.name_of(place, setup), f"{action}={reference(place)}"
        modes = self._state.modes_of(place, setup)
        if action == "speed" and modes[1:]:
            rows = [Row(mode.name, (mode.printed,)) for mode in modes]
            menu = Menu(_("{name}: moving by", name=name), [*rows, Row("", (_("Another speed…"),))])
            self._game.screen.app.push_screen(menu, partial(self._mode_chosen, place))
        elif action == "speed":
            self.ask_speed(place)
        elif action == "count":
            offer = Offer(f"{answer}:", _("{name}: how many", name=name), str(member.count))
            ask_value(self._game.screen.host.page, offer, self._submit)
        else:
            with self._game.screen.host.page.refusals():
                self._submit(answer)

    def _mode_chosen(self, place: int, mode: str | None) -> None:
        if mode:
            with self._game.screen.host.page.refusals():
                self._set_speed(self._state.members[place].side, f"speed={reference(place)}:{mode}")
        elif mode is not None:
            self.ask_speed(place)

    def ask_speed(self, place: int, *, lighter: bool = False) -> None:
        member, setup = self._state.members[place], self._game.file.history.game.setup
        title = _("{name}: speed or load", name=self._state.name_of(place, setup))
        if member.load is None:
            value = for_typing(member.speed)
        else:
            faster = (most for most in SPEED_BY_LOAD if lighter and most < member.load)
            value = coins(max(faster, default=member.load))

        def set_speed(answer: str) -> None:
            action, _colon, typed = answer.rpartition(":")
            typed = typed if member.load is None else as_load(typed, member.load)
            self._set_speed(member.side, f"{action}:{typed}")
            if self._state.members[place].load and not self._state.members[place].speed:
                self._say(f"{self._game.screen.notice.text} {too_heavy()}")

        offer = Offer(f"speed={reference(place)}:", title, value)
        how = _("A number is coins carried, and -400 takes 400 off. For a speed, type 90'.")
        ask_value(
            self._game.screen.host.page, offer, set_speed, how="" if member.load is None else how
        )

    def offer_to_lighten(self) -> None:
        """After treasure is dropped, ask whose load it was, if anyone is slowed by one."""
        state, least = self._state, min(SPEED_BY_LOAD)
        laden = {n: m for n, m in state.present("fleeing").items() if (m.load or 0) > least}
        if laden and not state.outcome:
            rows = [row for row in member_rows(self._game.file.history) if row.value in laden]
            rows.sort(key=lambda row: -(laden[row.value].load or 0))
            self._game.screen.app.push_screen(
                Menu(
                    _("Who dropped it, and carries less now?"),
                    [*rows, Row(-1, (f"  {_('Nobody')}",))],
                    columns=_COLUMNS,
                ),
                lambda place: self.ask_speed(place, lighter=True) if place in laden else None,
            )

    def ask_newcomer(self, side: SideName) -> None:
        def arrive(line: str | None) -> None:
            if line:
                member, place = read_line(line), len(self._state.members)
                # The line has been read in the GM's units, so a bare number is now feet.
                speed = f"{member.speed}'" if isinstance(member.speed, int) else member.speed
                answers = [f"{side}-member={member.name}:{speed}"]
                answers += [f"speed={reference(place)}:{member.mode}"] * bool(member.mode)
                answers += [f"count={reference(place)}:{member.count}"] * (member.count > 1)
                with self._game.screen.host.page.refusals():
                    self._submit(*answers)

        title = _("{side}: add a newcomer", side=self._game.file.narrator.side(side))
        example = _("A name and a speed or a load, such as Captive 30 or Porter 750 cn.")
        ask = Ask(title, lambda line: read_line(line) and line, text=example)
        self._game.screen.app.push_screen(ask, arrive)

    def _set_speed(self, side: SideName, answer: str) -> None:
        """The log tells of a side's new speed. If it has none, say who holds it back."""
        before = self._state.speed(side)
        told = self._submit(answer)
        if self._state.speed(side) == before and side not in self._state.scattered:
            still = describe_unchanged_speed(self._game.file.history.game.setup, self._state, side)
            self._say(f"{told} {still}")

    def _submit(self, *answers: str) -> str:
        """Returns what the log says of it, which the GM has been shown."""
        since = len(self._game.file.history.steps)
        self._game.submit(*answers)
        self._say(told := self._game.told_since(since))
        return told

    def _say(self, words: str) -> None:
        for screen in (self._game.screen, self._game.screen.host.page):
            screen.say(words)


def member_rows(history: History, action: str = "") -> Iterator[Row]:
    """Each side's heading and its members, by place: all, or those that an action can be for."""
    state = history.state
    assert isinstance(state, ChaseState)
    for side, title in zip(SIDES, narrator_for(history.game).sides, strict=True):
        yield Row(None, (title, f"×{state.size(side)}", feet(state.speed(side)), ""), "heading")
        speeds = {member.speed for member in state.present(side).values()}
        for place, member in enumerate(state.members):
            is_for = not member.fate and member.away == (action == "join")
            if member.side != side or (action and not is_for):
                continue
            name = state.name_of(place, history.game.setup)
            cells = f"  {name}", f"×{member.count}", speed_and_load(member.speed, member.load)
            if member.fate:
                yield Row(
                    None, (*cells, _("caught") if member.fate == "caught" else _("escaped")), "dim"
                )
            elif member.away:
                yield Row(place, (*cells, _("out of the chase")), "dim")
            elif len(speeds) > 1 and member.speed == min(speeds):
                yield Row(place, (*cells, _("slowest")), "strong")
            else:
                yield Row(place, (*cells, ""))


class PartyDialog(Question[int]):
    """Gives back the place of the member pointed at, if the GM asks to split the party."""

    KEYS = (
        Key("enter", "give('speed')", N_("Change this member's speed"), N_("Set speed")),
        Key("minus", "give('count')", N_("Change how many of these are left"), N_("Set number")),
        Key("space", "give('leave')", N_("Leave this member out of the chase"), N_("Drop out")),
        Key("enter,space", "give('join')", N_("Bring this member back"), N_("Bring back")),
        Key("plus", "newcomer", N_("Add a newcomer to this side"), N_("Add member")),
        Key("ctrl+s", "split", N_("Split the party"), N_("Split")),
        HELP,
        BACK,
    )

    def __init__(self, game: LiveGame) -> None:
        super().__init__(_("Members"))
        self._game, self._changes = game, MemberChanges(game)
        self.rows = Rows(*_COLUMNS, select_first=True)

    def body(self) -> ComposeResult:
        yield self.rows

    def on_screen_resume(self) -> None:
        self.rows.show(list(member_rows(self._game.file.history)), keep=self.rows.value)
        self.key_bar.redraw()

    @property
    def _pointed(self) -> MemberState | None:
        state, place = self._game.file.history.state, self.rows.value
        return state.members[place] if isinstance(state, ChaseState) and place is not None else None

    def allows(self, action: str) -> bool:
        if action == "split":
            return can_split(self._game.file.history)
        if not action.startswith(("give", "newcomer")):
            return True
        return self._pointed is not None and (
            action == "newcomer" or self._pointed.away == (action == "give('join')")
        )

    def on_rows_moved(self) -> None:
        self.key_bar.redraw()

    def on_rows_chosen(self) -> None:
        if self._pointed and self.is_active:
            self.action_give("join" if self._pointed.away else "speed")

    def action_give(self, action: str) -> None:
        self._changes.change(action, self.rows.value)
        self.on_screen_resume()

    def action_newcomer(self) -> None:
        if self._pointed:
            self._changes.ask_newcomer(self._pointed.side)

    def action_split(self) -> None:
        self.close(self.rows.value)
