"""F1 explains whatever is in front of the GM, from the rulebook."""

import pytest

from core.games import KINDS
from saves.resources import rulebook
from tests.playing import contest
from tests.tui.driving import (
    in_a_loop,
    press,
    running,
    screen_words,
    showing,
    write_campaign,
    write_game,
)


def unexplained(topics):
    """The topics that no section names, whole or by their last part."""
    named = {topic for section in rulebook.sections() for topic in section.topics}
    return [topic for topic in topics if not named & {topic, topic.rpartition(".")[2]}]


def test_every_prompt_has_its_own_help():
    prompts = [f"{kind}.{id_}" for kind, of in KINDS.items() for id_ in of.narrator.prompt_names]
    assert len(prompts) > 20
    assert unexplained(prompts) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "keys",
    [("f3", "enter"), ("f3", "down", "enter"), ("f4", "f3"), ("f4", "f4"), ("ctrl+f", "f3")],
    ids=["contest", "chase", "member", "preset", "fate"],
)
@in_a_loop
async def test_every_field_has_its_own_help(keys):
    async with running(write_campaign(tables={"Mishaps": []}).folder) as pilot:
        await press(pilot, *keys)
        fields = pilot.app.screen.form.fields
        assert unexplained(fields) == []
        await press(pilot, "down")
        assert pilot.app.screen.help_topic() == [key for key in fields if fields[key].display][1]


@in_a_loop
async def test_help_explains_the_prompt_marks_our_rulings_and_lists_the_keys():
    async with running(write_game(contest(pool=5), "10,3"), size=(80, 40)) as pilot:
        await press(pilot, *"note=Half", "f1")
        assert screen_words(pilot.app, "#help").startswith("Pred Points")
        assert "Our ruling" in screen_words(pilot.app, "#help")
        await press(pilot, *["pagedown"] * 6)
        assert "^Z F11 Undo" in screen_words(pilot.app, "#help")
        await press(pilot, "f1")
        assert "note=Half" in screen_words(pilot.app, "#prompt")


@pytest.mark.slow
@in_a_loop
async def test_f1_works_on_every_screen_and_in_every_dialog():
    tour = [
        ([], "Campaigns"),
        (["f2"], "Campaigns"),
        (["escape", "f2", *"rename", "enter"], "Campaigns"),
        (["escape", "f9"], "Settings"),
        (["escape", "f4"], "The roster"),
        (["f3"], "The roster"),
        (["escape", "ctrl+o"], "Importing"),
        (["f3"], "Importing"),
        (["escape", "escape", "escape", "ctrl+f"], "Editing fate tables"),
        (["escape", "ctrl+e"], "Reviewing the log"),
        (["f7"], "Sharing"),
        (["escape", "escape", "enter"], "A day"),
        (["f4"], "The odds"),
        (["escape", "escape", "escape"], "Using Getaway"),
        (["f1", "enter"], "Using Getaway"),
    ]
    async with running(write_game(contest(), "9,9").parent) as pilot:
        for keys, title in tour:
            await press(pilot, *keys, "f1")
            assert showing(pilot.app) == "HelpDialog", keys
            assert screen_words(pilot.app, "#help").startswith(title), keys
            await press(pilot, "escape")


@in_a_loop
async def test_the_rulebook_opens_at_the_topic_and_can_be_browsed():
    async with running(write_game(contest())) as pilot:
        await press(pilot, "f1", "enter")
        assert screen_words(pilot.app, "#page").startswith("A day")
        assert [row.value for row in pilot.app.screen.contents.rows] == list(rulebook.sections())
        await press(pilot, "down")
        assert screen_words(pilot.app, "#page").startswith("The crit check")
        await press(pilot, "escape")
        assert showing(pilot.app) == "PlayScreen"
