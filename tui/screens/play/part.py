"""A part of the play screen: some of its keys, and what they do."""

from collections.abc import Callable, Mapping

from core.engine.history import History
from core.wording.narrator import Offer
from tui.keys import FOR_CHAT
from tui.screens.play.live_game import LiveGame

Actions = Mapping[str, Callable[[], object]]


class Part:
    """A part names its `actions`, and the screen hands it the keys that have those names."""

    def __init__(self, game: LiveGame) -> None:
        self.game, self.screen = game, game.screen

    @property
    def history(self) -> History:
        return self.game.session.history

    def actions(self) -> Actions:
        """What to call for each action that this part carries out. It may raise `Refused`."""
        raise NotImplementedError

    def allows(self, action: str) -> bool:
        """Whether one of this part's actions works now."""
        return True

    def shows(self, action: str) -> bool:
        """Whether an action that works belongs in the key bar, and not only in the menu."""
        return self.game.has_chat or action not in FOR_CHAT

    def takes_over(self, answer: str) -> bool:
        """Ask for what an answer needs, and give it, in a way of its own. Says whether it has."""
        return False

    def is_in_menu(self, offer: Offer) -> bool:
        return True

    def moves(self) -> list[Offer]:
        """Its own lines for the list of moves. It `takes_over` their answers."""
        return []

    def opened(self) -> None:
        """Called once, when the screen is mounted."""

    def shown(self) -> None:
        """Called whenever the game has been drawn."""

    def may_leave(self) -> bool:
        return True

    def in_thread(self, work: Callable[[], object], group: str) -> None:
        self.screen.run_worker(work, group=group, description=group, exclusive=True, thread=True)
