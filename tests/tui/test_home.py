"""From the home screen into a game, and back to it another day."""

import pytest

from saves.campaign.folder import Campaign
from tests.playing import chase, contest, view
from tests.tui.driving import (
    enter,
    fill_in,
    from_menu,
    has_quit,
    in_a_loop,
    line_with,
    pointed_at,
    press,
    running,
    saved,
    screen_text,
    screen_words,
    showing,
    write_game,
)


@in_a_loop
async def test_a_first_time_gm_rolls_dice_within_six_keys():
    async with running() as pilot:
        assert screen_text(pilot.app).startswith(" Getaway")
        await press(pilot, *["enter"] * 6)
    (path,) = Campaign.default().game_files()
    assert saved(path).rolls == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "kind", "fields"),
    [
        (0, "contest", {"prey": "Wren", "stay": "1"}),
        (1, "dungeon", {"fleeing.speed": "30", "distance": "60"}),
        (2, "wilderness", {"fleeing.size": "5", "pursuing.speed": "180"}),
        (3, "water", {"fleeing.speed": "30", "distance": "60"}),
    ],
)
@in_a_loop
async def test_each_game_is_set_up_and_played_to_its_end_with_enter(
    monkeypatch, place, kind, fields
):
    monkeypatch.setattr("random.SystemRandom.getrandbits", lambda self, bits: 7)
    async with running() as pilot:
        await press(pilot, "enter", *["down"] * place, "enter")
        await fill_in(pilot, fields)
        await press(pilot, "f5")
        (path,) = Campaign.default().game_files()
        while not saved(path).state.outcome:
            steps = len(saved(path).steps)
            await press(pilot, "enter")
            assert len(saved(path).steps) == steps + 1
        assert saved(path).game.setup.game == kind
        assert "Recap" in screen_words(pilot.app, "#prompt")
        assert saved(path).state.outcome in screen_words(pilot.app, "#prompt")


@in_a_loop
async def test_continue_is_one_key_and_brings_back_the_same_prompt():
    path = write_game(contest(pool=5))
    async with running(path) as pilot:
        await enter(pilot, "10 3")
        left = screen_words(pilot.app, "#log"), screen_words(pilot.app, "#prompt")
        await press(pilot, "ctrl+q")
        assert has_quit(pilot.app)
    assert view(saved(path))["prompt"]["id"] == "spend"
    async with running() as pilot:
        assert pointed_at(pilot.app) == "Continue Wren and Serpent"
        await press(pilot, "enter")
        assert (screen_words(pilot.app, "#log"), screen_words(pilot.app, "#prompt")) == left


@in_a_loop
async def test_continue_is_not_offered_for_a_game_that_has_gone():
    path = write_game(contest())
    async with running(path) as pilot:
        path.unlink()
        await press(pilot, "escape")
        assert "Continue" not in screen_words(pilot.app)


@in_a_loop
async def test_continue_follows_a_rename():
    async with running(write_game(contest(), "5,15")) as pilot:
        await from_menu(pilot, "rename")
        await enter(pilot, "In the marsh")
        await press(pilot, "escape")
        assert pointed_at(pilot.app) == "Continue In the marsh"


@in_a_loop
async def test_campaigns_are_listed_with_where_each_game_stands():
    write_game(contest(), "5,15")
    write_game(chase("water", (30, 90)), "1", folder=Campaign.create("The coast").folder)
    async with running() as pilot:
        assert "Day 1 · 1 of 3" in line_with(pilot.app, "Wren and Serpent")
        assert "escaped" in line_with(pilot.app, "The party and Gnolls")
        assert "1 game" in line_with(pilot.app, "The coast")


@in_a_loop
async def test_a_new_campaign_needs_a_name_and_takes_the_next_game():
    async with running() as pilot:
        await press(pilot, "f4", "enter")
        assert "Give a name." in screen_words(pilot.app)
        await enter(pilot, "The marsh")
        await press(pilot, "f3", "enter", "f5")
    (campaign,) = Campaign.known()
    assert (campaign.name, len(campaign.game_files())) == ("The marsh", 1)


@pytest.mark.parametrize("name", ["Fens", "archive"])
@in_a_loop
async def test_any_folder_opens_as_a_campaign_and_is_listed_from_then_on(tmp_path, name):
    write_game(contest(), "5,15", folder=tmp_path / name)
    async with running() as pilot:
        await press(pilot, "ctrl+o")
        await enter(pilot, f"{tmp_path / name}/")
        assert (showing(pilot.app), pointed_at(pilot.app)[:4]) == ("CampaignScreen", "Wren")
        await press(pilot, "escape")
        assert line_with(pilot.app, name) == f"{name} 1 game"
