"""The app's dice, and typed ones."""

import pytest

from core.engine.dice import app_die, read_faces
from core.errors import Refused
from tests.playing import contest, play


def test_the_apps_faces_never_change():
    # A saved game goes on with these dice, whichever version opens it.
    assert [app_die(20, 7, roll, 0) for roll in range(6)] == [20, 19, 15, 19, 12, 9]
    assert [app_die(100, -1, 3, 1, rerolls) for rerolls in range(3)] == [52, 10, 90]


@pytest.mark.parametrize("sides", [2, 6, 8, 20, 100])
def test_every_face_comes_up_and_no_other(sides):
    assert {app_die(sides, 7, roll, 0) for roll in range(1500)} == set(range(1, sides + 1))


@pytest.mark.parametrize("text", ["5,15", "5 15", "5/15", " 5 , 15 "])
def test_faces_are_read_however_they_are_parted(text):
    assert read_faces(text, (20, 20)) == (5, 15)


@pytest.mark.parametrize("text", ["5", "5,15,3", "0,5", "21,5", "00,5", "5,x", "5,", "1.5,2"])
def test_faces_that_do_not_fit_are_refused(text):
    with pytest.raises(Refused, match="d20"):
        read_faces(text, (20, 20))


@pytest.mark.parametrize("text", ["[5, 15]", "(5, 15)", "[5] [15]", " [ 5,15 ] "])
def test_dice_are_taken_in_a_dice_bots_brackets(text):
    assert play(contest(), [text]).steps[-1].answer == "5,15"


@pytest.mark.parametrize("text", ["Roll it, please", "Set_Points=2"])
def test_a_refused_answer_is_quoted_as_it_was_typed(text):
    with pytest.raises(Refused, match=f'take "{text}" right now'):
        play(contest(), [text])
