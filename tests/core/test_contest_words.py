"""What a contest says of its fates, and of the rules that cannot come into play."""

import pytest

from core.contest.fates import RollTable, mild_table
from core.contest.idle_rules import idle_rules
from core.games import narrator_for, read_game
from tests.playing import contest, lines, play


def table(effect, sections=range(1, 7)):
    return [{"section": n, "text": "A sneeze.", "effect": effect} for n in sections]


@pytest.mark.parametrize(
    ("setup", "said"),
    [
        (contest(), ""),
        (contest("sentience"), ""),
        (contest("gone_and_back"), "Gone and Back will never"),
        (contest("gone_and_back", "fatal_rolls"), ""),
        (contest("gone_and_back", fates={"normal": table("destroyed", [2])}), ""),
        (contest("gone_and_back", "fatal_rolls", fates={"fatal": table("none")}), "Gone and Back"),
        (contest("gone_and_back", "fatal_rolls", fates={"fatal": table("none", [1])}), ""),
        (contest("sentience", fates={}), "Sentience will never"),
        (contest("sentience", "gone_and_back", "fatal_rolls", fates={}), ""),
        (contest(fates={"fatal": table("none")}), "The fatal table"),
        (contest("fatal_rolls", fates={"normal": table("none")}), "The normal table"),
    ],
)
def test_a_setup_says_what_can_never_come_into_play(setup, said):
    found = list(idle_rules(read_game(setup)[0].setup))
    assert [said in sentence for sentence in found] == ([True] if said else [])


def asked(history):
    return narrator_for(history.game).question(history.state, history.game.waiting(history.state))


def test_a_fate_shows_the_names_and_other_braces_stay():
    fates = {"critical": [{"section": 1, "text": "{pred} hugs {prey} {x} {"}] * 2}
    history = play(contest(pred="{prey}", prey=r"\1 {0}", fates=fates), "9,1 15,5 1")
    assert r"1. {prey} hugs \1 {0} {x} {;" in asked(history)
    history = play(contest(pred="{prey}", prey=r"\1 {0}", fates=fates), "9,1 15,5 1 2")
    assert any(r"{prey} hugs \1 {0} {x} {" in line for line in lines(history))


def test_the_mild_table_is_full_plain_text_and_harmless():
    assert RollTable(entries=mild_table()).empty_spans() == []
    assert {(fate.shipped, fate.effect, fate.points) for fate in mild_table()} == {
        (None, "none", 0)
    }


@pytest.mark.parametrize(("before", "warned"), [("destroy points=6", True), ("points=1", False)])
def test_re_imbibing_says_when_it_would_destroy(before, warned):
    setup = contest("re_imbibed", "gone_and_back")
    history = play(setup, before)
    offers = narrator_for(history.game).offers(history.state, history.game.waiting(history.state))
    assert ("destroyed again" in next(o.label for o in offers if o.answer == "re-imbibe")) == warned
    assert ("destroyed" in asked(play(setup, f"{before} re-imbibe"))) == warned
    assert (play(setup, f"{before} re-imbibe 9,2").state.form == "gone") == warned
