"""The worked games in tests/cases."""

import json

import pytest

from core.odds.solver import Solver
from tests.playing import CASES, play, view

GAMES = [
    json.loads(line)
    for name in (
        "games.jsonl",
        "spellings.jsonl",
        "parties.jsonl",
        "single-dice.jsonl",
        "tables.jsonl",
        "runners.jsonl",
        "inbox.jsonl",
        "map.jsonl",
    )
    for line in (CASES / name).read_text(encoding="utf-8").splitlines()
    if '"pastes"' not in line
]


@pytest.mark.parametrize("case", GAMES, ids=lambda case: case["name"])
def test_a_worked_game_ends_as_written(case):
    game = play(case["setup"], case["answers"])
    if "odds" in case:
        odds = Solver(game.game).odds(game.state, case.get("pred")).for_json()
        assert odds["outcomes"] == pytest.approx(case["odds"]["outcomes"])
        return
    found = view(game)
    # A case lists the fields that there were when it was written.
    assert only(found, case["state"]) == case["state"]


def only(found, listed):
    if isinstance(found, dict) and isinstance(listed, dict):
        return {field: only(found[field], listed[field]) for field in listed}
    return found
