"""A chase asks for nothing that the campaign already knows."""

import pytest

from core.chase.movement import as_load
from core.errors import Refused
from tests.playing import assert_stands, chase, party, view
from tests.tui.driving import (
    enter,
    fill_in,
    from_menu,
    in_a_loop,
    press,
    running,
    saved,
    screen_words,
    setting_up,
    type_text,
    write_campaign,
    write_game,
)
from tests.tui.test_setup import latest_game

ROSTER = [
    {"name": "The party", "kind": "party", "speed": 90, "size": 8},
    {"name": "The Gull", "kind": "ship", "speed": 90},
    {"name": "Trolls", "speed": 120, "size": 3},
]


@pytest.mark.parametrize("kind", ["dungeon", "wilderness", "water"])
@in_a_loop
async def test_a_second_chase_reaches_its_first_roll_in_five_keys_and_a_name(kind):
    """New game opens on the last kind played. Another kind is at most three keys more."""
    campaign = write_campaign(roster=ROSTER)
    write_game(chase(kind, (90, 120), {"name": "The Gull"} if kind == "water" else {}), "end")
    async with running(campaign.folder) as pilot:
        await press(pilot, "f3", "enter")
        await type_text(pilot, "Trolls")
        await press(pilot, "enter", "enter", "enter")
    history = latest_game()
    # On water, a failed roll goes straight on to the roll for distance.
    assert (history.game.setup.game, history.rolls > 0) == (kind, True)
    assert (history.state.fleeing_speed, history.state.pursuing_speed) == (90, 120)


@pytest.mark.slow
@in_a_loop
async def test_a_new_chase_remembers_the_last_one_s_map():
    write_campaign(roster=ROSTER)
    hexes = {"start_hex": "0507", "hex_miles": 24, "low_columns": "odd", "directions": 6}
    write_game(chase("wilderness", (90, 120), **hexes), "end")
    async with setting_up("wilderness") as pilot:
        await type_text(pilot, "Trolls")
        await fill_in(pilot, {"start_hex": "0101"})
        await press(pilot, "f5")
    setup = latest_game().game.setup
    assert (setup.hex_miles, setup.low_columns, setup.directions) == (24, "odd", 6)


@in_a_loop
async def test_today_s_ground_is_corrected_with_the_same_die():
    path = write_game(chase("wilderness", (90, 120), start_hex="0507", directions=6), "99 4")
    async with running(path) as pilot:
        assert "end the day in hex 0510" in screen_words(pilot.app, "#log")
        await from_menu(pilot, "ground was")
        await enter(pilot, "swamp")
    assert view(saved(path))["place"] == {"east": 0, "north": -9, "hex": [5, 9]}


@in_a_loop
async def test_on_water_one_enter_after_a_failed_roll_plays_to_contact():
    path = write_game(chase("water", (60, 120), modifier=-100))
    async with running(path) as pilot:
        await press(pilot, "enter")
        assert "The pursuers catch up in" in screen_words(pilot.app)
        await press(pilot, "enter")
    assert_stands(saved(path), outcome="caught", gap=0)


@pytest.mark.parametrize(
    ("typed", "meant"), [("350", "350 cn"), ("-400", "200 cn"), ("+50", "650 cn"), ("90'", "90'")]
)
def test_a_bare_number_over_a_load_is_coins(typed, meant):
    assert as_load(typed, 600) == meant


def test_nobody_drops_more_than_they_carry():
    with pytest.raises(Refused, match="600 cn"):
        as_load("-700", 600)


@in_a_loop
async def test_a_member_s_load_is_changed_in_coins():
    members = [{"name": "Brom", "speed": "600 cn"}]
    path = write_game(party(fleeing={"name": "Greys", "members": members}))
    async with running(path) as pilot:
        await press(pilot, "ctrl+g", "enter")
        await enter(pilot, "-400")
    assert saved(path).state.members[0].load == 200
