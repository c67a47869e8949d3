"""Keeping parties, monsters and presets."""

import errno

import pytest

from core.library import RosterEntry
from tests.tui.driving import (
    enter,
    fill_in,
    in_a_loop,
    pointed_at,
    press,
    running,
    screen_words,
    switch,
    write_campaign,
)

ROSTER = [
    {"name": "Drake", "speed": "90"},
    {"name": "Gnolls", "speed": "90' (30')", "tires": True, "rounds_run": 4},
    {"name": "Wisp"},
]


@pytest.fixture
def campaign():
    return write_campaign(roster=ROSTER)


@in_a_loop
async def test_a_member_is_added_as_the_book_prints_it(campaign):
    async with running(campaign.folder) as pilot:
        await press(pilot, "f4", *"wisp", "f3")
        await fill_in(pilot, {"name": "Toads", "speed": "60’ (20’)", "size": "2к4 (1d6 × 10)"})
        await switch(pilot, "kind")
        await press(pilot, "enter")
        assert pointed_at(pilot.app) == "Toads Monster 60’ (20’) 2к4 (1d6 × 10)"
    assert campaign.library().roster[-1] == RosterEntry(
        name="Toads", speed="60’ (20’)", size="2к4 (1d6 × 10)"
    )


@in_a_loop
async def test_mistakes_and_a_taken_name_keep_the_form_open(campaign):
    async with running(campaign.folder) as pilot:
        await press(pilot, "f4", "f3")
        await fill_in(pilot, {"speed": "brisk"})
        assert screen_words(pilot.app).count("✗") == 1
        await press(pilot, "enter")
        assert screen_words(pilot.app).count("✗") == 2
        await fill_in(pilot, {"speed": "60", "name": "gnolls"})
        await press(pilot, "enter")
        assert "is taken" in screen_words(pilot.app, "#box")
    assert campaign.library().written() == {"roster": ROSTER}


@in_a_loop
async def test_an_edit_keeps_what_the_form_does_not_show_and_can_be_undone(campaign):
    async with running(campaign.folder) as pilot:
        await press(pilot, "f4", "down", "enter", "ctrl+u")
        await enter(pilot, "Old gnolls")
        assert campaign.library().roster[1].written() == ROSTER[1] | {"name": "Old gnolls"}
        await press(pilot, "ctrl+z")
        assert "Old" not in screen_words(pilot.app)
    assert campaign.library().written() == {"roster": ROSTER}


@in_a_loop
async def test_deleting_moves_the_pointer_on_and_can_be_undone(campaign):
    before = set(campaign.library().roster)
    async with running(campaign.folder) as pilot:
        await press(pilot, "f4", "down", "ctrl+d")
        assert pointed_at(pilot.app).startswith("Wisp")
        assert campaign.library().roster_entry("Gnolls") is None
        await press(pilot, "ctrl+z")
    assert set(campaign.library().roster) == before


@in_a_loop
async def test_an_undo_that_could_not_be_saved_can_be_tried_again(campaign, monkeypatch):
    async with running(campaign.folder) as pilot:
        await press(pilot, "f4", "ctrl+d")
        with monkeypatch.context() as patch:
            patch.setattr("os.fsync", full_disk)
            await press(pilot, "ctrl+z")
            assert "The disk is full." in screen_words(pilot.app)
        await press(pilot, "ctrl+z")
    assert campaign.library().roster_entry("Drake")


def full_disk(_handle):
    raise OSError(errno.ENOSPC, "")


@pytest.mark.slow
@in_a_loop
async def test_a_preset_is_added_and_edited(campaign):
    async with running(campaign.folder) as pilot:
        await press(pilot, "f4", "f4", *"Hard")
        await switch(pilot, "rules.added_difficulty")
        await press(pilot, "enter")
        assert pointed_at(pilot.app).startswith("Hard: Re-Imbibed, Added Difficulty")
        await press(pilot, "enter")
        await switch(pilot, "rulings.re_imbibe_at_escape")
        assert pointed_at(pilot.app).startswith("Last chance [ ]")
        await press(pilot, "enter")
    (preset,) = campaign.library().presets
    assert (preset.rules.added_difficulty, preset.rulings.re_imbibe_at_escape) == (True, False)


@in_a_loop
async def test_a_broken_library_is_explained_and_left_alone():
    campaign = write_campaign(roster=[{"name": "Gnolls", "sped": 90}])
    before = campaign.library_path.read_bytes()
    async with running(campaign.folder) as pilot:
        await press(pilot, "f4")
        assert "Did you mean speed?" in screen_words(pilot.app)
        await press(pilot, "f3", *"Wisp", "enter")
        assert "Did you mean speed?" in screen_words(pilot.app, "#box")
    assert campaign.library_path.read_bytes() == before
