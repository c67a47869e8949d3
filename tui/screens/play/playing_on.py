"""Playing several steps with one key."""

from core.engine.answering import default_answer, step_for
from core.wording.language import _
from saves.campaign.group import played_sides
from tui.screens.play.keys import PLAY_DAY, RUN_ON
from tui.screens.play.part import Actions, Part


class PlayingOn(Part):
    def actions(self) -> Actions:
        return {"play_day": self.play_day, "run_on": self.run_on}

    def allows(self, action: str) -> bool:
        # Playing on would roll for the players.
        is_open = not (self.history.state.outcome or played_sides(self.game.file))
        return is_open and (action == PLAY_DAY.action) == (self.history.game.unit == "day")

    def play_day(self) -> None:
        prompt = self.history.prompt
        if prompt and prompt.is_decision:
            who = self.game.file.narrator.waiting_on(prompt)
            self.screen.say(_("{key} stops here: {who} must choose.", key=PLAY_DAY.name, who=who))
        else:
            self.game.submit("today")

    def run_on(self) -> None:
        with self.screen.refusals():
            if step_for(self.history, default_answer(self.history)).state.outcome:
                self.screen.say(
                    _(
                        "This round would end the chase, so {key} stops here. Enter plays it.",
                        key=RUN_ON.name,
                    )
                )
            else:
                self.game.submit("onward")
