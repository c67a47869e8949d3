"""Play by chat, from a game: pasted rolls, the GM's own lines, the calendar and the players.

The inbox is slow to import, so each use of it here loads it only then.
"""

from typing import TYPE_CHECKING

from core.engine.asides import own_channel
from core.engine.prompt import Word
from core.wording.narrator import Offer
from saves.campaign.group import today
from tui.screens.play.keys import CALENDAR
from tui.screens.play.part import Actions, Part

if TYPE_CHECKING:
    from saves.chat.inbox import InboxResult


class Chat(Part):
    def actions(self) -> Actions:
        return {
            "inbox": self.inbox,
            "who_plays": self.who_plays,
            "calendar": self.calendar,
            "channel": self.channel,
        }

    def allows(self, action: str) -> bool:
        return self.history.game.is_played_by_chat

    def takes_paste(self, pasted: str) -> bool:
        """Open the inbox on a paste that has rolls in it."""
        from tui.screens.chat.inbox import offer_paste

        return offer_paste(self.screen, self.game.campaign, self.game.file.path, pasted, self._show)

    def inbox(self) -> None:
        from tui.screens.chat.inbox import InboxDialog

        self.screen.app.push_screen(
            InboxDialog(self.game.campaign, self.game.file.path), self._show
        )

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
        if not self.history.game.is_played_by_chat:
            return False
        if word.name == "channel" and word.value:
            self.channel(word.value)  # The GM must see its name before anything goes there.
            return True
        if "=" in answer or answer[:1].isdigit() or " " not in answer:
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
            self._show(self.game.campaign.keep_spares(self.game.file.path, tried.spares))
        return True

    def _show(self, result: "InboxResult | None") -> None:
        from tui.screens.chat.inbox import tell_result

        if result:
            self.game.show_changes()
            tell_result(self.screen, result)
