"""Names and notes are shown as they were typed, whatever they look like."""

import pytest

from saves.campaign.folder import Campaign
from tests.playing import chase, contest
from tests.tui.driving import (
    enter,
    fill_in,
    in_a_loop,
    paste,
    press,
    running,
    screen_text,
    screen_words,
    setting_up,
    write_campaign,
    write_game,
)

WREN = "Wren [/] [b"


async def tour(pilot, *routes):
    """Follow each route, and find the name at the end of it."""
    for keys in routes:
        await press(pilot, *keys)
        where = "#box" if pilot.app.screen.is_modal else None
        assert WREN in screen_words(pilot.app, where), f"{keys}\n{screen_text(pilot.app)}"


@pytest.mark.slow
@in_a_loop
async def test_a_prey_from_setup_to_the_recap_and_the_lists():
    async with setting_up("contest") as pilot:
        await fill_in(pilot, {"stay": "0", "prey": WREN})
        await tour(pilot, ["f4"], ["f3"], ["enter", "f5"])
        for part in ("TitleBar", "#status", "#log", "#prompt"):
            assert WREN in screen_words(pilot.app, part)
        await tour(pilot, ["f4"], ["escape", "f3"])
        await press(pilot, "escape")
        await enter(pilot, WREN)
        assert "[/]" in screen_words(pilot.app, "#foot")
        await press(pilot, "escape")
        for _point in range(3):
            await enter(pilot, "5 15")
        assert WREN in screen_words(pilot.app, "#prompt")
        await tour(
            pilot,
            ["escape"],
            ["f2", *"rename", "enter"],
            ["escape", "ctrl+e"],
            ["escape", "f4"],
            ["enter"],
        )
        await tour(pilot, ["escape", "ctrl+d"], ["escape", "ctrl+d"], ["ctrl+z", "escape"])
    async with running(Campaign.default().game_files()[0], players=True) as pilot:
        assert WREN in screen_words(pilot.app, "#status")


@in_a_loop
async def test_a_side_in_each_chase():
    for kind in ("dungeon", "wilderness", "water"):
        path = write_game(chase(kind, (90, 120), {"name": WREN}, {"name": "[the Brave]"}))
        async with running(path) as pilot:
            assert WREN in screen_words(pilot.app, "#status")
            assert "[the Brave]" in screen_words(pilot.app, "#status")


@in_a_loop
async def test_a_campaign_a_table_and_a_file(tmp_path):
    campaign = write_campaign(name=WREN, tables={WREN: [{"section": 1, "text": WREN}]})
    (tmp_path / "[b] omens.txt").write_text(f"1. {WREN}\n2. Fog\n")
    async with running(campaign.folder) as pilot:
        await tour(pilot, ["f3"], ["escape", "ctrl+f", "f3"], ["escape", "enter"])
        await press(pilot, "escape", "ctrl+o", "f3")
        await enter(pilot, str(tmp_path / "[b] omens.txt"))
        assert "Preview · [b] omens.txt" in screen_words(pilot.app)
        assert WREN in screen_words(pilot.app, "#preview")


@in_a_loop
async def test_control_characters_never_reach_the_terminal():
    path = write_game(contest(prey="Wren\x1b[31m"))
    async with running(path) as pilot:
        await paste(pilot, "note=Red\x1b[2J\x07\nsky")
        assert "\x1b" not in screen_text(pilot.app)
        await press(pilot, "ctrl+s")
        assert "Note: Red[2J sky" in screen_words(pilot.app, "#log")
        assert "\x1b" not in screen_text(pilot.app)
