import json
from collections import Counter
from fractions import Fraction
from itertools import islice
from statistics import mean, stdev

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engine import answering, playing_on
from core.engine.prompt import Roll
from core.games import narrator_for
from core.odds.solver import Solver, solver_for
from core.odds.wording import forecast, percent, prospect
from tests.playing import CASES, chase, contest, go_on, play

EVERY_RULE = ("fatal_rolls", "sentience", "re_imbibed", "added_difficulty", "gone_and_back")
ODDS_CASES = [json.loads(line) for line in (CASES / "odds.jsonl").read_text().splitlines()]


def odds_of(history):
    return Solver(history.game).odds(history.state)


def exactly(value):
    return pytest.approx(value if isinstance(value, dict) else float(value), rel=1e-11, abs=0)


def worded(history, option=None):
    parts = narrator_for(history.game), Solver(history.game), history.state
    return prospect(*parts, option) if option else forecast(*parts)


@pytest.mark.parametrize("case", ODDS_CASES, ids=lambda case: case["name"])
def test_known_odds(case):
    odds, known = odds_of(play(case["setup"], case["answers"])), case["odds"]
    assert odds.outcomes == pytest.approx(known["outcomes"], rel=1e-9)
    assert odds.expected_end == pytest.approx(known["expected_end"], rel=1e-9)


def test_the_plain_contest_takes_82_over_19_rolling_days():
    assert odds_of(play(contest()))[:2] == ({"escaped": 1.0}, exactly(Fraction(82, 19)))


def test_under_fatal_rolls_each_of_six_points_is_the_same_gamble():
    escaped = odds_of(play(contest("fatal_rolls"))).outcomes["escaped"]
    assert escaped == exactly(Fraction(304000, 321199) ** 6)


@pytest.mark.parametrize("modifier", [-100, -30, 0, 29])
def test_faster_pursuers_in_the_wilderness_leave_2p_over_1_plus_p(modifier):
    history = play(chase("wilderness", (90, 120), modifier=modifier))
    p = Fraction(history.state.chance, 100)
    assert odds_of(history).outcomes["escaped"] == exactly(2 * p / (1 + p))


def test_icepool_agrees_on_fatal_rolls_with_a_fate_that_takes_points():
    wins = icepool.d20 > icepool.d20
    lost, escaped = -1, 6

    def after_a_one(points):
        setback = icepool.d6.map(lambda face: max(points - 2, 0) if face <= 2 else points)
        return ((3 @ wins) >= 2).if_else(setback, lost)

    def roll(points):
        if points in (lost, escaped):
            return points
        check = after_a_one(points)
        return icepool.map(
            lambda pred, prey: check if prey == 1 else points + (prey > pred),
            icepool.d20,
            icepool.d20,
        )

    expected = icepool.Die([0]).map(roll, repeat="inf").probability(escaped)
    fates = {"critical": [{"section": n, "text": "A stumble.", "points": -2} for n in (1, 2)]}
    odds = odds_of(play(contest("fatal_rolls", fates=fates)))
    assert odds.outcomes["escaped"] == exactly(expected)


def test_icepool_agrees_on_the_chance_of_being_over_by_each_day():
    wins = icepool.d20 > icepool.d20
    points_in_a_day = wins.explode([True], depth=2)
    history = play(contest())
    for day, chance in islice(Solver(history.game).over_by(history.state), 12):
        assert chance == exactly(((day @ points_in_a_day) >= 3).probability(True))


def test_icepool_agrees_on_the_length_of_a_chase_on_water():
    rounds = (4 @ icepool.d6).map(lambda pips: -(-pips * 30 // 45))
    odds = odds_of(play(chase("water", (60, 105))))
    assert odds.expected_end == exactly((icepool.d100 <= 40).if_else(0, rounds).mean())


@pytest.mark.slow
@pytest.mark.parametrize(
    "setup",
    [
        contest("fatal_rolls", "re_imbibed", "added_difficulty", pool=4, stay=2),
        contest(
            "gone_and_back",
            rulings={"any_loss_is_a_fail": True},
            fates={
                "normal": [
                    {"section": 1, "text": "A tumble.", "effect": "destroyed"},
                    {"section": 1, "text": "A foothold.", "points": 5},
                    {"section": 2, "text": "A lucky hiccup.", "points": 2},
                ]
            },
        ),
        chase("wilderness", (60, 90), surprised="roll", surprised_chance=10, modifier=-40),
        chase("dungeon", (120, 60), forced_to_stop=True),
    ],
    ids=["fatal", "fates", "wilderness", "dungeon"],
)
def test_seeded_self_play_agrees(setup):
    odds, games = odds_of(play(setup)), [play(setup, seed=seed) for seed in range(300)]
    for game in games:
        playing_on.play_out(game)
    ends, seen = [game.state.time for game in games], Counter(g.state.outcome for g in games)
    assert seen.keys() == odds.outcomes.keys()
    for outcome, p in odds.outcomes.items():
        assert abs(seen[outcome] - 300 * p) <= 4 * (300 * p * (1 - p)) ** 0.5
    assert abs(mean(ends) - odds.expected_end) <= 4 * stdev(ends) / 300**0.5 + 1e-9


@given(
    st.sets(st.sampled_from(EVERY_RULE)).map(lambda on: on | {"re_imbibed"}),
    st.integers(0, 12),
    st.integers(0, 40),
    st.integers(0, 99),
)
@settings(max_examples=30)
def test_the_odds_are_the_mean_of_those_after_every_face(rules, pool, steps, seed):
    """The solver's short cuts (classes of roll, a state without its clock) must lose nothing."""
    history = play(contest(*rules, pool=pool, stay=1), seed=seed)
    for _step in range(steps):
        if history.prompt:
            go_on(history, [answering.default_answer(history)])
    game, state, solver = history.game, history.state, solver_for(history.game)
    if history.prompt and history.prompt.dice:
        every_face = super(type(game), game).roll_classes(state, history.prompt.dice)
        after = [(p, solver.odds(game.step(state, Roll(f)).state)) for f, p in every_face]
        odds = solver.odds(state)
        assert odds.expected_end == exactly(sum(p * o.expected_end for p, o in after))
        assert odds.of_getting_away == exactly(sum(p * o.of_getting_away for p, o in after))


def test_a_contest_of_thousands_of_days_is_solved_and_worded():
    rulings = {"any_loss_is_a_fail": True}
    fates = {"critical": [{"section": n, "text": "A slip.", "points": -12} for n in range(1, 7)]}
    history = play(contest(*EVERY_RULE, rulings=rulings, fates=fates), "destroy")
    odds = odds_of(history)
    # Every day but the last ends at 0 points, so twelve wins in a row are needed, then the dodge.
    run, dodge = Fraction(19, 40) ** 12, Fraction(19, 40)
    assert odds.expected_end == exactly(1 + (2 - dodge) / run)
    assert worded(history).endswith("On average the game ends on day 11561.")


def test_a_gap_of_ten_million_feet_is_closed_a_foot_a_round():
    odds = odds_of(play(chase("dungeon", (90, 91), distance=10_000_000), "delay=2"))
    assert odds[:2] == ({"caught": 1.0}, 2 + 10_000_180)


def test_a_finished_game_has_its_own_outcome():
    assert odds_of(play(contest(), "9,2 end=lost"))[:2] == ({"lost": 1.0}, 2)


def test_games_that_differ_only_in_name_share_what_is_solved():
    one, other = play(contest(prey="Wren")), play(contest(prey="Moss", title="Again"))
    assert solver_for(one.game) is solver_for(other.game)
    assert solver_for(one.game) is not solver_for(play(contest("fatal_rolls")).game)


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0.0, "<0.1%"), (0.0004, "<0.1%"), (0.28122, "28.1%"), (0.9996, ">99.9%"), (1.0, ">99.9%")],
)
def test_what_is_not_certain_never_reads_as_all_or_nothing(chance, text):
    assert percent(chance) == text


def test_certain_escape_leads_with_when():
    assert worded(play(contest())).endswith("Probably by day 4, and 9 times in 10 by day 8.")


def test_the_forecast_alone_names_the_pool_while_any_is_left():
    history = play(contest("fatal_rolls", pool=3), "10,4")
    assert "escaped 71.9%, lost 28.1%, if no Pred Points are spent" in worded(history)
    assert worded(history, "pass") == "71.9% to get away in the end"
    assert worded(history, "force") == "33.2% to get away in the end"


def test_bait_at_equal_speeds_is_the_only_way_out():
    history = play(chase("dungeon", (90, 90), pursuing={"wants_food": True}, distance=60))
    assert worded(history, "run") == worded(history) == ""
    assert worded(history, "drop-food") == "50% to get away in the end"
    assert worded(history, "stand") == "caught"


def test_a_loss_that_the_pred_can_make_certain_reads_as_certain():
    game = play(contest("fatal_rolls", pool=10), "9,14 pass 16,1 6,1 9,15")
    told = forecast(narrator_for(game.game), Solver(game.game), game.state, "finish")
    assert "lost 100%, if the pred plays its best" in told


@pytest.mark.parametrize(
    ("setup", "told"),
    [
        (chase("dungeon", (90, 90)), "never ends 100%, if they try nothing more than running."),
        (chase("dungeon", (90, 120), distance=420), ""),
        (chase("wilderness", (90, 90)), "9 times in 10 by day 1."),
        (chase("wilderness", (90, 120)), "escaped 82.4%, caught 17.6%."),
    ],
)
def test_the_odds_say_no_more_than_there_is_to_say(setup, told):
    assert told in worded(play(setup)) if told else not worded(play(setup))
