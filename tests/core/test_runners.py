"""Scattered runners, loads and newcomers, beyond the worked cases."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.chase.member_lines import read_lines
from core.chase.movement import read_modes
from core.chase.wilderness.hexes import HexMap
from core.engine import playing_on, referee
from core.engine.players import players_copy
from core.games import narrator_for
from core.wording.log import read_log
from tests.playing import assert_stands, chase, go_on, lines, party, play


def flight(speeds, pursuers=90, distance=80):
    members = [{"name": f"Runner {n}", "speed": speed} for n, speed in enumerate(speeds)]
    return {
        "game": "dungeon",
        "distance": distance,
        "fleeing": {"members": members, "scatter": True},
        "pursuing": {"speed": pursuers},
    }


@pytest.mark.parametrize(
    ("load", "speed"),
    [("0 cn", 120), ("400 cn", 120), ("401 coins", 90), ("750 мн", 60), ("1,600 cn", 30)],
)
def test_a_load_is_not_a_speed(load, speed):
    assert read_modes(load)[0].speed(on_water=False) == speed


def test_the_row_numbers_of_a_pasted_list_are_not_counts():
    members = read_lines("1. Aldric 60\n2) Brom 750 cn\n3\tCyra\t90").members
    assert [(each.name, each.count) for each in members] == [
        ("Aldric", 1),
        ("Brom", 1),
        ("Cyra", 1),
    ]


@given(st.lists(st.sampled_from([30, 60, 90, 120]), min_size=1, max_size=6), st.integers(1, 300))
def test_what_the_lane_foretells_is_what_happens(speeds, distance):
    history = play(flight([30, *speeds], distance=distance))
    foretold, happened = history.game.prospects(history.state), {}
    while not history.state.outcome and history.state.round < 20:
        round_ = history.state.round
        referee.answer(history, "follow" if history.prompt.id == "reached" else "run")
        for place, member in enumerate(history.state.members):
            if member.fate:
                happened.setdefault(place, (member.fate, round_))
    assert foretold == happened


def test_the_players_do_not_see_a_ruling_on_what_pursuers_want():
    history = play(flight([30, 60]), "on=wants_food off=needs_sight")
    public = players_copy(history)
    assert "lure" not in [line.kind for line in read_log(public)]
    assert public.state == players_copy(play(flight([30, 60]))).state


@pytest.mark.parametrize(
    ("start", "name"), [("0507", "0506"), ("C07", "C06"), ("112.034", "112.033")]
)
def test_a_later_hex_is_named_in_the_style_of_the_first(start, name):
    hexes = HexMap(start, 6, even_are_shifted=True)
    assert hexes.name(hexes.start._replace(row=hexes.start.row - 1)) == name


def test_a_corner_is_never_left_beyond_a_gap_that_the_gm_has_narrowed():
    history = play(chase("dungeon", (90, 90), distance=200), "corner gap=50")
    assert history.state.corner == 50
    assert go_on(history, "run").state.outcome is None


def test_a_scattered_crowd_plays_on_only_as_far_as_its_file_can_hold():
    members = [{"name": f"Runner {n}", "speed": 60} for n in range(100)]
    setup = chase("dungeon", (60, 61), distance=10_000_000)
    history = play(setup | {"fleeing": {"members": members, "scatter": True}})
    assert "Stopped early" in playing_on.play_out(history)
    assert len(history.steps) == 251


def test_the_side_that_cannot_move_is_not_saved_by_a_corner_and_the_round_says_so():
    history = play(chase("dungeon", (90, 90), distance=200), "fleeing-speed=0 corner run")
    assert_stands(history, outcome=None, gap=110)
    assert lines(history)[-1].endswith("The corner did not lose the pursuers.")


def test_the_status_gives_the_feet_that_each_runner_and_the_pursuers_have_run():
    history = play(party(distance=300), "run scatter=fleeing run")
    summary = narrator_for(history.game).summary(history.state, history.events())
    assert "Aldric 120 ft, Brom 150 ft, Retainers 180 ft, Gnolls 180 ft" in summary
