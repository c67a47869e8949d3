"""The GM's table: answers, second thoughts, the menu, and what comes after a game."""

import pytest

from saves.campaign.folder import Campaign
from tests.playing import assert_stands, chase, contest, lines
from tests.tui.driving import (
    enter,
    from_menu,
    in_a_loop,
    line_with,
    paste,
    play_elsewhere,
    press,
    running,
    saved,
    screen_words,
    showing,
    type_text,
    until_shown,
    write_game,
)


@in_a_loop
async def test_typed_dice_are_saved_logged_with_their_reason_and_marked():
    path = write_game(contest())
    async with running(path) as pilot:
        await enter(pilot, "12 12")
        await enter(pilot, "_ 20")
        log = screen_words(pilot.app, "#log")
        assert "Day 1" in log
        assert "12 : 12† A tie: Serpent holds on." in log
        assert "19 : 20† Wren wins a point." in log
        assert line_with(pilot.app, "Getaway").endswith("saved")
        assert saved(path).rolls == 2


@in_a_loop
async def test_an_evasion_roll_shows_its_sum():
    async with running(write_game(chase("wilderness", (60, 120), modifier=25))) as pilot:
        await enter(pilot, "82")
        log = screen_words(pilot.app, "#log")
        assert "-25 for speed, +25 from the GM = 70%. Rolled 82" in log


@pytest.mark.parametrize("answer", ["21 3", "5", "dance", "redo"])
@in_a_loop
async def test_a_refused_answer_says_why_and_costs_nothing(answer):
    path = write_game(contest(), "5,15")
    before = path.read_bytes()
    async with running(path) as pilot:
        await enter(pilot, answer)
        assert "✗" in screen_words(pilot.app, "#foot")
        assert path.read_bytes() == before
        await press(pilot, *"5 15", "enter")
        assert "✗" not in screen_words(pilot.app)
    assert_stands(saved(path), points=2)


@pytest.mark.parametrize("keys", [("2", "enter"), ("down", "enter"), (*"stand", "enter")])
@in_a_loop
async def test_an_option_is_taken_by_number_by_arrow_or_by_word(keys):
    path = write_game(chase("wilderness", (120, 90)), "100 1")
    async with running(path) as pilot:
        await press(pilot, *keys)
    assert saved(path).steps[-1].answer == "stand"


@pytest.mark.parametrize(
    ("setup", "key", "stands"),
    [
        (contest(), "f5", {"day": 2}),
        (chase("dungeon", (90, 90), distance=60), "f5", {"round": 31}),
        (contest(pool=5), "f5", {"asks": "spend"}),
    ],
)
@in_a_loop
async def test_one_key_plays_on_and_one_undoes_and_redoes_it_all(setup, key, stands):
    path = write_game(setup)
    async with running(path) as pilot:
        await press(pilot, key)
        assert_stands(saved(path), **stands)
        await press(pilot, "ctrl+z")
        assert saved(path).standing == [0]
        await press(pilot, "ctrl+y")
        assert_stands(saved(path), **stands)


@pytest.mark.slow
@in_a_loop
async def test_the_menu_has_reroll_notes_and_the_gms_actions():
    path = write_game(contest(), "9,9")
    async with running(path) as pilot:
        await from_menu(pilot, "reroll")
        await from_menu(pilot, "secret note")
        await press(pilot, *"It is only sleepy", "ctrl+s")
        await from_menu(pilot, "set the prey's points")
        await enter(pilot, "9")
        assert "✗" in screen_words(pilot.app, "#box")
        await enter(pilot, "2")
        await press(pilot, "ctrl+t", "enter")
    log = " ".join(lines(saved(path)))
    for told in (
        "rerolled by the GM",
        "Secret: It is only sleepy",
        "GM: the prey now has 2",
        "GM: the rule",
    ):
        assert told in log
    assert_stands(saved(path), points=2, target=6)


@in_a_loop
async def test_a_finished_game_opens_on_its_recap_and_offers_no_more_play():
    async with running(write_game(contest(), ["5,15"] * 3)) as pilot:
        assert "Recap Day 1: escaped · 3 rolls" in screen_words(pilot.app, "#prompt")
        await press(pilot, "f2")
        assert "Set the prey's points" not in screen_words(pilot.app)
        assert "Play the rest of the day" not in screen_words(pilot.app)


@pytest.mark.slow
@in_a_loop
async def test_being_caught_turns_into_a_contest_with_the_pursuer_as_pred():
    path = write_game(chase("dungeon", (30, 120), distance=10), "run=5")
    async with running(path) as pilot:
        await from_menu(pilot, "start a contest")
        await press(pilot, "f5")
        assert showing(pilot.app) == "PlayScreen"
    (sequel,) = set(Campaign.default().game_files()) - {path}
    setup = saved(sequel).game.setup
    assert (setup.game, setup.pred, setup.prey) == ("contest", "Gnolls", "The party")


@in_a_loop
async def test_an_answer_begun_before_the_game_moved_on_elsewhere_is_not_applied():
    path = write_game(contest(), "9,9")
    async with running(path) as pilot:
        await type_text(pilot, "5 15")
        play_elsewhere(path, "8,8")
        await until_shown(pilot, "8 : 8")
        await press(pilot, "enter")
        assert "not played" in screen_words(pilot.app)
    assert_stands(saved(path), day=3, points=0)


@in_a_loop
async def test_a_recap_gives_its_turning_points_whole():
    note = "note=" + "On and on. " * 9 + "It sails away into the dark."
    async with running(write_game(contest(), ["3,9", note, "2,9", "1,20"])) as pilot:
        assert "sails away into the dark. Day 1." in screen_words(pilot.app, "#prompt")


@in_a_loop
async def test_dropped_bait_leaves_the_other_options_their_numbers():
    path = write_game(chase("dungeon", (90, 90), distance=50), "drop-treasure")
    async with running(path) as pilot:
        await enter(pilot, "2")
        assert "already dropped this round" in screen_words(pilot.app)
        await enter(pilot, "4")
    assert saved(path).state.outcome == "escaped"


@pytest.mark.slow
@in_a_loop
async def test_typing_replaces_the_pred_that_a_chase_has_filled_in():
    async with running(write_game(chase("water", (30, 90)), "end=caught")) as pilot:
        await from_menu(pilot, "start a contest")
        await press(pilot, *"Kraken", "f5")
    assert saved(Campaign.default().game_files()[0]).game.setup.pred == "Kraken"


@pytest.mark.parametrize("dice", ["8 11", "8"])
@in_a_loop
async def test_dice_on_a_day_of_the_stay_are_told_that_there_is_nothing_to_roll(dice):
    async with running(write_game(contest(stay=2))) as pilot:
        await enter(pilot, dice)
        assert "nothing to roll now" in screen_words(pilot.app)


@in_a_loop
async def test_a_step_that_changes_no_height_asks_for_no_layout(monkeypatch):
    async with running(write_game(contest(), "9,9")) as pilot:
        await enter(pilot, "9,9")
        await press(pilot, "ctrl+z", "ctrl+y")
        layouts = []
        monkeypatch.setattr(pilot.app.screen, "_refresh_layout", lambda *a, **k: layouts.append(a))
        await press(pilot, "ctrl+z")
        assert layouts == []


@pytest.mark.slow
@pytest.mark.parametrize("word", ["rule", "optional", "fatal rolls"])
@in_a_loop
async def test_the_menu_finds_the_rules_first_and_the_panel_switches_them(word):
    path = write_game(contest(), "9,9")
    async with running(path) as pilot:
        await from_menu(pilot, word)
        await press(pilot, "down", "down", "down", "enter", "down", "down", "7", "escape")
        board = screen_words(pilot.app, "#status")
    assert all(words in board for words in ("Re-Imbibed", "Added Difficulty", "Points: 7 left"))
    assert_stands(saved(path), outcome=None, pool=7)


@in_a_loop
async def test_the_rules_panel_says_when_it_can_take_a_switch():
    path = write_game(contest(), "9,1")
    async with running(path) as pilot:
        await press(pilot, "ctrl+t", "enter")
        assert "in the middle of a roll" in screen_words(pilot.app, "#box")
        assert "[ ]" in line_with(pilot.app, "Fatal rolls")
    assert saved(path).state.rules == ()


@in_a_loop
async def test_the_menu_opens_on_a_dozen_lines_and_ending_the_game_takes_a_second_choice():
    path = write_game(contest("re_imbibed"), "9,9")
    async with running(path) as pilot:
        assert "Re-imbibe now" in screen_words(pilot.app, "#prompt")
        await press(pilot, "f2")
        assert 8 <= len(pilot.app.screen.rows.rows) <= 14
        await enter(pilot, "end the game")
        await press(pilot, "enter")
        assert saved(path).state.outcome is None
        await from_menu(pilot, "end the game")
        await enter(pilot, "no winner")
    assert saved(path).state.outcome == "ended"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("in_game", "keys"),
    [(True, "ctrl+n"), (False, "ctrl+f ctrl+o"), (False, "f3 down enter ctrl+g")],
    ids=["note", "import", "members"],
)
@in_a_loop
async def test_undoing_a_long_paste_keeps_what_was_typed_before(in_game, keys):
    path, long = write_game(contest()), "\n".join(f"Line {n}" for n in range(30))
    async with running(path if in_game else path.parent) as pilot:
        await press(pilot, *keys.split(), *"Fog")
        editor = pilot.app.screen.query_one("TextArea")
        await paste(pilot, long)
        await press(pilot, "ctrl+z")
        assert editor.text == "Fog"
        await press(pilot, "ctrl+y")
        assert editor.text == f"Fog{long}"
