"""The odds as the GM meets them, in play and on their own screen."""

from threading import Event

import pytest
from textual import events

from core.contest.pools import Pools
from core.odds.solver import Solver
from saves.game.file import GameFile
from tests.playing import assert_stands, chase, contest
from tests.tui.driving import (
    enter,
    fill_in,
    from_menu,
    in_a_loop,
    line_with,
    press,
    running,
    saved,
    screen_words,
    setting_up,
    settle,
    showing,
    switch,
    write_game,
)
from tui.app import GetawayApp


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
async def test_the_odds_screen_says_what_each_option_leads_to(setup, answers):
    path = write_game(setup, answers)
    async with running(path) as pilot:
        assert all(row.cells[0].count("%") <= 1 for row in pilot.app.screen.panel.moves.rows)
        await press(pilot, "f4")
        assert screen_words(pilot.app).count("→") > 1


@in_a_loop
async def test_while_a_pool_is_left_a_screen_says_once_what_its_figures_rest_on():
    async with running(write_game(contest("fatal_rolls", pool=5), "10,3")) as pilot:
        assert "if no Pred Points are spent" in screen_words(pilot.app, "#forecast")
        assert "best" not in screen_words(pilot.app, "#forecast")
        await press(pilot, "f4")
        assert screen_words(pilot.app).count("are spent") == 1
        assert "if the pred plays its best to finish" in screen_words(pilot.app)


@in_a_loop
async def test_the_gm_can_hide_the_odds_and_they_stay_hidden():
    path = write_game(contest("fatal_rolls"))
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
        monkeypatch.setattr(Solver, "odds", lambda *a, **k: solved.wait(30) and odds(*a, **k))
        try:
            for key in ("f5", "f5", "f5"):
                pilot.app.post_message(events.Key(key, None))
            await pilot.pause()
            await pilot.app.keyboard.waiting.join()
            assert_stands(saved(path), day=4)
        finally:
            solved.set()


@in_a_loop
async def test_the_odds_screen_has_each_outcome_and_a_chart():
    async with running(write_game(contest("fatal_rolls"), "9,9")) as pilot:
        await press(pilot, "f4")
        words = screen_words(pilot.app)
        assert "escaped 71.9%, lost 28.1%. On average" in words
        assert "Chance that the game has ended by each day" in words
        assert "so far" not in words
        await press(pilot, "f4")
        assert showing(pilot.app) == "PlayScreen"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setup", "answers", "lead"),
    [
        (contest(), "", "Probably by day"),
        (contest(stay=365), "", "Probably by day 3"),
        (contest(), "5,15 5,15 5,15", "Day 1: escaped"),
        (contest(), "end", "ended"),
        (chase("dungeon", (90, 90), distance=60), "run=200", "the gap never changes"),
        (chase("dungeon", (90, 93), distance=100_000), "", "The pursuers catch up in 33334 rounds"),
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


@in_a_loop
async def test_where_no_die_is_left_there_are_no_odds_and_no_chart():
    async with running(write_game(chase("dungeon", (90, 120), distance=420))) as pilot:
        assert "%" not in screen_words(pilot.app, "#status")
        await press(pilot, "f4")
        assert [each for each in ("%", "Chance") if each in screen_words(pilot.app)] == []


@in_a_loop
async def test_advice_comes_only_when_asked_for_and_never_to_the_players():
    path = write_game(contest("fatal_rolls", pool=5), "15,2")
    async with running(path, players=True) as pilot:
        await press(pilot, "f4", "ctrl+a")
        assert "best" not in screen_words(pilot.app).lower()
    async with running(path) as pilot:
        assert "★" not in screen_words(pilot.app)
        await press(pilot, "ctrl+a")
        assert "★ lost: 93.2%" in line_with(pilot.app, "★ lost")
        await press(pilot, "down", "enter")
    assert saved(path).steps[-1].answer == "force"


@pytest.mark.slow
@in_a_loop
async def test_an_order_from_the_form_plays_the_pred():
    async with setting_up("contest") as pilot:
        await fill_in(pilot, {"rules.pred_points": "5", "stay": "0"})
        for key in ("rules.fatal_rolls", "pred_plays"):
            await switch(pilot, key)
        assert "with the app playing the pred" in screen_words(pilot.app, "#summary")
        await press(pilot, "f5")
        await enter(pilot, "15 2")
        assert "chosen by the app" in screen_words(pilot.app, "#log")


@in_a_loop
async def test_an_answer_waits_for_its_order_while_the_keys_do_not(monkeypatch):
    fates = {"normal": [{"section": 3, "text": "Solved for no other test."}]}
    path, go_on, solve = (
        write_game(contest(pool=5, pred_plays="keep", fates=fates)),
        Event(),
        Pools.solve,
    )
    monkeypatch.setattr(Pools, "solve", lambda *given: go_on.wait(30) and solve(*given))
    async with GetawayApp(GameFile.open(path)).run_test() as pilot:
        try:
            await pilot.press(*"9 10", "enter", *"note")
            await pilot.app.keyboard.waiting.join()
            await pilot.pause()
            assert (pilot.app.page.entry.value, saved(path).rolls) == ("note", 0)
            assert "Working out" in pilot.app.page.notice.text
        finally:
            go_on.set()
        await settle(pilot)
    assert [step.kind for step in saved(path).steps] == ["start", "roll", "order"]
