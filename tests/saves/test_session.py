"""A session changes a game whole or not at all, for whoever may, at the turn that was meant."""

from datetime import UTC, datetime

import pytest

from core.engine.referee import Given
from core.errors import Refused
from saves.game.file import GameFile
from saves.session import Session, StaleAnswer
from tests.playing import contest, party
from tests.tui.driving import saved, write_game


@pytest.mark.parametrize(
    ("before", "side", "answer", "is_taken"),
    [
        ("", "prey", "prey=14", True),
        ("", "prey", "pred=14", False),
        ("", "prey", "3,14", False),
        ("", "prey", "roll", False),
        ("", "pred", "re-imbibe", True),
        ("", "prey", "re-imbibe", False),
        ("prey=14", "prey", "prey=15", False),
        ("12,14", "pred", "block", True),
        ("12,14", "prey", "pass", False),
        ("9,1 9,2", "prey", "4", True),
        *(("9,9", "pred", word, False) for word in ("undo", "points=2", "end", "note=Hm", "day")),
    ],
)
def test_a_side_gives_only_its_own_dice_and_choices(before, side, answer, is_taken):
    session = Session.open(path := write_game(contest("re_imbibed", pool=3), before))
    steps = len(session.history.steps)
    if is_taken:
        session.submit(Given(answer, side))
    else:
        with pytest.raises(Refused, match="only their own"):
            session.submit(Given(answer, side))
    assert len(saved(path).steps) == steps + is_taken


def test_an_answer_for_an_older_turn_is_refused_but_a_note_is_not():
    session = Session.open(write_game(contest()))
    turn = session.turn
    session.submit("note=Rain", "9,9", expecting=turn)
    with pytest.raises(StaleAnswer):
        session.submit("8,8", expecting=turn)
    session.submit("note=Snow", expecting=turn)
    assert len(session.history.steps) == 4


def test_one_refused_answer_leaves_no_step_and_the_clock_dates_the_rest():
    noon = datetime(2026, 3, 1, 12, tzinfo=UTC)
    session = Session(GameFile.open(write_game(contest())), clock=lambda: noon)
    with pytest.raises(Refused):
        session.submit("9,9", "block")
    session.submit("8,8")
    assert (len(session.history.steps), session.file.played_at) == (2, noon)


def test_reordering_members_changes_nobody_and_is_warned_of():
    members = [{"name": name, "speed": 90} for name in ("Ann", "Bob")]
    path = write_game(party(fleeing={"members": members}), "leave=Ann")
    typed, heading, record = path.read_text().partition("[started]")
    swapped = typed.replace("Ann", "?").replace("Bob", "Ann").replace("?", "Bob")
    path.write_text(swapped + heading + record)
    file = GameFile.open(path)
    report = file.history.game.report(file.history.state)
    assert (report["sides"]["fleeing"]["members"], len(file.warnings)) == (["Bob"], 1)
