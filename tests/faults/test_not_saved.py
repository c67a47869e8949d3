"""A full disk, or a folder that cannot be written."""

import signal
from pathlib import Path

import pytest

from saves.campaign.folder import Campaign
from tests.faults.support import (
    answers,
    app,
    game,
    getaway,
    names,
    play,
    posix_only,
    refusal,
    room_for,
    unprivileged,
)
from tests.terminal import DOWN, ENTER, F2, QUIT

pytestmark = [posix_only, pytest.mark.slow]


@pytest.mark.parametrize("earlier", [(), ("run",)])
def test_a_command_on_a_full_disk_says_so_and_leaves_the_file(folder, earlier):
    path = game(folder, *earlier)
    before = path.read_bytes()
    message = refusal(getaway("play", path, "run", prepare=room_for(len(before) + 10)))
    assert "game.toml: not saved. The disk has no room" in message
    assert (path.read_bytes(), names(folder)) == (before, ["game.toml"])


def test_an_import_on_a_full_disk_leaves_the_campaign(folder, tmp_path):
    (folder / "campaign.toml").write_text(before := 'name = "The marsh"\n')
    (table := tmp_path / "mishaps.csv").write_text("".join(f"{n},Mud {n}\n" for n in range(1, 7)))
    assert "not saved" in refusal(getaway("import", folder, table, prepare=room_for(40)))
    assert ((folder / "campaign.toml").read_text(), names(folder)) == (before, ["campaign.toml"])


@pytest.mark.usefixtures("modes_count")
@pytest.mark.parametrize("locked", ["folder", "file"])
def test_what_is_read_only_can_be_read_and_is_not_written(folder, locked):
    path = game(folder, "run")
    before = path.read_bytes()
    (folder if locked == "folder" else path).chmod(0o555)
    assert "read-only" in refusal(getaway("play", path, "run", prepare=unprivileged))
    assert "Round 2" in getaway("play", path, prepare=unprivileged).stdout
    assert (path.read_bytes(), names(folder)) == (before, ["game.toml"])


@pytest.mark.usefixtures("modes_count")
@pytest.mark.parametrize("name", ["check", "log"])
def test_a_folder_that_cannot_be_read_does_not_pass_for_an_empty_one(folder, name):
    game(folder, "run")
    folder.chmod(0)
    assert "Permission is denied" in refusal(getaway(name, folder, prepare=unprivileged))


def test_a_save_keeps_a_files_mode_and_goes_through_a_link(folder, tmp_path):
    path = game(folder)
    path.chmod(0o600)
    (link := tmp_path / "link.toml").symlink_to(path)
    play(link, "run")
    assert (answers(path), path.stat().st_mode & 0o777, link.is_symlink()) == (["run"], 0o600, True)


@pytest.mark.usefixtures("modes_count")
def test_the_app_says_so_at_once_keeps_the_game_and_tries_again(folder):
    path = game(folder, "run")
    with app(path, prepare=unprivileged) as terminal:
        terminal.wait_for("Round 2")
        folder.chmod(0o555)
        terminal.send(ENTER)
        terminal.wait_for("Try again")
        terminal.wait_for("NOT SAVED")
        terminal.send(DOWN, DOWN, ENTER, ENTER)
        terminal.wait_for("Round 4")
        terminal.send(QUIT)
        terminal.wait_for("lose the unsaved steps")
        terminal.send(ENTER)
        terminal.wait_for("Permission is denied")
        assert answers(path) == ["run"]
        folder.chmod(0o755)
        terminal.send(ENTER)
        assert terminal.wait_for_exit() == 0
    assert answers(path) == ["run"] * 3


@pytest.mark.usefixtures("modes_count")
def test_the_app_saves_elsewhere_and_plays_on_there(folder, tmp_path):
    path, elsewhere = game(folder, "run"), tmp_path / "stick" / "copy.toml"
    folder.chmod(0o555)
    with app(path, prepare=unprivileged) as terminal:
        terminal.wait_for("Round 2")
        terminal.send(ENTER)
        terminal.wait_for("Save elsewhere")
        terminal.send(DOWN, ENTER)
        terminal.wait_for("A folder, or a new file.")
        terminal.paste(path)
        terminal.send(ENTER)
        terminal.wait_for("already exists")
        terminal.send("\x15")
        terminal.paste(elsewhere)
        terminal.send(ENTER)
        terminal.wait_for("The game is saved in")
        terminal.send(ENTER)
        terminal.wait_for("Round 4")
    assert (answers(path), answers(elsewhere)) == (["run"], ["run"] * 3)


def test_the_app_on_a_full_disk_says_so_of_steps_and_of_settings(folder, home):
    path = game(folder, "run")
    with app(path, prepare=room_for(5)) as terminal:
        terminal.wait_for("Round 2")
        terminal.send(F2, "hide the odds", ENTER)
        terminal.wait_for("settings.toml: not saved")
        terminal.send(ENTER)
        terminal.wait_for("Try again")
        terminal.process.terminate()
        terminal.wait_for_exit()
        assert "game.toml: not saved. The disk has no room" in terminal.last_words
    assert (answers(path), names(folder)) == (["run"], ["game.toml"])
    assert not (home / "settings.toml").exists()


@pytest.mark.usefixtures("modes_count")
@pytest.mark.parametrize("ending", ["terminate", "hang up"])
def test_unsaved_steps_are_saved_elsewhere_if_the_app_is_made_to_close(folder, ending):
    path = game(folder, "run")
    folder.chmod(0o555)
    rescued = Campaign.default().folder / "game.toml"
    with app(path, prepare=unprivileged) as terminal:
        terminal.wait_for("Round 2")
        terminal.send(ENTER)
        terminal.wait_for("Try again")
        if ending == "hang up":
            terminal.hang_up()
        else:
            terminal.process.send_signal(signal.SIGTERM)
        assert terminal.wait_for_exit() == 0
        assert ending == "hang up" or str(rescued) in terminal.last_words
    assert answers(rescued) == ["run"] * 2


def test_a_game_whose_file_is_deleted_is_kept_and_can_be_saved_again(folder):
    path = game(folder, "run")
    with app(path) as terminal:
        terminal.wait_for("Round 2")
        path.unlink()
        terminal.wait_for("no such file")
        terminal.send(ENTER)
        terminal.wait_for("moved or deleted")
        terminal.send(DOWN, ENTER, ENTER)
        terminal.wait_for("The game is saved in")
    assert answers(Campaign.default().folder / "game.toml") == ["run"] * 2


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_that_cannot_be_written_is_no_refusal_of_the_step(folder):
    path = game(folder)
    with Path("/dev/full").open("w") as full:
        result = getaway("play", path, "run", stdout=full)
    assert (result.returncode, answers(path)) == (1, ["run"])
    assert result.stderr == "The output could not be written. The disk is full.\n"


@pytest.mark.usefixtures("modes_count")
def test_a_folder_that_cannot_be_read_hides_no_other_campaign():
    Campaign.create("Barred").folder.chmod(0)
    Campaign.create("The marsh")
    with app(prepare=unprivileged) as terminal:
        terminal.wait_for("The marsh")
        terminal.send(DOWN * 3, ENTER)
        terminal.wait_for("Permission is denied")
