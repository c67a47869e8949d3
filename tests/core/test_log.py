"""What the log says, and to whom."""

import pytest

from core.engine import asides
from core.engine.players import players_copy
from core.wording.log import read_log
from tests.playing import chase, contest, lines, play


@pytest.mark.parametrize(
    ("answers", "line"),
    [
        ("12,12", "Serpent 12, Wren 12: a tie, so the pred wins. (dice typed in)"),
        ("8,15", "Serpent 8, Wren 15: the prey wins a point, and has 1 of 3. (dice typed in)"),
        (
            "8,1",
            "Serpent 8, Wren 1: the prey rolled a 1, so a crit check decides how bad the fail is. "
            "(dice typed in)",
        ),
        ("points=2", "GM: the prey now has 2 of 3 points."),
        ("end=released", "The GM ends the game: released."),
        (
            "8,1 8,2 2",
            "Critical fate (rolled 2): A boot slips off and sails away into the dark. "
            "(dice typed in)",
        ),
    ],
)
def test_a_contest_line_gives_the_dice_and_the_reason(answers, line):
    assert lines(play(contest(), answers))[-1] == line


def test_an_empty_section_is_logged_by_table_and_number():
    game = play(contest(fates={"normal": [{"section": 1, "text": "Hiccups."}]}), "8,1 8,2 3")
    assert lines(game)[-1].startswith("Critical fate (rolled 3): the table has nothing")


@pytest.mark.parametrize(
    ("modifier", "line"),
    [
        (25, "-25 for speed, +25 from the GM = 70%. Rolled 82: too high. (dice typed in)"),
        (
            -50,
            "-25 for speed, -50 from the GM = -5%, which counts as 5%. "
            "Rolled 82: too high. (dice typed in)",
        ),
    ],
)
def test_an_evasion_line_shows_the_sum(modifier, line):
    assert (
        lines(play(chase("wilderness", (60, 120), modifier=modifier), "82"))[-1]
        == f"Chance to get away: 70% for the sizes of the two groups, {line}"
    )


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize(
    ("answers", "ending"),
    [
        ("roll", "."),
        ("_,_", "."),
        ("_,7", ". (some dice typed in)"),
        ("3,7", ". (dice typed in)"),
        ("3,7 reroll", ". (rerolled by the GM)"),
    ],
)
def test_every_log_says_where_the_dice_came_from(answers, ending, players):
    assert lines(play(contest(), answers), players=players)[-1].endswith(ending)


def test_only_the_gms_doing_is_marked_as_such():
    log = read_log(play(contest(), "3,7 points=2"), since=1)
    assert [entry.by_gm for entry in log] == [False, True]


def test_players_see_notes_but_not_secrets():
    game = play(contest(), "note=Rain secret=Tunnel")
    assert lines(game, since=1) == ["Note: Rain", "Secret: Tunnel"]
    assert lines(game, since=1, players=True) == ["Note: Rain"]


def test_a_corrected_secret_stays_secret():
    game = play(contest(), "secret=Tunnel")
    asides.amend(game, 1, "Bridge")
    assert lines(game, since=1) == ["Secret: Bridge (corrected)"]
    assert lines(game, since=1, players=True, undone=True) == []


def test_only_the_gm_can_see_undone_steps():
    game = play(contest(), "note=Rain undo")
    assert lines(game, since=1, undone=True) == ["Note: Rain (undone)", "Undo. Back to: Day 1."]
    assert lines(game, since=1, undone=True, players=True) == []


def test_players_learn_neither_the_direction_nor_its_die():
    game = play(chase("wilderness", (60, 60)), "100 3")
    assert lines(game)[-1] == "Rolled 3 for direction: they flee east, 12 miles. (dice typed in)"
    seen = read_log(players_copy(game))[-1]
    assert (seen.text, seen.dice) == ("They flee all day, with no time to map.", ())


def test_a_passed_spend_does_not_read_as_a_second_roll():
    assert lines(play(contest(pool=5), "13,16 pass"))[-2:] == [
        "Serpent 13, Wren 16: the pred may spend Pred Points on this roll. (dice typed in)",
        "No Pred Points are spent: the prey wins a point, and has 1 of 3.",
    ]
