"""Members in the chase form and the roster, and the party that a next chase starts from."""

import pytest

from core.chase.member_lines import read_lines
from tests.playing import chase
from tests.tui.driving import (
    enter,
    fill_in,
    from_menu,
    in_a_loop,
    paste,
    press,
    running,
    screen_words,
    setting_up,
    until_shown,
    write_campaign,
    write_game,
)
from tests.tui.test_setup import DRAKE, latest_game
from tui.forms.members import in_brief

MEMBERS = [{"name": "Aldric", "speed": "90' (30')"}, {"name": "Hands", "speed": 120, "count": 2}]
GREYS = {"name": "Greys", "kind": "party", "members": MEMBERS}
FLIGHT = chase("dungeon", (90, 90), distance=600) | {
    "fleeing": {"name": "Greys", "members": MEMBERS}
}


def fleeing():
    setup = latest_game().game.setup
    return [(each.name, each.feet(on_water=setup.ON_WATER), each.count) for each in setup.members]


@in_a_loop
async def test_members_are_pasted_mended_added_from_the_roster_and_kept():
    campaign = write_campaign(roster=[{"name": "Wren", "speed": 120}])
    async with setting_up("water") as pilot:
        await paste(pilot, "Greys")
        await press(pilot, "ctrl+g")
        await paste(pilot, "Aldric\t90' (30')\nHands x2")
        await press(pilot, "enter", "enter")
        assert 'Line 2, "Hands x2"' in screen_words(pilot.app)
        await paste(pilot, " 120")
        await press(pilot, "ctrl+r", "enter")
        assert "4 in all, at 30 ft. Slowest: Aldric." in screen_words(pilot.app, "#reading")
        await press(pilot, "enter", "f4", "f5")
    assert fleeing() == [("Aldric", 30, 1), ("Hands", 120, 2), ("Wren", 120, 1)]
    assert campaign.library().roster_entry("Greys").written()["members"][:2] == MEMBERS


@in_a_loop
async def test_playing_again_starts_from_the_party_as_it_was_left():
    async with running(write_game(FLIGHT, "count=Hands:1 run=2 end")) as pilot:
        await press(pilot, "f8", "enter")
        assert "As it was after" in screen_words(pilot.app)
        await press(pilot, "f5")
    assert fleeing() == [("Aldric", 90, 1), ("Hands", 120, 1)]


@in_a_loop
async def test_one_key_resets_the_party_to_the_rosters():
    write_campaign(roster=[GREYS])
    write_game(FLIGHT, "run=2 leave=Hands end")
    async with setting_up("dungeon") as pilot:
        assert "Out:" in screen_words(pilot.app)
        await press(pilot, "ctrl+r", "f5")
    assert fleeing() == [("Aldric", 90, 1), ("Hands", 120, 2)]
    assert latest_game().state.rounds_run("fleeing") == 0


@in_a_loop
async def test_the_roster_rests_a_party_and_edits_its_members():
    campaign = write_campaign(roster=[GREYS])
    write_game(FLIGHT, "run=7 end")
    async with running(campaign.folder) as pilot:
        await from_menu(pilot, "roster")
        await press(pilot, "ctrl+r")
        assert Parties.read(campaign).standing("Greys", campaign.library()).rounds_run == 0
        await press(pilot, "ctrl+z")
        assert Parties.read(campaign).standing("Greys", campaign.library()).rounds_run == 7
        await press(pilot, "enter", "ctrl+b")
        await enter(pilot, "Mule 60")
        await press(pilot, "enter", "enter")
    assert campaign.library().roster_entry("Greys").figures == ("60", "4")


@in_a_loop
async def test_a_flying_mode_sets_the_pace_and_a_start_hex_brings_its_fields():
    async with setting_up("wilderness") as pilot:
        await fill_in(pilot, {"fleeing.speed": DRAKE["speed"]})
        await press(pilot, "tab", "right")
        await fill_in(pilot, {"start_hex": "0507", "hex_miles": "5"})
        await press(pilot, "f5")
    setup = latest_game().game.setup
    assert (latest_game().state.pace, setup.start_hex, setup.hex_miles) == ("flying", "0507", 5)


@pytest.mark.parametrize("kind", ["dungeon", "wilderness"])
@in_a_loop
async def test_a_new_chase_offers_the_last_party_though_the_roster_lacks_it(kind):
    write_game(FLIGHT, "count=Hands:1 end")
    async with setting_up(kind) as pilot:
        await until_shown(pilot, "As it was after")
        await press(pilot, "f5")
    assert latest_game().game.setup.fleeing.name == "Greys"
    assert fleeing() == [("Aldric", 90, 1), ("Hands", 120, 1)]


@in_a_loop
async def test_typing_another_name_sets_the_offered_party_aside():
    write_game(FLIGHT, "run=2 end")
    async with setting_up("dungeon") as pilot:
        await until_shown(pilot, "As it was after")
        await fill_in(pilot, {"fleeing.name": "Wren"})
        await press(pilot, "f5")
    assert (latest_game().game.setup.fleeing.name, fleeing()) == ("Wren", [])
    assert latest_game().state.rounds_run("fleeing") == 0


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("Aldric 60\nBrom 90\nOsk 60", "3 in all, at 60 ft. Slowest: Aldric, Osk."),
        ("Aldric 60\nOsk 60", "2 in all, at 60 ft."),
    ],
)
def test_all_who_hold_the_side_back_are_named(lines, said):
    assert in_brief(read_lines(lines).members) == said
