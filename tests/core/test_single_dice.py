"""A pair of dice that comes a die at a time, and the story told round it."""

import pytest
from hypothesis import given, settings

from core.engine import answering
from core.errors import Refused
from core.odds.solver import Solver
from core.wording.log import read_log, recap
from tests.playing import contest, go_on, lines, play, view
from tests.strategies import chances, setups


@settings(max_examples=40)
@given(setups("contest"), chances)
def test_a_die_at_a_time_equals_the_pair(setup, chance):
    pairs, singles = play(setup), play(setup)
    while pairs.prompt and len(pairs.steps) < 40:
        if not pairs.prompt.owners:
            for game in (pairs, singles):
                go_on(game, [answering.default_answer(game)])
            continue
        faces = {side: chance.choice(["_", 1, 5]) for side in ("pred", "prey")}
        first, second = chance.sample(sorted(faces), 2)
        last = faces[second] if faces[second] != "_" else "roll"
        go_on(pairs, "{pred},{prey}".format(**faces))
        go_on(singles, [f"{first}={faces[first]}", chance.choice([f"{second}={last}", f"{last}"])])
        if chance.random() < 0.2:
            go_on(pairs, "reroll")
            go_on(singles, "reroll")
    assert (singles.state, singles.rolls, lines(singles)) == (
        pairs.state,
        pairs.rolls,
        lines(pairs),
    )


@pytest.mark.parametrize("answer", ["prey=3", "9,14", "points=1", "re-imbibe", "reroll", "pred=21"])
def test_while_a_die_waits_all_else_is_refused(answer):
    with pytest.raises(Refused):
        play(contest("re_imbibed"), f"9,9 prey=14 {answer}")


def test_notes_and_playing_on_work_meanwhile_and_one_undo_takes_back_one_die():
    game = play(contest(), "prey=14 note=Rain day")
    assert next(line.dice for line in read_log(game) if line.dice)[1] == 14
    assert view(go_on(game, "undo"))["prompt"]["held"] == [None, 14]
    assert lines(game)[-2:] == ["Wren rolls 14. (dice typed in)", "Note: Rain"]
    assert view(go_on(game, "undo undo"))["prompt"]["held"] == [None, None]


def test_the_odds_count_the_die_that_is_in():
    def end(answers):
        game = play(contest("fatal_rolls"), answers)
        return Solver(game.game).odds(game.state).of_getting_away

    assert end("prey=14") == pytest.approx(sum(end(f"{n},14") for n in range(1, 21)) / 20)


def test_a_note_keeps_its_paragraphs_and_its_text_is_one_line():
    (line,) = read_log(play(contest(), ["note=Rain.\r\n\r\n\x1bMore rain."]), since=1)
    assert (line.text, line.paragraphs) == ("Note: Rain. More rain.", ["Rain.", "More rain."])


def test_a_closing_note_ends_the_day_last_played():
    log = read_log(play(contest(), "9,9 note=Dawn closing=Dusk 9,9"), since=1)
    assert [(line.time, line.kind) for line in log][1:3] == [(1, "note"), (2, "note")]
    assert [line.told for line in log][1:3] == ["Dusk", "Dawn"]


def test_a_recap_keeps_destruction_failed_weeks_and_a_critical_fate_with_no_effect():
    answers = "9,1 9,2 2 note=Rain destroy" + " 9,9" * 7 + " end"
    told = " ".join(recap(play(contest("gone_and_back"), answers)))
    assert [word in told for word in ("boot", "Rain", "come back", "week is over")] == [1, 1, 1, 1]
