"""Dates, forfeits, players, and what posts say of them."""

from datetime import date, datetime

import pytest

from core.engine import asides, referee
from core.engine.correcting import AnswerNeeded, plan_fix
from core.errors import Invalid, Refused
from core.group import Group
from core.wording.fixes import consequences
from saves.campaign import calendar
from saves.campaign.summaries import summarise
from saves.game.file import GameFile
from tests.chat.chatting import IDS, avrae, chat_campaign, day, paste, public_game
from tests.playing import assert_stands, chase, contest, go_on, lines, play
from tests.tui.driving import saved, unsent_parts
from tui.game_status import waits_for

MONDAY = date(2027, 1, 4)


def date_of(history):
    return history.game.date_of(history.state)


def post_of(path):
    return "\n".join(part.text for part in unsent_parts(GameFile.open(path)))


def test_each_day_has_its_date_and_giving_another_moves_them_all():
    game = play(contest(stay=None, first_day="2027-01-04"))
    assert date_of(game) is None
    assert date_of(go_on(game, "9,9 1,1 next 9,9")) == date(2027, 1, 6)
    assert date_of(go_on(game, "first-day=2027-01-11")) == date(2027, 1, 13)
    assert date_of(go_on(game, "reroll undo undo")) == date(2027, 1, 6)
    assert date_of(go_on(game, "end")) is None


@pytest.mark.parametrize(
    ("setup", "answer"),
    [
        *(
            (contest(), f"first-day={text}")
            for text in ("", "4.1.2027", "2027-02-30", "9999-12-31")
        ),
        *((contest(), text) for text in ("channel", "channel=general", "prey=3 forfeit")),
        *((chase(kind, (90, 90)), "first-day=2027-01-04") for kind in ("dungeon", "wilderness")),
    ],
)
def test_refusals(setup, answer):
    with pytest.raises(Refused):
        play(setup, answer)


def test_going_back_keeps_the_calendar_and_the_channel_which_players_never_see():
    link = "channel=https://discord.com/channels/1/555"
    game = play(contest(), f"9,9 9,9 first-day=2027-01-04 {link} 9,9")
    referee.go_back(game, 1)
    assert (date_of(game), asides.own_channel(game)) == (date(2027, 1, 5), "555")
    assert "555" not in str(lines(game, players=True))
    assert asides.own_channel(go_on(game, "undo")) == "555"
    assert asides.own_channel(go_on(game, "channel=")) == ""
    assert "undid the choice of channel" in referee.answer(game, "undo")


def test_a_forfeit_ends_the_day_and_the_dropped_die_does_not_come_again():
    dice = set()
    for seed in range(5):
        game = play(contest(), "pred=roll", seed)
        dropped = game.state.held
        assert_stands(go_on(game, "forfeit"), day=2, points=0)
        dice.add(go_on(game, "pred=roll").state.held == dropped)
    assert False in dice


def test_a_forfeit_is_corrected_with_the_preds_die_kept():
    game = play(contest(), "pred=9 forfeit 5,15")
    assert_stands(plan_fix(game, 2, ["prey=12"]).draft, day=1, points=2)
    assert_stands(plan_fix(game, 1, ["pred=3"]).draft, day=2, points=1)


def test_with_a_calendar_a_day_that_ends_sooner_drops_its_surplus():
    game = play(contest(first_day=MONDAY), "5,15 5,16 9,3 8,3")
    fix = plan_fix(game, 1, ["19,15"])
    assert (fix.kept, fix.dropped, fix.moved, fix.draft.state.day) == (1, 2, 0, 3)


def test_with_a_calendar_a_day_that_lasts_longer_needs_its_own_answers():
    game = play(contest(first_day=MONDAY), "9,3 8,3 7,3")
    with pytest.raises(AnswerNeeded, match="escape-roll"):
        plan_fix(game, 1, ["2,3"])
    assert_stands(plan_fix(game, 1, ["2,3", "20,4"]).draft, day=4, points=1)


def test_with_a_calendar_a_longer_stay_passes_over_the_rolls_in_it():
    game = play(contest(stay=None, first_day=MONDAY), "9,9 1,1 next 9,3 8,3 5,15")
    assert_stands(plan_fix(game, 2, ["3,3"]).draft, day=4, points=1)


def test_with_no_calendar_the_summary_says_that_rolls_move():
    game = play(contest(), "9,3 8,3 7,3")
    assert "2 rolls move to other days" in consequences(game, plan_fix(game, 1, ["2,3"]))


def test_a_day_begins_when_the_group_says():
    group = Group.read({"Day begins": "4:00"})
    days = [group.day_of(datetime(2027, 1, 5, *time)) for time in ((3, 59), (4, 0))]
    assert days == [MONDAY, date(2027, 1, 5)]


@pytest.mark.parametrize(
    ("written", "key"),
    [
        ({"day_begins": "25:00"}, "day_begins"),
        ({"players": [{"name": "Ann"}, {"name": "ann"}]}, r"players\[2\].name"),
        ({"players": [{"name": "Ann", "discord": "ann#1"}]}, r"players\[1\].discord"),
    ],
)
def test_a_mistake_in_the_group_is_named(written, key):
    with pytest.raises(Invalid, match=key):
        Group.read(written)


@pytest.mark.parametrize(
    ("setup", "answers", "wait", "is_due"),
    [
        ({"first_day": -2}, "pred=9", "Tam, 2 days late", True),
        ({"first_day": 0}, "9,3", "next roll tomorrow", False),
        ({"first_day": 0}, "5,15", "Escape roll: Grumblemaw, Tam", True),
        ({"first_day": 0, "stay": 1}, "", "next roll tomorrow", False),
        ({}, "prey=3", "Grumblemaw", True),
        ({}, "9,1", "Crit check: Grumblemaw, Tam", True),
        ({}, "5,15", "Escape roll: Grumblemaw, Tam", True),
        ({}, "9,3", "Escape roll: Grumblemaw, Tam", False),
    ],
)
def test_a_list_says_what_is_due(setup, answers, wait, is_due):
    dated = {"first_day": day(setup["first_day"])} if setup else {}
    game = summarise(public_game(answers=answers, **setup | dated))
    assert (waits_for(game)[0], calendar.is_due(game)) == (wait, is_due)


def test_a_post_mentions_only_who_is_waited_on_and_marks_only_the_gms_dice():
    chat_campaign()
    path = public_game(pool=9)
    paste(avrae("tamsin", 4) + avrae("old grum", 9))
    assert "Grumblemaw: say one of “pass” (Spend nothing" in post_of(path)
    assert post_of(path).endswith(f"> <@{IDS['old grum']}>")
    paste("Grumblemaw pass")
    assert "Grumblemaw 9, Tam 4: the pred wins.\n" in post_of(path)
    assert not any(text in post_of(path) for text in ("†", "are spent", "may spend"))
    paste(avrae("tamsin", 5) + avrae("old grum", 10))
    fixed = plan_fix(saved(path), 3, ["9,3"]).draft
    assert [line for line in lines(fixed) if "typed" in line] == [lines(fixed)[4]]
    paste("Grumblemaw pass\nTam 6")
    assert "Tam rolls 6. †" in post_of(path)


def test_a_post_gives_the_dates_of_the_first_roll_and_of_a_deadline():
    post = post_of(public_game("Tam", "gone_and_back", answers="destroy", stay=3, first_day=MONDAY))
    assert "The prey's first roll is on day 4 (2027-01-07)" in post
    assert "by day 10 to reform (2027-01-13)" in post
    assert "Waiting on" not in post
