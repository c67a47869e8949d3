"""The setup forms: their mistakes, what follows from them, and the roster behind them."""

import pytest

from core.contest.fates import mild_table
from saves.campaign.folder import Campaign
from tests.playing import chase, contest, lines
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
    setting_up,
    switch,
    write_campaign,
    write_game,
)

GNOLLS = {"name": "Gnolls", "speed": "90' (30')", "size": "1d1+1 (3d1)", "wants_food": True}
DRAKE = {"name": "Drake", "speed": "90' (30') / 240' (80') flying"}


def latest_game():
    return saved(Campaign.default().game_files()[0])


@pytest.mark.slow
@in_a_loop
async def test_a_mistake_shows_beside_its_field_as_it_is_typed_and_blocks_the_start():
    async with setting_up("contest") as pilot:
        await fill_in(pilot, {"stay": "400"})
        assert "✗" in line_with(pilot.app, "400")
        await go_to(pilot, "pred")
        await press(pilot, "f5")
        assert (pointed_at(pilot.app)[:4], Campaign.default().game_files()) == ("Stay", [])
        await press(pilot, "4", "f5")
    assert latest_game().game.setup.stay == 4


@in_a_loop
async def test_the_target_and_the_odds_follow_each_switch_and_no_best_play_is_solved(monkeypatch):
    monkeypatch.delattr("core.contest.pools.Pools.solve")
    async with setting_up("contest") as pilot:
        assert "needs 3 points" in screen_words(pilot.app, "#summary")
        await switch(pilot, "rules.fatal_rolls")
        assert "needs 6 points" in screen_words(pilot.app, "#summary")
        await switch(pilot, "rules.sentience")
        assert "semi-sentient once its score is 2" in screen_words(pilot.app, "#summary")
        await fill_in(pilot, {"rules.pred_points": "5"})
        assert "72%, if no Pred Points are spent." in screen_words(pilot.app, "#summary")


@in_a_loop
async def test_enter_goes_through_the_names_to_start_and_ticks_a_box():
    async with setting_up("contest") as pilot:
        assert all(words in screen_words(pilot.app) for words in ("Pred Points", "Start the game"))
        await press(pilot, *"Dragon", "enter")
        assert (pointed_at(pilot.app)[:4], Campaign.default().game_files()) == ("Prey", [])
        await go_to(pilot, "rules.sentience")
        await press(pilot, "enter")
        assert "[x]" in pointed_at(pilot.app)
        assert "Enter Tick" in screen_words(pilot.app)
        await go_to(pilot, "prey")
        await press(pilot, "enter")
        assert pointed_at(pilot.app) == "[ Start the game ]"
        await press(pilot, "enter")
    setup = latest_game().game.setup
    assert (setup.pred, setup.prey, setup.rules.written()) == ("Dragon", "", {"sentience": True})


@in_a_loop
async def test_enter_stops_only_at_the_figures_that_the_roster_has_not_given():
    write_campaign(roster=[GNOLLS])
    async with setting_up("dungeon") as pilot:
        stops = []
        for typed in ("Reds", "5", "60", "Gnolls"):
            await enter(pilot, typed)
            stops.append(pilot.app.screen.form.focused_key)
    assert stops == ["fleeing.size", "fleeing.speed", "pursuing.name", ""]


@pytest.mark.parametrize("as_the_last", [False, True])
@in_a_loop
async def test_a_new_contest_is_gentle_unless_the_last_game_s_rules_are_picked(as_the_last):
    write_game(contest("fatal_rolls", pool=5), "5,15")
    async with setting_up("contest") as pilot:
        if as_the_last:
            await switch(pilot, "preset")
        await press(pilot, "f5")
    setup = latest_game().game.setup
    assert (setup.rules.fatal_rolls, setup.rules.pred_points) == (as_the_last, 5 * as_the_last)
    assert setup.rulings.points_cannot_kill != as_the_last
    assert setup.fates.normal == (() if as_the_last else mild_table())


@in_a_loop
async def test_going_back_to_the_form_leaves_one_game_and_ends_with_the_first_roll():
    async with setting_up("contest") as pilot:
        await press(pilot, *"Serpnet", "f5", "ctrl+z")
        await go_to(pilot, "pred")
        await press(pilot, *"Serpent", "f5", "ctrl+n", *"Fog", "ctrl+s")
        await from_menu(pilot, "change the setup")
        await press(pilot, "f5")
        (path,) = Campaign.default().game_files()
        assert (path.stem, saved(path).game.setup.pred) == ("prey-and-serpent", "Serpent")
        assert "Note: Fog" in lines(saved(path))
        await press(pilot, "enter", "f2", *"change the setup")
        assert "go back to the form" not in screen_words(pilot.app)


@in_a_loop
async def test_added_difficulty_brings_re_imbibed_with_it():
    async with setting_up("contest") as pilot:
        await switch(pilot, "rules.added_difficulty")
        await press(pilot, "f5")
    rules = latest_game().game.setup.rules
    assert rules.written() == {"re_imbibed": True, "added_difficulty": True}


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "size"), [("dungeon", 2), ("wilderness", 3)])
@in_a_loop
async def test_a_side_is_filled_from_the_roster_and_its_number_is_rolled(kind, size):
    write_campaign(roster=[DRAKE, GNOLLS])
    async with setting_up(kind) as pilot:
        await go_to(pilot, "pursuing.name")
        await press(pilot, "f3")
        await enter(pilot, "gno")
        await press(pilot, "f5")
    side = latest_game().game.setup.pursuing
    assert (side.name, side.size, side.feet()) == ("Gnolls", size, 90)
    assert "Pursuing: rolled" in lines(latest_game())[0]
    assert [step.kind for step in latest_game().steps] == ["start"]
    assert "appearing" not in " ".join(lines(latest_game(), players=True))


@in_a_loop
async def test_a_speed_with_several_modes_offers_a_choice():
    async with setting_up("wilderness") as pilot:
        await fill_in(pilot, {"pursuing.speed": DRAKE["speed"]})
        await press(pilot, "tab", "right", "f5")
    assert latest_game().game.setup.pursuing.feet() == 240


@pytest.mark.slow
@in_a_loop
async def test_text_longer_than_its_field_stays_in_view_and_the_arrows_still_move_on():
    async with setting_up("wilderness") as pilot:
        await fill_in(pilot, {"pursuing.speed": DRAKE["speed"]})
        assert "flying" in pointed_at(pilot.app)
        await press(pilot, "down")
        assert pointed_at(pilot.app).startswith("Moving by")


@pytest.mark.slow
@in_a_loop
async def test_a_side_is_kept_in_the_roster_as_it_was_typed():
    async with setting_up("dungeon") as pilot:
        await fill_in(pilot, {f"pursuing.{key}": GNOLLS[key] for key in ("name", "speed", "size")})
        await switch(pilot, "pursuing.wants_food")
        await press(pilot, "f4")
    assert Campaign.default().library().written() == {"roster": [GNOLLS]}


@pytest.mark.slow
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
        await press(pilot, "enter", "f5")
    assert latest_game().game.setup.rules.written() == {"gone_and_back": True}


@pytest.mark.slow
@in_a_loop
async def test_a_party_that_is_still_exhausted_starts_its_next_chase_so():
    path = write_game(chase("dungeon", (90, 90), distance=600), "run=30 end=escaped")
    async with running(path) as pilot:
        await press(pilot, "f8", "enter", "f5")
    assert len(Campaign.default().game_files()) == 2
    assert latest_game().game.report(latest_game().state)["exhausted"] == ["fleeing"]


@pytest.mark.slow
@in_a_loop
async def test_a_preset_keeps_the_choice_of_tables_and_is_offered_from_any_field():
    write_campaign(tables={"Mishaps": [{"section": 1, "text": "Mud."}]})
    async with setting_up("contest") as pilot:
        for key in ("fates.normal", "fates.normal", "fates.fatal"):
            await switch(pilot, key)
        await press(pilot, "f4", "enter", "escape", "f3", "enter", "f3", "enter")
        assert "Normal fates: Mishaps." in screen_words(pilot.app, "#summary")
        await press(pilot, "f5")
    fates = latest_game().game.setup.fates
    assert (fates.normal[0].text, len(fates.critical), fates.fatal) == ("Mud.", 6, ())


@pytest.mark.slow
@in_a_loop
async def test_the_one_party_and_a_typed_roster_name_bring_their_figures():
    write_campaign(roster=[GNOLLS, {"name": "Reds", "kind": "party", "speed": 60, "size": 5}])
    async with setting_up("wilderness") as pilot:
        await fill_in(pilot, {"pursuing.name": "gnolls"})
        await press(pilot, "f5")
    setup = latest_game().game.setup
    assert (setup.fleeing.name, setup.fleeing.size, setup.fleeing.speed) == ("Reds", 5, 60)
    assert (setup.pursuing.size, setup.pursuing.feet()) == (3, 90)


@pytest.mark.slow
@in_a_loop
async def test_a_roster_name_leaves_figures_that_were_typed():
    write_campaign(roster=[GNOLLS])
    async with setting_up("wilderness") as pilot:
        await fill_in(pilot, {"pursuing.speed": "150", "pursuing.name": "Gnolls"})
        await press(pilot, "f5")
    assert latest_game().game.setup.pursuing.speed == 150


@pytest.mark.slow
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


@pytest.mark.slow
@in_a_loop
async def test_two_parties_from_the_roster_both_tire():
    write_campaign(roster=[{"name": name, "kind": "party", "speed": 90} for name in "AB"])
    async with setting_up("dungeon") as pilot:
        await fill_in(pilot, {"fleeing.name": "A", "pursuing.name": "B"})
        await press(pilot, "f5")
    assert latest_game().state.tiring == ("fleeing", "pursuing")


@pytest.mark.slow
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
        await press(pilot, "f5")
    assert latest_game().game.setup.terrain == "desert"
