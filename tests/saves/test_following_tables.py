"""A contest follows the tables that it took from its campaign."""

import json

import pytest

from core.contest.fates import Fate, RollTable
from core.engine.correcting import plan_fix
from core.errors import Refused
from core.odds.solver import Solver
from saves.session import Session
from tests.playing import apply_fix, contest, lines, play
from tests.tui.driving import saved, write_campaign, write_game
from tui.commands.cli import main

CRITICAL_FAIL = ("9,1", "9,2")
DOOM = RollTable(entries=(Fate(section=1, to=20, text="Mist.", effect="destroyed"),), die="d20")


@pytest.fixture
def campaign():
    return write_campaign(
        presets=[{"name": "House", "tables": {"critical": "woes"}}],
        tables={"woes": [{"section": 1, "to": 6, "text": "A boot."}]},
    )


def begun(*answers, **setup):
    session = Session.open(write_game(contest(preset="House", **setup)))
    session.submit(*answers)
    return session


def edit(campaign, table):
    campaign.change(lambda library: library.with_table("woes", table))


def test_an_edit_counts_from_the_next_fate_and_only_the_gm_sees_it(campaign, capsys):
    session = begun(*CRITICAL_FAIL, "3", *CRITICAL_FAIL)
    path, before = session.file.path, session.file.path.read_bytes()
    edit(campaign, DOOM)
    for command in ("play", "odds"):
        main([command, str(path), "--json"])
    state, odds = map(json.loads, capsys.readouterr().out.splitlines())
    assert (state["prompt"]["dice"], odds["outcomes"], path.read_bytes()) == (
        [20],
        {"lost": 1},
        before,
    )
    session.submit("17")
    told = [" ".join(lines(saved(path), players=players)) for players in (False, True)]
    assert [("A boot" in each, "Mist" in each, "campaign" in each) for each in told] == [
        (1, 1, 1),
        (1, 1, 0),
    ]


def test_a_fix_of_an_earlier_day_leaves_each_fate_with_the_table_that_it_had(campaign):
    session = begun("9,9", *CRITICAL_FAIL, "3")
    edit(campaign, DOOM)
    session.submit(*CRITICAL_FAIL, "17")
    session.keep(plan_fix(session.history, 1, ["8,8"]).draft)
    fates = [line for line in lines(session.history) if line.startswith("Critical fate")]
    assert fates == [
        "Critical fate (rolled 3): A boot. (dice typed in)",
        "Critical fate (rolled 17): Mist. (dice typed in)",
    ]


def test_undo_redo_and_reroll_go_by_an_edit_as_if_it_had_always_been(campaign):
    session = begun(*CRITICAL_FAIL, "3")
    edit(campaign, DOOM)
    session.submit("undo")
    assert session.history.prompt.dice == (20,)
    session.submit("redo")
    assert session.history.state.day == 2
    session.submit("reroll")
    assert session.history.state.outcome == "lost"


def test_a_pick_that_waits_keeps_its_entries(campaign):
    edit(campaign, RollTable(entries=(Fate(section=1, text="A."), Fate(section=1, text="B."))))
    session = begun(*CRITICAL_FAIL, "1")
    edit(campaign, DOOM)
    session.submit("2")
    assert (
        lines(saved(session.file.path))[-1]
        == "Critical fate (rolled 1), entry 2: B. (dice typed in)"
    )


def test_a_renamed_table_is_still_followed_and_a_deleted_one_is_kept(campaign):
    session = begun("9,9")
    campaign.change(
        lambda library: library.with_table_renamed("woes", "Ills").with_table("ills", DOOM)
    )
    assert session.follow_tables()
    campaign.change(lambda library: library.with_table("Ills", None))
    session = Session.open(session.file.path)
    session.submit(*CRITICAL_FAIL, "20")
    assert (session.history.state.outcome, session.file.warnings) == ("lost", [])


def test_fates_written_in_the_setup_are_frozen(campaign):
    session = begun("9,9", fates={"critical": [{"section": 1, "text": "Own."}]})
    edit(campaign, DOOM)
    assert not session.follow_tables()


def test_a_fate_is_reworded_for_this_once_and_a_fix_keeps_the_words():
    game = play(contest(), ["9,9", *CRITICAL_FAIL, "4", "note=Hush", "reword=Fast asleep."])
    apply_fix(game, plan_fix(game, 1, ["8,8"]))
    told = " ".join(lines(game, players=True))
    assert ("4): Fast asleep." in told, "winter" in told, game.state.senseless) == (
        True,
        False,
        True,
    )
    with pytest.raises(Refused, match="no fate"):
        play(contest(), ["9,9", "reword=Hm."])


@pytest.mark.parametrize(
    ("die", "section", "chance"), [("d20", 20, 1 / 20), ("2d6", 7, 1 / 6), ("d66", 35, 1 / 36)]
)
def test_the_odds_go_by_the_table_s_own_die(die, section, chance):
    fates = [{"section": section, "text": "Mist.", "effect": "destroyed"}]
    game = play(contest(dice={"critical": die}, fates={"critical": fates}), CRITICAL_FAIL)
    solver, later = (
        Solver(game.game),
        play(contest(dice={"critical": die}, fates={"critical": fates})),
    )
    rest = (1 - chance) * solver.odds(later.state).outcomes["lost"]
    assert solver.odds(game.state).outcomes["lost"] == pytest.approx(chance + rest)


def test_a_d66_outside_the_rules_is_two_d6():
    (roll,) = play(contest(), "dice=d66").steps[-1].events
    assert (roll.working, max(roll.dice) <= 6) == ("".join(map(str, roll.dice)), True)
