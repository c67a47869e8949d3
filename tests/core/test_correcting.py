"""Correcting the past."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engine import asides
from core.engine.correcting import AnswerNeeded, plan_fix
from core.engine.script import script_of
from core.errors import Refused
from core.wording.log import read_log
from tests.playing import apply_fix, chase, contest, go_on, lines, party, play
from tests.strategies import KINDS, chances, legal_answer, setups, wander

FATAL = contest("fatal_rolls", pool=5)
WOODS = chase("wilderness", (60, 60))
BAIT = chase("dungeon", (60, 60), pursuing={"wants_food": True}, distance=90)


def fix(game, number, answers, before=False):
    planned = plan_fix(game, number, answers.split(), before=before)
    apply_fix(game, planned)
    return planned


def story(game):
    return [(line.time, line.told) for line in read_log(game) if line.kind != "fix"]


@pytest.mark.parametrize(
    ("setup", "played", "number", "answers", "as_if"),
    [
        (contest(), "16,4 3,9 18,2", 1, "4,16", "4,16 3,9 18,2"),
        (contest(), "9,1 15,5 2 3,9", 1, "9,7", "9,7 3,9"),
        (contest(), "9,7 3,9", 1, "9,1 5,15", "9,1 5,15 3,9"),
        (contest(), "9,7", 1, "9,1", "9,1"),
        (contest(), "9,7 note=A points=2", 1, "9,1 5,15", "9,1 5,15 note=A points=2"),
        (contest(), "9,7 3,9 3,9 9,9 note=A", 1, "3,9", "3,9 3,9 3,9 note=A"),
        (contest(), "9,7 closing=A 9,9", 1, "3,9", "3,9 closing=A 9,9"),
        (contest(), "9,7 3,9", 1, "prey=15", "9,15 3,9"),
        (contest(), "prey=7 note=A pred=9 3,9", 3, "2", "note=A 2,7 3,9"),
        (contest(), "prey=7 pred=9 3,9", 1, "prey=15", "9,15 3,9"),
        (contest(), "9,7 prey=4", 1, "3,9", "3,9 prey=4"),
        (contest(stay=None), "9,7 2,2 next next 3,9", 2, "1,1", "9,7 1,1 next 3,9"),
        (FATAL, "9,1 9,2 9,11 pass 9,2 3", 1, "9,3 force", "9,3 force 9,2 9,11 pass 9,2 3"),
        (FATAL, "9,11 block 19,18", 1, "1,20", "1,20 19,18"),
        (contest(), "9,9 points=3", 1, "end", "end"),
        (BAIT, "drop-food 6 run", 1, "run", "run run"),
        (BAIT, "run run", 1, "drop-food 6", "drop-food 6 run"),
        (
            WOODS,
            "modifier=5 99 3 flee",
            1,
            "pursuing-speed=90 99",
            "pursuing-speed=90 99 3 99 flee",
        ),
        (
            WOODS,
            "pursuing-speed=90 99 3 99 modifier=5 flee",
            1,
            "modifier=1",
            "modifier=1 99 3 modifier=5 flee",
        ),
    ],
)
def test_a_fixed_game_is_as_if_played_so(setup, played, number, answers, as_if):
    game, fresh = play(setup, played), play(setup, as_if)
    fix(game, number, answers)
    assert (game.state, story(game)) == (fresh.state, story(fresh))


def test_a_forgotten_action_goes_in_before_and_one_that_is_now_refused_is_dropped():
    game = play(party(), "run obstacle=1d4 leave=Aldric run")
    planned = fix(game, 1, "leave=Aldric", before=True)
    assert (planned.kept, planned.dropped, game.state.gap) == (3, 1, 170)
    assert sum(line.kind == "dice" for line in read_log(game)) == 1


@pytest.mark.parametrize(
    ("played", "number", "answers", "cause"),
    [
        ("9,7 3,9", 1, "9,1", "check-roll"),
        ("9,7 points=1", 1, "9,1", "check-roll"),
        ("9,7 3,9", 1, "9,8 5,15", "not needed"),
        ("9,7 undo", 1, "9,8", "Step 1"),
        ("note=A", 1, "9,8", "Step 1"),
        ("9,7", 0, "9,8", "Step 0"),
        ("9,7", 1, "undo", "can't take"),
    ],
)
def test_a_refused_fix_names_its_cause_and_changes_nothing(played, number, answers, cause):
    game = play(contest(), played)
    steps = list(game.steps)
    with pytest.raises(Refused, match=cause):
        fix(game, number, answers)
    assert game.steps == steps


def test_later_rolls_keep_their_faces_whoever_rolled_them_and_new_ones_are_fresh():
    game = play(contest("fatal_rolls"), "9,1 roll roll reroll")
    earlier = [line.dice for line in read_log(game, undone=True) if line.dice]
    fix(game, 1, "9,9")
    fresh = [go_on(game, "roll").steps[-1].events[0].dice for _roll in range(2)]
    assert set(fresh).isdisjoint(earlier)


def test_corrections_of_notes_and_rerolls_survive():
    game = play(contest(), "note=A 9,9 note=B 8,8 reroll")
    asides.amend(game, 1, "C")
    asides.amend(game, 3, "")
    last = read_log(game)[-1]
    fix(game, 2, "9,8")
    assert [line for line in lines(game) if "Note" in line] == ["Note: C (corrected)"]
    assert read_log(game)[-1].text == last.text


def test_every_log_tells_of_every_correction_and_the_players_see_no_secret():
    game = play(contest(), "secret=Hoard 9,9 secret=Nest 8,8")
    fix(game, 4, "8,7")
    fix(game, 2, "9,7")
    for players in (False, True):
        assert sum("correction" in line for line in lines(game, players=players)) == 2
    assert [line for line in lines(game, players=True) if "Secret" in line or "n 9" in line] == []


def as_given(old):
    dice = old.step.events[0].dice
    if old.step.kind == "die":
        return f"{old.step.events[0].side}={dice[0]}"
    return ",".join(map(str, dice)) if old.step.kind in ("roll", "reroll") else old.step.answer


def random_game(data, kind, chance):
    setup = data.draw(setups(kind))
    game = play(setup)
    list(wander(game, chance, 25))
    return setup, game, [old for old in script_of(game) if not old.is_aside]


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=25)
@given(data=st.data(), chance=chances)
def test_a_fix_that_changes_nothing_changes_nothing(kind, data, chance):
    _setup, game, answers = random_game(data, kind, chance)
    for old in answers:
        if old.step.events[0].kind != "dice":
            assert not plan_fix(game, old.numbers[-1], [as_given(old)]).changes(game)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=40)
@given(data=st.data(), chance=chances)
def test_a_fix_whose_later_answers_fit_equals_the_game_played_so(kind, data, chance):
    setup, game, answers = random_game(data, kind, chance)
    answers = [old for old in answers if old.step.kind != "die"]
    if not answers:
        return
    place = chance.randrange(len(answers))
    fresh = play(setup, [as_given(old) for old in answers[:place]])
    new = legal_answer(fresh, chance)
    before, notes = (game.state, lines(game)), sum(line.is_note for line in read_log(game))
    if new in ("undo", "redo", "reroll", "day", "run=2", "onward"):
        return
    try:
        planned = plan_fix(game, answers[place].numbers[-1], [new])
    except AnswerNeeded:
        return
    changes = planned.changes(game)
    apply_fix(game, planned)
    standing = [old for old in script_of(game) if not old.is_aside]
    pairs = [old for old in standing if old.step.kind != "die" or old is standing[-1]]
    assert play(setup, [as_given(old) for old in pairs]).state == game.state
    assert sum(line.is_note for line in read_log(game)) >= notes
    if changes:
        assert planned.kept + planned.dropped == len(answers) - place - 1
        go_on(game, "undo")
    assert (game.state, lines(game)) == before
