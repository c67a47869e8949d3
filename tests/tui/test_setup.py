"""The setup forms: their mistakes, what follows from them, and the roster behind them."""

import pytest

from saves.campaign.folder import Campaign
from tests.playing import chase, lines
from tests.tui.driving import (
    enter,
    fill_in,
    go_to,
    in_a_loop,
    line_with,
    pointed_at,
    press,
    running,
    saved,
    screen_words,
    setting_up,
    switch,
    write_campaign,
    write_game,
)

GNOLLS = {"name": "Gnolls", "speed": "90' (30')", "size": "1d1+1 (3d1)", "wants_food": True}
DRAKE = {"name": "Drake", "speed": "90' (30') / 240' (80') flying"}


def latest_game():
    return saved(Campaign.default().games()[0])


@in_a_loop
async def test_a_mistake_shows_beside_its_field_as_it_is_typed_and_blocks_the_start():
    async with setting_up("contest") as pilot:
        await fill_in(pilot, {"stay": "400"})
        assert "✗" in line_with(pilot.app, "400")
        await go_to(pilot, "pred")
        await press(pilot, "enter")
        assert (pointed_at(pilot.app)[:4], Campaign.default().games()) == ("Stay", [])
        await enter(pilot, "4")
    assert latest_game().game.setup.stay == 4


@in_a_loop
async def test_the_target_the_odds_and_the_warning_follow_each_switch():
    async with setting_up("contest") as pilot:
        assert "Target 3" in screen_words(pilot.app, "#summary")
        assert "100%" not in screen_words(pilot.app)
        await switch(pilot, "rules.fatal_rolls")
        assert "Target 6" in screen_words(pilot.app, "#summary")
        assert "lost 28.1%" in screen_words(pilot.app, "#summary")
        await switch(pilot, "rules.sentience")
        assert "Semi-sentient from" in screen_words(pilot.app, "#summary")
        await fill_in(pilot, {"rules.pred_points": "5"})
        assert "Lost 28% if nothing is spent, 81% at best play" in screen_words(pilot.app)
        await press(pilot, "backspace", *"10")
        assert "Lost 28% if nothing is spent, 95% at best play" in screen_words(pilot.app)


@in_a_loop
async def test_added_difficulty_brings_re_imbibed_with_it():
    async with setting_up("contest") as pilot:
        await switch(pilot, "rules.added_difficulty")
        await press(pilot, "enter")
    rules = latest_game().game.setup.rules
    assert rules.written() == {"re_imbibed": True, "added_difficulty": True}


@pytest.mark.parametrize(
    ("kind", "has", "lacks"),
    [
        (
            "dungeon",
            {"distance", "forced_to_stop", "fleeing.rounds_run"},
            {"modifier", "surprised"},
        ),
        (
            "wilderness",
            {"surprised", "modifier", "directions", "terrain", "pace", "characters"},
            {"distance", "fleeing.rounds_run", "hex_miles"},
        ),
        ("water", {"distance", "modifier"}, {"directions", "pursuing.wants_food"}),
    ],
)
@in_a_loop
async def test_a_chase_asks_only_what_its_kind_uses(kind, has, lacks):
    async with setting_up(kind) as pilot:
        shown = {key for key, field in pilot.app.screen.form.fields.items() if field.display}
        assert shown & (has | lacks) == has


@pytest.mark.parametrize(("kind", "size"), [("dungeon", 2), ("wilderness", 3)])
@in_a_loop
async def test_a_side_is_filled_from_the_roster_and_its_number_is_rolled(kind, size):
    write_campaign(roster=[DRAKE, GNOLLS])
    async with setting_up(kind) as pilot:
        await go_to(pilot, "pursuing.name")
        await press(pilot, "f3")
        await enter(pilot, "gno")
        await press(pilot, "enter")
    side = latest_game().game.setup.pursuing
    assert (side.name, side.size, side.feet()) == ("Gnolls", size, 90)
    assert "Pursuing, number appearing" in lines(latest_game())[0]
    assert [step.kind for step in latest_game().steps] == ["start"]
    assert "appearing" not in " ".join(lines(latest_game(), players=True))


@in_a_loop
async def test_a_speed_with_several_modes_offers_a_choice():
    async with setting_up("wilderness") as pilot:
        await fill_in(pilot, {"pursuing.speed": DRAKE["speed"]})
        await press(pilot, "tab", "right", "enter")
    assert latest_game().game.setup.pursuing.feet() == 240


@in_a_loop
async def test_text_longer_than_its_field_stays_in_view_and_the_arrows_still_move_on():
    async with setting_up("wilderness") as pilot:
        await fill_in(pilot, {"pursuing.speed": DRAKE["speed"]})
        assert "flying" in pointed_at(pilot.app)
        await press(pilot, "down")
        assert pointed_at(pilot.app).startswith("Moving by")


@in_a_loop
async def test_a_side_is_kept_in_the_roster_as_it_was_typed():
    async with setting_up("dungeon") as pilot:
        await fill_in(pilot, {f"pursuing.{key}": GNOLLS[key] for key in ("name", "speed", "size")})
        await switch(pilot, "pursuing.wants_food")
        await press(pilot, "f4")
    assert Campaign.default().library().written() == {"roster": [GNOLLS]}


@in_a_loop
async def test_rules_kept_as_a_preset_fill_a_later_form():
    async with setting_up("contest") as pilot:
        await switch(pilot, "rules.gone_and_back")
        await press(pilot, "f4")
        await enter(pilot, "Gentle")
        await press(pilot, "escape", "f3", "enter")
        await go_to(pilot, "stay")
        await press(pilot, "f3")
        assert pointed_at(pilot.app).startswith("Gentle")
        await press(pilot, "enter", "enter")
    assert latest_game().game.setup.rules.written() == {"gone_and_back": True}


@pytest.mark.parametrize(
    ("answers", "carried"), [("run=12 end", 12), ("run=30 end=escaped rest rest rest", 0)]
)
@in_a_loop
async def test_rounds_run_carry_over_to_a_partys_next_chase_until_it_has_rested(answers, carried):
    write_game(chase("dungeon", (90, 90), distance=600), answers)
    async with setting_up("dungeon") as pilot:
        await enter(pilot, "the party")
    assert latest_game().game.setup.fleeing.name == "the party"
    assert latest_game().state.rounds_run("fleeing") == carried


@in_a_loop
async def test_a_party_that_is_still_exhausted_starts_its_next_chase_so():
    path = write_game(chase("dungeon", (90, 90), distance=600), "run=30 end=escaped")
    async with running(path) as pilot:
        await press(pilot, "f8", "enter", "enter")
    assert len(Campaign.default().games()) == 2
    assert latest_game().game.report(latest_game().state)["exhausted"] == ["fleeing"]


@in_a_loop
async def test_a_preset_keeps_the_choice_of_tables_and_is_offered_from_any_field():
    write_campaign(tables={"Mishaps": [{"section": 1, "text": "Mud."}]})
    async with setting_up("contest") as pilot:
        for key in ("fates.normal", "fates.fatal"):
            await switch(pilot, key)
        await press(pilot, "f4", "enter", "escape", "f3", "enter", "f3", "enter")
        assert "Normal: Mishaps." in screen_words(pilot.app, "#summary")
        await press(pilot, "enter")
    fates = latest_game().game.setup.fates
    assert (fates.normal[0].text, len(fates.critical), fates.fatal) == ("Mud.", 6, ())


@in_a_loop
async def test_the_one_party_and_a_typed_roster_name_bring_their_figures():
    write_campaign(roster=[GNOLLS, {"name": "Reds", "kind": "party", "speed": 60, "size": 5}])
    async with setting_up("wilderness") as pilot:
        await fill_in(pilot, {"pursuing.name": "gnolls"})
        await press(pilot, "enter")
    setup = latest_game().game.setup
    assert (setup.fleeing.name, setup.fleeing.size, setup.fleeing.speed) == ("Reds", 5, 60)
    assert (setup.pursuing.size, setup.pursuing.feet()) == (3, 90)


@in_a_loop
async def test_a_roster_name_leaves_figures_that_were_typed():
    write_campaign(roster=[GNOLLS])
    async with setting_up("wilderness") as pilot:
        await fill_in(pilot, {"pursuing.speed": "150", "pursuing.name": "Gnolls"})
        await press(pilot, "enter")
    assert latest_game().game.setup.pursuing.speed == 150


@in_a_loop
async def test_a_roster_entry_that_is_replaced_can_be_brought_back():
    campaign = write_campaign(roster=[GNOLLS])
    async with setting_up("dungeon") as pilot:
        await fill_in(pilot, {"pursuing.speed": "150", "pursuing.name": "Gnolls"})
        await press(pilot, "f4")
        assert "Replaced in the campaign: Gnolls" in screen_words(pilot.app)
        assert campaign.library().roster[0].speed == "150"
        await press(pilot, "ctrl+z")
    assert campaign.library().roster[0].written() == GNOLLS


@in_a_loop
async def test_two_parties_from_the_roster_both_tire():
    write_campaign(roster=[{"name": name, "kind": "party", "speed": 90} for name in "AB"])
    async with setting_up("dungeon") as pilot:
        await fill_in(pilot, {"fleeing.name": "A", "pursuing.name": "B"})
        await press(pilot, "enter")
    assert latest_game().state.tiring == ("fleeing", "pursuing")


@in_a_loop
async def test_a_letter_goes_to_the_next_choice_that_starts_with_it():
    picks = {
        "s": "swamp",
        "d": "dense-woods",
        "d D": "desert",
        "d d d": "dense-woods",
        "s z": "swamp",
        "space d d enter": "desert",
    }
    async with setting_up("wilderness") as pilot:
        field = pilot.app.screen.query_one("Form").fields["terrain"]
        await go_to(pilot, "terrain")
        for keys, terrain in picks.items():
            await press(pilot, "right")
            field.fill(None)
            await press(pilot, *keys.split())
            assert field.value == terrain, keys
        await press(pilot, "enter")
    assert latest_game().game.setup.terrain == "desert"
