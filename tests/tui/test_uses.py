"""A campaign shows only what it uses, and the menu reaches the rest."""

import pytest

from saves.campaign.folder import Campaign
from tests.playing import chase, contest
from tests.tui.driving import (
    from_menu,
    has_quit,
    in_a_loop,
    paste,
    pointed_at,
    press,
    running,
    screen_words,
    showing,
    write_campaign,
    write_game,
)
from tui.commands.cli import main
from tui.keys import DELETE, MEMBERS, TABLES
from tui.screens.common.base import BaseScreen

CHASE = chase("water", (90, 120))
FOR_CHAT = ("Post", "Next game", "not yet", "not posted", "Scores", "Inbox")


def found(app, words):
    return [word for word in words if word in screen_words(app)]


@in_a_loop
async def test_a_campaign_of_chases_at_a_table_has_no_posts_or_fates_until_it_posts():
    async with running(write_game(CHASE, "99").parent, size=(160, 24)) as pilot:
        assert found(pilot.app, [*FOR_CHAT, "Fate tables"]) == []
        await press(pilot, "f3")
        assert pointed_at(pilot.app).startswith("Chase on water")
        await press(pilot, "escape", "enter")
        assert found(pilot.app, FOR_CHAT[:3]) == []
        await from_menu(pilot, "post everything")
        await press(pilot, "enter")
        assert found(pilot.app, FOR_CHAT[:3]) == [*FOR_CHAT[:3]]


@pytest.mark.slow
@pytest.mark.parametrize("has_contest", [False, True])
@in_a_loop
async def test_a_contest_is_offered_once_there_is_one_and_is_always_in_the_menu(has_contest):
    if has_contest:
        write_game(contest(), name="other")
    async with running(write_game(CHASE, "end=caught")) as pilot:
        await press(pilot, "f8")
        assert ("Start a contest" in screen_words(pilot.app, "#box")) == has_contest
        await press(pilot, "escape")
        await from_menu(pilot, "start a contest")
        assert showing(pilot.app) == "SetupScreen"


@pytest.mark.slow
@pytest.mark.parametrize("has_chase", [False, True])
@in_a_loop
async def test_speeds_and_units_come_with_the_first_chase(has_chase):
    write_campaign(), write_game(contest())
    if has_chase:
        write_game(CHASE, name="chase")
    async with running(Campaign.default().folder) as pilot:
        await press(pilot, "f9")
        assert bool(found(pilot.app, ["Distances"])) == has_chase
        await press(pilot, "escape")
        await from_menu(pilot, "settings")
        assert found(pilot.app, ["Distances"])
        await press(pilot, "escape", "f4", "f3")
        assert bool(found(pilot.app, ["Speed"])) == has_chase


def test_a_key_that_acts_at_once_means_one_thing_on_every_screen():
    def screens(kind):
        return [kind, *(each for child in kind.__subclasses__() for each in screens(child))]

    import tui.screens.campaign.screen
    import tui.screens.play.screen  # noqa: F401

    def meanings(stroke):
        keys = (key for screen in screens(BaseScreen) for key in screen.KEYS)
        return {key.action for key in keys if stroke in key.keys.split(",")}

    assert meanings("f5") == {"play_day", "run_on", "inbox", "start"}
    assert meanings("f6") == {"next_game"}
    assert meanings("f8") == {"sequel", "again"}
    assert meanings(DELETE.keys) == {"delete", "strike", "shelve('trash')"}
    assert meanings(TABLES.keys) == {"tables", "reword"}


@in_a_loop
async def test_vs_code_has_keys_for_the_members_a_dialogs_help_and_quitting(monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "vscode")
    async with running(write_game(contest())) as pilot:
        await press(pilot, "ctrl+n")
        assert "F2 Help" in screen_words(pilot.app, "#box")
        await press(pilot, "f2")
        assert (showing(pilot.app), MEMBERS.shown) == ("HelpDialog", "^B")
        await press(pilot, "f2", "escape", "ctrl+c")
        assert not has_quit(pilot.app)
        await press(pilot, "ctrl+c")
        assert has_quit(pilot.app)


@in_a_loop
async def test_a_d6_prompt_suggests_a_face_that_a_d6_has():
    async with running(write_game({"game": "contest"}, "9,9")) as pilot:
        assert "own dice, like 3 4" in screen_words(pilot.app, "#prompt")


@in_a_loop
async def test_an_empty_export_says_why(capsys):
    folder = write_game(contest()).parent
    assert main(["log", str(folder), "--players"]) == 0
    assert "know of no game" in capsys.readouterr().err
    async with running(write_game(contest(), "9,9")) as pilot:
        await press(pilot, "f3", "f7", "down", "down", "down")
        await paste(pilot, "2999-01-01")
        await press(pilot, "enter")
        assert "Nothing has been played since 2999-01-01" in screen_words(pilot.app)
    assert not (folder / "exports").exists()


def test_the_gms_markdown_has_dates_and_nothing_undone_and_a_brief_one_has_bait(capsys):
    path = write_game(contest(first_day="2027-01-04"), "9,9 8,8 undo secret=Hoard")
    main(["log", str(path), "--format", "markdown"])
    log = capsys.readouterr().out
    assert all(text in log for text in ("## Day 1 (2027-01-04)", "## Day 2 (2027-01-05)", "Hoard"))
    assert "ndo" not in log
    path = write_game(chase("dungeon", (90, 90), distance=60), "run drop-food")
    main(["log", str(path), "--format", "markdown", "--brief"])
    assert "Food is dropped" in capsys.readouterr().out
