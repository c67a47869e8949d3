"""Everything can be done where a terminal keeps the function keys for itself."""

import pkgutil
from importlib import import_module

import pytest

import tui.screens
from saves.resources.catalogues import use_language
from tests.playing import contest
from tests.tui.driving import (
    enter,
    in_a_loop,
    paste,
    press,
    running,
    screen_words,
    write_campaign,
    write_game,
)
from tui.keys import HELP, MENU
from tui.screens.common.base import BaseScreen, Dialog

MODULES = [
    import_module(each.name) for each in pkgutil.walk_packages(tui.screens.__path__, "tui.screens.")
]
SCREENS = {
    name: screen
    for module in MODULES
    for name, screen in vars(module).items()
    if isinstance(screen, type) and issubclass(screen, BaseScreen) and screen.KEYS
}


@pytest.mark.parametrize("name", SCREENS)
def test_a_page_has_the_menu_and_a_dialog_needs_no_function_key(name):
    screen = SCREENS[name]
    if issubclass(screen, Dialog):
        strokes = [key.keys.split(",") for key in screen.KEYS if key != HELP]
        assert [each for each in strokes if all(s[1:].isdigit() for s in each)] == []
    else:
        assert MENU in screen.KEYS


@in_a_loop
async def test_a_table_is_imported_with_no_function_key():
    campaign = write_campaign()
    async with running(campaign.folder) as pilot:
        await press(pilot, "ctrl+l")
        await enter(pilot, "import")
        await paste(pilot, "1-3 Fog\n4-6 Rain")
        await press(pilot, "ctrl+s")
    assert len(campaign.library().roll_tables()["Pasted table"].sections) == 6


@in_a_loop
async def test_ctrl_c_says_how_to_quit_in_the_gms_language():
    use_language("ru")
    async with running(write_game(contest())) as pilot:
        await press(pilot, "ctrl+c")
        assert "Чтобы выйти" in screen_words(pilot.app)
