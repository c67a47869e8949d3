"""Small terminals, resizing, and no colour."""

import pytest
from rich.color import ColorType

from tests.playing import chase, contest
from tests.tui.driving import (
    in_a_loop,
    press,
    running,
    saved,
    screen_text,
    screen_words,
    settle,
    write_game,
)
from tests.tui.scenes import MAIN, OTHERS


@pytest.mark.parametrize("size", [(79, 23), (50, 20), (40, 14)])
@in_a_loop
async def test_the_prompt_stays_in_view_and_takes_dice(size):
    path = write_game(contest("fatal_rolls", "sentience"))
    async with running(path, size=size) as pilot:
        await press(pilot, *"5 15", "enter")
        assert "1 of 6" in screen_text(pilot.app)
        assert "▸ Roll 2d20" in screen_text(pilot.app)
    assert saved(path).state.points == 1


@in_a_loop
async def test_an_option_keeps_its_words_when_there_is_no_room_for_its_odds():
    async with running(
        write_game(chase("dungeon", (90, 120), distance=90)), size=(60, 24)
    ) as pilot:
        assert "2 Drop treasure: they want none 3" in screen_words(pilot.app)


@pytest.mark.parametrize("name", [*MAIN, "import", "rulebook", "share", "players"])
@in_a_loop
async def test_a_screen_comes_back_whole_from_any_size(name, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    scene = (MAIN | OTHERS)[name]
    async with scene.app().run_test(size=scene.size) as pilot:
        await scene.play(pilot)
        before = screen_text(pilot.app).split("\n")
        for size in ((30, 8), (3, 2), scene.size):
            await pilot.resize_terminal(*size)
            await settle(pilot)
        after = screen_text(pilot.app).split("\n")
    # What lies between may have scrolled.
    assert (after[0], after[-2:]) == (before[0], before[-2:])


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("name", ["contest", "setup-mistake"])
@in_a_loop
async def test_without_colour_every_word_stands_out_from_its_ground(
    name, theme, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_COLOR", "1")
    scene = (MAIN | OTHERS)[name]._replace(theme=theme)
    async with scene.app().run_test(size=scene.size) as pilot:
        await scene.play(pilot)
        strips = pilot.app.screen._compositor.render_strips()
    words = [part for strip in strips for part in strip if any(map(str.isalnum, part.text))]
    assert words
    for text, style, _control in words:
        assert style.color.type == style.bgcolor.type == ColorType.TRUECOLOR
        ink, ground = style.color.triplet, style.bgcolor.triplet
        assert len(set(ink)) == len(set(ground)) == 1, f"{text!r} is in colour"
        assert abs(ink.red - ground.red) >= 90, f"{text!r} is hard to read"
