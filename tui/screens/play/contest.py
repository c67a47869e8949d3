"""The keys that only a contest has."""

from core.engine import referee
from core.engine.prompt import Word
from core.wording.narrator import Offer
from tui.screens.play.advice import AdviceDialog
from tui.screens.play.keys import REWORD
from tui.screens.play.part import Actions, Part


class ContestMoves(Part):
    def actions(self) -> Actions:
        return {"rules": self.rules, "advice": self.advice, "reword": self.reword}

    def allows(self, action: str) -> bool:
        if action == "advice":
            return self.game.file.narrator.has_advice(self.history.state)
        return action != "reword" or referee.rewordable(self.history) is not None

    def is_in_menu(self, offer: Offer) -> bool:
        return Word.read(offer.answer).name not in ("on", "off", "pool")  # The panel has these.

    def rules(self) -> None:
        from tui.screens.play.rules import RulesDialog  # The forms are slow to import.

        self.screen.app.push_screen(RulesDialog(self.game))

    def advice(self) -> None:
        def taken(choice: str | None) -> None:
            if choice:
                self.game.submit_or_say(choice)

        self.screen.app.push_screen(AdviceDialog(self.history), taken)

    def reword(self) -> None:
        if fate := referee.rewordable(self.history):
            self.game.ask(Offer("reword=", REWORD.label, self.game.file.narrator.words_of(fate)))
