"""The second terminal, which the players watch."""

import pytest

from tests.playing import chase, contest
from tests.tui.driving import (
    has_quit,
    in_a_loop,
    play_elsewhere,
    press,
    running,
    screen_text,
    screen_words,
    showing,
    until_shown,
    write_game,
)


@in_a_loop
async def test_it_follows_play_and_undo_and_shows_no_secret():
    path = write_game(contest(), "secret=Hoard 9,9")
    async with running(path, players=True) as pilot:
        play_elsewhere(path, "5,15 secret=Nest")
        await until_shown(pilot, "5 : 15")
        assert "1 of 3" in screen_words(pilot.app, "#status")
        assert [word for word in ("Hoard", "Nest") if word in screen_words(pilot.app)] == []
        play_elsewhere(path, "undo undo note=Rain")
        await until_shown(pilot, "Rain")
        assert "5 : 15" not in screen_words(pilot.app)


@pytest.mark.parametrize("then", ["", "stand"], ids=["in flight", "over"])
@in_a_loop
async def test_it_looks_the_same_whichever_way_they_fled(then):
    screens = []
    for face in (1, 6):
        path = write_game(chase("wilderness", (120, 90)), f"100 {face} {then}")
        async with running(path, players=True) as pilot:
            screens.append(screen_text(pilot.app))
    assert screens[0] == screens[1]
    assert "no time" in screens[0]


@in_a_loop
async def test_no_key_writes_anything(home):
    path = write_game(contest(), "9,9")
    before = {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}
    async with running(path, players=True) as pilot:
        await press(pilot, "enter", *"5 15", "enter", "ctrl+z", *(f"f{n}" for n in range(3, 10)))
        await press(pilot, "f2", "down", "enter")
        assert showing(pilot.app) == "PlayersScreen"
        await press(pilot, "escape")
        assert has_quit(pilot.app)
    assert {file: file.read_bytes() for file in home.rglob("*") if file.is_file()} == before


@in_a_loop
async def test_the_odds_are_hidden_until_asked_for():
    async with running(write_game(contest("fatal_rolls")), players=True) as pilot:
        assert "%" not in screen_words(pilot.app)
        await press(pilot, "f4")
        assert "72%" in screen_words(pilot.app)


@in_a_loop
async def test_a_file_that_breaks_leaves_the_game_up_and_gives_nothing_away():
    path = write_game(contest(), "5,15")
    whole = path.read_bytes()
    async with running(path, players=True) as pilot:
        path.write_bytes(b"Hoard = 1\n" + whole[:-5])
        await until_shown(pilot, "cannot be read just now")
        assert "5 : 15" in screen_words(pilot.app)
        assert "Hoard" not in screen_words(pilot.app)
        path.write_bytes(whole)
        play_elsewhere(path, "9,9")
        await until_shown(pilot, "9 : 9")
        assert "cannot be read" not in screen_words(pilot.app)
