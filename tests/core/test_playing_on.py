"""`day`, `run=N`, `decision` and playing to the end."""

import pytest

from core.engine import answering, playing_on
from core.errors import Refused
from tests.playing import assert_stands, chase, contest, go_on, play

LEVEL = chase("dungeon", (60, 60), distance=50)


def test_day_plays_to_the_end_of_the_day():
    assert_stands(play(contest(), "8,1 day"), day=2, asks="escape-roll")
    assert_stands(play(contest(stay=3), "day"), day=2, asks="stay-day")


def test_run_plays_that_many_rounds():
    assert_stands(play(LEVEL, "run run=5"), round=7)
    assert_stands(play(chase("dungeon", (60, 60)), "run=5"), round=6)


def test_run_stops_at_the_outcome_and_leaves_the_rest_to_the_gm():
    setup = chase("dungeon", (60, 90), {"rounds_run": 30}, distance=50)
    assert_stands(play(setup, "run=9"), outcome="caught", round=2, asks="rest")


def test_decision_stops_at_a_choice_of_two_or_more():
    game = play(contest("re_imbibed", "gone_and_back", stay=2), "decision")
    assert_stands(game, asks="re-imbibe-choice", points=3)


@pytest.mark.parametrize(
    ("setup", "answer"),
    [(contest(), "8,1 day"), (contest(stay=2), "next decision"), (LEVEL, "run run=5")],
)
def test_playing_on_undoes_and_redoes_as_one(setup, answer):
    before, after = play(setup, answer.split()[:1]), play(setup, answer)
    assert play(setup, f"{answer} undo").state == before.state
    assert play(setup, f"{answer} undo redo").state == after.state != before.state


@pytest.mark.parametrize(
    ("setup", "answer", "cure"), [(LEVEL, "day", "run=5"), (contest(), "run=2", "try day")]
)
def test_the_wrong_unit_is_refused_with_the_right_one(setup, answer, cure):
    with pytest.raises(Refused, match=cure):
        play(setup, answer)


def test_playing_out_is_the_same_as_taking_every_default_and_undoes_as_one():
    game, by_hand = play(contest(pool=5, stay=2)), play(contest(pool=5, stay=2))
    assert playing_on.play_out(game) is None
    while by_hand.prompt:
        go_on(by_hand, answering.default_answer(by_hand))
    assert game.state == by_hand.state
    assert_stands(go_on(game, "undo"), day=1, asks="stay-day")


@pytest.mark.parametrize(
    ("tires", "before", "round_"), [(True, "", 31), (False, "", 1), (False, "delay=3", 4)]
)
def test_playing_out_stops_once_a_chase_could_only_repeat(tires, before, round_):
    game = play(chase("dungeon", (60, 60), {"tires": tires}, distance=50), before)
    assert "every further round" in playing_on.play_out(game)
    assert_stands(game, round=round_, outcome=None)


@pytest.mark.slow
def test_playing_out_stops_after_five_thousand_steps():
    game = play(chase("dungeon", (60, 61), distance=9000))
    assert "limit" in playing_on.play_out(game)
    assert_stands(game, round=5001, gap=4000)


def test_today_stops_at_a_decision_or_else_at_the_end_of_the_day():
    game = play(contest(pool=99), "today")
    assert_stands(game, day=1, asks="spend")
    assert_stands(go_on(play(contest(pool=5), "15,3"), "today"), day=2, asks="escape-roll")
