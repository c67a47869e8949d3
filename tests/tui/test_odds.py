"""The odds as the GM meets them, in play and on their own screen."""

import re
from threading import Event

import pytest
from textual import events

from core.odds.solver import Solver
from tests.playing import assert_stands, chase, contest
from tests.tui.driving import (
    from_menu,
    in_a_loop,
    pointed_at,
    press,
    running,
    saved,
    screen_words,
    showing,
    write_game,
)


@pytest.mark.parametrize(
    ("setup", "answers"),
    [
        (contest("fatal_rolls", pool=5), "10,3"),
        (contest("fatal_rolls", "re_imbibed"), "points=5 5,15"),
        (chase("wilderness", (120, 90)), "100 1"),
        (chase("dungeon", (90, 120), pursuing={"wants_food": True}, distance=60), ""),
    ],
    ids=["spend", "re-imbibe", "flee or stand", "bait"],
)
@in_a_loop
async def test_each_option_shows_the_odds_after_it(setup, answers):
    path = write_game(setup, answers)
    async with running(path) as pilot:
        options = [row.cells for row in pilot.app.screen.panel.options.rows]
        assert len(options) == len(saved(path).prompt.options) > 1
        assert all(odds in screen_words(pilot.app, "#prompt") for _option, odds in options)
        assert len({odds for _option, odds in options}) > 1


@in_a_loop
async def test_while_a_pool_is_left_every_figure_says_what_it_rests_on():
    async with running(write_game(contest("fatal_rolls", pool=5), "10,3")) as pilot:
        assert "no more is spent" in screen_words(pilot.app, "#status")
        assert "no more is spent" in pointed_at(pilot.app)
        await press(pilot, "f4")
        assert screen_words(pilot.app).count("no more is spent") == 3


@in_a_loop
async def test_the_gm_can_hide_the_odds_and_they_stay_hidden():
    path = write_game(chase("dungeon", (90, 120), distance=60))
    async with running(path) as pilot:
        assert "%" in screen_words(pilot.app)
        await from_menu(pilot, "hide the odds")
        assert "%" not in screen_words(pilot.app)
    async with running(path) as pilot:
        assert "%" not in screen_words(pilot.app)


@in_a_loop
async def test_keys_are_answered_while_the_odds_are_being_solved(monkeypatch):
    path, solved, odds = write_game(contest()), Event(), Solver.odds
    async with running(path) as pilot:
        monkeypatch.setattr(Solver, "odds", lambda *given: solved.wait(30) and odds(*given))
        try:
            for key in ("f5", "f5", "f5"):
                pilot.app.post_message(events.Key(key, None))
            await pilot.pause()
            await pilot.app.keyboard.waiting.join()
            assert_stands(saved(path), day=4)
        finally:
            solved.set()


@in_a_loop
async def test_the_odds_screen_has_each_outcome_and_both_charts():
    async with running(write_game(contest("fatal_rolls"), "9,9")) as pilot:
        await press(pilot, "f4")
        words = screen_words(pilot.app)
        assert re.search("escaped 71.9% ■+□+ lost 28.1% ■+□+", words)
        assert "Chance that it is over, by day" in words
        assert "Chance of getting away, step by step so far" in words
        await press(pilot, "f4")
        assert showing(pilot.app) == "PlayScreen"


@pytest.mark.parametrize(
    ("setup", "answers", "lead"),
    [
        (contest(), "", "Likely out by day"),
        (contest(stay=365), "", "Likely out by day 3"),
        (contest(), "5,15 5,15 5,15", "Day 1: escaped"),
        (contest(), "end", "ended"),
        (chase("dungeon", (90, 90), distance=60), "run=200", "ndless 100%"),
        (chase("dungeon", (90, 93), distance=100_000), "", "aught 100%"),
        (chase("wilderness", (90, 120), surprised="fleeing"), "", "caught"),
        (chase("water", (30, 90)), "", "%"),
    ],
)
@in_a_loop
async def test_the_odds_screen_reads_from_any_position(setup, answers, lead):
    async with running(write_game(setup, answers)) as pilot:
        await press(pilot, "f4")
        assert showing(pilot.app) == "OddsScreen"
        assert lead in screen_words(pilot.app, ".fitted")
