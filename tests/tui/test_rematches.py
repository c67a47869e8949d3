"""A campaign over many games: who is waited on, records, titles, pages and tables."""

import pytest

from core import limits
from core.contest.fates import mild_table
from core.games import read_game
from saves.campaign.folder import Campaign
from saves.campaign.summaries import summarise
from saves.campaign.titles import with_free_title
from saves.session import Session
from tests.playing import contest
from tests.tui.driving import (
    enter,
    fill_in,
    from_menu,
    in_a_loop,
    line_with,
    press,
    running,
    saved,
    screen_words,
    setting_up,
    switch,
    write_campaign,
    write_game,
)


@in_a_loop
async def test_the_list_says_who_is_waited_on_and_how_the_pair_has_done():
    campaign = Campaign.default()
    campaign.shelve(write_game(contest(), "points=3", "won"), "archive")
    campaign.shelve(write_game(contest(), "destroy", "deleted"), "trash")
    write_game(contest(title="Both", prey="WREN"), "9,3", "both")
    write_game(contest(title="Other", prey="Ash"), "pred=9", "other")
    async with running(campaign.folder) as pilot:
        assert "both sides to roll" in line_with(pilot.app, "Both")
        assert "0 of 3 points Ash" in line_with(pilot.app, "Other")
        await press(pilot, *"Both", "down", "up", *" wren")
        assert "against Serpent: 2 games (1 unfinished, 1 escaped)" in screen_words(pilot.app)


@in_a_loop
async def test_a_game_is_marked_until_it_is_posted():
    write_campaign(players=[{"name": "onlooker"}])
    path = write_game(contest(), "9,3")
    async with running(path.parent) as pilot:
        assert "●" in line_with(pilot.app, "both sides")
        assert "not posted" in screen_words(pilot.app, "#legend")
        await press(pilot, "f7")
        assert "●" not in line_with(pilot.app, "both sides")


@pytest.mark.slow
@in_a_loop
async def test_rematches_are_numbered_without_compounding():
    path = write_game(contest(), "points=3")
    for _rematch in range(2):
        async with running(path.parent) as pilot:
            await press(pilot, "f8", "f5")
    titles = sorted(summarise(each).title for each in Campaign.default().game_files())
    assert titles == ["Wren and Serpent", "Wren and Serpent (2)", "Wren and Serpent (3)"]


def test_only_a_title_that_is_taken_is_numbered():
    def title_for(**more):
        return with_free_title(read_game(contest(**more))[0], Campaign.default()).title

    longest = "x" * limits.NAME
    Session.open(write_game(contest(), "9,3")).rename(("title",), "Marsh (2)")
    write_game(contest(title=longest), "9,3", "long")
    assert (title_for(), title_for(title="Marsh (2)")) == ("", "Marsh (3)")
    assert title_for(title=longest) == longest[:-4] + " (2)"


@in_a_loop
async def test_switching_pages_on_writes_those_of_the_games_so_far():
    path, campaign = write_game(contest(), "9,3"), Campaign.default()
    async with running(campaign.folder) as pilot:
        await from_menu(pilot, "Switch on")
        assert "Wren" in (campaign.folder / "shared" / f"{path.stem}.html").read_text("utf-8")
        assert "format = 4" in campaign.library_path.read_text()
        await from_menu(pilot, "Switch off")
    assert "players_pages" not in campaign.library_path.read_text()
    assert not campaign.library().players_pages


@pytest.mark.slow
@in_a_loop
async def test_a_table_made_from_the_form_is_offered_and_nothing_typed_is_lost():
    async with setting_up("contest") as pilot:
        await fill_in(pilot, {"prey": "Ash"})
        await press(pilot, "ctrl+f", "f4")
        await enter(pilot, "Marsh")
        await press(pilot, "f3")
        await enter(pilot, "A sneeze.")
        await press(pilot, "escape")
        await switch(pilot, "fates.critical")
        await switch(pilot, "fates.critical")
        assert "no entry for: 2–6" in screen_words(pilot.app, "#summary")
        await from_menu(pilot, "look at the chosen")
        assert "A sneeze." in screen_words(pilot.app)
        await press(pilot, "escape", "f4", "enter", "f5")
    path = Campaign.default().game_files()[0]
    setup = saved(path).game.setup
    assert (setup.prey, setup.fates.normal) == ("Ash", mild_table())
    library = Campaign.default().library()
    assert library.tables[library.presets[0].tables.normal] == mild_table()
