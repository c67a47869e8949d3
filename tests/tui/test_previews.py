"""What a large window shows beside its lists and forms."""

import pytest

from saves.settings import remember_game
from tests.playing import contest
from tests.tui.driving import (
    in_a_loop,
    press,
    running,
    screen_words,
    switch,
    write_campaign,
    write_game,
)
from tests.tui.scenes import IN_A_DUNGEON, LARGE, PARTY


@pytest.mark.slow
@in_a_loop
async def test_a_first_home_screen_says_what_there_is_to_play_and_six_enters_roll():
    async with running(size=LARGE) as pilot:
        assert "Chase on water" in screen_words(pilot.app, "#picture")
        await press(pilot, *["enter"] * 6)
        assert pilot.app.screen.file.history.rolls == 1


@in_a_loop
async def test_home_previews_the_game_that_is_pointed_at():
    write_game(IN_A_DUNGEON, "run", name="chase")
    remember_game(write_game(contest(), "5,15 note=Fog"), "")
    async with running(size=LARGE) as pilot:
        assert "1 of 3" in screen_words(pilot.app, "#picture")
        assert screen_words(pilot.app, "#last-lines").endswith("Wren wins a point. Note: Fog")
        await press(pilot, "pagedown")
        assert "Gap 90 ft" in screen_words(pilot.app, "#picture")


@in_a_loop
async def test_home_says_how_many_games_it_leaves_out():
    for number in range(11):
        write_game(contest(), name=f"game-{number}")
    async with running() as pilot:
        assert "11 games, 3 not shown" in screen_words(pilot.app)


@in_a_loop
async def test_a_campaign_shows_the_game_and_the_record():
    write_game(IN_A_DUNGEON, "end=caught", "earlier")
    path = write_game(IN_A_DUNGEON, "leave=Mule run")
    async with running(path.parent, size=LARGE) as pilot:
        assert "Gap 90 ft" in screen_words(pilot.app, "#picture")
        assert "against Gnolls: 2 games (1 unfinished, 1 caught)" in screen_words(
            pilot.app, "#record"
        )
        await press(pilot, "enter", "enter", "escape")
        assert "Gap 60 ft" in screen_words(pilot.app, "#picture")


@in_a_loop
async def test_a_game_that_cannot_be_opened_says_why_in_its_preview():
    path = write_game(contest() | {"stay": "[/]"})
    async with running(path.parent, size=LARGE) as pilot:
        assert "stay" in screen_words(pilot.app, "#picture")


@pytest.mark.slow
@in_a_loop
async def test_setup_draws_the_game_to_come_and_its_tables():
    async with running(size=LARGE) as pilot:
        await press(pilot, "enter", "enter", *"Naga")
        assert "Naga" in screen_words(pilot.app, "#picture")
        assert "2 A boot slips off" in screen_words(pilot.app, "#tables")
        await switch(pilot, "rules.fatal_rolls")
        assert "0 of 6" in screen_words(pilot.app, "#picture")
        assert "F4 Save preset" in screen_words(pilot.app)


@in_a_loop
async def test_the_roster_shows_the_entry_that_is_pointed_at_in_full():
    roster = [{"name": "Orcs", "speed": 90, "note": "They hum."}, PARTY | {"kind": "party"}]
    presets = [{"name": "Grim", "rules": {"fatal_rolls": True}}]
    async with running(write_campaign(roster=roster, presets=presets).folder, size=LARGE) as pilot:
        for key, shown in (("f4", "They hum."), ("down", "Retainers ×2 90"), ("down", "can kill")):
            await press(pilot, key)
            assert shown in screen_words(pilot.app, "#details")


@in_a_loop
async def test_a_roster_has_speed_columns_only_if_someone_has_a_speed():
    pair = [{"name": "Naga", "kind": "pred"}, {"name": "Wren", "kind": "prey"}]
    for roster, has_speeds in ((pair, False), ([*pair, {"name": "Orcs", "speed": 90}], True)):
        async with running(write_campaign(roster=roster).folder) as pilot:
            await press(pilot, "f4")
            assert ("Speed" in screen_words(pilot.app)) == has_speeds
