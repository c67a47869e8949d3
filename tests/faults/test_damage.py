"""A file that is cut, spoilt, or from a newer Getaway."""

import os
import random
import re

import pytest

from core.library import RosterEntry
from saves.campaign.folder import Campaign
from saves.errors import BadFile, Damaged, OutOfReach
from saves.game.file import GameFile
from saves.game.recovery import plan_recovery
from saves.settings import Settings, load_recent, load_settings, save_settings
from tests.faults.support import CHASE, SECRET, answers, app, game, names, play, posix_only, refusal
from tests.terminal import DOWN, ENTER, QUIT

pytestmark = pytest.mark.slow

PLAYED = ["run", "secret=Яма", "undo", "halt=12"]


@pytest.fixture
def whole(folder):
    """A game's path, its bytes, and where the last mark ends for the start and each step."""
    path = game(folder, setup=CHASE.replace("\n", "\r\n"))
    ends = []
    for step in [[], *([answer] for answer in PLAYED)]:
        play(path, *step)
        ends.append(len(path.read_bytes().rstrip()))
    return path, path.read_bytes(), ends


def story(history):
    return [(step.kind, step.answer, step.state, step.target) for step in history.steps]


def recovered(path):
    found = plan_recovery(path)
    history = GameFile(path, found.text).history
    assert found.steps == len(history.steps) - 1
    return history


def test_a_cut_at_any_byte_of_the_record_loses_no_whole_step_and_invents_none(whole):
    path, data, ends = whole
    original = story(GameFile.open(path).history)
    for cut in range(data.index(b"[started]") + len("[started]"), len(data)):
        path.write_bytes(data[:cut])
        complete = [end for end in ends if end <= cut]
        try:
            history = GameFile.open(path).history
        except Damaged:
            history = recovered(path)
        else:
            assert not data[complete[-1] : cut].strip(), cut
        assert story(history) == original[: max(len(complete), 1)], cut


def test_a_spoilt_byte_anywhere_is_harmless_or_told_of(whole):
    path, data, ends = whole
    before, chance = GameFile.open(path).history, random.Random(7)
    original, record = story(before), data.index(b"[started]")
    for at in range(len(data)):
        spoilt = chance.choice([bytes([data[at] ^ 1]), b"", b"\0", b"\xff", b"#", b"\n", b"7"])
        path.write_bytes(data[:at] + spoilt + data[at + 1 :])
        try:
            file = GameFile.open(path)
        except OutOfReach:
            assert data[:at].rstrip().endswith((b"format =", b"format = 4")), at
        except Damaged:
            kept = story(recovered(path))
            untouched = sum(end < at for end in ends) if at >= record else 1
            assert kept == original[: max(len(kept), untouched)], at
        except BadFile:
            assert at < record
            with pytest.raises(BadFile, match=r", line \d+: "):
                plan_recovery(path)
        else:
            assert story(file.history) == original, at
            assert file.history.seed == before.seed


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[[step]]", "[[stop]]"),
        ("[[step]]", "[step2]"),
        ("halt=12}", "halt=13}"),
        ("halt=12}", "halt=12, halt=12}"),
        ('answer = "halt=12"', ""),
    ],
)
def test_a_changed_last_step_is_damage(whole, old, new):
    path, data, _ends = whole
    path.write_bytes(new.encode().join(data.rsplit(old.encode(), 1)))
    with pytest.raises(Damaged):
        GameFile.open(path)
    assert plan_recovery(path).steps == 3


def test_steps_run_together_are_recovered_to_a_file_that_opens(folder):
    path = game(folder, "run", "run")
    path.write_text("[[step]]".join(path.read_text().rsplit("\n\n[[step]]", 1)))
    plan_recovery(path).keep()
    assert answers(path) == ["run"]


def test_steps_taken_out_doubled_or_swapped_are_damage(folder):
    path = game(folder, "run", "run", "run")
    start, *steps = path.read_text().split("[[step]]")
    for order, good in (((0, 2), 1), ((0, 1, 1, 2), 2), ((1, 0, 2), 0)):
        path.write_text("[[step]]".join([start, *(steps[n] for n in order)]))
        with pytest.raises(Damaged, match=f"Step {good + 1} "):
            GameFile.open(path)


def test_damage_deep_in_a_long_game_is_traced_to_its_line(folder):
    path = game(folder, "run=1500", f"secret={SECRET}", "run")
    text = path.read_text()
    line = text[: text.index(SECRET)].count("\n") + 1
    path.write_text(text.replace(f'{SECRET}"', SECRET))
    with pytest.raises(Damaged, match=f"line {line}:") as raised:
        GameFile.open(path)
    assert "butler" not in str(raised.value)
    assert plan_recovery(path).steps == 1500


def test_a_long_game_laid_out_anew_or_added_to_still_opens(folder):
    path = game(folder, "run=1500")
    text = path.read_text().replace('kind = "choice"', "kind='choice'  # again")
    path.write_text(text + "\n[rules]\nsentience = true\n")
    file = GameFile.open(path)
    assert (file.history.state.round, len(file.warnings)) == (1501, 1)
    assert "rules.sentience" in file.warnings[0]


def test_a_spoilt_setup_is_taken_from_the_record(folder):
    path = game(folder, "run", "run")
    path.write_bytes(b"\0" * 60 + path.read_bytes()[60:])
    plan_recovery(path).keep()
    file = GameFile.open(path)
    assert (answers(path), file.narrator.title, file.warnings) == (["run"] * 2, "The long run", [])


def test_every_command_refuses_a_damaged_game_until_it_is_recovered(command, folder):
    path = game(folder, "run", "run", "run")
    path.write_bytes(cut := path.read_bytes()[:-30])
    for name, *more in (["play"], ["play", "run"], ["log"], ["odds"], ["check"]):
        assert "getaway recover" in refusal(command(name, path, *more))
    assert (path.read_bytes(), names(folder)) == (cut, ["game.toml"])
    assert "Recovered 2 steps" in command("recover", path).stdout
    assert (folder / "game.toml.damaged").read_bytes() == cut
    assert "nothing to recover" in refusal(command("recover", path))
    assert command("play", path, "stand").returncode == 0
    assert Campaign(folder).game_files() == [path]


def test_each_original_is_kept_and_none_twice(folder):
    path = game(folder, "run", "run")
    data = path.read_bytes()
    for cut in (-10, -20, -10):
        path.write_bytes(data[:cut])
        plan_recovery(path).keep()
    assert names(folder) == ["game.toml", "game.toml.damaged", "game.toml.damaged-2"]


@posix_only
def test_the_app_recovers_only_on_the_gms_word(folder):
    path = game(folder, "run", "run", "run")
    path.write_bytes(cut := path.read_bytes()[:-30])
    with app(path) as terminal:
        terminal.wait_for("Recover the 2 steps before the damage")
        terminal.send(ENTER, QUIT)
        assert (terminal.wait_for_exit(), path.read_bytes()) == (0, cut)
    with app(path) as terminal:
        terminal.wait_for("Recover the 2 steps before the damage")
        terminal.send(DOWN, ENTER)
        terminal.wait_for("Recovered 2 steps")
        terminal.wait_for("Round 3")
    assert (answers(path), (folder / "game.toml.damaged").read_bytes()) == (["run"] * 2, cut)


@pytest.fixture
def littered(folder):
    """A campaign with one good game among every kind of bad file."""
    data = game(folder, "note=Rain", name="good").read_bytes()
    (folder / "cut.toml").write_bytes(data[:-20])
    (folder / "newer.toml").write_bytes(data.replace(b"format = 4", b"format = 5"))
    (folder / "picture.toml").write_bytes(random.Random(7).randbytes(2000))
    (folder / "deep.toml").write_text("a = " + "[" * 5000)
    (folder / "folder.toml").mkdir()
    (folder / "campaign.toml").write_text("name = The marsh")
    return folder


def test_bad_files_do_not_hide_the_rest_of_a_campaign_from_commands(command, littered):
    log, check = command("log", littered), command("check", littered)
    assert "Rain" in log.stdout
    assert all(name in check.stderr for name in names(littered) if name != "good.toml")
    assert "good.toml" not in check.stderr + log.stderr


@posix_only
def test_bad_files_do_not_hide_the_rest_of_a_campaign_in_the_app(littered):
    os.mkfifo(littered / "pipe.toml")
    (littered / "link.toml").symlink_to("link.toml")
    with app(littered) as terminal:
        terminal.wait_for("The long run")
        bad_row = re.compile(r"\.toml +Cannot be opened")
        terminal.wait_until(lambda: len(bad_row.findall(terminal.text)) == 7)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text,
        lambda text: text.replace("[[step]]", "[[turn]]").replace('"dungeon"', '"space"'),
        lambda text: text + "not TOML at all",
    ],
)
def test_a_game_in_a_newer_format_is_refused_untouched(command, folder, change):
    path = game(folder, "run")
    path.write_text(newer := change(path.read_text().replace("format = 4", "format = 5")))
    for name, *more in (["play", "run"], ["log"], ["odds"], ["check"], ["recover"]):
        assert "format 5, from a newer Getaway" in refusal(command(name, path, *more))
    assert (path.read_text(), names(folder)) == (newer, ["game.toml"])


@pytest.mark.parametrize("rest", ["future = true", "not TOML at all"])
def test_a_campaign_and_settings_in_a_newer_format_are_refused_untouched(folder, home, rest):
    home.mkdir()
    paths = folder / "campaign.toml", home / "settings.toml"
    for path in paths:
        path.write_text(newer := f"format = 5\n{rest}\n")
    with pytest.raises(OutOfReach, match="newer Getaway"):
        Campaign(folder).change(lambda library: library.but(name="The fen"))
    with pytest.raises(OutOfReach, match="newer Getaway"):
        save_settings(theme="light")
    assert [path.read_text() for path in paths] == [newer, newer]


def test_spoilt_settings_give_way_to_defaults_with_a_warning_and_are_kept(command, folder, home):
    home.mkdir()
    (home / "settings.toml").write_text(spoilt := 'units = "met')
    result = command("play", game(folder))
    assert (result.returncode, "settings.toml, line 1" in result.stderr) == (0, True)
    assert "game.toml" in refusal(command("play", game(folder), "dance"))
    save_settings(theme="light")
    assert load_settings() == (Settings(theme="light"), [])
    assert (home / "settings.toml.damaged").read_text() == spoilt


@pytest.mark.parametrize(
    "text", ["game = 5", 'folders = "abc"', 'folders = ["a\\u0000"]', 'game = "\\u0000"', "[["]
)
def test_a_spoilt_list_of_recent_games_counts_as_none(home, text):
    home.mkdir()
    (home / "recent.toml").write_text(text)
    assert load_recent() == (None, "", ())


def test_a_campaign_cut_at_any_byte_is_refused_or_holds_only_what_it_held(folder):
    campaign = Campaign(folder)
    for name in ("Гноллы", "Orcs"):
        whole = campaign.change(
            lambda kept, name=name: kept.with_saved(RosterEntry(name=name, speed="120"))
        )
    data, refused = campaign.library_path.read_bytes(), 0
    for cut in range(len(data)):
        campaign.library_path.write_bytes(data[:cut])
        try:
            roster = campaign.library().roster
        except BadFile:
            refused += 1
        else:
            assert all(
                m in (w, w.but(speed="")) for m, w in zip(roster, whole.roster, strict=False)
            )
    assert refused > len(data) / 2
