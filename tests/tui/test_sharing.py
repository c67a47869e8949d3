"""Sharing from the app, to a file or by the clipboard."""

import pyperclip
import pytest

from saves.exporting import SUFFIXES
from tests.playing import contest
from tests.tui.driving import (
    enter,
    from_menu,
    in_a_loop,
    press,
    running,
    screen_words,
    showing,
    write_game,
)


@pytest.fixture
def path():
    return write_game(contest(), "9,9 5,15 secret=Hoard")


def shared(path):
    return {file.name: file.read_text("utf-8") for file in path.parent.glob("exports/[!.]*")}


@pytest.mark.parametrize("whole", [False, True], ids=["game", "campaign"])
@in_a_loop
async def test_one_key_copies_what_is_new_and_says_where_its_file_is(path, whole):
    async with running(path.parent if whole else path) as pilot:
        await press(pilot, "f7")
        post, kept = pilot.app.clipboard, path.parent / "posts" / "game.txt"
        assert str(kept) in pilot.app.page.notice.text
    assert [each for each in ("Wren 9", "Wren 15", "Hoard") if each in post] == [
        "Wren 9",
        "Wren 15",
    ]
    assert kept.read_text("utf-8").strip() == post


@pytest.mark.slow
@in_a_loop
async def test_every_format_is_written_for_the_players_unless_the_gm_says_otherwise(path):
    async with running(path) as pilot:
        await press(pilot, "f3")
        for turns in range(len(SUFFIXES)):
            await press(pilot, "f7", *["right"] * turns, "enter")
        assert "Written to" in screen_words(pilot.app)
    files = shared(path)
    assert sorted(f".{name.partition('.')[2]}" for name in files) == sorted(SUFFIXES.values())
    assert all("Wren 15" in text and "Hoard" not in text for text in files.values())


@pytest.mark.parametrize("wait", [0, 30], ids=["long log", "short log"])
@in_a_loop
async def test_the_gms_copy_has_the_secrets_and_a_name_that_says_so(path, monkeypatch, wait):
    monkeypatch.setattr("tui.keyboard._WORKER_SECONDS", wait)
    async with running(path) as pilot:
        await from_menu(pilot, "share")
        await press(pilot, "down", "right", "f7")
        assert "Hoard" in pilot.app.clipboard
        assert shared(path) == {"wren-and-serpent-gm.txt": f"{pilot.app.clipboard}\n"}


@in_a_loop
async def test_a_campaign_is_shared_whole_under_the_name_typed(path):
    write_game(contest(prey="Mole"), "9,9", name="mole")
    async with running(path.parent) as pilot:
        await press(pilot, "ctrl+e", "f7", "right", "up")
        await enter(pilot, "Part 1.2")
    text = shared(path)["Part 1.2.md"]
    assert all(each in text for each in ("# My campaign", "## Mole and", "## Wren and"))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["{game}", "{game}/log", "x" * 300])
@in_a_loop
async def test_a_file_that_cannot_be_written_is_refused_and_nothing_is_lost(path, name):
    before = path.read_bytes()
    (path.parent / "exports").mkdir()
    async with running(path) as pilot:
        await press(pilot, "f3", "f7", "up")
        await enter(pilot, name.format(game=path))
        assert (showing(pilot.app), pilot.app.page.notice.text[0]) == ("ShareDialog", "✗")
    assert path.read_bytes() == before


@in_a_loop
async def test_copied_is_said_only_when_the_system_has_it(path, system_clipboard, monkeypatch):
    def no_clipboard(_text):
        raise pyperclip.PyperclipException

    async with running(path) as pilot:
        await press(pilot, "f7")
        assert pilot.app.page.notice.text.startswith("Copied.")
        assert "Wren 15" in system_clipboard[-1]
        monkeypatch.setattr(pyperclip, "copy", no_clipboard)
        await enter(pilot, "9 9")
        await press(pilot, "f7")
        assert pilot.app.page.notice.text.startswith("The terminal was asked to copy")


@in_a_loop
async def test_a_post_that_is_pasted_back_is_one_line(path):
    async with running(path) as pilot:
        await press(pilot, "f7", "ctrl+v")
        assert "Wren 15" in pilot.app.page.entry.value
        assert pilot.app.page.entry.value.isprintable()


@in_a_loop
async def test_a_prepared_game_is_not_shared_with_the_players(path):
    write_game(contest(title="The ambush"), name="later")
    async with running(path.parent) as pilot:
        await press(pilot, "ctrl+e", "f7", "enter")
    assert "ambush" not in shared(path)["my-campaign.txt"]


@in_a_loop
async def test_a_long_post_is_copied_part_by_part_and_can_be_had_again():
    path = write_game(contest(), [f"note={letter * 1500}" for letter in "xyz"])
    async with running(path) as pilot:
        for number, letter in enumerate("xyz", 1):
            await press(pilot, "f7")
            assert pilot.app.page.notice.text.startswith(f"Part {number} of 3.")
            assert letter * 1500 in pilot.app.clipboard
        await press(pilot, "f7")
        assert "Nothing new to post." in screen_words(pilot.app)
        await press(pilot, "down", "enter")
        assert "y" * 1500 in pilot.app.clipboard


@in_a_loop
async def test_the_dialog_writes_a_recap_and_refuses_what_is_no_date():
    path = write_game(contest(), "9,9 note=Rain")
    async with running(path) as pilot:
        await press(pilot, "f3", "f7", "down", "down", "right", "down")
        await enter(pilot, "2020-01-0")
        assert "Give a date as" in pilot.app.page.notice.text
        await press(pilot, "1", "enter")
    (text,) = shared(path).values()
    assert ("Rain" in text, "Wren 9" in text) == (True, False)
