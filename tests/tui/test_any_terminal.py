"""Small terminals, resizing, and few colours or none."""

import pytest
from rich.color import Color, ColorSystem
from rich.terminal_theme import TerminalTheme

from tests.playing import contest
from tests.tui.driving import (
    in_a_loop,
    press,
    running,
    saved,
    screen_text,
    settle,
    write_game,
)
from tests.tui.scenes import MAIN, OTHERS
from tui.app import GetawayApp
from tui.themes import THEMES


@pytest.mark.parametrize("size", [(79, 23), (50, 20), (40, 14)])
@in_a_loop
async def test_the_prompt_stays_in_view_and_takes_dice(size):
    path = write_game(contest("fatal_rolls", "sentience"))
    async with running(path, size=size) as pilot:
        await press(pilot, *"5 15", "enter")
        assert "1 of 6" in screen_text(pilot.app)
        assert "▸ Roll both dice" in screen_text(pilot.app)
    assert saved(path).state.points == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "classes"),
    [((50, 24), "-low -narrow"), ((80, 24), "-low -usual"), ((120, 40), "-tall -wide")],
)
@in_a_loop
async def test_a_screens_first_frame_is_whole_and_laid_out_for_the_window(
    size, classes, monkeypatch
):
    first_frames = {}

    def display(app, screen, frame):
        if frame and not app._batch_count:
            drawn = type(frame).__name__, " ".join(sorted(screen.classes))
            first_frames.setdefault(type(screen).__name__, drawn)

    monkeypatch.setattr(GetawayApp, "_display", display)
    async with running(write_game(contest(), "5,15"), size=size) as pilot:
        await press(pilot, "f3")
    assert first_frames["PlayScreen"] == first_frames["ReviewScreen"] == ("LayoutUpdate", classes)


@pytest.mark.slow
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


def palette(colours):
    triplets = [Color.parse(f"#{each}").triplet for each in colours.split()]
    return TerminalTheme(triplets[0], triplets[7], triplets[:8], triplets[8:])


XTERM = palette(
    "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 "
    "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
)
VGA = palette(
    "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa "
    "555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff"
)
SYSTEMS = {
    "many": (ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT),
    "sixteen": (ColorSystem.STANDARD,),
    "none": (ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT, ColorSystem.STANDARD),
}
TERMINALS = {
    "many": {},
    "sixteen": {"COLORTERM": "", "TERM": "xterm"},
    "none": {"NO_COLOR": "1"},
}


def luminance(triplet):
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in triplet.normalized
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(ink, ground, depth):
    """The least ratio, as WCAG counts it, in any terminal of a depth."""
    ratios = []
    for system in SYSTEMS[depth]:
        for terminal in (XTERM, VGA):
            shown = (each.downgrade(system).get_truecolor(terminal) for each in (ink, ground))
            darker, lighter = sorted(map(luminance, shown))
            ratios.append((lighter + 0.05) / (darker + 0.05))
    return min(ratios)


@pytest.mark.parametrize(("shade", "depth"), THEMES)
def test_every_colour_of_text_is_legible_on_every_ground(shade, depth):
    theme = THEMES[shade, depth]
    inks = [theme.foreground, theme.primary, theme.accent, theme.success, theme.error]
    inks += [theme.variables[name] for name in ("muted", "quarry", "hunter")]
    grounds = theme.background, theme.surface, theme.panel
    pairs = [(ink, ground) for ink in inks for ground in grounds]
    pairs.append((theme.variables["lit"], theme.variables["lit-ground"]))
    assert [pair for pair in pairs if contrast(*map(Color.parse, pair), depth) < 4.5] == []


@pytest.mark.slow
@pytest.mark.parametrize("depth", TERMINALS)
@pytest.mark.parametrize("name", ["recap", "setup-mistake", "roster-entry", "rulebook"])
@in_a_loop
async def test_every_word_stands_out_from_its_ground(name, depth, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for variable, value in TERMINALS[depth].items():
        monkeypatch.setenv(variable, value)
    scene = (MAIN | OTHERS)[name]._replace(theme="light")
    async with scene.app().run_test(size=scene.size) as pilot:
        await scene.play(pilot)
        assert_words_stand_out(pilot.app, "light", depth)
        pilot.app.change_settings(theme="dark")
        await settle(pilot)
        assert_words_stand_out(pilot.app, "dark", depth)


def assert_words_stand_out(app, shade, depth):
    assert app.theme == THEMES[shade, depth].name
    x, y, width, height = (app.screen.query("#box") or [app.screen])[0].region
    strips = app.screen._compositor.render_strips()[y : y + height]
    parts = (part for strip in strips for part in strip.crop(x, x + width))
    words = [part for part in parts if any(map(str.isalnum, part.text))]
    assert words
    for text, style, _control in words:
        assert contrast(style.color, style.bgcolor, depth) >= 4.5, f"{text!r} is hard to read"
        if depth == "none":
            assert len(set(style.color.triplet)) == len(set(style.bgcolor.triplet)) == 1
