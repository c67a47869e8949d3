import sys

from core.engine.events import Event, Role, declared_in, event
from core.engine.game import ENDED, Ending, Game, Move, Setup, State, setter
from core.engine.prompt import Prompt
from core.reading.models import Frozen


class Rope(Frozen):
    frays: int = 0


class ClimbSetup(Setup):
    height: int = 2


class ClimbState(State):
    round: int = 1
    height: int = 0
    ropes: tuple[Rope, ...] = ()

    @property
    def time(self):
        return self.round


class ClimbMove(Move):
    set = setter(ClimbState)


@event("climb", Role.TURNING_POINT)
class Climbed(Event):
    height: int


@event("fray", Role.SECRET)
class Frayed(Event):
    pass


class Climb(Game):
    unit = "round"
    outcomes = {
        "on-top": Ending("on top", "{name} is on top", got_away=True),
        "fallen": Ending("fallen", "{name} has fallen"),
        "ended": ENDED,
    }
    events = declared_in(sys.modules[__name__])
    setup_type, state_type, move_type = ClimbSetup, ClimbState, ClimbMove

    def start(self):
        return ClimbMove(self.setup, ClimbState())

    def prompt(self, state):
        return None if state.outcome else Prompt("climb-roll", (6,), actions=("end",))

    def report(self, state, events=()):
        return {"height": state.height}

    def _roll(self, move, prompt, faces):
        if faces == (1,):
            move.finish("fallen", "slip")
            return
        move.set(height=move.state.height + 1, round=move.state.round + 1, ropes=(Rope(frays=1),))
        move.log(Climbed(height=move.state.height))
        move.log(Frayed())
        if move.state.height == self.setup.height:
            move.finish("on-top", "top")

    def _choose(self, move, prompt, option):
        raise NotImplementedError

    _act = _choose

    def without_clock(self, state):
        return state.but(round=1)


GAME = Climb
