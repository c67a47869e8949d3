"""In the app, nothing leaks, hangs or is misread under the default settings."""

import shutil
from threading import Event

import pyperclip
import pytest

from saves.campaign.folder import Campaign
from saves.game.file import GameFile
from saves.session import Session
from saves.settings import save_settings
from tests.playing import chase, contest, lines, party
from tests.tui.driving import (
    click,
    enter,
    fill_in,
    go_to,
    in_a_loop,
    press,
    running,
    saved,
    screen_words,
    setting_up,
    showing,
    switch,
    type_text,
    until_shown,
    write_campaign,
    write_game,
)


@in_a_loop
async def test_two_clicks_on_a_choice_that_arrive_together_crash_nothing():
    async with running(write_game(contest(), "9,9")) as pilot:
        await press(pilot, "f3", "f7")
        for text in ("Length", "the whole log"):
            await click(pilot, text, times=2)
            await press(pilot, "pagedown", "pageup")
        assert showing(pilot.app) == "ShareDialog"


@in_a_loop
async def test_the_gm_s_copy_goes_to_exports_and_is_as_private_as_the_game():
    (path := write_game(contest(), "9,9 secret=Hoard")).chmod(0o600)
    async with running(path) as pilot:
        await press(pilot, "f3", "f7")
        await switch(pilot, "players")
        await fill_in(pilot, {"file": "../shared/log"})
        await press(pilot, "enter")
        assert "has your secrets" in screen_words(pilot.app)
        await press(pilot, "ctrl+u", "enter")
    (copy,) = (path.parent / "exports").glob("*.txt")
    assert (copy.stat().st_mode & 0o777, (path.parent / "shared").exists()) == (0o600, False)


@pytest.mark.parametrize("stalls", [False, True])
@in_a_loop
async def test_a_clipboard_that_fails_or_stalls_holds_up_nothing(monkeypatch, stalls):
    released = Event()

    def copy(_text):
        released.wait(60 if stalls else 0)
        raise Exception("Error copying to clipboard")

    monkeypatch.setattr(pyperclip, "copy", copy)
    monkeypatch.setattr("tui.background._CLIPBOARD_SECONDS", 0.05)
    async with running(path := write_game(contest(), "9,9")) as pilot:
        await press(pilot, "f7")
        assert "If it will not paste" in screen_words(pilot.app)
        await enter(pilot, "8 8")
    released.set()
    assert saved(path).state.day == 3


@pytest.mark.slow
@in_a_loop
async def test_with_metres_on_a_bare_number_in_the_app_is_metres():
    save_settings(units="metres")
    async with setting_up("dungeon") as pilot:
        await fill_in(pilot, {"pursuing.speed": "54", "distance": "30"})
        await press(pilot, "f5")
        (path,) = Campaign.default().game_files()
        state = saved(path).state
        assert (state.fleeing_speed, state.pursuing_speed, state.gap) == (120, 180, 100)
        await enter(pilot, "gap=60")
    assert saved(path).state.gap == 200
    Session.open(path).submit("gap=60")
    assert saved(path).state.gap == 60


@pytest.mark.slow
@in_a_loop
async def test_typing_a_word_picks_that_choice(monkeypatch):
    monkeypatch.setattr("tui.forms.fields._PAUSE_SECONDS", 60)
    picks = {"forest": "forest", "dense woods": "dense-woods", "forrest": "forest", "dd": "desert"}
    async with setting_up("wilderness") as pilot:
        field = pilot.app.screen.query_one("Form").fields["terrain"]
        await go_to(pilot, "terrain")
        for typed, terrain in picks.items():
            await press(pilot, "right")
            field.fill(None)
            await type_text(pilot, typed)
            assert field.value == terrain, typed
        await press(pilot, "f5")
    assert saved(*Campaign.default().game_files()).state.terrain == "desert"


@pytest.mark.slow
@in_a_loop
async def test_the_form_gives_a_swimmer_its_speed_on_water():
    async with setting_up("water") as pilot:
        await fill_in(pilot, {"pursuing.speed": "60' (20') / 360' (120') swimming"})
        await press(pilot, "f5")
    assert saved(*Campaign.default().game_files()).state.pursuing_speed == 120


@in_a_loop
async def test_the_review_makes_a_note_secret_and_its_page_follows():
    page = write_campaign(players_pages=True).folder / "shared/game.html"
    async with running(path := write_game(contest(), "9,9 note=Slip")) as pilot:
        assert "Slip" in page.read_text("utf-8")
        await press(pilot, "f3", "ctrl+t")
        assert ("Slip" in page.read_text("utf-8"), lines(saved(path))[-1]) == (
            False,
            "Secret: Slip",
        )


@in_a_loop
async def test_the_list_offers_to_make_a_copy_a_game_of_its_own():
    path = write_game(contest(), "9,9")
    copy = shutil.copy(path, path.with_name("game copy.toml"))
    async with running(path.parent) as pilot:
        await enter(pilot, "copy")
        await press(pilot, "down", "down", "enter")
    assert GameFile.open(copy).identity != GameFile.open(path).identity


@pytest.mark.slow
@in_a_loop
async def test_the_players_view_of_a_campaign_follows_the_evening():
    folder = write_game(chase("water", (90, 90), title="The ambush"), "secret=Soon", "later").parent
    async with running(folder, players=True) as pilot:
        assert "No game has begun yet" in screen_words(pilot.app)
        session = Session.open(write_game(party(), "run"))
        await until_shown(pilot, "Round 2")
        Session(session.split(["Brom"], 1)).submit("note=Brom runs alone.")
        await until_shown(pilot, "Brom runs alone.")
