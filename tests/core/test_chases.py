"""Corners of the three chases' rules."""

import pytest

from core.errors import Refused
from tests.playing import assert_stands, chase, go_on, play


def dungeon(speeds=(60, 60), **more):
    return chase("dungeon", speeds, distance=100, **more)


def test_being_forced_to_stop_halts_a_side_of_any_speed():
    assert_stands(play(dungeon(forced_to_stop=True), "run run"), gap=40, round=3)


def test_a_faster_side_escapes_only_when_no_halt_is_left():
    game = play(dungeon((90, 30), forced_to_stop=True), "halt=2 run")
    assert_stands(game, outcome=None, gap=70)
    assert_stands(go_on(game, "run"), outcome="escaped", gap=40, round=2)


@pytest.mark.parametrize(("answers", "gap"), [("delay=5 delay=1", 160), ("delay=5 delay=0", 100)])
def test_a_delay_replaces_what_was_left(answers, gap):
    assert_stands(play(dungeon(), f"{answers} run run"), gap=gap)


def test_bait_returns_to_the_options_next_round():
    game = play(dungeon(), "drop-food")
    assert "drop-food" not in game.prompt.options
    assert "drop-food" in go_on(game, "run").prompt.options


def test_a_lost_round_does_not_tire():
    game = play(dungeon(fleeing={"rounds_run": 29}), "halt=1 run")
    assert_stands(game, exhausted=[])
    assert_stands(go_on(game, "run"), exhausted=["fleeing"])


def test_pursuers_tire_when_the_setup_says_so():
    setup = dungeon(fleeing={"tires": False}, pursuing={"tires": True})
    assert_stands(play(setup, "run=30"), exhausted=["pursuing"], gap=100)


def test_an_exhausted_side_rests_even_after_escaping_at_once():
    game = play(dungeon((90, 30), fleeing={"rounds_run": 30}))
    assert_stands(game, outcome="escaped", asks="rest", round=0, gap=None)


def test_end_at_rest_keeps_the_outcome_and_the_exhaustion():
    game = play(dungeon(fleeing={"rounds_run": 30}), "stand rest end")
    assert_stands(game, outcome="caught", asks=None, exhausted=["fleeing"])


def test_rest_follows_a_chase_that_the_gm_ends():
    assert_stands(play(dungeon(fleeing={"rounds_run": 30}), "end"), outcome="ended", asks="rest")


def test_two_sides_that_cannot_move_get_no_bonus_for_speed():
    assert_stands(play(chase("wilderness", (0, 0))), chance=70)


def test_a_granted_chance_is_at_least_five_and_takes_no_modifier():
    setup = chase("wilderness", (120, 60), surprised="fleeing", surprised_chance=2, modifier=25)
    assert_stands(play(setup), chance=5)


def test_both_sides_surprised_is_the_same_as_neither():
    game = play(chase("wilderness", (60, 60), surprised="roll"), "2,1")
    assert_stands(game, asks="evasion-roll", chance=70, day=0)


def test_a_hex_map_takes_a_d6_for_direction():
    assert play(chase("wilderness", (60, 60), directions=6), "100").prompt.dice == (6,)


def test_a_change_of_speed_decides_whether_a_catch_is_rolled():
    game = play(chase("wilderness", (60, 60)), "100 pursuing-speed=61 1")
    assert_stands(game, asks="catch-roll", day=1)


@pytest.mark.parametrize(("modifier", "chance"), [(-100, 5), (10, 60), (100, 100)])
def test_the_chance_on_water_follows_the_modifier_within_bounds(modifier, chance):
    assert_stands(play(chase("water", (60, 60)), f"modifier={modifier}"), chance=chance)


def test_a_speed_set_on_water_is_the_bracketed_figure():
    assert_stands(play(chase("water", (60, 60)), ["pursuing-speed=360' (120')"]), chance=40)


@pytest.mark.parametrize(
    ("setup", "before", "answer"),
    [
        (dungeon(), "", "gap=0"),
        (dungeon(), "", "modifier=5"),
        (dungeon(), "", "fleeing-size=0"),
        (dungeon(), "drop-food", "drop-food"),
        (dungeon(fleeing={"rounds_run": 30}), "stand", "fleeing-speed=90"),
        (chase("water", (60, 60)), "", "gap=30"),
        (chase("water", (60, 60), distance=90), "100", "delay=1"),
        (chase("wilderness", (60, 60)), "", "end=lost"),
    ],
)
def test_an_answer_against_the_rules_is_refused_and_adds_nothing(setup, before, answer):
    game = play(setup, before)
    steps = list(game.steps)
    with pytest.raises(Refused):
        go_on(game, answer)
    assert game.steps == steps
