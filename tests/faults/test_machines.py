"""Other users, other programs, and other systems."""

import errno
import locale
import os
import sys
import tempfile
import traceback
from pathlib import Path
from types import SimpleNamespace

import pytest

from core.engine import referee
from core.wording.language import reader
from saves.campaign.backups import keep_overwritten, save_anywhere
from saves.errors import Conflict, NotSaved
from saves.files import disk
from saves.game.file import GameFile
from saves.game.recovery import plan_recovery
from saves.resources.catalogues import use_language
from saves.session import Session
from saves.settings import save_settings
from tests.faults.support import answers, app, game, play, posix_only
from tests.terminal import QUIT
from tests.tui.driving import in_a_loop, running, screen_words, until_shown
from tui.commands.cli import main

pytestmark = pytest.mark.slow

as_root = pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs two users")
OWNER, GUEST, CLUB = 61001, 61002, 61003


def mode(path):
    return path.stat().st_mode & 0o777


@posix_only
@pytest.mark.parametrize("wanted", [0o600, 0o640])
def test_every_copy_has_its_files_mode_and_never_a_wider(folder, home, monkeypatch, wanted):
    path = game(folder, "run", "run")
    home.mkdir()
    (settings := home / "settings.toml").write_text("[[")
    path.chmod(wanted)
    settings.chmod(wanted)
    born, fchown = set(), os.fchown
    monkeypatch.setattr(
        os, "fchown", lambda fd, *ids: born.add(os.fstat(fd).st_mode & 0o777) or fchown(fd, *ids)
    )
    file, rescued = GameFile.open(path), GameFile.open(path)
    path.write_bytes(path.read_bytes()[:-20])
    plan_recovery(path).keep()
    save_settings(theme="light")
    path.chmod(0o666)
    keep_overwritten(file)
    file.save_as(folder / "elsewhere.toml")
    path.unlink()
    save_anywhere(rescued, Session(rescued).save)
    copies = [*folder.glob("*.toml*"), *home.glob("settings.toml*"), rescued.path]
    assert ([mode(copy) for copy in copies], born) == ([wanted] * 6, {0o600})


def held_open(monkeypatch, method, path, times):
    """Fail as Windows does while another program has a file open. Clear the list to let go."""
    real, left = getattr(Path, method), [PermissionError(errno.EACCES, "in use")] * times

    def refusing(self, *arguments, **more):
        if left and path in (self, *arguments):
            raise left.pop()
        return real(self, *arguments, **more)

    monkeypatch.setattr(Path, method, refusing)
    monkeypatch.setattr(disk, "sleep", lambda _seconds: None)
    return left


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_file_held_for_a_moment_is_waited_for(folder, monkeypatch, method):
    path = game(folder, "run")
    left = held_open(monkeypatch, method, path, 3)
    play(path, "run")
    assert (answers(path), left) == (["run"] * 2, [])


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_file_held_for_long_is_not_taken_for_a_changed_one(folder, monkeypatch, method):
    path = game(folder, "run")
    file = GameFile.open(path)
    referee.answer(file.history, "run")
    left = held_open(monkeypatch, method, path, 1000)
    with pytest.raises(NotSaved, match="Permission is denied"):
        file.save()
    assert keep_overwritten(file) == []
    left.clear()
    file.save()
    assert answers(path) == ["run"] * 2


def test_a_change_made_during_the_wait_is_not_written_over(folder, monkeypatch):
    path = game(folder, "run")
    held_open(monkeypatch, "replace", path, 1)
    monkeypatch.setattr(disk, "sleep", lambda _seconds: path.write_text("edited"))
    with pytest.raises(Conflict):
        play(path, "run")
    assert path.read_text() == "edited"


@in_a_loop
async def test_the_follower_looks_again_after_a_failed_read(folder, monkeypatch):
    path = game(folder, "run")
    async with running(path, players=True) as pilot:
        play(path, "note=Rain")
        left = held_open(monkeypatch, "open", path, 1000)
        await until_shown(pilot, "cannot be read just now")
        left.clear()
        await until_shown(pilot, "Rain")
        assert "cannot be read" not in screen_words(pilot.app)


@posix_only
def test_on_macos_the_file_and_its_folder_are_synced_fully(folder, monkeypatch):
    path, asked = game(folder, "run"), []
    with disk.locked(path), monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
        patch.setattr("fcntl.fcntl", lambda _handle, command: asked.append(command))
        disk.write(path, b"", over=path.read_bytes())
    assert asked == [51, 51]


@pytest.fixture
def shared():
    """A game of the owner's in the club's folder, where users other than root can reach it."""
    with tempfile.TemporaryDirectory() as name:
        path = game(Path(name), "run")
        (path.parent / disk.LOCK_NAME).unlink(missing_ok=True)
        for each, bits in ((path.parent, 0o770), (path, 0o660)):
            os.chown(each, OWNER, CLUB)
            each.chmod(bits)
        yield path


def plays_as(user, path, groups=(CLUB,)):
    """Whether a step could be saved by another user, in a process of their own."""
    if (child := os.fork()) == 0:
        try:
            disk._lock_for.cache_clear()
            os.setgroups(groups)
            os.setgid(user)
            os.setuid(user)
            os.umask(0o077)
            play(path, "run")
            os._exit(0)
        finally:
            traceback.print_exc()
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


@as_root
def test_members_of_a_group_take_turns_at_one_game(shared):
    for user in (GUEST, OWNER, GUEST):
        assert plays_as(user, shared)
        assert (shared.stat().st_gid, mode(shared)) == (CLUB, 0o660)


@as_root
def test_a_groups_rights_do_not_pass_to_another_group(shared):
    assert plays_as(OWNER, shared, groups=())
    assert (shared.stat().st_gid, mode(shared)) == (OWNER, 0o600)


@as_root
@pytest.mark.parametrize("bits", [0o600, 0o644])
def test_a_lock_file_left_by_another_user_shuts_nobody_out(shared, bits):
    (shared.parent / disk.LOCK_NAME).touch(bits)
    assert plays_as(OWNER, shared)


def test_a_lock_that_cannot_be_taken_is_named(folder):
    (folder / disk.LOCK_NAME).mkdir()
    with pytest.raises(NotSaved, match=r"The lock file .*\.getaway\.lock cannot be used"):
        game(folder, "run")


@pytest.mark.parametrize(("name", "language"), [("en-150", "en"), ("ru-150", "ru")])
def test_a_locale_that_python_does_not_know_still_gives_its_language(monkeypatch, name, language):
    monkeypatch.delenv("LANG", raising=False)
    monkeypatch.setattr(locale, "_setlocale", lambda *_arguments: name)
    use_language("auto")
    found = reader.language
    use_language("en")
    assert found == language


def redirected(log, *streams):
    def prepare():
        for stream in streams:
            os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream)

    return prepare


@posix_only
def test_the_app_draws_on_the_terminal_when_errors_go_to_a_file(folder):
    with app(game(folder, "run"), prepare=redirected(folder / "log", 2)) as terminal:
        terminal.wait_for("Round 2")
        terminal.send(QUIT)
        assert (terminal.wait_for_exit(), terminal.restored) == (0, True)
    assert (folder / "log").read_text() == ""


@posix_only
def test_the_app_is_refused_with_nothing_to_draw_on(folder):
    with app(game(folder, "run"), prepare=redirected(folder / "log", 1, 2)) as terminal:
        assert terminal.wait_for_exit() == 2
    assert "needs a terminal" in (folder / "log").read_text()


@posix_only
@pytest.mark.parametrize(("value", "coloured"), [("", True), ("1", False)])
def test_only_a_no_color_with_a_value_turns_colour_off(folder, monkeypatch, value, coloured):
    monkeypatch.setenv("NO_COLOR", value)
    monkeypatch.setenv("COLORTERM", "truecolor")
    with app(game(folder, "run")) as terminal:
        terminal.wait_for("Round 2")
        inks = {cell.fg for row in terminal.screen.buffer.values() for cell in row.values()}
    assert any(ink != ink[:2] * 3 for ink in inks - {"default"}) == coloured


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no flock.")
@pytest.mark.parametrize("number", [errno.ENOSYS, errno.ENOLCK])
def test_a_drive_with_no_locks_is_named_as_the_cause(tmp_path, monkeypatch, number):
    def flock(*_arguments):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr("fcntl.flock", flock)
    with pytest.raises(NotSaved, match="cannot lock files"):
        disk.write(tmp_path / "game.toml", b"", over=None)


def test_on_windows_an_import_s_wildcards_are_expanded_and_a_note_s_are_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    Path("omens.csv").write_text("Roll,Result\n1-6,Owls.\n")
    Path("game.toml").write_text('game = "contest"')
    Path("note=dusk").touch()
    for arguments in (["import", ".", "*.csv"], ["play", "game.toml", "note=*"]):
        monkeypatch.setattr(sys, "argv", ["getaway", *arguments])
        assert main() == 0
    assert 'text="*"' in Path("game.toml").read_text()
