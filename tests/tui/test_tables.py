"""Editing fate tables, and choosing them for a contest."""

import pytest

from core.contest.fates import Fate, shipped_fates
from tests.playing import contest, lines
from tests.tui.driving import (
    enter,
    fill_in,
    from_menu,
    go_to,
    in_a_loop,
    line_with,
    pointed_at,
    press,
    running,
    saved,
    screen_words,
    switch,
    write_campaign,
    write_game,
)

BOOT = {"section": 1, "text": "A boot is lost."}
HAT = {"section": 4, "text": "A hat is lost.", "effect": "senseless", "points": -1}


@pytest.fixture
def campaign():
    return write_campaign(tables={"Mishaps": [BOOT, HAT]})


def tables(campaign):
    return campaign.library().written().get("tables", {})


@pytest.mark.slow
@in_a_loop
async def test_a_new_table_is_filled_in_from_the_top(campaign):
    async with running(campaign.folder) as pilot:
        await press(
            pilot, "ctrl+f", "f4", *"Omens", "enter", "enter", *"Fog", "enter", "enter", *"Owl"
        )
        await press(pilot, "down", "down", "down", "left", "down", *"-2", "enter")
        assert line_with(pilot.app, "Owl") == "2 Owl destroyed -2"
    assert tables(campaign)["Omens"] == [
        {"section": 1, "text": "Fog"},
        {"section": 2, "text": "Owl", "effect": "destroyed", "points": -2},
    ]


@in_a_loop
async def test_an_entry_needs_words_and_points_within_bounds(campaign):
    async with running(campaign.folder) as pilot:
        await press(pilot, "ctrl+f", "f3")
        await fill_in(pilot, {"points": "13"})
        await press(pilot, "enter")
        assert "✗" in pointed_at(pilot.app)
        await press(pilot, "backspace", "enter")
        assert pointed_at(pilot.app).startswith("Text ✗")
    assert tables(campaign) == {"Mishaps": [BOOT, HAT]}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "after"),
    [
        (("enter", *"Woes", "enter"), {"Woes": [BOOT, HAT]}),
        (("ctrl+d",), {}),
        (("down", "ctrl+d"), {"Mishaps": [HAT]}),
        (("down", "enter", "down", "6", "enter"), {"Mishaps": [HAT, BOOT | {"section": 6}]}),
        (("down", "f3", "X", "enter"), {"Mishaps": [BOOT, {"section": 1, "text": "X"}, HAT]}),
        (("f4", "X", "enter"), {"Mishaps": [BOOT, HAT], "X": []}),
    ],
    ids=["rename", "delete the table", "delete an entry", "move", "add", "new table"],
)
@in_a_loop
async def test_each_edit_is_saved_at_once_and_can_be_undone(campaign, keys, after):
    async with running(campaign.folder) as pilot:
        await press(pilot, "ctrl+f", *keys)
        assert tables(campaign) == after
        await press(pilot, "ctrl+z")
    assert tables(campaign) == {"Mishaps": [BOOT, HAT]}


@in_a_loop
async def test_an_empty_section_offers_nothing_to_delete(campaign):
    async with running(campaign.folder) as pilot:
        await press(pilot, "ctrl+f", "down", "down", "ctrl+d")
        assert "Delete" not in screen_words(pilot.app)
    assert tables(campaign) == {"Mishaps": [BOOT, HAT]}


@pytest.mark.slow
@in_a_loop
async def test_a_copy_of_a_shipped_table_stays_translatable_until_its_words_are_changed(campaign):
    async with running(campaign.folder) as pilot:
        await press(pilot, "ctrl+f")
        await from_menu(pilot, "copy critical")
        await enter(pilot, "Mine")
        await press(pilot, "down", "enter", "shift+tab", "2", "enter")
        await press(pilot, "down", "enter", "ctrl+u", *"Soot", "enter")
    first, second, *rest = campaign.library().tables["Mine"]
    assert first == shipped_fates().critical[0].but(points=2)
    assert second == Fate(section=2, text="Soot", effect="none")
    assert tuple(rest) == shipped_fates().critical[2:]


@pytest.mark.slow
@in_a_loop
async def test_editing_a_table_reaches_a_game_that_has_started(campaign):
    async with running(campaign.folder) as pilot:
        await press(pilot, "f3", "enter")
        await fill_in(pilot, {"stay": "0"})
        await go_to(pilot, "fates.normal")
        await press(pilot, "left", "f5", "escape")
        await press(pilot, "ctrl+f", "down", "enter", "ctrl+u", *"Soot", "enter")
        assert tables(campaign)["Mishaps"][0]["text"] == "Soot"
        await press(pilot, "escape", "enter")
        for dice in ("10 1", "5 15", "1"):
            await enter(pilot, dice)
    (path,) = campaign.game_files()
    assert "Normal fate (rolled 1): Soot" in " ".join(lines(saved(path)))


@pytest.mark.slow
@in_a_loop
async def test_a_table_has_its_own_die_in_the_editor_the_next_form_and_the_prompt(campaign):
    async with running(campaign.folder) as pilot:
        await press(pilot, "ctrl+f", "enter", "down", "2", "enter")
        assert "cannot roll" in screen_words(pilot.app)
        await press(pilot, "0", "enter")
        assert line_with(pilot.app, "Mishaps") == "▸ Mishaps (d20, 2 entries)"
    write_game(contest("fatal_rolls", tables={"critical": "Mishaps"}), "9,9")
    async with running(campaign.folder) as pilot:
        await press(pilot, "f3", "enter")
        await fill_in(pilot, {"stay": "0"})
        await switch(pilot, "preset")
        await press(pilot, "f5")
        for dice in ("9 1", "2 9", "2 9"):
            await enter(pilot, dice)
        assert "Roll d20" in screen_words(pilot.app)
        await enter(pilot, "1")
        await press(pilot, "ctrl+f")
        await enter(pilot, "Both boots.")
    assert (
        lines(saved(campaign.game_files()[0]))[-1]
        == "Critical fate (rolled 1): Both boots. (dice typed in)"
    )


@pytest.mark.slow
@in_a_loop
async def test_a_preset_follows_its_table_and_is_told_of_its_loss():
    grim = {"name": "Grim", "tables": {"fatal": "Mishaps"}}
    campaign = write_campaign(tables={"Mishaps": [BOOT]}, presets=[grim])
    async with running(campaign.folder) as pilot:
        await press(pilot, "ctrl+f", "enter", *"Woes", "enter")
        assert campaign.library().presets[0].tables.fatal == "Woes"
        await press(pilot, "ctrl+z")
        assert campaign.library().presets[0].tables.fatal == "Mishaps"
        await press(pilot, "ctrl+d")
        assert "Presets that still name it: Grim." in screen_words(pilot.app)
        await press(pilot, "escape", "f3", "enter", "f3", "enter")
        assert "The campaign has no fate table named Mishaps." in screen_words(pilot.app)
        await go_to(pilot, "fates.fatal")
        assert "✗ Mishaps" in pointed_at(pilot.app)
        await press(pilot, "right")
        assert "Mishaps" not in screen_words(pilot.app)
