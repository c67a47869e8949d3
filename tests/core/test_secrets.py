"""What the players' copy leaves out, however the secret was made or changed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engine import asides, referee
from core.engine.correcting import plan_fix
from core.engine.players import players_copy
from core.wording.log import read_log
from tests.playing import apply_fix, chase, contest, go_on, lines, party, play, view
from tests.strategies import KINDS, chances, setups, wander


def seen(history):
    return lines(history, players=True), view(players_copy(history))


def fixed(history, step, *answers, **how):
    apply_fix(history, plan_fix(history, step, answers, **how))
    return history


def test_the_players_copy_has_no_seed():
    public = players_copy(play(contest(seed=987654), "9,9", seed=987654))
    assert "987654" not in repr((public.seed, public.game.setup, public.steps))


def test_no_miles_tell_the_terrain():
    on = (play(party("wilderness", terrain=each), "100 3") for each in ("clear", "swamp"))
    clear, swamp = map(seen, on)
    assert (clear, "mile" in " ".join(clear[0])) == (swamp, False)


def test_rolled_rounds_stay_hidden_until_they_have_run_out():
    games = [
        play(party(distance=80), "obstacle=1d100+1:Door obstacle=2:Oil", seed) for seed in (1, 2)
    ]
    assert games[0].state != games[1].state
    assert [each["rounds"] for each in seen(games[0])[1]["obstacles"]] == [None, 2]
    for _round in range(3):
        assert seen(games[0]) == seen(games[1])
        games = [go_on(game, "run") for game in games]
    assert seen(games[0])[1]["delay"] is None
    assert seen(go_on(games[0], "delay=3"))[1]["delay"] == 3


@pytest.mark.parametrize(
    ("answers", "step", "answer"),
    [("100 roll 100", 2, "5"), ("terrain=swamp 100 3", 1, "terrain=hills")],
)
def test_a_fix_of_a_secret_alone_is_not_announced(answers, step, answer):
    game = play(party("wilderness"), answers)
    before = seen(game)
    assert seen(fixed(game, step, answer)) == before
    assert "correction" in " ".join(lines(game))


@pytest.mark.parametrize("words", ["", "Snow"])
def test_going_back_leaves_an_earlier_note_as_it_was_amended(words):
    game = play(contest(), "note=Slip 9,9 8,8 7,7")
    asides.amend(game, 1, words)
    referee.go_back(game, 3)
    for answer, day in (("undo", 2), ("redo", 3), ("redo", 4)):
        assert "Slip" not in repr(players_copy(game).steps)
        assert go_on(game, answer).state.day == day


def test_a_note_is_made_secret_or_public_where_it_stands():
    game = play(contest(), "note=Slip secret=Rain 9,9")
    fixed(fixed(game, 1, "secret"), 2, "public")
    assert lines(game, players=True) == lines(play(contest(), "note=Rain 9,9"), players=True)
    assert "Slip" not in repr(players_copy(game).steps)
    assert lines(game)[2:4] == ["Secret: Slip", "Note: Rain"]


def test_a_fix_keeps_both_dice_of_a_pair_that_was_rerolled():
    game = play(contest(), "15,5 prey=2 pred=10 reroll")
    before = game.state, lines(game)[-1]
    assert (fixed(game, 1, "16,5").state, lines(game)[-1]) == before


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=25)
@given(data=st.data(), chance=chances)
def test_a_note_put_in_anywhere_changes_nothing_else(kind, data, chance):
    game = play(data.draw(setups(kind)))
    for _answer in wander(game, chance, 25):
        if referee.last_roll(game) and chance.random() < 0.2:
            go_on(game, "reroll")

    def told(history):
        log = (line for line in read_log(history) if line.kind != "fix" and line.told != "New")
        return history.state, sorted((line.told, line.dice) for line in log)

    for step in game.standing[1:]:
        assert told(plan_fix(game, step, ["note=New"], before=True).draft) == told(game)


@pytest.mark.parametrize(
    ("kind", "side", "speed"),
    [
        ("water", {}, 120),
        ("water", {"mode": "walking"}, 20),
        ("dungeon", {}, 60),
        ("dungeon", {"mode": "Swim"}, 360),
    ],
)
def test_a_side_moves_in_its_mode_or_else_the_one_that_suits(kind, side, speed):
    setup = chase(kind, (30, "60' (20') / 360' (120') swimming"), pursuing=side)
    assert play(setup).state.pursuing_speed == speed


def test_a_flier_flies_unless_it_is_given_a_pace():
    setups = (
        chase("wilderness", ("240' flying", 90), **more) for more in ({}, {"pace": "walking"})
    )
    assert [play(setup).state.pace for setup in setups] == ["flying", "walking"]
