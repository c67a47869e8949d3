"""What the GM may change between rolls."""

from core import limits
from core.contest.events import (
    Destroyed,
    MadeSenseless,
    OrderGiven,
    PointsSet,
    PoolSet,
    Restored,
    RuleSwitched,
    TargetChanged,
)
from core.contest.score import destroy, settle
from core.contest.setup import AIMS, SWITCHES, Switch, check_pool_is_solved
from core.contest.state import ContestMove
from core.engine.prompt import Word
from core.errors import Refused
from core.reading.values import read_whole, read_word
from core.wording.language import _

GM_ACTIONS = ("points", "pool", "senseless", "restore", "destroy", "on", "off", "pred-plays")


def gm_action(move: ContestMove, action: Word) -> None:
    state, value = move.state, action.value or ""
    match action.name:
        case "points":
            move.set(points=read_whole(value, 0, state.target))
            move.log(PointsSet(points=move.state.points, target=state.target))
            settle(move)
        case "pool":
            move.set(pool=read_whole(value, 0, limits.POOL))
            if state.pred_plays:
                check_pool_is_solved(move.state.pool)
            move.log(PoolSet(pool=move.state.pool))
        case "pred-plays":
            aim = None if read_word(value, (*AIMS, "ask")) == "ask" else read_word(value, AIMS)
            if aim:
                check_pool_is_solved(state.pool)
            move.set(pred_plays=aim)
            move.log(OrderGiven(aim=aim))
        case "senseless" | "restore":
            action.stands_alone()
            move.set(senseless=action.name == "senseless")
            move.log(MadeSenseless() if move.state.senseless else Restored())
        case "destroy":
            action.stands_alone()
            move.log(Destroyed())
            destroy(move)
        case _:
            _switch(move, read_word(value, SWITCHES), on=action.name == "on")


def _switch(move: ContestMove, rule: Switch, *, on: bool) -> None:
    rules = set(move.state.rules)
    if on and rule == "added_difficulty" and "re_imbibed" not in rules:
        raise Refused(_("Added Difficulty needs Re-Imbibed: turn re_imbibed on too."))
    switched = [rule]
    if not on and rule == "re_imbibed" and "added_difficulty" in rules:
        switched.append("added_difficulty")
    rules = rules.union(switched) if on else rules.difference(switched)
    move.set(rules=tuple(switch for switch in SWITCHES if switch in rules))
    for name in switched:
        move.log(RuleSwitched(rule=name, on=on))
    if move.state.target != move.before.target:
        move.log(TargetChanged(target=move.state.target))
    settle(move)
