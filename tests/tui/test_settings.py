"""Settings take effect at once, and last."""

from saves.settings import load_settings, settings_path
from tests.playing import chase, contest
from tests.tui.driving import in_a_loop, press, running, screen_words, showing, write_game


@in_a_loop
async def test_the_theme_changes_at_once_and_lasts():
    async with running() as pilot:
        assert pilot.app.current_theme.dark
        await press(pilot, "f9", "down", "right")
        assert not pilot.app.current_theme.dark
    async with running() as pilot:
        assert not pilot.app.current_theme.dark


@in_a_loop
async def test_metres_and_hidden_odds_reach_the_game_behind_the_dialog():
    async with running(write_game(chase("dungeon", (90, 120), distance=100), "run=1")) as pilot:
        await press(pilot, "f9", "down", "down", "right", "down", "space", "enter")
        assert "The gap is 21 m." in screen_words(pilot.app, "#log")
        assert "%" not in screen_words(pilot.app)
    assert load_settings()[0][2:] == (False, "metres")


@in_a_loop
async def test_a_change_of_language_rewords_the_dialog_and_the_game_behind_it():
    async with running(write_game(contest(), "9,9")) as pilot:
        await press(pilot, "f9", "left")
        assert load_settings()[0].language == "ru"
        assert (showing(pilot.app), "Language" in screen_words(pilot.app)) == (
            "SettingsDialog",
            False,
        )
        await press(pilot, "escape")
        assert "День 1" in screen_words(pilot.app, "#log")


@in_a_loop
async def test_a_mistake_in_the_file_is_told_and_the_rest_still_counts(home):
    home.mkdir()
    settings_path().write_text('theme = "light"\nunits = "leagues"\n')
    async with running() as pilot:
        assert "leagues" in screen_words(pilot.app, "#foot")
        assert not pilot.app.current_theme.dark


@in_a_loop
async def test_enter_and_escape_in_an_open_list_leave_the_dialog_open():
    async with running() as pilot:
        await press(pilot, "f9", "down", "space", "down", "escape")
        assert (showing(pilot.app), pilot.app.current_theme.dark) == ("SettingsDialog", True)
        await press(pilot, "space", "down", "enter")
        assert (showing(pilot.app), pilot.app.current_theme.dark) == ("SettingsDialog", False)
        await press(pilot, "space", "up", "enter", "enter")
        assert (showing(pilot.app), pilot.app.current_theme.dark) == ("HomeScreen", True)
