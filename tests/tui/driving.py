"""Driving the app as a GM does: keys and clicks go in, and what is drawn comes out."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

import tomli_w
from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key

from core.engine import referee
from core.games import KINDS
from saves.campaign.folder import Campaign
from saves.campaign.summaries import summarise
from saves.game.file import GameFile
from saves.publishing import posts
from saves.service import OpenCampaign
from saves.session import Session
from tui.app import GetawayApp

SIZE = (80, 24)
# Only a hung app ever waits this long.
_PATIENCE_SECONDS = 30
_ENDLESS = ("keyboard", "sync")
_FRAMES = str.maketrans(dict.fromkeys("│─╭╮╰╯▁▂▃▄▅▆▇█▀░╌═║╔╗╚╝┃", " "))


def in_a_loop(test):
    """Let pytest run an `async def` test."""

    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


@asynccontextmanager
async def running(start=None, *, players=False, size=SIZE):
    """The app, settled at the home screen, in a campaign's folder or in a game's file."""
    if start and start.is_file():
        start = GameFile.open(start)
    async with GetawayApp(start, players=players).run_test(size=size) as pilot:
        await settle(pilot)
        yield pilot


@asynccontextmanager
async def setting_up(kind):
    """The app at the setup form of a game, reached from the default campaign."""
    folder = Campaign.default().folder
    folder.mkdir(parents=True, exist_ok=True)
    async with running(folder) as pilot:
        await press(pilot, "f3", "pageup", *["down"] * list(KINDS).index(kind), "enter")
        yield pilot


def write_game(setup, answers=(), name="game", folder=None):
    """The path of a seeded game, played so far, by default in the default campaign."""
    path = (folder or Campaign.default().folder) / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(tomli_w.dumps({"seed": 7} | setup), encoding="utf-8")
    if answers:
        play_elsewhere(path, answers)
    return path


def write_campaign(**contents):
    """The default campaign, with a library of what is given."""
    campaign = Campaign.default()
    campaign.folder.mkdir(parents=True, exist_ok=True)
    campaign.library_path.write_text(tomli_w.dumps(contents), encoding="utf-8")
    return campaign


def play_elsewhere(path, answers):
    file = GameFile.open(path)
    for answer in answers.split() if isinstance(answers, str) else answers:
        referee.answer(file.history, answer)
    file.save()


def split_game(file, names, pursuers=0):
    return Session(file).split(names, pursuers)


def saved(path):
    """The history that a game's file holds now."""
    return GameFile.open(path).history


def has_unsent(path):
    return summarise(path).has_unsent


def unsent_parts(file):
    return posts.unsent_parts(file, OpenCampaign(Campaign.of(file.path)).audience(file))


# Waiting


async def settle(pilot):
    """Wait until every key is answered, background work is done and the screen is drawn.

    Neither asyncio nor Textual has a public way to ask that. Textual's `Pilot.pause` sends a
    message to every widget, which costs more than most of what the tests do.
    """
    app, runnable = pilot.app, asyncio.get_running_loop()._ready
    keys = asyncio.ensure_future(app.keyboard.waiting.join())
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while not has_quit(app):
            await asyncio.sleep(0)
            if runnable:
                continue
            app.screen._on_timer_update()
            if runnable:
                continue
            if keys.done() and not _busy(app):
                break
            await asyncio.sleep(0.002)
    keys.cancel()


def has_quit(app):
    return app.return_code is not None


def _busy(app):
    screen = app.screen
    nodes = app, *screen.walk_children(with_self=True)
    return bool(
        screen._layout_required
        or screen._dirty_widgets
        or screen._callbacks
        or app.animator._animations
        or not all(node._message_queue.ready_event._waiters for node in nodes)
        or any(worker.group not in _ENDLESS and not worker.is_finished for worker in app.workers)
    )


async def until_shown(pilot, text):
    """Wait for something that no key brings, such as a change made to the file elsewhere."""
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while text not in screen_words(pilot.app):
            await pilot.pause()
    await settle(pilot)


# Keys and clicks


async def press(pilot, *keys):
    """Send keys all at once, as a fast typist's terminal does. A key is a name or a character."""
    for key in keys:
        name, character = (_character_to_key(key), key) if len(key) == 1 else (key, None)
        pilot.app.post_message(events.Key(name, " " if key == "space" else character))
    await settle(pilot)


async def type_text(pilot, text):
    await press(pilot, *text)


async def paste(pilot, text):
    pilot.app.post_message(events.Paste(text))
    await settle(pilot)


async def enter(pilot, text):
    """Put in a line, quicker than by typing it, and press Enter."""
    pilot.app.post_message(events.Paste(text))
    await press(pilot, "enter")


async def from_menu(pilot, words):
    await press(pilot, "f2")
    await enter(pilot, words)


async def click(pilot, text, times=1):
    """Click on the lowest place where some text is drawn, with no pause between the clicks."""
    x, y = _place_of(pilot.app, text)
    for kind in (events.MouseDown, events.MouseUp) * times:
        pilot.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
    await settle(pilot)


async def drag(pilot, start, end):
    """Drag the mouse from where one text is drawn to where another is."""
    moves = {events.MouseDown: start, events.MouseMove: end, events.MouseUp: end}
    for kind, text in moves.items():
        x, y = _place_of(pilot.app, text)
        pilot.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await settle(pilot)


def _place_of(app, text):
    lines = screen_text(app).split("\n")
    places = [
        (cell_len(line[: line.index(text)]), y) for y, line in enumerate(lines) if text in line
    ]
    assert places, f"{text!r} is not on the screen:\n" + "\n".join(lines)
    return places[-1]


async def go_to(pilot, key):
    """Put the focus on a form's field, named by the dotted key that it fills."""
    field = pilot.app.screen.query_one("Form").fields[key]
    assert field.display, f"The form does not show {key}"
    field.reveal()
    await settle(pilot)


async def switch(pilot, key):
    """Tick a box, or turn a choice to its next value."""
    await go_to(pilot, key)
    await press(pilot, "right")


async def fill_in(pilot, fields):
    for key, text in fields.items():
        await go_to(pilot, key)
        await paste(pilot, text)


# What is drawn


def screen_text(app):
    """Every line of the terminal, with any dialog over the screen behind it."""
    from textual._context import visible_screen_stack

    token = visible_screen_stack.set(app._background_screens)
    try:
        return "\n".join(strip.text.rstrip() for strip in app.screen._compositor.render_strips())
    finally:
        visible_screen_stack.reset(token)


def screen_words(app, selector=None):
    """The words on the screen, or in one part of it, without frames or line breaks."""
    text = screen_text(app)
    if selector:
        x, y, width, height = app.screen.query_one(selector).region
        strips = app.screen._compositor.render_strips()[y : y + height]
        text = " ".join(strip.crop(x, x + width).text for strip in strips)
    return " ".join(text.translate(_FRAMES).split())


def line_with(app, text):
    """The first line that has some text in it, with single spaces."""
    lines = [line for line in screen_text(app).split("\n") if text in line]
    assert lines, f"{text!r} is not on the screen:\n{screen_text(app)}"
    return " ".join(lines[0].translate(_FRAMES).split())


def pointed_at(app):
    """The lowest line marked ▸, from the mark on."""
    lines = [line for line in screen_text(app).split("\n") if "▸ " in line]
    assert lines, f"Nothing is marked:\n{screen_text(app)}"
    return " ".join(lines[-1].rpartition("▸")[2].translate(_FRAMES).split())


def showing(app):
    """The kind of screen on top."""
    return type(app.screen).__name__
