"""The app by mouse alone."""

import pytest

from saves.campaign.folder import Campaign
from tests.playing import assert_stands, chase, contest, lines
from tests.tui.driving import (
    click,
    drag,
    in_a_loop,
    pointed_at,
    press,
    running,
    saved,
    screen_words,
    showing,
    type_text,
    write_campaign,
    write_game,
)


@pytest.mark.parametrize("text", ["Enter Open", "▸ New game"])
@in_a_loop
async def test_the_first_cell_of_a_key_bar_or_a_list_can_be_clicked(text):
    async with running() as pilot:
        await click(pilot, text)
        assert showing(pilot.app) == "Menu"


@pytest.mark.slow
@in_a_loop
async def test_a_game_is_set_up_rolled_and_undone():
    async with running() as pilot:
        for text in (
            "A contest or a chase",
            "Contest",
            "Fatal rolls",
            "Start the game",
            "Roll both",
        ):
            await click(pilot, text)
        (path,) = Campaign.default().game_files()
        assert (saved(path).rolls, saved(path).state.target) == (1, 6)
        await click(pilot, "Undo")
        assert saved(path).rolls == 0
        await click(pilot, "F2 Menu")
        await click(pilot, "Redo   ")
        assert saved(path).rolls == 1


@in_a_loop
async def test_clicks_do_not_cost_a_half_typed_note():
    path = write_game(chase("wilderness", (120, 90)), "100 1")
    async with running(path) as pilot:
        await type_text(pilot, "note=Fo")
        await click(pilot, "Day 1")
        await click(pilot, "Stop and face")
        await press(pilot, "g", "enter")
    assert_stands(saved(path), outcome="caught")
    assert lines(saved(path))[-1] == "Note: Fog"


@in_a_loop
async def test_a_campaigns_games_shelves_and_order_are_clicked():
    for prey in ("Wren", "Mole"):
        write_game(contest(prey=prey, title=prey), "9,9", name=prey)
    async with running(Campaign.default().folder) as pilot:
        await click(pilot, "latest first")
        await click(pilot, "longest wait")
        assert "by title" in screen_words(pilot.app)
        other = "Mole" if pointed_at(pilot.app).startswith("Wren") else "Wren"
        for text in (other, "F2 Menu", "Delete this game", "Trash   "):
            await click(pilot, text)
        assert pointed_at(pilot.app).startswith(other)
        await click(pilot, other)
        assert showing(pilot.app) == "PlayScreen"


@in_a_loop
async def test_a_member_of_the_roster_is_deleted_and_brought_back():
    campaign = write_campaign(roster=[{"name": "Drake"}, {"name": "Gnolls"}])
    async with running(campaign.folder, size=(120, 24)) as pilot:
        for text in ("Roster", "Gnolls", "Delete"):
            await click(pilot, text)
        assert campaign.library().roster_entry("Gnolls") is None
        for text in ("Menu", "Undo the last change"):
            await click(pilot, text)
    assert campaign.library().roster_entry("Gnolls")


@in_a_loop
async def test_a_note_is_picked_and_struck_in_the_log():
    path = write_game(contest(), "9,9 note=Fog 8,8 7,7")
    async with running(path) as pilot:
        for text in ("F3 Log", "  Day 1"):
            await click(pilot, text)
        assert "▸ Day 1" in screen_words(pilot.app, "#days")
        for text in ("Note: Fog", "^D Remove", "Esc Back"):
            await click(pilot, text)
        assert showing(pilot.app) == "PlayScreen"
    assert "Note: Fog" not in lines(saved(path))


@in_a_loop
async def test_a_dialogs_fields_and_keys_are_clicked():
    path = write_game(contest(), "secret=Hoard")
    async with running(path, size=(160, 24)) as pilot:
        for text in (
            "F3 Log",
            "F7 Share",
            "Text  ",
            "JSON",
            "the players",
            "the GM",
            "Write the file",
        ):
            await click(pilot, text)
    assert "Hoard" in (path.parent / "exports" / "wren-and-serpent-gm.json").read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "text", "then"),
    [
        (["f3"], "Dungeon chase", "SetupScreen"),
        (["ctrl+o"], "Open this folder", "CampaignScreen"),
        (["f9"], "Esc Back", "HomeScreen"),
        (["f4", "X"], "OK", "CampaignScreen"),
    ],
)
@in_a_loop
async def test_a_double_click_closes_a_dialog_once(tmp_path, monkeypatch, keys, text, then):
    monkeypatch.chdir(tmp_path)
    async with running() as pilot:
        await press(pilot, *keys)
        await click(pilot, text, times=2)
        assert showing(pilot.app) == then
        assert len(pilot.app.screen_stack) == 2 + (then != "HomeScreen")


@in_a_loop
async def test_words_of_a_long_log_are_selected_and_copied():
    path = write_game(contest(), [*["9,9"] * 20, "note=Thick fog [/] by the ford"])
    async with running(path) as pilot:
        await drag(pilot, "fog [/]", "y the ford")
        await press(pilot, "ctrl+c")
        assert pilot.app.clipboard == "fog [/] by"
