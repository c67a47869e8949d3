"""Members, obstacles, the ground, and rolls outside the rules."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.chase.wilderness.trail import to_a_tenth
from core.engine import playing_on
from core.engine.players import players_copy
from core.errors import Invalid, Refused
from core.games import narrator_for
from core.odds.solver import Solver
from core.wording.log import folded, read_log, recap
from tests.playing import assert_stands, chase, go_on, lines, party, play, view


def dungeon(speeds=(60, 60), distance=100, **more):
    return chase("dungeon", speeds, distance=distance, **more)


def wilderness(**more):
    return chase("wilderness", (60, 60), **more)


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"fleeing": party()["fleeing"] | {"size": 1}}, "fleeing.size"),
        ({"fleeing": party()["fleeing"] | {"speed": 60}}, "fleeing.speed"),
        ({"pursuing": {"members": [{"name": "ALDRIC", "speed": 60}]}}, "pursuing.members[1].name"),
        ({"pursuing": {"members": []}}, "pursuing.speed"),
    ],
)
def test_a_setup_with_members_names_its_mistake(change, key):
    with pytest.raises(Invalid) as refusal:
        play(party() | change)
    assert [problem.key for problem in refusal.value.problems] == [key]


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ("fleeing-speed=90", "has members"),
        ("speed=Aldrik:90", "Did you mean Aldric"),
        ("speed=Aldric", "a name and a number"),
        ("count=Retainers:0", "from 1"),
        ("join=Brom", "in the chase already"),
        ("leave=Brom speed=Brom:30", "out of the chase"),
        ("leave=Brom leave=Aldric leave=Retainers", "last member"),
        ("split=0:1:x", "getaway split"),
        ("obstacle=0", "from 1"),
        ("dice=7", "Give dice"),
        ("dice=2d6 3", "Give dice"),
    ],
)
def test_a_wrong_action_is_refused_with_its_cause(answers, cause):
    with pytest.raises(Refused, match=cause):
        play(party(), [answers] if answers.startswith("dice") else answers)


def test_a_name_may_hold_spaces_commas_and_colons_and_is_stored_by_place():
    setup = party() | {"pursuing": {"members": [{"name": "Gnoll: the big, one", "speed": 90}]}}
    game = play(setup, ["speed=gnoll: THE big,  one:120"])
    assert (game.state.pursuing_speed, game.steps[-1].answer) == (120, "speed=#4:120")


def test_a_change_says_what_follows():
    assert lines(play(party(), "speed=Aldric:90"))[-1] == (
        "Aldric now has a speed of 90 ft. "
        "Grey Company: speed now 90 ft, so both sides are equally fast."
    )


def test_members_on_water_have_the_bracketed_speed():
    setup = party("water") | {"fleeing": {"members": [{"name": "Gull", "speed": "360' (120')"}]}}
    assert play(setup).state.fleeing_speed == 120
    assert play(setup, ["speed=Gull:90' (30')"]).state.fleeing_speed == 30


def test_a_faster_side_escapes_at_a_gap_of_0_while_the_pursuers_are_stopped():
    game = play(dungeon((120, 100)) | {"forced_to_stop": True}, "obstacle=1 run")
    assert_stands(game, outcome="escaped", gap=0)


def test_the_round_of_a_stop_is_run_and_the_lost_ones_are_not():
    game = play(dungeon(distance=60, pursuing={"tires": True}), "obstacle=2 run run run")
    assert (game.state.pursuing_run, game.state.fleeing_run) == (1, 3)


def test_an_obstacle_costs_dice_that_only_the_gm_sees():
    game = play(dungeon(), "obstacle=1d4+10:Net")
    assert 11 <= view(game)["obstacles"][0]["rounds"] <= 14
    assert lines(game)[-2].startswith("Secret roll, 1d4+10")
    assert lines(game, players=True)[-2:] == [
        "The gap is 100 ft.",
        "Net: left 100 ft ahead of the pursuers.",
    ]


@pytest.mark.slow
@given(
    st.sampled_from([(60, 60), (60, 90), (0, 7), (89, 90)]),
    st.lists(st.sampled_from(["run", "obstacle=2", "halt=2", "delay=1", "gap=333"]), max_size=6),
)
def test_the_odds_skip_rounds_to_the_end_that_play_reaches(speeds, answers):
    game = play(dungeon(speeds, distance=900), answers if "gap=333" not in answers else answers[:2])
    odds = Solver(game.game).odds(game.state)
    playing_on.play_out(game)
    assert odds.outcomes == {game.state.outcome or "endless": 1.0}
    assert odds.expected_end == (game.state.time if game.state.outcome else None)


@pytest.mark.parametrize(
    ("setup", "answers", "stands"),
    [
        (dungeon((60, 90), 300), "onward", {"round": 10, "gap": 30, "outcome": None}),
        (dungeon((60, 90), 300), "onward onward", {"outcome": "caught"}),
        (dungeon(distance=300), "obstacle=2 onward", {"round": 6, "delay": 2}),
        (dungeon(distance=300), "obstacle=2 onward onward", {"round": 8, "delay": 0}),
        (dungeon(), "onward", {"round": 31, "exhausted": ["fleeing"]}),
        (dungeon(), "onward onward", {"round": 32}),
        (chase("water", (90, 90), distance=300), "99 onward", {"gap": 30}),
    ],
)
def test_onward_runs_until_something_changes(setup, answers, stands):
    assert_stands(play(setup, answers), **stands)


def test_like_rounds_fold_into_one_line():
    log = folded(read_log(play(dungeon((60, 90), 300), "onward onward")))
    assert [(line.time, line.until) for line in log][2:] == [
        (1, 9),
        (10, None),
        (10, None),
    ]
    assert log[2].text == "The gap falls from 300 ft to 30 ft."


@pytest.mark.parametrize(
    ("answers", "told"),
    [
        ("run=7 stand", "The party 420 ft, Gnolls 420 ft, in 1 min 10 s"),
        ("run end", "The party 60 ft, Gnolls 60 ft, in 10 s"),
    ],
)
def test_the_end_gives_the_feet_and_the_time(answers, told):
    assert told in recap(play(dungeon(), answers))[0]


def test_pursuing_characters_are_asked_in_their_own_words():
    game = play(dungeon(characters="pursuing"))
    moves = narrator_for(game.game).moves(game.state, game.prompt)
    assert moves[1].label.startswith("Keep after them")
    assert (moves[6].answer, game.prompt) == ("end=escaped", play(dungeon()).prompt)
    assert "given up" in lines(go_on(game, "end=escaped"))[-1]


def test_a_free_roll_changes_neither_the_game_nor_its_coming_dice():
    plain, aside = play(wilderness(), "roll"), play(wilderness(), "dice=2d6+1 dice=2d6+1 roll")
    assert (aside.state, lines(aside, players=True)) == (plain.state, lines(plain))
    first, second = (line for line in read_log(aside) if line.kind == "dice")
    assert first.dice != second.dice
    assert first.text.endswith(f"= {sum(first.dice) + 1}.")


@pytest.mark.parametrize(
    ("kind", "answers", "gap"), [("dungeon", "7", 70), ("water", "99 24", 720)]
)
def test_a_distance_is_taken_as_its_total(kind, answers, gap):
    assert_stands(play(chase(kind, (60, 90)), answers), gap=gap)


@pytest.mark.parametrize("total", ["1", "13"])
def test_a_total_that_the_dice_cannot_show_is_refused(total):
    with pytest.raises(Refused, match="from 2 to 12"):
        play(chase("dungeon", (60, 90)), total)


@pytest.mark.parametrize(("name", "directions", "face"), [("NE", 8, 2), ("юв", 8, 4), ("se", 6, 3)])
def test_a_direction_is_taken_by_its_name(name, directions, face):
    assert read_log(play(wilderness(directions=directions), ["99", name]))[-1].dice == (face,)


def test_the_log_gives_the_sum_of_a_days_miles():
    assert "12 miles × 2/3 for forest = 8" in lines(play(wilderness(terrain="forest"), "99 3"))[-1]


def test_a_forced_march_owes_a_days_rest():
    game = play(wilderness(pace="forced"), "99 3 pace=walking stand")
    assert "must rest for a full day" in narrator_for(game.game).summary(game.state)


def test_nothing_of_the_ground_reaches_the_players():
    told = set()
    for ground in ({"terrain": "swamp", "start_hex": "0507"}, {"pace": "forced"}):
        copy = players_copy(play(wilderness(**ground), "99 3 terrain=hills flee 99 1 stand"))
        summary = narrator_for(copy.game).summary(copy.state, copy.events())
        told.add(repr((lines(copy), view(copy), recap(copy), summary, copy.state)))
    assert len(told) == 1
    assert view(copy)["place"] is None


def test_dense_woods_count_for_the_players_without_being_named():
    copy = players_copy(play(wilderness(terrain="dense-woods"), "99 3 flee"))
    assert view(copy)["chance"] == 95
    assert "woods" not in " ".join(lines(copy))


@pytest.mark.parametrize(("miles", "tenth"), [("1/20", 0.1), ("-1/20", -0.1), ("-1/30", 0.0)])
def test_halves_round_away_from_zero(miles, tenth):
    assert str(to_a_tenth(Fraction(miles))) == str(tenth)


def test_no_count_takes_a_side_past_its_limit():
    game = play(party(), "leave=Brom count=Aldric:999997")
    for answer in ("count=Retainers:4", "join=Brom"):
        with pytest.raises(Refused, match="at most"):
            go_on(game, answer)
    members = [{"name": name, "speed": 60, "count": 600_000} for name in "ab"]
    with pytest.raises(Refused, match="at most"):
        play(party(fleeing={"members": members}))
