import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from core.chase.wilderness.trail import trail
from core.engine import referee
from core.engine.players import copy_for
from tests.playing import chase, contest, go_on, play
from tui.lines import fit, wrap
from tui.pictures.charts import Series, draw_chart
from tui.pictures.status import draw_status
from tui.pictures.view import View, gauge

LONG = "Aldegunda " * 6
WIDE = "龍の巣の大きな蛇🐉" * 6
FLIGHT = "99 " + " flee 99 ".join(str(n * 5 % 8 + 1) for n in range(60))


def drawn(history, width=35, height=14, players=False):
    view = View.now(copy_for(history, players=players))
    return [
        "".join(text for text, _tone in line).rstrip() for line in draw_status(view, width, height)
    ]


def test_the_track_marks_the_sentience_steps_under_their_points():
    lines = drawn(play(contest("fatal_rolls", "sentience"), "5,15"))
    assert lines[1] == "● ○ ○ ○ ○ ○"
    assert lines[2].startswith("  △   ▲")


def test_the_week_counts_down():
    lines = drawn(play(contest("gone_and_back"), "destroy 15,5 15,5"))
    assert "Gone: needs 6 by day 8      ■■■■■□□" in lines


def test_the_cell_in_force_is_bracketed_as_well_as_lit():
    lines = drawn(play(chase("wilderness", (90, 90))))
    assert [line for line in lines if "[" in line] == ["5-12  1-3:35    4-8:50   [9+:70]"]


def test_only_the_gm_has_the_map():
    history = play(chase("wilderness", (90, 90)), "99 3 flee 99 1")
    assert "25.5 miles north-east (45°) of ⌂" in drawn(history)
    assert "⌂" not in "".join(drawn(history, players=True))


def test_six_directions_are_those_of_a_hex_map():
    history = play(chase("wilderness", (60, 60), directions=6), "99 2 flee 99 3")
    end = trail(View(history, history.head).events(), 6)[-1]
    assert (end.bearing, end.miles) == (90, pytest.approx(12 * 3**0.5))


@pytest.mark.parametrize(("gap", "run"), [(1, "►━●"), (100_000, "►" + "━" * 31 + "●")])
def test_any_gap_is_on_the_lane(gap, run):
    assert run in "".join(drawn(play(chase("dungeon", (90, 120), distance=gap))))


@pytest.mark.parametrize("name", [LONG, WIDE], ids=["long", "wide"])
@pytest.mark.parametrize(("width", "height"), [(35, 9), (35, 14), (48, 30), (34, 4)])
def test_every_picture_keeps_to_its_room(name, width, height):
    sides = {"fleeing": {"name": name}, "pursuing": {"name": name, "size": 1_000_000}}
    rules = ("sentience", "gone_and_back", "re_imbibed")
    for history in (
        play(contest(*rules, pool=9999, pred=name, prey=name, stay=365), "destroy"),
        play(contest(*rules, pred=name, prey=name), "destroy 20,19"),
        play(chase("dungeon", (0, 100_000), **sides, distance=10_000_000), "delay=3"),
        play(chase("water", (0, 0), **sides, distance=1), "100"),
        play(chase("wilderness", (90, 90), **sides), FLIGHT),
        play(chase("wilderness", (0, 0), **sides), "99 1"),
    ):
        lines = drawn(history, width, height)
        assert len(lines) == height
        assert max(map(cell_len, lines)) <= width


def test_a_gauge_is_empty_or_full_only_when_it_is():
    assert [gauge(n, 100, 4) for n in (0, 1, 99, 100)] == ["□□□□", "■□□□", "■■■□", "■■■■"]


def test_a_column_is_empty_or_full_only_when_it_is():
    top, foot, *_axis = draw_chart(Series([0, 1e-9, 1 - 1e-9, 1], "abcd"), 10, 4)
    assert (top[1][0], foot[1][0]) == ("  ▇█", " ▁██")


@given(st.text("ab 龍🐉é", max_size=60), st.integers(4, 30))
def test_wrapping_keeps_every_letter_within_the_width(text, width):
    lines = wrap(text, width, hang=2)
    assert max(map(cell_len, lines)) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert cell_len(fit(text, width)) == width


def test_a_long_flight_is_numbered_by_tens():
    lines = drawn(play(chase("wilderness", (90, 90)), "99 " + " flee 99 ".join("3" * 60)), 48, 30)
    (trail_line,) = [line for line in lines if line.startswith("⌂")]
    assert re.findall(r"\d+", trail_line) == ["10", "20", "30", "40", "50"]


def test_a_long_name_gives_way_to_the_rounds_run():
    lines = drawn(play(chase("dungeon", (90, 90), {"name": LONG}), "3,3 run"))
    assert "Aldegunda Aldegunda Al… run 1 of 30" in lines


@pytest.mark.parametrize("height", range(9, 15))
def test_a_day_due_east_is_drawn_straight(height):
    lines = drawn(play(chase("wilderness", (90, 90)), "99 3"), height=height)
    assert any(re.match("⌂[ ·]+●", line) for line in lines)


def test_an_undone_day_is_mapped_as_it_stood():
    history = play(chase("wilderness", (60, 60)), "99 3 flee 99 3 flee 99 3")
    third_day = history.head
    referee.go_back(history, 2)
    go_on(history, "modifier=5")
    assert [place.day for place in trail(View(history, third_day).events(), 8)] == [0, 1, 2, 3]
