"""The contest as a state machine: which prompt waits, and which rule takes each answer."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Any

from core.contest import day, events, pred_points, re_imbibed, stay
from core.contest.actions import GM_ACTIONS, gm_action
from core.contest.best_play import BestPlay
from core.contest.events import OpposedRoll, Seen, SentienceChanged, Swallowed
from core.contest.fates import Dice, Fate, Fates, RollTable
from core.contest.positions import opposed_rolls
from core.contest.setup import RULINGS, SWITCHES, ContestSetup
from core.contest.state import OPPOSED_DIE, SIDES, ContestMove, ContestState, other_side, prey_wins
from core.contest.table_dice import D66, dice_of, sections_of
from core.engine.dice import Faces, is_faces
from core.engine.events import DieHeld, Event, declared_in
from core.engine.game import ENDED, ESCAPED, Ending, Game
from core.engine.prompt import ROLL, Answer, Prompt, Word
from core.reading.values import read_word
from core.wording.language import N_

_OPPOSED = {
    "stay-roll": stay.stay_roll,
    "escape-roll": day.escape_roll,
    "check-roll": day.check_roll,
    "re-imbibe-roll": re_imbibed.re_imbibe_roll,
}
_END = ("end",)
# The phases that every game passes through. Any other follows from how a roll went.
_MAIN_LINE = ("stay-roll", "stay-length", "escape-roll")


class Contest(Game[ContestSetup, ContestState, ContestMove]):
    unit = "day"
    is_played_by_chat = True
    outcomes = {
        "escaped": ESCAPED,
        "released": Ending(
            N_("released"), N_("End it now: {name} was let out early"), got_away=True
        ),
        "lost": Ending(N_("lost"), N_("End it now: {name} is lost for good")),
        "ended": ENDED,
    }
    events = declared_in(events)
    move_type = ContestMove
    setup_type = ContestSetup
    state_type = ContestState

    def start(self) -> ContestMove:
        setup = self.setup
        state = ContestState(
            rules=tuple(rule for rule in SWITCHES if getattr(setup.rules, rule)),
            rulings=tuple(ruling for ruling in RULINGS if getattr(setup.rulings, ruling)),
            pool=setup.rules.pred_points,
            pred_plays=setup.pred_plays,
            first_day=setup.first_day,
        )
        move = ContestMove(setup, state)
        move.log(Swallowed(target=state.target))
        if setup.stay is not None:
            stay.begin(move, setup.stay, "agreed")
        return move

    def prompt(self, state: ContestState) -> Prompt | None:
        if state.outcome:
            return None
        if state.seen:
            options = ("pass", *pred_points.costs(state, *state.seen))
            return _choice("spend", options, "pred", "add", "subtract")._replace(follows_up=True)
        prompt = self._prompt_of_phase(state)
        return prompt._replace(follows_up=state.phase not in _MAIN_LINE)

    def _prompt_of_phase(self, state: ContestState) -> Prompt:
        match state.phase:
            case "escape-roll":
                actions = ("re-imbibe", *GM_ACTIONS) if state.may_re_imbibe else GM_ACTIONS
                prompt = _a_die_each(state, OPPOSED_DIE, *actions)
                forfeit = ("forfeit",) if "prey" in prompt.who else ()
                return prompt._replace(actions=(*prompt.actions, *forfeit))
            case "stay-roll" | "check-roll" | "re-imbibe-roll":
                return _a_die_each(state, OPPOSED_DIE)
            case "stay-length":
                return _a_die_each(state, stay.STAY_DIE)
            case "stay-choice":
                return _choice(state.phase, tuple(stay.lengths(state)), state.stay_winner)
            case "stay-day":
                return _choice(state.phase, ("next",), None, "skip", *GM_ACTIONS)
            case "fate-roll":
                die = state.table(self.setup).die
                prompt = Prompt(state.phase, dice_of(die), actions=_END, takes_digits=die == D66)
                return prompt._replace(takes_total=len(prompt.dice) > 1 and die != D66)
            case "fate-pick":
                return Prompt(state.phase, (len(state.entries_to_pick(self.setup)),), actions=_END)
            case "re-imbibe-choice":
                return _choice(state.phase, ("attempt", "release"), "pred")

    def may_answer(self, state: ContestState, side: str, text: str) -> bool:
        word = Word.read(text)
        if state.severity:  # A fate waits on nobody, so either side may roll it.
            return side in SIDES and (is_faces(text) or word == Word(ROLL))
        return (side, word) == ("pred", Word("re-imbibe")) or super().may_answer(state, side, text)

    def first_day(self, state: ContestState) -> date | None:
        return state.first_day

    def date_of_next_roll(self, state: ContestState) -> date | None:
        is_in_stay = state.phase == "stay-day" and not state.outcome
        return self.date_of(state, state.stay + 1 if is_in_stay else None)

    def calendar_choice(self, state: ContestState, today: date) -> str | None:
        day = self.date_of(state)
        return "next" if state.phase == "stay-day" and day and day <= today else None

    def implied_choice(self, state: ContestState, side: str) -> str | None:
        has_won = side == "pred" and state.seen is not None and not prey_wins(*state.seen)
        return "pass" if has_won else None

    def meaning_of(self, state: ContestState, side: str, word: str) -> str:
        if state.phase == "stay-choice":
            return {"mine": side, "theirs": other_side(side)}.get(word, word)
        return "attempt" if (state.phase, word) == ("re-imbibe-choice", "re-imbibe") else word

    def setup_as_changed(self, state: ContestState) -> dict[str, Any]:
        rules = dict.fromkeys(state.rules, True) | {"pred_points": state.pool}
        changed = self.setup.but(first_day=state.first_day, pred_plays=state.pred_plays)
        return changed.written() | {"rules": rules}

    def occasion(self, state: ContestState) -> Hashable:
        # A spend is on one roll, and a check's rolls come in their order.
        return state.phase, state.seen is not None, state.check_wins + state.check_losses

    def report(self, state: ContestState, events: Iterable[Event] = ()) -> dict[str, Any]:
        fields = ("day", "points", "target", "pool", "sentience", "form", "deadline")
        return {field: getattr(state, field) for field in fields}

    def step(self, state: ContestState, answer: Answer) -> ContestMove:
        move = super().step(state, answer)
        if state.held:
            move.set(held=None)
        level = move.state.sentience
        if level and level != state.sentience and not move.state.outcome:
            move.log(SentienceChanged(level=level))
        return move

    def _roll(self, move: ContestMove, prompt: str, faces: Faces) -> None:
        match prompt:
            case "stay-length":
                stay.stay_length(move, *faces)
            case "fate-roll":
                day.fate_roll(move, *faces)
            case "fate-pick":
                day.fate_pick(move, *faces)
            case _ if pred_points.costs(move.state, *faces):
                move.log(Seen(pred=faces[0], prey=faces[1]))
                move.set(seen=(faces[0], faces[1]))
            case _:
                _OPPOSED[prompt](move, *faces)

    def _choose(self, move: ContestMove, prompt: str, option: str) -> None:
        match prompt:
            case "spend":
                self._spend(move, Word(option))
            case "stay-choice":
                stay.stay_choice(move, read_word(option, SIDES))
            case "stay-day":
                stay.pass_day(move)
            case _ if option == "attempt":
                re_imbibed.attempt(move)
            case _:
                re_imbibed.release(move)

    def _act(self, move: ContestMove, action: Word) -> None:
        match action.name:
            case "pred" | "prey":
                side, face = read_word(action.name, SIDES), int(action.value or "")
                move.set(held=(side, face))
                move.events.append(DieHeld(side=side, time=move.state.day, dice=(face,)))
            case "add" | "subtract":
                self._spend(move, action)
            case "skip":
                action.stands_alone()
                stay.skip(move)
            case "forfeit":
                action.stands_alone()
                day.forfeit(move)
            case "re-imbibe":
                action.stands_alone()
                re_imbibed.attempt(move)
            case _:
                gm_action(move, action)

    def _spend(self, move: ContestMove, word: Word) -> None:
        _OPPOSED[move.state.phase](move, *pred_points.spend(move, word))
        if word.name == "pass":
            roll = move.events[0]
            assert isinstance(roll, OpposedRoll)
            move.events[0] = replace(roll, passed=True)

    def strategy(self) -> BestPlay:
        # Only the fates are read from the setup in play: all else that matters is in the state.
        return _best_play(self.setup.fates, self.setup.dice)

    def standing_order(self, state: ContestState) -> str | None:
        return state.pred_plays

    def public_setup(self) -> ContestSetup:
        return self.setup.but(pred_plays=None)

    def public_state(self, state: ContestState) -> ContestState:
        return state.but(pred_plays=None) if state.pred_plays else state

    def roll_classes(self, state: ContestState, dice: Faces) -> Iterable[tuple[Faces, float]]:
        if state.held:
            side, face = state.held
            others = range(1, dice[0] + 1)
            return [((face, n) if side == "pred" else (n, face), 1 / len(others)) for n in others]
        if state.phase in _OPPOSED:
            return [(faces, chance) for faces, chance, _offers in opposed_rolls(state.phase)]
        if state.phase == "fate-roll":
            return _fate_rolls(state.table(self.setup))
        if state.phase == "fate-pick":
            entries = state.entries_to_pick(self.setup)
            picks = enumerate(map(_effect_on_odds, entries), 1)
            return _merged((effect, (n,), 1 / len(entries)) for n, effect in picks)
        return super().roll_classes(state, dice)

    def without_clock(self, state: ContestState) -> ContestState:
        # Every day is made day 1. A pred who always passes might as well have no pool.
        past = max(state.day - 1, 0)
        return state.but(
            day=state.day - past,
            stay=max(state.stay - past, 0),
            deadline=state.deadline and state.deadline - past,
            pool=0,
            pred_plays=None,
            first_day=None,
            senseless=False,
            spent=state.spent and "points_cannot_kill" in state.rulings,
            target_raised=state.target_raised and state.form == "whole",
        )


@lru_cache(maxsize=4)
def _best_play(fates: Fates, dice: Dice) -> BestPlay:
    return BestPlay(Contest(ContestSetup(game="contest").but(fates=fates, dice=dice)))


def _a_die_each(state: ContestState, sides: int, *actions: str) -> Prompt:
    """The prompt for a d20 from each side. Once one die is in, the GM's actions are not offered."""
    held = dict([state.held]) if state.held else {}
    return Prompt(
        state.phase,
        (sides, sides),
        actions=_END if held else (*actions, *_END),
        who=tuple(side for side in SIDES if side not in held),
        owners=SIDES,
        held=tuple(held.get(side) for side in SIDES),
    )


def _choice(id_: str, options: tuple[str, ...], who: str | None, *actions: str) -> Prompt:
    return Prompt(id_, options=options, actions=(*actions, *_END), who=(who,) if who else ())


def _effect_on_odds(fate: Fate) -> Hashable:
    """All about a fate that can change how the game ends."""
    return "none" if fate.effect == "senseless" else fate.effect, fate.points


@lru_cache(maxsize=64)
def _fate_rolls(table: RollTable) -> list[tuple[Faces, float]]:
    return _merged(
        (tuple(map(_effect_on_odds, table.sections[section])), faces, share)
        for section, (share, faces) in sections_of(table.die).items()
    )


def _merged(rolls: Iterable[tuple[Hashable, Faces, float]]) -> list[tuple[Faces, float]]:
    """One roll for each effect, with the chance of all the rolls that have it."""
    merged: dict[Hashable, tuple[Faces, float]] = {}
    for effect, faces, chance in rolls:
        first, so_far = merged.get(effect, (faces, 0.0))
        merged[effect] = first, so_far + chance
    return list(merged.values())


GAME = Contest
