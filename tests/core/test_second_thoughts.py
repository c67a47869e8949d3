"""Undo, redo, reroll and corrected notes."""

import pytest

from core.engine import asides
from core.errors import Refused
from core.wording.log import read_log
from tests.playing import assert_stands, contest, go_on, lines, play


def last_dice(answers):
    return [entry.dice for entry in read_log(play(contest(), answers)) if entry.dice][-1]


@pytest.mark.parametrize("before", ["roll undo", "3,4 undo", "note=Rain points=1", "day undo"])
def test_undo_notes_and_actions_give_no_fresh_dice(before):
    assert last_dice(f"{before} roll") == last_dice("roll")


def test_a_blank_gets_the_die_that_the_app_would_have_rolled():
    assert last_dice("_,7") == (last_dice("roll")[0], 7)


def test_each_reroll_gives_fresh_dice():
    assert len({last_dice("roll" + " reroll" * count) for count in range(4)}) == 4


def test_a_reroll_replaces_the_roll_and_undo_brings_it_back():
    game = play(contest(), "points=2 1,20 reroll")
    assert [entry.kind for entry in read_log(game)].count("escape-roll") == 1
    assert_stands(go_on(game, "undo"), outcome="escaped")
    assert lines(game) == lines(play(contest(), "points=2 1,20"))


def test_a_reroll_keeps_a_note_made_since_the_roll():
    game = play(contest(), "1,20 note=Rain reroll")
    assert game.state == play(contest(), "1,20 reroll").state
    assert "Note: Rain" in lines(game)


def test_undo_takes_back_one_thing_at_a_time_and_redo_restores_them_in_order():
    game = play(contest(), "1,20 points=2 note=Rain")
    points = [go_on(game, word).state.points for word in ["undo"] * 3 + ["redo"] * 3]
    assert points == [2, 1, 0, 1, 2, 2]


@pytest.mark.parametrize(
    ("before", "answer"),
    [
        ("", "undo"),
        ("roll undo", "undo"),
        ("roll", "redo"),
        ("roll undo note=Rain", "redo"),
        ("roll undo points=1", "redo"),
        ("", "reroll"),
        ("1,20 points=2", "reroll"),
    ],
)
def test_with_nothing_to_take_back_the_answer_is_refused(before, answer):
    game = play(contest(), before)
    with pytest.raises(Refused, match=f"nothing to {answer}"):
        go_on(game, answer)


def test_a_struck_note_leaves_later_play_standing_and_comes_back_by_undo():
    game = play(contest(), "note=Rain 1,20")
    asides.amend(game, 1, "")
    assert "Note: Rain" not in lines(game)
    assert_stands(game, points=1)
    assert "Note: Rain" in lines(go_on(game, "undo"))


def test_a_roll_cannot_be_amended():
    with pytest.raises(Refused, match="Only a note"):
        asides.amend(play(contest(), "1,20"), 1, "20,1")
