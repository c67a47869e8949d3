"""The pred's best play, and standing orders."""

import json
from collections import Counter
from functools import cache
from itertools import pairwise, product
from statistics import mean, stdev

import pytest

from core.engine import answering, playing_on, progress
from core.engine.correcting import plan_fix
from core.engine.players import players_copy
from core.engine.prompt import Roll, Word
from core.errors import Refused
from core.odds.solver import Solver
from tests.playing import CASES, apply_fix, assert_stands, chase, contest, go_on, lines, play

WORKED = [json.loads(line) for line in (CASES / "best-play.jsonl").read_text().splitlines()]
GAMES = 300


def odds_of(history, aim=None):
    return Solver(history.game).odds(history.state, aim)


def worth(odds, aim):
    return odds.outcomes.get("lost", 0) if aim == "finish" else odds.expected_end


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case["name"])
def test_a_worked_position_is_solved_as_written(case):
    game, wanted = play(case["setup"], case["answers"]), case["odds"]
    odds = odds_of(game, case["pred"])
    assert Solver(game.game).best(game.state, case["pred"]) == wanted["best"]
    assert odds.expected_end == pytest.approx(
        wanted.get("expected_end", odds.expected_end), rel=1e-9
    )
    for outcome, chance in wanted.get("outcomes", {}).items():
        assert odds.outcomes[outcome] == pytest.approx(chance, rel=1e-9)


@pytest.mark.parametrize("aim", ["finish", "keep"])
@pytest.mark.parametrize("answers", ["", "9,1", "3,9 pass 3,9 pass 9,9", "prey=3"])
def test_the_odds_are_the_mean_over_all_400_pairs_of_the_best_option(aim, answers):
    rulings = {"points_cannot_kill": True, "any_loss_is_a_fail": True}
    fates = {"critical": [{"section": 1, "text": "A slip.", "points": -1}]}
    setup = contest("fatal_rolls", "re_imbibed", pool=7, rulings=rulings, fates=fates)
    history = play(setup, answers.replace("9,9", "20,19 2"))
    game, state = history.game, history.state

    @cache
    def value(at):
        if at.seen:
            return max(value(game.step(at, Word(each)).state) for each in game.prompt(at).options)
        return worth(Solver(game).odds(at, aim), aim)

    pairs = [pair for pair in product(range(1, 21), repeat=2) if not state.held or pair[1] == 3]
    ways = [mean(value(game.step(state, Roll(pair)).state) for pair in pairs)]
    if "re-imbibe" in history.prompt.actions:
        ways.append(value(game.step(state, Word("re-imbibe")).state))
    assert value(state) == pytest.approx(max(ways), rel=1e-9)


def played_out(setup, prefers=None):
    """Seeded games, by the setup's standing order or by always taking one option if it is there."""
    for seed in range(GAMES):
        game = play(setup, seed=seed)
        while prefers and game.prompt:
            options = game.prompt.options
            go_on(game, [prefers if prefers in options else answering.default_answer(game)])
        playing_on.play_out(game)
        yield game.state


@pytest.mark.slow
@pytest.mark.parametrize("aim", ["finish", "keep"])
def test_self_play_under_an_order_agrees_with_the_solved_figures(aim):
    setup = contest("fatal_rolls", "re_imbibed", pool=6, pred_plays=aim)
    odds, ends = odds_of(play(setup)), list(played_out(setup))
    seen, days = Counter(end.outcome for end in ends), [end.day for end in ends]
    for outcome, p in odds.outcomes.items():
        assert abs(seen[outcome] - GAMES * p) <= 4 * (GAMES * p * (1 - p)) ** 0.5
    assert abs(mean(days) - odds.expected_end) <= 4 * stdev(days) / GAMES**0.5


@pytest.mark.slow
@pytest.mark.parametrize("policy", ["pass", "block", "force"])
def test_no_simple_policy_beats_it(policy):
    setup = contest("fatal_rolls", pool=10)
    ends = list(played_out(setup, policy))
    assert mean(end.outcome == "lost" for end in ends) < worth(
        odds_of(play(setup), "finish"), "finish"
    )
    assert mean(end.day for end in ends) < odds_of(play(setup), "keep").expected_end


@pytest.mark.parametrize("aim", ["finish", "keep"])
def test_more_points_never_do_worse(aim):
    games = (play(contest("fatal_rolls", "re_imbibed", pool=pool)) for pool in range(30))
    worths = [worth(odds_of(game, aim), aim) for game in games]
    assert all(fewer < more for fewer, more in pairwise(worths))


def test_an_order_makes_the_choice_at_once_marks_it_and_is_undone_with_the_roll():
    game = play(contest("fatal_rolls", pool=5), "pred-plays=finish 15,2")
    assert_stands(game, asks="check-roll", pool=4)
    assert lines(game)[-2].endswith("(chosen by the app)")
    assert_stands(go_on(game, "undo"), asks="escape-roll", pool=5)
    assert_stands(go_on(game, "pred-plays=ask 15,2"), asks="spend")


def test_an_order_re_imbibes_before_the_first_die():
    rulings = {"re_imbibe_at_escape": False}
    setup = contest("re_imbibed", "added_difficulty", rulings=rulings, pred_plays="keep")
    assert_stands(play(setup, "5,15 5,15"), asks="re-imbibe-roll")


def test_an_order_chooses_afresh_in_a_fix():
    game = play(contest("fatal_rolls", pool=5, pred_plays="finish"), "15,2 20,1")
    apply_fix(game, plan_fix(game, 1, ["20,19"]))
    assert_stands(game, asks="escape-roll", pool=5, day=2)


def test_the_aim_is_kept_from_the_players():
    copy = players_copy(play(contest(pool=5, pred_plays="keep"), "pred-plays=finish"))
    assert "finish" not in repr((copy.state, copy.game.setup, lines(copy)))


@pytest.mark.parametrize(
    ("setup", "answers"),
    [
        (contest(pool=101, pred_plays="keep"), ""),
        (contest(pool=101), "pred-plays=keep"),
        (contest(pool=5), "pred-plays=keep pool=101"),
    ],
)
def test_an_order_is_refused_above_100_points(setup, answers):
    with pytest.raises(Refused, match="up to 100"):
        play(setup, answers)


def test_a_chase_has_no_best_play():
    with pytest.raises(Refused, match="contest"):
        odds_of(play(chase("water", (60, 60))), "keep")


def test_a_solve_can_be_stopped_and_what_is_solved_is_then_answered_at_once():
    def stop_at_3(done, _total):
        if done == 3:
            raise TimeoutError

    game = play(contest(pool=9, fates={"normal": [{"section": 2, "text": "Its own table."}]}))
    with progress.watched_by(stop_at_3), pytest.raises(TimeoutError):
        odds_of(game, "keep")
    odds_of(game, "keep")
    reports = []
    with progress.watched_by(lambda *report: reports.append(report)):
        odds_of(go_on(game, "9,11 block 9,1"), "keep")
    assert reports == []


def test_a_pool_too_large_to_solve_is_refused_before_any_solving():
    game = play(contest("re_imbibed", pool=9999))
    with (
        progress.watched_by(lambda *_so_far: pytest.fail("Solving")),
        pytest.raises(Refused, match="100"),
    ):
        game.game.strategy().best(game.state, "keep")
