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


@pytest.mark.slow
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
async def test_the_end_of_a_chase_offers_to_keep_what_it_did_to_the_party():
    campaign = write_campaign(roster=[GREYS])
    async with running(write_game(FLIGHT, "count=Hands:1 run=2 end")) as pilot:
        assert campaign.library().roster_entry("Greys").figures == ("90 ft", "3")
        await press(pilot, "ctrl+g")
        assert "Keep these changes" in screen_words(pilot.app)
        await press(pilot, "enter")
    kept = campaign.library().roster_entry("Greys")
    assert (kept.figures, kept.rounds_run) == (("90 ft", "2"), 2)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["dungeon", "wilderness"])
@in_a_loop
async def test_the_next_chase_gets_what_the_roster_shows(kind):
    write_campaign(roster=[GREYS])
    write_game(FLIGHT, "count=Hands:1 end")
    async with setting_up(kind) as pilot:
        await press(pilot, "f5")
    assert fleeing() == [("Aldric", 90, 1), ("Hands", 120, 2)]


@in_a_loop
async def test_the_roster_rests_a_party_and_edits_its_members():
    campaign = write_campaign(roster=[GREYS | {"rounds_run": 7}])
    write_game(FLIGHT, "run=7 end")
    async with running(campaign.folder) as pilot:
        await from_menu(pilot, "roster")
        await press(pilot, "ctrl+r")
        assert campaign.library().roster_entry("Greys").rounds_run == 0
        await press(pilot, "ctrl+z")
        assert campaign.library().roster_entry("Greys").rounds_run == 7
        await press(pilot, "enter", "ctrl+b")
        await enter(pilot, "Mule 60")
        await press(pilot, "enter", "enter")
    assert campaign.library().roster_entry("Greys").figures == ("60 ft", "4")


@pytest.mark.slow
@in_a_loop
async def test_a_flying_mode_sets_the_pace_and_a_start_hex_brings_its_fields():
    async with setting_up("wilderness") as pilot:
        await fill_in(pilot, {"fleeing.speed": DRAKE["speed"]})
        await press(pilot, "tab", "right")
        await fill_in(pilot, {"start_hex": "0507", "hex_miles": "5"})
        await press(pilot, "f5")
    setup = latest_game().game.setup
    assert (latest_game().state.pace, setup.start_hex, setup.hex_miles) == ("flying", "0507", 5)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("Aldric 60\nBrom 90\nOsk 60", "3 in all, at 60 ft. Slowest: Aldric, Osk."),
        ("Aldric 60\nOsk 60", "2 in all, at 60 ft."),
    ],
)
def test_all_who_hold_the_side_back_are_named(lines, said):
    assert in_brief(read_lines(lines).members) == said
