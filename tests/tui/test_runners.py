"""A dungeon chase with no paper: scattering, corners, loads, rulings, and what follows."""

import pytest

from saves.campaign.folder import Campaign
from tests.tui.driving import (
    enter,
    fill_in,
    in_a_loop,
    press,
    running,
    saved,
    screen_words,
    setting_up,
    until_shown,
    write_campaign,
    write_game,
)
from tests.tui.test_setup import latest_game

MEMBERS = [
    {"name": "Aldric", "speed": "750 cn"},
    {"name": "Brom", "speed": "1200 cn"},
    {"name": "Cyra", "speed": "550 cn"},
    {"name": "Mule", "speed": 120},
]
GREYS = {"name": "Greys", "kind": "party", "members": MEMBERS}
GNOLLS = {"name": "Gnolls", "speed": "90", "size": "6"}
FLIGHT = {
    "game": "dungeon",
    "distance": 80,
    "fleeing": {"name": "Greys", "members": MEMBERS},
    "pursuing": {"name": "Gnolls", "speed": 90, "size": 6},
}


@in_a_loop
async def test_round_one_is_seven_keys_from_home():
    write_campaign(roster=[GREYS, GNOLLS])
    async with running() as pilot:
        await press(pilot, "f3", "down", "enter")
        await until_shown(pilot, "Greys")
        await press(pilot, "g", "n", "f5", "enter")
    game = latest_game()
    assert (game.state.round, game.game.setup.pursuing.name) == (1, "Gnolls")


@in_a_loop
async def test_each_runner_has_a_row_and_the_gm_says_how_many_run_on():
    path = write_game(FLIGHT)
    async with running(path) as pilot:
        await enter(pilot, "8")
        assert "80 ft ahead" in screen_words(pilot.app)
        await press(pilot, "enter", "enter")
        assert "Caught: Brom" in screen_words(pilot.app)
        await enter(pilot, "2")
        await enter(pilot, "2")
    assert (saved(path).state.pursuing_size, saved(path).state.round) == (2, 3)


@in_a_loop
async def test_the_app_asks_what_they_want_once_and_offers_to_lighten_someone():
    path = write_game(FLIGHT)
    async with running(path) as pilot:
        await enter(pilot, "2")
        await press(pilot, "enter", "enter", "enter")
        assert saved(path).prompt.id == "bait-roll"
        assert saved(path).state.fleeing_speed == 60
        await enter(pilot, "6")
        await press(pilot, "enter")
        await enter(pilot, "2")
        assert "Who dropped it, and carries less now?" in screen_words(pilot.app)


@in_a_loop
async def test_the_corner_says_beforehand_whether_it_will_work():
    async with running(write_game(FLIGHT)) as pilot:
        assert "Turn a corner: no use, the pursuers are too close" in screen_words(pilot.app)
        await enter(pilot, "gap=100")
        assert "Turn a corner, then run: that will lose the pursuers" in screen_words(pilot.app)


@pytest.mark.slow
@in_a_loop
async def test_the_rest_flee_outdoors_without_the_caught_and_the_logs_name_each_other():
    write_campaign(roster=[GREYS, GNOLLS])
    path = write_game(FLIGHT, "scatter=fleeing run run pursuing-size=2 follow")
    async with running(path) as pilot:
        await press(pilot, "f8", "enter")
        await until_shown(pilot, "Aldric, Cyra, Mule")
        await press(pilot, "f5")
        await until_shown(pilot, "This game follows on from")
    (outdoors,) = map(saved, set(Campaign.default().game_files()) - {path})
    assert outdoors.game.report(outdoors.state)["sides"] == {
        "fleeing": {"size": 3, "speed": 60, "members": ["Aldric", "Cyra", "Mule"]},
        "pursuing": {"size": 2, "speed": 90, "members": []},
    }
    assert [*saved(path).events()][-1].kind == "sequel"


@in_a_loop
async def test_only_the_caught_are_offered_as_prey():
    write_game({"game": "contest"}, name="earlier")
    path = write_game(FLIGHT, "scatter=fleeing run run stop")
    async with running(path) as pilot:
        await press(pilot, "f8", "enter", "f5")
    assert latest_game().game.setup.prey == "Brom"


@pytest.mark.slow
@in_a_loop
async def test_making_the_characters_the_pursuers_swaps_the_sides():
    write_campaign(roster=[GREYS, {"name": "Goblin", "speed": "60", "size": "1"}])
    async with setting_up("dungeon") as pilot:
        await fill_in(pilot, {"pursuing.name": "Goblin"})
        pilot.app.screen.form.fields["characters"].control.focus()
        await press(pilot, "right", "f5")
    setup = latest_game().game.setup
    assert (setup.fleeing.name, setup.pursuing.name) == ("Goblin", "Greys")


@pytest.mark.slow
@in_a_loop
async def test_a_vessel_completes_and_changes_from_sail_to_oars():
    async with setting_up("water") as pilot:
        await press(pilot, *"longs", "f5")
        assert latest_game().state.fleeing_speed == 150
        await enter(pilot, "fleeing-speed=rowing")
    assert latest_game().state.fleeing_speed == 90
