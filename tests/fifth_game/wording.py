from core.wording.narrator import Narrator


class ClimbNarrator(Narrator):
    name = blurb = "Climb"
    template = 'game = "climb"'
    prompt_names = {"climb-roll": "Climb"}
    sides = ("Climber", "Cliff")

    def status(self, state):
        return [self.brief(state)]

    introduction = status

    def brief(self, state):
        return f"Height {state.height}"

    def question(self, state, prompt):
        return "A d6: a 1 falls."

    option = question

    def _offers(self, state):
        return iter(())

    def _describe(self, event):
        return event.kind


NARRATOR = ClimbNarrator
