"""Play by chat, from a game: pasted rolls, the GM's own lines, the calendar and the players.

The inbox is slow to import, so each use of it here loads it only then.
"""

from typing import TYPE_CHECKING

from core.engine.asides import own_channel
from core.engine.history import History
from core.engine.prompt import Word
from core.errors import GetawayError
from core.wording.narrator import Offer
from saves.campaign.group import today
from saves.files import disk
from saves.files.names import INBOX
from tui.screens.play.keys import CALENDAR
from tui.screens.play.live_game import LiveGame
from tui.screens.play.part import Actions, Part
from tui.workers import WRITING, call_on_screen

if TYPE_CHECKING:
    from core.chat.messages import Message
    from saves.chat.contests import Scope
    from saves.chat.inbox import InboxResult


class Chat(Part):
    def __init__(self, game: LiveGame) -> None:
        super().__init__(game)
        self._steps_seen = 0

    @property
    def _is_contest(self) -> bool:
        return self.history.game.is_played_by_chat

    def actions(self) -> Actions:
        return {
            "inbox": self.inbox,
            "who_plays": self.who_plays,
            "calendar": self.calendar,
            "channel": self.channel,
        }

    def allows(self, action: str) -> bool:
        return self._is_contest

    def _scope(self, *, alone: bool) -> "Scope":
        from saves.chat.contests import Scope

        return Scope(self.screen.campaign, self.game.file.path, only_named=alone)

    def takes_paste(self, pasted: str) -> bool:
        """Open the inbox on a paste that has rolls in it."""
        from tui.screens.chat.inbox import offer_paste

        return offer_paste(self.screen, self._scope(alone=False), pasted, self._show)

    def inbox(self) -> None:
        from tui.screens.chat.inbox import InboxDialog

        self.screen.app.push_screen(InboxDialog(self._scope(alone=False)), self._show)

    def who_plays(self) -> None:
        from tui.screens.chat.players import WhoPlaysScreen

        self.screen.app.push_screen(WhoPlaysScreen(self.screen.campaign))

    def calendar(self) -> None:
        first = self.history.game.first_day(self.history.state)
        day = first or today(self.screen.campaign.folder)
        self.game.ask(Offer("first-day=", CALENDAR.label, str(day)))

    def channel(self, typed: str = "") -> None:
        from tui.screens.chat.discord import ask_channel

        def agreed(channel: str) -> None:
            self.game.submit(f"channel={channel}")
            self.screen.host.sync(self.screen.campaign.folder, afresh=True)

        ask_channel(self.screen, self.screen.campaign, typed or own_channel(self.history), agreed)

    def takes_over(self, answer: str) -> bool:
        """Play a line such as `Wren 4, Serpent 8`. Dice that must wait go to the inbox."""
        word = Word.read(answer)
        if self._is_contest and word.name == "channel" and word.value:
            self.channel(word.value)  # The GM must see its name before anything goes there.
            return True
        if not self._is_contest or "=" in answer or answer[:1].isdigit() or " " not in answer:
            return False
        from core.chat.own_lines import try_own_line

        tried = try_own_line(self.game.session.up_to_date(), answer)
        if tried is None:
            return False
        if tried.answers:
            self.game.submit(*(given.text for given in tried.answers))
        else:
            self.game.check_turn()
        if tried.spares:
            self._run_inbox([spare.message for spare in tried.spares])
        return True

    def shown(self) -> None:
        """After each new step but an undo, pass stay days and play any dice that were waiting."""
        history = self.history
        is_new, self._steps_seen = len(history.steps) > self._steps_seen, len(history.steps)
        is_after_undo = history.head != len(history.steps) - 1 or history.redoable
        if is_new and not (is_after_undo or self.game.file.unsaved) and self._may_move(history):
            self._run_inbox([])

    def _may_move(self, history: History) -> bool:
        if not (self._is_contest and history.prompt):
            return False
        is_dated_stay = history.prompt.id == "stay-day" and history.game.date_of(history.state)
        return bool(is_dated_stay) or disk.is_folder(self.screen.campaign.folder / INBOX)

    def _run_inbox(self, spares: "list[Message]") -> None:
        def run() -> None:
            from core.chat.overlap import Copied
            from saves.chat.inbox import Inbox, with_ids

            given = today(scope.campaign.folder)
            try:
                result = Inbox(scope).take(with_ids(Copied(s.but(given=given)) for s in spares))
            except GetawayError as error:
                call_on_screen(self.screen.say, f"✗ {error}", "bad")
            else:
                call_on_screen(self._show, result if spares or result.moved else None)

        scope = self._scope(alone=True)
        self.screen.run_worker(run, group=WRITING, description="inbox", thread=True)

    def _show(self, result: "InboxResult | None") -> None:
        from tui.screens.chat.inbox import tell_result

        if result:
            with self.screen.refusals():
                self.game.catch_up()
                tell_result(self.screen, result)
