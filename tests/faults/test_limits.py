"""Up to a limit things work, and past it comes a refusal, under caps on memory and time."""

import json
import re
from pathlib import Path

import pytest

from core import limits
from core.engine import referee
from core.errors import Refused
from saves.errors import NotSaved, OutOfReach
from saves.files import config, toml
from saves.files.disk import MIB
from saves.game import file as gamefile
from saves.game import parsing as gametext
from saves.game.file import GameFile
from tests.faults.support import CHASE, answers, capped, game, getaway, play, posix_only, refusal

pytestmark = pytest.mark.slow

MANUAL = Path(__file__).parents[2] / "docs" / "guarantees.md"
FATE = '[[fates.normal]]\nsection = 1\ntext = "Mud."\n'
CONTEST = 'game = "contest"\n'
ABSURD = {
    "a long file": (lambda: "#" * (gamefile.LARGEST_FILE + 1), "16 MiB"),
    "a long setup": (lambda: CHASE + "#" * MIB, "1 MiB"),
    "deep lists": (lambda: "a = " + "[" * 100_000, "nested"),
    "deep tables": (lambda: "a = " + "{a=" * 100_000, "nested"),
    "a deep key": (lambda: "a" + ".a" * 100_000 + " = 1", "nested"),
    "many tables": (lambda: "".join(f"[{n}{'.a' * 30}]\n" for n in range(14_000)), "keys and"),
    "many keys": (lambda: CONTEST + "".join(f"k{n}=1\n" for n in range(50_000)), "Unknown key"),
    "a long number": (lambda: CONTEST + "stay = " + "9" * 900_000, "far too long"),
    "a long format": (lambda: "[started]\nformat = 0x" + "f" * 900_000, "newer Getaway"),
    "many fates": (lambda: CONTEST + FATE * 20_000, "limit is 1000"),
    "a long name": (lambda: CONTEST + f'prey = "{"я" * 900_000}"', "limit is 300"),
    "a long speed": (lambda: CHASE.replace("60", f'"{"a " * 200_000}"'), "Give a speed"),
    "many spaces": (lambda: CONTEST + " " * 900_000 + "\nstay = -1", "line 3: stay"),
    "open quotes": (lambda: "#" + "." * 40 + '\na = "' + '\\"' * 400_000, "line 2"),
    "many steps": (lambda: CHASE + "[started]\n" + "[[step]]\n" * 10**6, "50000 steps"),
    "a record of tables": (lambda: "[started]\n" + "[[a]]\n" * 2_000_000, "limit"),
    "a record of a list": (lambda: "[started]\na = [" + "1," * 7_000_000 + "]", "limit"),
    "a record of digits": (lambda: "[started]\na = " + "1" * 4_000_000, "far too long"),
    "steps of rubbish": (
        lambda: "[started]\n" + ("[[step]]\na = [" + "1," * 150 + "]\n") * 49_000,
        "cut short or has been changed",
    ),
}


@posix_only
@pytest.mark.parametrize("name", ABSURD)
def test_an_absurd_game_is_refused_quickly_in_one_short_line(folder, name):
    text, reason = ABSURD[name]
    path = game(folder, setup=text())
    message = refusal(getaway("play", path, "run", prepare=capped))
    path.unlink()
    assert reason in message
    assert len(message) < len(str(path)) + 300


@posix_only
def test_a_huge_file_or_an_endless_device_is_not_read(folder, home):
    home.mkdir()
    for path in (folder / "game.toml", folder / "campaign.toml", home / "settings.toml"):
        with path.open("wb") as file:
            file.truncate(2**31)
    (folder / "zero.toml").symlink_to("/dev/zero")
    said = getaway("check", folder, prepare=capped).stderr
    assert all(reason in said for reason in ("of 16 MiB", "of 1 MiB", "not a file"))
    assert "settings.toml: The file is over" in getaway("new", "water", prepare=capped).stderr


@posix_only
def test_a_game_of_twenty_thousand_steps_opens_and_plays_on(folder):
    path = game(folder, *["run=5000"] * 4)
    result = getaway("play", path, "run", "--json", prepare=capped)
    assert json.loads(result.stdout)["round"] == 20_002


@posix_only
def test_a_campaign_with_thousands_of_monsters_can_be_changed(folder, tmp_path):
    member = '[[roster]]\nname = "Gnoll {}"  # barks\nspeed = "90\' (30\')"\nsize = "1d6 (3d6)"\n\n'
    text = "".join(map(member.format, range(2_000)))
    (folder / "campaign.toml").write_text(text)
    (table := tmp_path / "mishaps.csv").write_text("".join(f"{n},Mud {n}\n" for n in range(1, 7)))
    assert getaway("import", folder, table, prepare=capped).returncode == 0
    changed = (folder / "campaign.toml").read_text()
    assert (changed.count("# barks"), "Mud 6" in changed) == (2_000, True)


def test_the_last_step_allowed_is_saved_and_opens_and_the_next_is_refused(folder, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 10)
    path = game(folder, "run=50")
    assert len(answers(path)) == 10
    for answer in ("run", "note=Rain", "undo", "run=2"):
        with pytest.raises(Refused, match="limit of 10 steps"):
            play(path, answer)


def test_a_game_too_large_to_open_is_not_written(folder, monkeypatch):
    path = game(folder, "run")
    monkeypatch.setattr(gamefile, "LARGEST_FILE", path.stat().st_size + 10)
    with pytest.raises(NotSaved, match="over the limit"):
        play(path, "run")
    assert answers(path) == ["run"]


def test_the_largest_setup_still_opens_once_it_has_started(folder):
    # Each quote in the text doubles in length when the record repeats it.
    fate = "[[fates.normal]]\nsection = 1\ntext = '" + '"' * limits.TEXT + "'\n"
    setup = (CONTEST + fate * 104).ljust(gametext.LARGEST_SETUP, "#")
    assert answers(game(folder, "note=Rain", setup=setup)) == ["Rain"]
    with pytest.raises(OutOfReach):
        GameFile.open(game(folder, setup=setup + "#"))


@pytest.mark.parametrize("letter", ".,[{=\"'\\#😀")
def test_the_longest_notes_of_any_sign_are_saved_and_open(folder, monkeypatch, letter):
    monkeypatch.setattr(toml, "ITEMS", 1000)
    notes = [letter * limits.TEXT] * 3
    path = game(folder, *(f"note={note}" for note in notes))
    assert answers(path) == notes
    with pytest.raises(Refused, match="Too long"):
        referee.answer(GameFile.open(path).history, f"note={notes[0]}x")


def test_the_manual_gives_every_limit_as_it_is():
    real = {name: n for name, n in vars(limits).items() if name.isupper()} | {
        "game.file.LARGEST_FILE": gamefile.LARGEST_FILE,
        "game.parsing.LARGEST_SETUP": gametext.LARGEST_SETUP,
        "files.config.LARGEST_FILE": config.LARGEST_FILE,
        **{f"files.toml.{name}": getattr(toml, name) for name in ("NESTING", "ITEMS", "LONGEST")},
    }
    rows = re.findall(r"\| ±?([\d,]+)( MiB)?[^|]* \| `([\w.]+)` \|", MANUAL.read_text("utf-8"))
    stated = {name: int(n.replace(",", "")) * (MIB if mib else 1) for n, mib, name in rows}
    assert stated == real
