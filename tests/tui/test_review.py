"""The full-screen log: finding a place in it, going back there, and mending notes."""

import pytest

from tests.playing import assert_stands, contest, lines
from tests.tui.driving import (
    in_a_loop,
    line_with,
    play_elsewhere,
    press,
    running,
    saved,
    screen_words,
    showing,
    write_game,
)

# A point, a note, a critical fail with its fate, a step taken back, a ruling, a secret.
STORY = "5,15 note=Fog 10,1 15,5 2 8,8 undo points=2 secret=Hoard 9,9"


@pytest.fixture
def path():
    return write_game(contest(), STORY)


def log(pilot):
    return screen_words(pilot.app, "#log")


def notes(path):
    return [line for line in lines(saved(path)) if line.startswith(("Note", "Secret"))]


@in_a_loop
async def test_jumping_to_a_day_shows_the_status_as_it_stood(path):
    async with running(path) as pilot:
        await press(pilot, "f3")
        assert "2 of 3" in line_with(pilot.app, "After this line")
        await press(pilot, "pageup")
        assert "▸ Day 1" in screen_words(pilot.app, "#days")
        assert "▸ 5 : 15† Wren wins" in log(pilot)
        assert "1 of 3" in line_with(pilot.app, "After this line")


@pytest.mark.parametrize("wait", [0, 30], ids=["long log", "short log"])
@in_a_loop
async def test_a_search_narrows_the_log_and_escape_clears_it(path, monkeypatch, wait):
    monkeypatch.setattr("tui.keyboard._WORKER_SECONDS", wait)
    async with running(path) as pilot:
        await press(pilot, "f3", *"FOG")
        assert log(pilot) == "Log Day 1 now 1 of 3 points ▸ Note: Fog"
        await press(pilot, "x")
        await press(pilot, "down", "pagedown", "ctrl+z", "enter", "ctrl+d")
        assert "No match" in screen_words(pilot.app)
        await press(pilot, "escape")
        assert "Hoard" in log(pilot)


@in_a_loop
async def test_each_filter_shows_its_own_lines(path):
    filters = {
        "fates": ["Critical fate"],
        "crit checks": ["critical fail"],
        "notes": ["Fog", "Hoard"],
        "GM changes": ["GM: the prey now"],
    }
    marks = [mark for each in filters.values() for mark in each] + ["9 : 9"]
    async with running(path) as pilot:
        await press(pilot, "f3")
        for name, wanted in filters.items():
            await press(pilot, "f3")
            assert f"Showing: {name}" in screen_words(pilot.app)
            assert [mark for mark in marks if mark in log(pilot)] == wanted


@in_a_loop
async def test_undone_steps_show_on_request_and_cannot_be_gone_back_to(path):
    async with running(path) as pilot:
        await press(pilot, "f3", *"wren 8,")
        assert "undone" not in log(pilot)
        await press(pilot, "escape", "f4", *"undone")
        assert "Wren 8" in log(pilot)
        assert "Go back to here" not in screen_words(pilot.app)


@pytest.mark.parametrize("whole", [False, True], ids=["game", "campaign"])
@in_a_loop
async def test_going_back_lands_in_the_game_and_one_redo_returns(path, whole):
    async with running(path.parent if whole else path) as pilot:
        await press(pilot, "ctrl+e" if whole else "f3", *"fog", "ctrl+z")
        assert showing(pilot.app) == "PlayScreen"
        assert "Gone back to: Day 1" in screen_words(pilot.app)
        assert "Hoard" not in log(pilot)
        assert_stands(saved(path), day=1, points=1)
        await press(pilot, "ctrl+y")
    assert_stands(saved(path), day=3, points=2)


@in_a_loop
async def test_notes_are_corrected_and_struck_and_later_play_stands(path):
    async with running(path) as pilot:
        await press(pilot, "f3", "f3", "f3", "f3", "enter")
        assert line_with(pilot.app, "Hoard")
        await press(pilot, "ctrl+u", *"Nest", "ctrl+s")
        await press(pilot, "up", "ctrl+d")
        assert notes(path) == ["Secret: Nest (corrected)"]
        assert_stands(saved(path), day=3, points=2)
        await press(pilot, "escape")
        assert "Nest" in log(pilot)
        await press(pilot, "ctrl+z")
    assert notes(path) == ["Note: Fog", "Secret: Nest (corrected)"]


@in_a_loop
async def test_a_correction_that_meets_play_from_elsewhere_goes_in_at_the_second_try(path):
    async with running(path.parent) as pilot:
        await press(pilot, "ctrl+e", *"fog", "enter")
        play_elsewhere(path, "7,7")
        await press(pilot, "ctrl+u", *"Mist", "ctrl+s")
        assert "just changed it" in screen_words(pilot.app, "#box")
        await press(pilot, "ctrl+s")
    assert notes(path)[0] == "Note: Mist (corrected)"
    assert_stands(saved(path), day=4)


@in_a_loop
async def test_a_campaigns_log_names_each_game_and_any_that_will_not_open(path):
    write_game(contest(prey="Mole"), "note=Fog", name="mole")
    (path.parent / "torn.toml").write_text("game = ")
    async with running(path.parent) as pilot:
        await press(pilot, "ctrl+e", *"fog")
        assert "Day 1 · Wren and Serpent" in log(pilot)
        assert "Day 1 · Mole and Serpent" in log(pilot)
        assert "torn.toml" in pilot.app.page.notice.text


@in_a_loop
async def test_a_roll_is_found_by_its_name_and_home_goes_to_the_top():
    async with running(write_game(contest(), ["9,9", "note=Rain", *["8,8"] * 20])) as pilot:
        await press(pilot, "f3", "home")
        assert "Rain" in screen_words(pilot.app, "#log")
        await press(pilot, *"escape roll")
        assert "Rain" not in screen_words(pilot.app, "#log")
        assert "A tie" in screen_words(pilot.app, "#log")
