"""A slip in a rule is caught before it runs."""

import subprocess
import sys
from pathlib import Path

import pytest

from core.games import KINDS
from tests.playing import contest, play

ROOT = Path(__file__).parents[2]
SLIPS = [
    "move.set(sensless=True)",
    'move.set(phase="chek-roll")',
    'move.set(points="3")',
    "move.log(events.Reformd(target=12))",
    "move.log(events.Reformed(targt=12))",
    'move.log(events.Fail(severity="critcal", why="won"))',
    "events.Reformed(target=12).points",
]


@pytest.mark.slow
def test_mypy_finds_each_misspelt_field_phase_kind_and_fact(tmp_path):
    opening = [
        "from core.contest import events",
        "from core.contest.state import ContestMove",
        "def rule(move: ContestMove) -> None:",
        '    move.set(senseless=True, phase="check-roll")',
        "    move.log(events.Reformed(target=12))",
    ]
    (rule := tmp_path / "rule.py").write_text("\n".join([*opening, *(f"    {s}" for s in SLIPS)]))
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path / "cache", rule]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    found = {int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line}
    assert sorted(found) == [len(opening) + n for n in range(1, len(SLIPS) + 1)]


def test_a_misspelt_field_fails_where_it_runs():
    with pytest.raises(AssertionError, match="sensless"):
        play(contest()).state.but(sensless=True)


@pytest.mark.parametrize("kind", KINDS)
def test_every_field_of_a_state_has_a_default(kind):
    assert KINDS[kind].rules.state_type().outcome is None
