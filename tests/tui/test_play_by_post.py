"""A game run by chat: single dice, the story, corrections, and the round of a campaign's games."""

import pytest

from saves.campaign.calendar import still_to_play
from saves.campaign.folder import Campaign
from saves.campaign.summaries import summaries
from saves.game.file import GameFile
from saves.resources.catalogues import use_language
from tests.playing import assert_stands, chase, contest, lines
from tests.tui.driving import (
    enter,
    from_menu,
    has_quit,
    in_a_loop,
    paste,
    play_elsewhere,
    press,
    running,
    saved,
    screen_words,
    showing,
    write_campaign,
    write_game,
)


@in_a_loop
async def test_a_die_is_given_by_side_by_name_or_by_row():
    path = write_game(contest(pred="Marsh serpent"))
    async with running(path) as pilot:
        await enter(pilot, "WREN 14")
        assert "Marsh serpent ? vs Wren 14" in screen_words(pilot.app, "#status")
        await enter(pilot, "marsh 14")
        await press(pilot, "down", "7", "enter")
        await enter(pilot, "prey 7")
        use_language("ru")
        await enter(pilot, "Хищник roll")
    answers = [step.answer for step in saved(path).steps[1:]]
    assert answers == ["prey=14", "14,14", "pred=7", "7,7", "pred=roll"]


@in_a_loop
async def test_a_first_word_that_both_sides_have_is_refused():
    path = write_game(contest(pred="Old Toad", prey="Old Wren"))
    async with running(path) as pilot:
        await enter(pilot, "old 3")
        assert "could be either side" in screen_words(pilot.app)
        await enter(pilot, "old wren 3")
    async with running(path, players=True) as pilot:
        assert "Waiting on: Old Toad" in screen_words(pilot.app)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "word", "day"),
    [([], "closing", 1), (["ctrl+o"], "note", 2), (["ctrl+t"], "secret", 2)],
)
@in_a_loop
async def test_a_pasted_story_is_filed_where_the_editor_says(keys, word, day):
    path = write_game(contest(), "9,9")
    async with running(path) as pilot:
        await paste(pilot, "Rain [b].\r\n\r\nThen fog.")
        await press(pilot, *keys)
        assert f"Day {day}" in screen_words(pilot.app, "#box")
        await press(pilot, "ctrl+s")
        assert pilot.app.screen.log_view.shown.rows[-1][-1] == ("Then fog.", "prose")
    step = saved(path).steps[-1]
    (note,) = step.events
    assert (step.answer, note.time, note.text) == (word, day, "Rain [b].\nThen fog.")


@in_a_loop
async def test_a_draft_is_kept_stays_secret_and_is_not_lost_without_a_word():
    path = write_game(contest(), "9,9")
    async with running(path) as pilot:
        await press(pilot, "ctrl+s", *"Hoard", "escape", "ctrl+q")
        assert "A note is not saved" in screen_words(pilot.app)
        await press(pilot, "ctrl+n", "ctrl+q")
        assert not has_quit(pilot.app)
        await press(pilot, "ctrl+s")
    assert lines(saved(path))[-1] == "Secret: Hoard"


@in_a_loop
async def test_a_changed_roll_asks_for_what_is_new_and_applies_the_dice_shown():
    path = write_game(contest(), "5,15 9,9 8,8")
    before = path.read_bytes()
    async with running(path) as pilot:
        await press(pilot, "f3", "up", "enter")
        assert "Was: Serpent 9, Wren 9" in screen_words(pilot.app, "#box")
        await enter(pilot, "10 1")
        assert "never answered" in screen_words(pilot.app, "#box")
        while "Make the correction" not in screen_words(pilot.app, "#box"):
            await press(pilot, "enter")
        shown = [entry.line.text for entry in pilot.app.screen.preview.shown.entries]
        assert path.read_bytes() == before
        await press(pilot, "enter")
        assert lines(saved(path))[-len(shown) :] == shown
        assert "One undo" in screen_words(pilot.app)
        await press(pilot, "ctrl+z")
    assert_stands(saved(path), day=3, points=1)


@in_a_loop
async def test_an_action_put_in_is_worked_out_again_if_the_game_has_moved_on():
    path = write_game(contest(), "9,9 8,8")
    async with running(path.parent) as pilot:
        await press(pilot, "ctrl+e", "ctrl+n")
        await enter(pilot, "points=2")
        assert "1 later answer is kept" in screen_words(pilot.app, "#box")
        play_elsewhere(path, "7,7")
        await press(pilot, "enter")
        assert "Another program has just" in screen_words(pilot.app, "#box")
        assert "2 later answers are kept" in screen_words(pilot.app, "#box")
        await press(pilot, "enter")
        assert showing(pilot.app) == "PlayScreen"
    assert_stands(saved(path), day=4, points=2)


@in_a_loop
async def test_the_rule_line_and_the_page_follow_play():
    campaign = write_campaign(players_pages=True)
    async with running(write_game(contest(), "9,9")) as pilot:
        await press(pilot, "f7")
        assert "not yet posted" not in screen_words(pilot.app, "#log")
        await enter(pilot, "8 8")
        assert "not yet posted Day 2" in screen_words(pilot.app, "#log")
        await press(pilot, *"7 7", "enter", "ctrl+q")
    assert "Wren 7" in (campaign.folder / "shared" / "game.html").read_text(encoding="utf-8")


def test_a_round_leaves_out_the_finished_the_shelved_and_the_played(clock):
    campaign = Campaign.default()
    first, second, third = (write_game(contest(), name=name) for name in "abc")
    played = write_game(contest(), "9,9", name="played")
    write_game(contest(), "end", name="over")
    campaign.shelve(write_game(contest(), name="old"), "archive")

    def after(path):
        return [game.path for game in still_to_play(summaries(campaign, ""), path)]

    assert after(played) == [first, second, third]
    assert after(second) == [third, first]
    clock.days = 1
    assert after(first) == [second, third, played]


@in_a_loop
async def test_one_key_goes_round_the_games():
    paths = [write_game(contest(prey=name), name=name) for name in ("Ann", "Bo", "Cy")]
    async with running(paths[0]) as pilot:
        await press(pilot, "f5", "f6")
        assert "1 game is left" in screen_words(pilot.app)
        await press(pilot, "f5", "f6", "f5", "f6")
        assert "No other game" in screen_words(pilot.app)
    assert all(saved(path).rolls for path in paths)


@pytest.mark.slow
@pytest.mark.parametrize("answers", ["", "note=Go"], ids=["not started", "started"])
@pytest.mark.parametrize("setup", [contest(), chase("dungeon", (90, 90))], ids=["contest", "chase"])
@in_a_loop
async def test_a_side_is_renamed(setup, answers):
    path = write_game(setup, answers)
    async with running(path) as pilot:
        await from_menu(pilot, "rename a side")
        await press(pilot, "down", "enter")
        await enter(pilot, "Mole")
        assert "Mole" in screen_words(pilot.app, "#status")
    (renamed,) = Campaign.default().game_files()
    file = GameFile.open(renamed)
    assert "Mole" in file.narrator.sides
    assert bool(file.saved_steps) == bool(answers)


@pytest.mark.parametrize(
    ("setup", "answers", "said"),
    [
        (contest(pool=5), "today", "Serpent must choose"),
        (chase("dungeon", (30, 120), distance=10), "", "would end the chase"),
    ],
)
@in_a_loop
async def test_f5_neither_chooses_nor_ends_a_chase(setup, answers, said):
    path = write_game(setup, answers)
    before = path.read_bytes()
    async with running(path) as pilot:
        await press(pilot, "f5")
        assert said in screen_words(pilot.app)
    assert path.read_bytes() == before


@in_a_loop
async def test_a_recap_keeps_its_outcome_under_many_later_notes():
    notes = [f"note=Tale{n}" for n in range(9)]
    async with running(write_game(contest(), ["end", *notes])) as pilot:
        recap = screen_words(pilot.app, "#prompt")
        assert [word in recap for word in ("The GM ends", "Tale0", "Tale8")] == [True, False, True]


@in_a_loop
async def test_a_title_left_as_it_was_still_follows_the_names():
    path = write_game(contest(), "9,9")
    async with running(path) as pilot:
        await from_menu(pilot, "rename this game")
        await press(pilot, "enter")
        await from_menu(pilot, "rename a side")
        await press(pilot, "down", "enter")
        await enter(pilot, "Mole")
    assert GameFile.open(path).narrator.title == "Mole and Serpent"
