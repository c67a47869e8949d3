"""A campaign's list of games, and all that is done to a game from there."""

import os
import re
from datetime import UTC, datetime, timedelta

import pytest

from core.reading.text import matches
from saves.campaign.folder import Campaign
from tests.playing import chase, contest, lines
from tests.tui.driving import (
    enter,
    from_menu,
    in_a_loop,
    line_with,
    pointed_at,
    press,
    running,
    saved,
    screen_words,
    type_text,
    until_shown,
    write_campaign,
    write_game,
)


@pytest.fixture
def campaign(monkeypatch):
    """Heron was played today, Wren yesterday, and Mole, who is out, three days ago."""
    for ago, prey, answers in [(3, "Mole", "5,15 " * 3), (1, "Wren", "10,3"), (0, "Heron", "")]:
        then = datetime.now(UTC) - timedelta(days=ago)
        with monkeypatch.context() as patch:
            clock = type("Clock", (datetime,), {"now": lambda zone, then=then: then})
            patch.setattr("saves.game.file.datetime", clock)
            setup = contest(prey=prey, pool=5 * (prey == "Wren"))
            path = write_game(setup, answers or "9,9", name=prey)
        os.utime(path, (then.timestamp(),) * 2)
    return write_campaign(players=[{"name": "onlooker"}])


def listed(pilot):
    return re.findall(r"(\w+) and Serpent", screen_words(pilot.app, "#list"))


@in_a_loop
async def test_each_game_says_where_it_stands_what_it_waits_for_and_when_it_was_played(campaign):
    async with running(campaign.folder) as pilot:
        assert line_with(pilot.app, "Heron").endswith(
            "Day 2 · 0 of 3 points both sides to roll today ●"
        )
        assert line_with(pilot.app, "Wren").endswith("0 of 3 points Serpent yesterday ●")
        assert line_with(pilot.app, "Mole").endswith("Day 1: escaped 3 days ago ●")


@in_a_loop
async def test_the_list_is_sorted_and_filtered(campaign):
    async with running(campaign.folder) as pilot:
        assert listed(pilot) == ["Heron", "Wren", "Mole"]
        await press(pilot, "ctrl+o")
        assert listed(pilot) == ["Wren", "Heron", "Mole"]
        await press(pilot, "ctrl+o")
        assert listed(pilot) == ["Heron", "Mole", "Wren"]
        await type_text(pilot, "SPEND")
        assert listed(pilot) == ["Wren"]
        await press(pilot, "x", "enter", "ctrl+d", "f7", "ctrl+r")
        assert screen_words(pilot.app, "#list") == "Nothing matches."
        await press(pilot, "escape")
        assert len(listed(pilot)) == 3


@in_a_loop
async def test_a_long_list_is_read_in_the_background(campaign, monkeypatch):
    monkeypatch.setattr("tui.keyboard._WORKER_SECONDS", 0)
    async with running(campaign.folder) as pilot:
        assert listed(pilot) == ["Heron", "Wren", "Mole"]


@in_a_loop
async def test_the_list_follows_play(campaign):
    async with running(campaign.folder) as pilot:
        await press(pilot, "down", "enter", "enter", "escape")
        assert re.fullmatch("Wren.*today ●", pointed_at(pilot.app))


@in_a_loop
async def test_a_renamed_game_keeps_its_spelling_and_does_not_count_as_played(campaign):
    async with running(campaign.folder) as pilot:
        await press(pilot, "down")
        await from_menu(pilot, "rename this game")
        await enter(pilot, 'a/b "Red"')
        assert re.fullmatch('a/b "Red".*yesterday ●', pointed_at(pilot.app))


@in_a_loop
async def test_the_campaign_is_renamed(campaign):
    async with running(campaign.folder) as pilot:
        await from_menu(pilot, "rename the campaign")
        await enter(pilot, "The fens")
        assert line_with(pilot.app, "Getaway") == "Getaway · The fens 3 games"
    assert campaign.name == "The fens"


@pytest.mark.slow
@pytest.mark.parametrize(
    "setup",
    [
        contest("fatal_rolls", pool=4, fates={"normal": [{"section": 2, "text": "Dizzy."}]}),
        chase("dungeon", (90, 120), pursuing={"wants_food": True}, distance=70),
        chase("wilderness", (90, 120), surprised="roll", surprised_chance=10, directions=6),
        chase(
            "water", ("360' (120')", 90), {"size": 1}, {"size": 1}, modifier=-5, distance="140 yd"
        ),
    ],
)
@in_a_loop
async def test_playing_again_starts_a_new_game_with_the_same_setup(setup):
    path = write_game(setup, "end")
    async with running(path.parent) as pilot:
        await press(pilot, "f8", "f5")
    (again,) = map(saved, set(Campaign.default().game_files()) - {path})
    assert (
        again.game.setup.but(seed=7, title=saved(path).game.setup.title) == saved(path).game.setup
    )
    assert again.game.setup.title.endswith(" (2)")
    assert (again.seed != 7, again.state.outcome) == (True, None)


@pytest.mark.parametrize(("shelf", "tabs"), [("archive", 1), ("trash", 2)])
@in_a_loop
async def test_a_game_is_put_away_and_restored(campaign, shelf, tabs):
    async with running(campaign.folder) as pilot:
        await press(pilot, "down")
        await from_menu(pilot, f"this game to the {shelf}")
        assert [path.stem for path in campaign.game_files(shelf)] == ["Wren"]
        assert pointed_at(pilot.app).startswith("Mole")
        await press(pilot, *["tab"] * tabs)
        assert listed(pilot) == ["Wren"]
        assert f"[{shelf.title()}]" in screen_words(pilot.app)
        await press(pilot, "ctrl+r", *["tab"] * (3 - tabs))
        assert listed(pilot) == ["Heron", "Wren", "Mole"]


@in_a_loop
async def test_undo_brings_deleted_games_back(campaign):
    async with running(campaign.folder) as pilot:
        await press(pilot, *["ctrl+d"] * 4)
        assert campaign.game_files() == []
        await press(pilot, *["ctrl+z"] * 4)
        assert listed(pilot) == ["Heron", "Wren", "Mole"]
        assert "nothing to undo" in screen_words(pilot.app)


@in_a_loop
async def test_a_file_that_will_not_open_is_listed_and_explained(campaign):
    (campaign.folder / "torn.toml").write_text('game = "contest"\nstay = 400\n')
    async with running(campaign.folder) as pilot:
        await enter(pilot, "torn")
        assert pointed_at(pilot.app) == "torn.toml Cannot be opened"
        assert "365" in screen_words(pilot.app, "#foot")
        await press(pilot, "ctrl+d")
    assert [path.name for path in campaign.game_files("trash")] == ["torn.toml"]


@in_a_loop
async def test_a_game_deleted_while_it_is_open_behind_loses_no_step(campaign):
    path = campaign.folder / "Heron.toml"
    async with running(path) as pilot:
        await from_menu(pilot, "open campaign")
        await press(pilot, "ctrl+d", "ctrl+z", "escape")
        await enter(pilot, "5 15")
    assert "Heron 15" in lines(saved(path))[-1]


@in_a_loop
async def test_one_party_s_chases_are_told_apart_by_their_terrain():
    for kind in ("dungeon", "water"):
        path = write_game(chase(kind, (90, 120)), name=kind)
    async with running(path.parent, size=(120, 24)) as pilot:
        assert "The party and Gnolls (dungeon)" in screen_words(pilot.app)
        assert "The party and Gnolls (water)" in screen_words(pilot.app)


@pytest.mark.slow
@pytest.mark.parametrize("report_seconds", [60, -1], ids=["read at once", "read slowly"])
@in_a_loop
async def test_working_down_the_list_plays_each_game_once(monkeypatch, report_seconds):
    monkeypatch.setattr("tui.workers._REPORT_SECONDS", report_seconds)
    paths = [write_game(contest(stay=9), "next", name) for name in "abcd"]
    async with running(paths[0].parent) as pilot:
        await press(pilot, *["enter", "f5", "escape", "down"] * len(paths))
    assert [saved(path).state.day for path in paths] == [3, 3, 3, 3]


@pytest.mark.slow
@in_a_loop
async def test_the_pointer_goes_to_a_game_just_begun():
    async with running(write_game(contest(), "5,15").parent) as pilot:
        await press(pilot, "f3", "enter", *"Naga", "f5", "escape")
        assert pointed_at(pilot.app).startswith("Prey and Naga")


@pytest.mark.parametrize("at_home", [False, True])
@in_a_loop
async def test_games_of_one_title_show_their_files_and_other_files_are_left_out(at_home):
    for name in (
        "one",
        "the-long-night-in-the-serpent-of-the-marsh-2",
        "the-long-night-in-the-serpent-of-the-marsh-3",
    ):
        folder = write_game(contest(), name=name).parent
    write_game(contest(prey="Mole"), name="mole")
    (folder / "pyproject.toml").write_text("[project]")
    async with running(None if at_home else folder) as pilot:
        words = screen_words(pilot.app)
    assert all(part in words for part in ("one.toml · Wren", "2.toml", "3.toml", "4 games"))
    assert not any(part in words for part in ("mole.toml", "pyproject"))


@in_a_loop
async def test_today_becomes_yesterday_at_midnight(campaign, monkeypatch, clock):
    monkeypatch.setattr("tui.screens.campaign.screen._DATE_CHECK_SECONDS", 0.1)
    async with running(campaign.folder) as pilot:
        clock.days = 1
        await until_shown(pilot, "4 days ago")
        assert line_with(pilot.app, "Heron").endswith("yesterday ●")


@pytest.mark.parametrize(
    ("typed", "text", "found"),
    [
        ("ogremoch", "Ogrémoch", True),
        ("ogrémoch", "OGRE\u0301MOCH", True),
        ("fortune's", "Fortune’s", True),
        ("еж", "Ёж", True),
        ("мои", "Мой", False),
        ("мой", "Мои", False),
        ("мой", "Мои\u0306", True),
    ],
)
def test_a_search_needs_only_a_plain_keyboard(typed, text, found):
    assert matches(typed, text) == found


@in_a_loop
async def test_the_last_game_of_a_slow_listing_does_not_take_the_pointer(campaign, monkeypatch):
    monkeypatch.setattr("tui.workers._REPORT_SECONDS", -1)
    async with running(campaign.folder) as pilot:
        assert listed(pilot) == ["Heron", "Wren", "Mole"]
        assert "Heron" in pointed_at(pilot.app)
