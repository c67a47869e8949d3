"""Corners of the contest's rules. Dice are pred then prey."""

import pytest

from core.errors import Refused
from tests.playing import assert_stands, contest, go_on, play

CRITICAL = "9,1 9,2"
FATAL = "9,1 9,2 9,2"


def critical(**entry):
    return {"critical": [{"section": 1, "text": "A boot is lost."} | entry]}


def test_a_fate_never_takes_points_below_zero():
    game = play(contest(fates=critical(points=-5)), f"1,9 {CRITICAL} 1")
    assert_stands(game, points=0, day=2)


def test_a_fate_that_reaches_the_target_is_an_escape_that_day():
    game = play(contest(fates=critical(points=12)), f"{CRITICAL} 1")
    assert_stands(game, outcome="escaped", points=3, day=1)


def test_a_fate_that_leads_to_a_re_imbibing_ends_the_day_once():
    game = play(contest("re_imbibed", fates=critical(points=3)), f"{CRITICAL} 1")
    assert_stands(game, asks="re-imbibe-choice", day=1)
    assert_stands(go_on(game, "attempt 9,2"), points=0, day=2)


def test_a_destroying_fate_ignores_its_points():
    setup = contest("gone_and_back", fates=critical(effect="destroyed", points=7))
    assert_stands(play(setup, f"{CRITICAL} 1"), form="gone", points=0, day=2, deadline=8)


def test_any_custom_table_replaces_the_whole_shipped_set():
    setup = contest("sentience", fates={"normal": [{"section": 1, "text": "Hiccups."}]})
    assert_stands(play(setup, f"{CRITICAL} 6"), sentience=None, day=2)


def test_a_fate_on_the_last_day_of_the_week_can_still_reform():
    setup = contest("gone_and_back", fates=critical(points=6))
    game = play(setup, "destroy " + "9,2 " * 6 + f"{CRITICAL} 1")
    assert_stands(game, form="reformed", points=6, day=9, deadline=None)


def test_being_destroyed_again_starts_a_new_week():
    game = play(contest("gone_and_back"), "destroy 1,9 9,2 destroy")
    assert_stands(game, points=0, day=4, deadline=10)


def test_a_reformed_prey_stays_senseless():
    game = play(contest("gone_and_back", "sentience"), "destroy points=6")
    assert_stands(game, form="reformed", sentience="none")


def test_with_gone_and_back_off_only_a_new_destruction_loses_the_prey():
    game = play(contest("gone_and_back"), "destroy points=6 off=gone_and_back points=5")
    assert_stands(game, form="gone", target=12, outcome=None)
    assert_stands(go_on(game, "destroy"), outcome="lost")


def test_a_raised_target_outlasts_its_rule_and_follows_fatal_rolls():
    game = play(contest("re_imbibed", "added_difficulty"), "re-imbibe 9,2 off=re_imbibed")
    assert_stands(game, target=6)
    assert_stands(go_on(game, "on=fatal_rolls"), target=12)


def test_added_difficulty_is_not_retroactive():
    assert_stands(play(contest("re_imbibed"), "re-imbibe 9,2 on=added_difficulty"), target=3)


def test_re_imbibed_takes_added_difficulty_off_with_it():
    setup = contest("re_imbibed", "added_difficulty")
    assert_stands(play(setup, "off=re_imbibed on=re_imbibed re-imbibe 9,2"), target=3)


def test_an_undoubled_target_has_the_sentience_steps_of_fatal_rolls():
    rules = ("fatal_rolls", "sentience", "re_imbibed", "added_difficulty")
    setup = contest(*rules, rulings={"added_difficulty_doubles": False})
    assert_stands(play(setup, "re-imbibe 9,2 senseless points=2"), target=6, sentience="semi")


def test_a_prey_retaken_during_the_stay_serves_the_rest_of_it():
    game = play(contest("re_imbibed", stay=3), "points=3 attempt 9,2")
    assert_stands(game, asks="stay-day", day=2, points=0)


def test_the_pool_can_win_the_stay_roll():
    setup = {"game": "contest", "rules": {"pred_points": 5}}
    game = play(setup, "5,8 block 6,1")
    assert game.prompt.options == ("pred", "prey")
    assert_stands(game, pool=2)


def test_the_preds_die_may_pass_twenty():
    assert_stands(play(contest(pool=9), "19,20 add=9"), pool=0, points=0, day=2)


@pytest.mark.parametrize(
    ("setup", "earlier"),
    [
        (contest("fatal_rolls", pool=1), "8,9 block"),
        (contest("fatal_rolls", "re_imbibed", pool=1), "re-imbibe 8,9 block"),
        (
            {"game": "contest", "rules": {"fatal_rolls": True, "pred_points": 1}},
            "8,9 block 1,1 next",
        ),
    ],
    ids=["an earlier day", "the re-imbibing", "the stay"],
)
def test_points_spent_on_another_roll_do_not_spare_the_prey(setup, earlier):
    setup = setup | {"rulings": {"points_cannot_kill": True}}
    assert_stands(play(setup, f"{earlier} {FATAL} 1"), outcome="lost")


@pytest.mark.parametrize(
    ("setup", "before", "answer"),
    [
        (contest(), "", "on=added_difficulty"),
        (contest(), "", "points=4"),
        (contest(), "", "skip"),
        (contest(), "", "end=caught"),
        (contest(), "9,1", "points=1"),
        (contest(), "end", "roll"),
        (contest("re_imbibed"), "re-imbibe 9,2", "re-imbibe"),
        (contest("re_imbibed", stay=1), "", "re-imbibe"),
        (contest("re_imbibed", "gone_and_back"), "destroy", "re-imbibe"),
        (contest(pool=9), "2,4", "subtract=4"),
        (contest(pool=9), "2,4", "add=10"),
        (contest(pool=9), "2,4", "add=0"),
        (contest(pool=9), "9,1 2,4", "force"),
    ],
)
def test_an_answer_against_the_rules_is_refused_and_adds_nothing(setup, before, answer):
    game = play(setup, before)
    steps = list(game.steps)
    with pytest.raises(Refused):
        go_on(game, answer)
    assert game.steps == steps
