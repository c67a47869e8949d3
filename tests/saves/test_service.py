"""The open campaign: what is public, what a post holds, and what is mended on opening."""

import pytest

from saves.campaign.folder import Campaign
from saves.campaign.splitting import start_split
from saves.campaign.summaries import summarise
from saves.game.file import GameFile
from saves.publishing import publisher
from saves.service import OpenCampaign
from saves.session import Session
from tests.chat.chatting import day
from tests.playing import chase, contest, party
from tests.tui.driving import play_elsewhere, saved, unsent_parts, write_campaign, write_game
from tui.commands.cli import main

DUNGEON = chase("dungeon", (90, 90), distance=200)


@pytest.mark.parametrize(
    ("setup", "answers", "is_public"),
    [
        *(
            (contest(), each, False)
            for each in ("first-day=2027-01-04", "on=sentience", "points=2")
        ),
        *((contest(), each, False) for each in ("9,9 undo", "secret=Hoard", "note=Fog undo")),
        *((contest(), each, True) for each in ("9,9", "prey=3", "note=Fog", "forfeit", "points=3")),
        (contest(stay=3), "skip", True),
        (contest("re_imbibed"), "re-imbibe", True),
        *((DUNGEON, each, False) for each in ("pursuing-size=12", "gap=50", "delay=2")),
        *((DUNGEON, each, True) for each in ("run", "corner", "obstacle=2", "cut-off")),
    ],
)
def test_playing_a_game_makes_it_public_and_preparing_it_does_not(setup, answers, is_public):
    assert summarise(write_game(setup, answers)).is_public == is_public


@pytest.mark.parametrize(
    ("answers", "name"), [("", "a-walk"), ("points=1", "a-walk"), ("9,9", "ambush")]
)
def test_a_game_s_file_follows_its_title_until_it_is_public(answers, name):
    session = Session.open(write_game(contest(), answers, "ambush"))
    session.rename(("title",), "A walk")
    assert [path.stem for path in Campaign.default().game_files()] == [name]


def test_a_post_first_passes_the_stay_days_that_are_due_and_a_peek_saves_nothing(capsys):
    path = write_game(contest(stay=2, first_day=day(-1)))
    before = path.read_bytes()
    main(["post", str(path), "--peek"])
    peeked = capsys.readouterr().out
    assert (path.read_bytes(), summarise(path).is_public) == (before, False)
    main(["post", str(path)])
    assert capsys.readouterr().out == peeked
    assert ("Now: Day 3" in peeked, saved(path).state.day) == (True, 3)


def test_the_rest_of_a_long_post_is_dropped_if_what_it_tells_is_taken_back():
    path = write_game(contest(), ["note=" + "Fog. " * 380, "note=Slip " + "Rain. " * 300])
    OpenCampaign(Campaign.default()).post([path], lambda _due: 1)
    assert "Slip" in "".join(part.text for part in unsent_parts(GameFile.open(path)))
    play_elsewhere(path, "undo")
    assert "Slip" not in "".join(part.text for part in unsent_parts(GameFile.open(path)))


def test_a_page_catches_up_with_a_step_saved_while_it_was_being_written(monkeypatch):
    folder, path = write_campaign(players_pages=True).folder, write_game(contest(), "9,9")
    make_page, late = publisher.game_page, ["note=Fog"]

    def make_page_during_a_step(*arguments):
        if late:
            play_elsewhere(path, late.pop())
        return make_page(*arguments)

    monkeypatch.setattr(publisher, "game_page", make_page_during_a_step)
    publisher.publish(folder)
    assert "Fog" in (folder / "shared/game.html").read_text("utf-8")


@pytest.mark.parametrize("is_played_meanwhile", [False, True])
def test_a_split_that_was_cut_off_is_finished_or_else_taken_back(is_played_meanwhile):
    path = write_game(party(), "run")
    other, _step = start_split(GameFile.open(path), ["Brom"], 1)
    if is_played_meanwhile:
        play_elsewhere(path, "delay=1")
    is_brom_away = Session.open(path).history.state.members[1].away
    assert (is_brom_away, other.path.exists()) == (not is_played_meanwhile,) * 2
