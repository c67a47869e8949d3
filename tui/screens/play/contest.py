"""The keys that only a contest has."""

from core.engine import referee
from core.wording.narrator import Offer
from tui.screens.play.advice import AdviceDialog
from tui.screens.play.keys import REWORD
from tui.screens.play.part import Part


class ContestMoves(Part):
    def allows(self, action: str) -> bool:
        if action == "advice":
            return self.game.file.narrator.has_advice(self.history.state)
        return referee.rewordable(self.history) is not None

    def action_advice(self) -> None:
        def taken(choice: str | None) -> None:
            if choice:
                self.game.submit(choice)

        self.screen.app.push_screen(AdviceDialog(self.history), taken)

    def action_reword(self) -> None:
        if fate := referee.rewordable(self.history):
            self.game.ask(Offer("reword=", REWORD.label, self.game.file.narrator.words_of(fate)))
