"""The wilderness chase: surprise, a chance to evade, and a day of flight after each failure."""

from collections.abc import Iterable, Sequence
from typing import Any, get_args

from core.chase import events as chase_events
from core.chase.events import EvasionRoll
from core.chase.game import PERCENTILE, Chase, evades, side_actions, split_action
from core.chase.sides import SurprisedSide
from core.chase.wilderness import events
from core.chase.wilderness.events import (
    CatchRoll,
    DirectionRoll,
    Flee,
    PaceSet,
    Surprise,
    TerrainSet,
    WaySoFar,
)
from core.chase.wilderness.ground import Pace, Terrain, miles_a_day
from core.chase.wilderness.hexes import hex_named, read_hex
from core.chase.wilderness.state import WildernessMove, WildernessSetup, WildernessState
from core.chase.wilderness.trail import legs, to_a_tenth
from core.engine.dice import Faces
from core.engine.events import Event, declared_in
from core.engine.game import Moment
from core.engine.prompt import Prompt, Word
from core.reading.values import read_word

SURPRISED_ON = 2
CAUGHT_ON = 50


class Wilderness(Chase[WildernessSetup, WildernessState, WildernessMove]):
    unit = "day"
    events = declared_in(chase_events, events)
    move_type = WildernessMove
    setup_type = WildernessSetup
    state_type = WildernessState

    def start(self) -> WildernessMove:
        setup, surprised = self.setup, self.setup.surprised
        state = WildernessState(
            modifier=setup.modifier, terrain=setup.terrain, pace=setup.first_pace
        )
        move = self._opening(state.but(pace_follows_mode=setup.pace is None))
        if surprised == "roll":
            move.set(phase="surprise-roll")
        elif surprised != "neither":
            _surprise(move, surprised)
        return move

    def prompt(self, state: WildernessState) -> Prompt | None:
        if state.outcome:
            return None
        actions = ("modifier", "terrain", "pace", *side_actions(state), "end")
        actions = ("hex", *actions) if self.setup.start_hex else actions
        prompt = Prompt(state.phase, actions=actions, unlisted=split_action(state))
        match state.phase:
            case "surprise-roll":
                return prompt._replace(dice=(6, 6), unlisted=())
            case "evasion-roll":
                return prompt._replace(dice=(PERCENTILE,), who=("fleeing",))
            case "direction-roll":
                faces = self.setup.compass.faces_by_name
                return prompt._replace(dice=(self.setup.directions,), face_names=faces)
            case "catch-roll":
                return prompt._replace(dice=(PERCENTILE,), unlisted=(), follows_up=True)
            case "flee-choice":
                return prompt._replace(options=("flee", "stand"), who=("fleeing",))

    def report(self, state: WildernessState, events: Iterable[Event] = ()) -> dict[str, Any]:
        chance = state.chance if state.phase == "evasion-roll" and not state.outcome else None
        place = None if self.for_players else self._place(events)
        return {"day": state.day, "chance": chance, **super().report(state), "place": place}

    def _place(self, events: Iterable[Event]) -> dict[str, Any]:
        end = self.setup.trail(events)[-1]
        return {
            "east": to_a_tenth(end.east),
            "north": to_a_tenth(end.north),
            "hex": end.hex and [*end.hex],
        }

    def _roll(self, move: WildernessMove, prompt: str, faces: Faces) -> None:
        match prompt:
            case "surprise-roll":
                _surprise_roll(move, *faces)
            case "evasion-roll":
                _evasion_roll(move, *faces)
            case "direction-roll":
                _direction_roll(move, *faces)
            case _:
                _catch_roll(move, *faces)

    def _choose(self, move: WildernessMove, prompt: str, option: str) -> None:
        if option == "stand":
            move.finish("caught", "stand")
        else:
            move.log(Flee())
            move.set(phase="evasion-roll")

    def _act(self, move: WildernessMove, action: Word) -> None:
        if action.name == "terrain":
            move.set(terrain=read_word(action.value or "", get_args(Terrain)))
            move.log(TerrainSet(terrain=move.state.terrain))
        elif action.name == "hex":
            column, row = hex_named(read_hex(action.value or ""))
            move.log(events.HexSet(column=column, row=row))
        elif action.name == "pace":
            move.set(pace=read_word(action.value or "", get_args(Pace)), pace_follows_mode=False)
            move.log(PaceSet(pace=move.state.pace))
        else:
            super()._act(move, action)
            pace: Pace = "flying" if move.state.all_fleeing_fly else "walking"
            if move.state.pace_follows_mode and pace != move.state.pace and not move.state.outcome:
                move.set(pace=pace)
                move.log(PaceSet(pace=pace))

    def _way_so_far(self, moments: Sequence[Moment]) -> list[Event]:
        happened = [event for moment in moments for event in moment.events]
        way, places = tuple(legs(happened)), self.setup.trail(happened)
        is_moved = bool(way) or any(isinstance(event, events.HexSet) for event in happened)
        return [WaySoFar(legs=way, hex=places[-1].hex)] if is_moved else []

    def _ground_now(self, state: WildernessState, happened: Iterable[Event]) -> dict[str, Any]:
        hexes, here = self.setup.hex_map, self.setup.trail(happened)[-1].hex
        name = hexes.name(here) if hexes and here else ","
        return {"terrain": state.terrain} | ({} if "," in name else {"start_hex": name})

    def public_setup(self) -> WildernessSetup:
        # Those who flee cannot map: the ground and the hexes are the GM's to know.
        secrets = ("terrain", "pace", "start_hex", "hex_miles", "low_columns", "shifted_rows")
        return self.setup.but(**{key: WildernessSetup.model_fields[key].default for key in secrets})

    def public_state(self, state: WildernessState) -> WildernessState:
        modifier = state.modifier + state.cover
        return state.but(
            terrain="clear",
            pace="walking",
            pace_follows_mode=False,
            owes_rest=False,
            modifier=modifier,
        )

    def without_clock(self, state: WildernessState) -> WildernessState:
        return state.but(day=0)


def _surprise_roll(move: WildernessMove, fleeing: int, pursuing: int) -> None:
    if fleeing <= SURPRISED_ON:
        _surprise(move, "both" if pursuing <= SURPRISED_ON else "fleeing")
    else:
        _surprise(move, "pursuing" if pursuing <= SURPRISED_ON else "neither")


def _surprise(move: WildernessMove, surprised: SurprisedSide) -> None:
    move.log(Surprise(surprised=surprised))
    move.set(phase="evasion-roll")
    if surprised == "pursuing":
        move.finish("escaped", "unnoticed")
    elif surprised == "fleeing" and move.setup.surprised_chance:
        move.set(granted=move.setup.surprised_chance)
    elif surprised == "fleeing":
        move.finish("caught", "surprised")


def _evasion_roll(move: WildernessMove, face: int) -> None:
    if evades(move, face, move.state.reasons, EvasionRoll):
        move.finish("escaped", "evaded")
    else:
        move.set(phase="direction-roll", day=move.state.day + 1, granted=None)


def _direction_roll(move: WildernessMove, face: int) -> None:
    heading = move.setup.compass.points[face - 1]
    terrain, pace = move.state.terrain, move.state.pace
    miles = float(miles_a_day(move.state.fleeing_speed, terrain, pace))
    move.log(DirectionRoll(heading=heading, miles=miles, terrain=terrain, pace=pace))
    if pace == "forced":
        move.set(owes_rest=True)
    move.set(phase="catch-roll" if move.state.pursuers_lead > 0 else "flee-choice")


def _catch_roll(move: WildernessMove, face: int) -> None:
    caught = face <= CAUGHT_ON
    move.log(CatchRoll(caught=caught, chance=CAUGHT_ON))
    if caught:
        move.finish("caught", "overtaken")
    else:
        move.set(phase="flee-choice")


GAME = Wilderness
