import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from core.wording.log import condensed, only_adds, read_log
from tests.playing import chase, contest, play
from tests.strategies import KINDS, chances, setups, wander
from tui.lines import words_of
from tui.pictures.log.entries import entries_of
from tui.pictures.log.folding import RoundFolder
from tui.pictures.log.rows import LogRows


def rows(history, width=60):
    return LogRows(width, entries_of(history, condensed(read_log(history)))).rows


def texts(history, width=60):
    return [words_of(row).rstrip() for row in rows(history, width)]


def test_each_kind_of_line_is_in_words_and_the_dice_have_their_column():
    answers = ["5,15", "note=Fog.", "secret=Hoard", "10,1", "15,5", "2", "points=2", "3,19"]
    assert texts(play(contest(), answers), 70)[3:] == [
        "Day 1 " + "─" * 46 + " now 1 of 3 points",
        "   5 : 15† Wren wins a point.",
        "  Note: Fog.",
        "  Secret: Hoard",
        "  10 : 1 † The prey rolled a 1, so a crit check follows.",
        "  15 : 5 † Serpent wins this crit check roll.",
        "  The prey loses the crit check, so it is a critical fail.",
        "  Critical fate (rolled 2): A boot slips off and sails away into the",
        "  dark.†",
        "Day 2 " + "─" * 46 + " now 3 of 3 points",
        "  GM: the prey now has 2 of 3 points.",
        "   3 : 19† Wren wins a point.",
        "  Wren has enough points, and escapes!",
    ]


def test_each_side_has_its_colour_and_the_losing_die_has_none():
    row = rows(play(contest(pred="Wren's bane"), "15,5"))[-1]
    assert {("15", "hunter"), ("5 ", "dim"), ("Wren's bane", "hunter")} <= set(row)
    assert ("The party", "quarry") in rows(play(chase("dungeon", (90, 90), distance=60), "run"))[-1]


def test_dice_that_the_pred_passes_are_shown_once_and_dice_that_it_changes_twice():
    waiting = "   9 : 11† Serpent may spend Pred Points."
    assert texts(play(contest(pool=5), "9,11"), 70)[4:] == [waiting]
    assert texts(play(contest(pool=5), "9,11 pass"), 70)[4:] == ["   9 : 11† Wren wins a point."]
    assert texts(play(contest(pool=5), "9,11 block"), 70)[4] == waiting


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=10)
@given(data=st.data(), chance=chances)
def test_a_log_drawn_step_by_step_is_the_log_drawn_whole(kind, data, chance):
    history = play(data.draw(setups(kind)))
    since = 0
    for _answer in wander(history, chance):
        if not (since and only_adds(history, since)):
            log, folder, since = LogRows(37), RoundFolder(), 0
        stale, lines = folder.add(read_log(history, since=since))
        log.drop_last(stale)
        log.extend(entries_of(history, lines))
        since = len(history.steps)
        assert log.rows == rows(history, 37)
        assert max(cell_len(words_of(row)) for row in log.rows) <= 37
