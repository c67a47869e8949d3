import subprocess

import pytest

from tests.faults.support import unprivileged
from tui.commands.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A campaign's folder. The user's own is out of reach, since a rescue may go there."""
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    (folder := tmp_path / "marsh").mkdir()
    yield folder
    folder.chmod(0o755)


@pytest.fixture
def modes_count(tmp_path):
    """Skip the test where a read-only folder can be written all the same."""
    (probe := tmp_path / "probe").mkdir(0o555)
    touch = subprocess.run(["touch", probe / "x"], preexec_fn=unprivileged, capture_output=True)
    if touch.returncode == 0:
        pytest.skip("file modes do not bind this user")


@pytest.fixture
def command(capsys):
    """Run a command in this process, where the fault is in the file and not in the process."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return run
