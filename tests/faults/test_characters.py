"""Control characters and lone surrogates never reach the terminal or spoil a save."""

import codecs
import json
import os
import re
import sys

import pytest

from core import limits
from saves.exporting import SUFFIXES
from saves.game.file import GameFile
from tests.faults.support import CHASE, answers, app, game, getaway, posix_only, refusal
from tests.terminal import DOWN, ENTER

pytestmark = pytest.mark.slow

# Each of these would set the window's title, clear the screen, or turn the line round.
NASTY = "A\x1b]0;owned\x07B\x9b2JC\u202eD\x7f\r\nE"
CLEANED = "A]0;ownedB2JCD E"
IN_TOML = json.dumps(NASTY).replace("\x7f", "\\u007f")
NOT_UTF8 = "\udcff"
CTRL_S = "\x13"
NASTY_SETUP = CHASE.replace('"The long run"', IN_TOML) + f"name = {IN_TOML}\n"
any_name_will_do = pytest.mark.skipif(sys.platform != "linux", reason="needs odd file names")


def assert_harmless(text):
    assert not re.search("[\0-\t\x0b-\x1f\x7f-\x9f\u202e\ud800-\udfff]", text), repr(text)


def assert_never_sent(terminal):
    # The app is still drawing, so what has come so far may end inside a character.
    sent = codecs.getincrementaldecoder("utf-8")().decode(terminal.output)
    assert re.findall(".{0,30}(?:\x1b]0;owned|[\x9b\u202e])", sent) == []


def test_no_command_prints_them_from_a_setup_a_note_or_an_edited_record(command, folder):
    path = game(folder, f"note={NASTY}{NOT_UTF8}", "note=Rain", setup=NASTY_SETUP)
    path.write_bytes(path.read_bytes().replace(b'"Rain"', IN_TOML.encode()))
    (folder / "campaign.toml").write_text(f"name = {IN_TOML}")
    paragraphs = CLEANED.replace(" ", "\n")
    assert answers(path) == [f"{paragraphs}\ufffd", paragraphs]
    calls = [["play", path, "run"], ["play", path, "--json"], ["odds", path], ["check", folder]]
    for call in calls + [["log", folder, "--format", form] for form in SUFFIXES]:
        result = command(*call)
        assert (result.returncode, result.stderr) == (0, "")
        assert_harmless(result.stdout)


@pytest.mark.parametrize(
    "line",
    [f"{IN_TOML} = 1", f"stay = {IN_TOML}", f"[{IN_TOML}]", NASTY, f"# {NASTY}", 'a = "\\ud800"'],
)
def test_no_message_about_a_file_prints_them(command, folder, line):
    assert_harmless(refusal(command("play", game(folder, setup=f'game = "contest"\n{line}'))))


@pytest.mark.parametrize(
    "words", ["X", "play X", "play GAME X", "play GAME end=X", "play GAME --X", "new X", "check X"]
)
def test_no_message_about_an_argument_prints_them(command, folder, words):
    path = game(folder)
    arguments = [path if w == "GAME" else w.replace("X", NASTY + NOT_UTF8) for w in words.split()]
    assert_harmless(refusal(command(*arguments)))


@pytest.mark.parametrize("name", ["play", "check", "log", "odds", "recover", "--players"])
def test_a_name_too_long_for_the_disk_gets_a_plain_message(command, name):
    assert "x" * 300 in refusal(command(name, "x" * 300))


@any_name_will_do
def test_bytes_that_are_not_text_in_arguments_and_an_ascii_locale_spoil_nothing(folder):
    path = game(folder / (NASTY + NOT_UTF8), name=NASTY + NOT_UTF8)
    ascii_only = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    played = getaway("play", path, f"note=Яма{NOT_UTF8}", env=ascii_only)
    logged = getaway("log", path.parent, env=ascii_only)
    assert answers(path) == ["Яма\ufffd"]
    for result in (played, logged):
        assert "Яма" in result.stdout
        assert_harmless(result.stdout + result.stderr)


@any_name_will_do
def test_the_app_shows_none_from_files_their_names_or_the_keyboard(folder):
    path = game(folder / (NASTY + NOT_UTF8), "run", name=NASTY + NOT_UTF8, setup=NASTY_SETUP)
    with app(path) as terminal:
        terminal.wait_for("Round 2")
        terminal.paste("note=Pasted \x9b2J\u202e\x07\r\nwords")
        terminal.wait_for("Pasted 2J")
        terminal.send(CTRL_S, "note=Typed ")
        os.write(terminal._keyboard, b"\xff\xed\xa0\x80\xc2\x9b\x1b[55296u")
        terminal.send("words", ENTER)
        terminal.wait_for("Note: Typed words")
        assert answers(path) == ["run", "Pasted 2J\nwords", "Typed words"]
        path.unlink()
        terminal.send(ENTER)
        terminal.wait_for("Save elsewhere")
        terminal.send(DOWN, ENTER)
        terminal.wait_for("A folder, or a new file.")
        terminal.process.terminate()
        assert terminal.wait_for_exit() == 0
        assert_never_sent(terminal)


@any_name_will_do
def test_a_campaigns_list_shows_none_from_the_names_of_bad_files(folder):
    inner = folder / (NASTY + NOT_UTF8)
    game(inner, name=NASTY + NOT_UTF8, setup=NASTY)
    with app(inner) as terminal:
        terminal.wait_for("Cannot be opened")
        terminal.send(ENTER)
        terminal.wait_for("is not TOML")
        assert_never_sent(terminal)


@posix_only
def test_wide_and_very_long_names_keep_the_frames_in_place(folder):
    name = ("沼の蛇🐍e\u0301[/]" * 50)[: limits.NAME]
    setup = f'game = "contest"\nstay = 0\ntitle = "{name}"\npred = "{name}"\nprey = "{"W" * 300}"\n'
    path = game(folder, "12,12", f"note={name}", setup=setup)
    assert GameFile.open(path).narrator.title == name
    with app(path, size=(80, 24)) as terminal:
        terminal.wait_for("F1 Help")
        terminal.wait_for("Roll both dice")

        def framed():
            rows = [terminal.screen.buffer[y] for y in range(24)]
            edges = [(row[0].data, row[79].data) for row in rows if row[0].data in "╭│╰"]
            return len(edges) > 15 and set(edges) == {("╭", "╮"), ("│", "│"), ("╰", "╯")}

        terminal.wait_until(framed, "whole frames")
