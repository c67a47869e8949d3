"""Keys that arrive all at once do what they would do one by one, across screens too."""

import pytest

from saves.campaign.folder import Campaign
from tests.playing import assert_stands, contest, lines
from tests.tui.driving import in_a_loop, press, running, saved, showing, write_game


@in_a_loop
async def test_answers():
    path = write_game(contest())
    async with running(path) as pilot:
        await press(pilot, *[*"9 9", "enter"] * 4, "ctrl+z", "ctrl+n", *"Hi", "ctrl+s", "f5")
    answers = [step.answer for step in saved(path).steps[1:8]]
    assert answers == [*["9,9"] * 4, "undo", "closing", "roll"]


@pytest.mark.slow
@in_a_loop
async def test_from_home_through_setup_into_play():
    async with running() as pilot:
        setup = *"Toad", "down", *"Wren", "tab", "0", "f5"
        await press(pilot, "enter", "enter", *setup, *"5 15", "enter")
    (path,) = Campaign.default().game_files()
    assert lines(saved(path))[-1].startswith("Toad 5, Wren 15")


@in_a_loop
async def test_through_a_campaigns_shelves_into_a_game():
    campaign = Campaign.default()
    write_game(contest(), "9,9")
    path = campaign.shelve(write_game(contest(), "9,9", name="old"), "archive")
    async with running(campaign.folder) as pilot:
        await press(pilot, "tab", "enter", *"5 15", "enter")
    assert_stands(saved(path), points=1)


@in_a_loop
async def test_a_search_of_the_log_is_done_before_the_key_that_acts_on_it():
    path = write_game(contest(), "note=Fog 9,9 note=Rain")
    async with running(path.parent) as pilot:
        await press(pilot, "ctrl+e", *"fog", "ctrl+d")
    assert [line for line in lines(saved(path)) if "Note" in line] == ["Note: Rain"]


@in_a_loop
async def test_a_log_is_written_before_the_key_that_leaves():
    path = write_game(contest(), "9,9")
    async with running(path) as pilot:
        await press(pilot, "f3", "f7", "enter", "escape")
        assert showing(pilot.app) == "PlayScreen"
    assert len(list(path.parent.glob("exports/*.txt"))) == 1
