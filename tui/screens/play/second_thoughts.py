"""Taking things back: a step, a roll, or before the first roll the whole setup."""

from functools import partial

from core.engine import referee
from tui.screens.play.part import Actions, Part


class SecondThoughts(Part):
    def actions(self) -> Actions:
        answers = {word: partial(self.game.submit, word) for word in ("undo", "redo", "reroll")}
        return {**answers, "back_to_setup": self.change_setup, "change_setup": self.change_setup}

    def allows(self, action: str) -> bool:
        # With nothing left to undo, the same key goes one step further back, to the form.
        undo_leads_to_setup = self.history.head == 0 and self.game.file.can_begin_again
        return {
            "change_setup": self.game.file.can_begin_again,
            "back_to_setup": undo_leads_to_setup,
            "undo": not undo_leads_to_setup,
        }.get(action, True)

    def shows(self, action: str) -> bool:
        return {
            "redo": bool(self.history.redoable),
            "reroll": referee.last_roll(self.history) is not None,
        }.get(action, True)

    def change_setup(self) -> None:
        leave = partial(self.screen.host.change_setup, self.game.file)
        if self.screen.may_leave(leave):
            leave()
