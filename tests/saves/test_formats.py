"""Files in every format that Getaway has written must open for ever."""

import json
import shutil
import tomllib
from datetime import UTC, date, datetime
from pathlib import Path
from typing import get_args

import pytest
import tomli_w

from core import limits
from core.contest.game import Contest
from core.engine import playing_on
from core.engine.history import History, StepKind
from saves.campaign.folder import Campaign
from saves.chat.record import read_record
from saves.errors import OutOfReach
from saves.game.file import GameFile
from saves.game.formats import FORMAT
from saves.game.record import Record, text_of
from saves.game.recovery import plan_recovery
from saves.session import Session
from tests.chat.chatting import answers, avrae, paste
from tests.playing import assert_stands, contest, go_on, lines, play
from tests.tui.driving import unsent_parts
from tui.commands.cli import main

FORMATS = Path(__file__).parent / "formats"
REFORMED = {"target": 12, "form": "reformed", "deadline": None}


def runners(*ends):
    """Each runner's gap, or else its fate."""
    return [
        {"name": name, "gap": None, "fate": None} | {"fate" if isinstance(end, str) else "gap": end}
        for name, end in zip(("Aldric", "Bree", "Retainers"), ends, strict=True)
    ]


# The outcome, the prompt, the other fields, the length of the log, and its last line.
KEPT = {
    "1/contest-finished": (
        "escaped", None, REFORMED | {"day": 15, "points": 12, "pool": 0, "sentience": "full"},
        54, "Wren the Bold has enough points, and escapes!",
    ),
    "1/contest-half": (
        None, "spend", REFORMED | {"day": 6, "points": 7, "pool": 5, "sentience": None},
        24, "Serpent 8, Крапивник 11: the pred may spend Pred Points on this roll. (dice typed in)",
    ),
    "1/dungeon-finished": (
        "escaped", None, {"round": 4, "gap": 40, "exhausted": []},
        21, "They rest for a turn (3 of 3), and are no longer exhausted.",
    ),
    "1/dungeon-half": (
        None, "round", {"round": 3, "gap": 50, "exhausted": ["fleeing"]},
        7, "Treasure is dropped. The pursuers don't want it, and keep coming.",
    ),
    "1/wilderness-finished": (
        "escaped", None, {"day": 2, "chance": None},
        13, "The fleeing side gets away!",
    ),
    "1/wilderness-half": (
        None, "evasion-roll", {"day": 1, "chance": 60},
        6, "They flee on.",
    ),
    "1/water-finished": (
        "caught", None, {"round": 4, "gap": 0, "chance": None},
        9, "Caught! An encounter begins.",
    ),
    "1/water-half": (
        None, "round", {"round": 2, "gap": 390, "chance": None},
        5, "Note: Gulls follow the ship.",
    ),
    "2/contest-finished": (
        "lost", None, {"day": 2, "points": 1, "target": 6, "pool": 0},
        13, "Wren is lost for good.",
    ),
    "2/contest-half": (
        None, "escape-roll", {"day": 3, "points": 0, "target": 6, "pool": 5},
        12, "Крапивник rolls 14. (dice typed in)",
    ),
    "2/dungeon-finished": (
        "caught", None, {"round": 4, "gap": 240, "delay": 1, "obstacles": []},
        6, "The fleeing side stops running and faces the pursuers. An encounter begins.",
    ),
    "2/dungeon-half": (
        None, "round", {"round": 3, "gap": 170, "obstacles": [{"ahead": 20, "rounds": 1}]},
        12, "The party splits. Going their own way: Retainers. 2 pursuers follow.",
    ),
    "2/wilderness-finished": (
        "escaped", None, {"day": 1, "place": {"east": 12.0, "north": 0.0, "hex": [7, 7]}},
        8, "The fleeing side gets away!",
    ),
    "2/wilderness-half": (
        None, "direction-roll", {"day": 2, "place": {"east": 5.7, "north": 5.7, "hex": [6, 6]}},
        8, "GM: the pace is now forced march.",
    ),
    "2/water-finished": (
        "caught", None, {"round": 3, "gap": 0},
        7, "Caught! An encounter begins.",
    ),
    "2/water-half": (
        None, "round", {"round": 2, "gap": 60},
        5, "On water, pursuers always gain at least 30 ft a round. The gap is 60 ft.",
    ),
    "3/contest-finished": (
        "lost", None, {"day": 2, "points": 1, "target": 3},
        13, "Wren is lost for good.",
    ),
    "3/contest-half": (
        None, "escape-roll", {"day": 3, "points": 0, "target": 3},
        10, "Крапивник rolls 14. (dice typed in)",
    ),
    "3/dungeon-finished": (
        "caught", None, {"round": 4, "runners": runners("caught", "escaped", "caught")},
        11, "The chase is over. For the caught, an encounter begins.",
    ),
    "3/dungeon-half": (
        None, "round", {"delay": 1, "runners": runners(60, "escaped", 90)},
        11, "Treasure is dropped. The pursuers don't want it, and keep coming.",
    ),
    "3/wilderness-finished": (
        "escaped", None, {"day": 1, "place": {"east": 5.7, "north": 5.7, "hex": [3, 6]}},
        7, "The fleeing side gets away!",
    ),
    "3/wilderness-half": (
        None, "flee-choice", {"day": 1, "place": {"east": 5.7, "north": 5.7, "hex": [3, 6]}},
        5, "Mule joins the chase, with a speed of 120 ft. Grey Company: the side now numbers 5.",
    ),
    "3/water-finished": (
        "caught", None, {"round": 4, "gap": 0},
        8, "Caught! An encounter begins.",
    ),
    "3/water-half": (
        None, "round", {"round": 1, "gap": 120},
        4, "GM: the fleeing side's speed is now 150 ft.",
    ),
    "4/contest-finished": (
        "released", None, {"day": 2, "points": 0, "target": 6},
        4, "The GM ends the game: released.",
    ),
    "4/contest-half": (
        None, "escape-roll", {"day": 2, "points": 0, "pool": 5},
        6, "Wren rolls 14. (dice typed in)",
    ),
    "4/dungeon-finished": (
        "caught", None, {"round": 3, "gap": 80},
        9, "The chase is over. For the caught, an encounter begins.",
    ),
    "4/dungeon-half": (
        None, "round", {"round": 2, "gap": 50},
        4, "Grey Company ran 60 ft, Gnolls ran 90 ft. The gap is 50 ft. "
        "The corner did not lose the pursuers.",
    ),
    "4/wilderness-finished": (
        "escaped", None, {"day": 1, "place": {"east": 10.4, "north": -6.0, "hex": [9, 9]}},
        8, "The fleeing side gets away!",
    ),
    "4/wilderness-half": (
        None, "catch-roll", {"day": 1, "place": {"east": 0.0, "north": -12.0, "hex": [7, 9]}},
        4, "GM: the party is now in hex 0709.",
    ),
    "4/water-finished": (
        "caught", None, {"round": 4, "gap": 0},
        8, "Caught! An encounter begins.",
    ),
    "4/water-half": (
        None, "round", {"round": 2, "gap": 180},
        4, "The pursuers are faster, and gain 60 ft. The gap is 180 ft.",
    ),
}  # fmt: skip


def kept(name):
    return GameFile.open(FORMATS / f"{name}.toml")


@pytest.mark.parametrize("name", KEPT)
def test_an_old_file_opens_as_it_was_left(name):
    outcome, asks, fields, length, last = KEPT[name]
    file = kept(name)
    assert file.warnings == []
    assert_stands(file.history, outcome=outcome, asks=asks, **fields)
    log = lines(file.history)
    assert (len(log), log[-1]) == (length, last)


@pytest.mark.parametrize("name", KEPT)
def test_an_old_file_plays_on(tmp_path, name):
    source, path = FORMATS / f"{name}.toml", tmp_path / "game.toml"
    shutil.copyfile(source, path)
    file = GameFile.open(path)
    if file.history.prompt is None:
        go_on(file.history, "undo")
    if name.startswith(("2/dungeon", "3/dungeon")):
        go_on(file.history, "pursuing-speed=120")  # At equal speeds they would run for ever.
    assert playing_on.play_out(file.history) is None
    file.save()
    reopened = GameFile.open(path).history
    assert reopened.state.outcome
    assert lines(reopened, undone=True) == lines(file.history, undone=True)
    assert path.read_bytes().startswith(source.read_bytes())


def test_an_old_file_can_still_redo():
    assert_stands(go_on(kept("1/contest-half").history, "redo"), asks="fate-roll", pool=2)


def test_an_old_file_keeps_its_calendar_and_its_reworded_fate():
    history = kept("3/contest-half").history
    assert history.game.date_of(history.state) == date(2026, 12, 24)
    assert "Critical fate (rolled 7): Потерян носок. (dice typed in)" in lines(history)


def test_an_old_campaign_opens_whole():
    library = Campaign(FORMATS / "2").library()
    (party,), (preset,) = library.roster, library.presets
    assert (library.name, library.players_pages, party.rested_at) == ("The marsh", True, 1798275600)
    assert [member.label for member in party.members] == ["Aldric", "Bree", "Retainers ×2"]
    assert library.tables[preset.tables.critical][0].section == 2


def test_an_old_record_of_posts_still_says_what_was_sent():
    (part,) = unsent_parts(kept("2/contest-half"))
    assert "rolls 14" in part.text
    assert "reeds" not in part.text


def test_the_old_files_use_every_kind_of_step():
    used = {step.kind for name in KEPT for step in kept(name).history.steps}
    assert used == set(get_args(StepKind))


@pytest.mark.parametrize("step", ['kind = "climb"\nmark = "00000000"', "x = ["])
def test_a_step_from_a_later_release_is_not_taken_for_damage(tmp_path, step):
    text = (FORMATS / "1/water-half.toml").read_text("utf-8")
    (path := tmp_path / "game.toml").write_text(
        f"{text}\n[[step]]\nformat = {FORMAT + 1}\n{step}\n", "utf-8"
    )
    for attempt in (GameFile.open, plan_recovery):
        with pytest.raises(OutOfReach, match=f"format {FORMAT + 1}, from a newer Getaway"):
            attempt(path)


def test_a_setup_over_todays_limit_is_not_taken_for_an_edited_one(tmp_path):
    path, setup = tmp_path / "game.toml", play(contest()).game.setup.but(stay=limits.STAY + 1)
    record = Record(History.begin(Contest(setup), 7))
    steps = "".join(text_of(*piece) for piece in record.unwritten(datetime.now(UTC)))
    path.write_text(tomli_w.dumps(setup.written()) + steps, "utf-8")
    file = GameFile.open(path)
    assert (file.history.state.stay, file.warnings) == (limits.STAY + 1, [])


@pytest.mark.parametrize("name", KEPT)
def test_an_old_game_is_the_same_game_when_written_in_the_newest_format(tmp_path, name):
    old = kept(name).history
    steps = "".join(text_of(*piece) for piece in Record(old).unwritten(datetime.now(UTC)))
    (path := tmp_path / "game.toml").write_text(
        tomli_w.dumps(old.game.setup.written()) + steps, "utf-8"
    )
    assert GameFile.open(path).history.steps == old.steps
    assert tomllib.loads(steps)["started"]["format"] == FORMAT


def test_the_first_step_added_to_an_old_file_says_the_newest_format(tmp_path):
    path = shutil.copy(FORMATS / "1/water-half.toml", tmp_path)
    Session.open(Path(path)).submit("note=Rain", "note=Snow")
    steps = tomllib.loads(Path(path).read_text("utf-8"))["step"]
    assert [step.get("format") for step in steps[-3:]] == [None, FORMAT, None]


@pytest.fixture
def fens(tmp_path):
    """A campaign as format 2 left it, with everything posted and a page written."""
    return Path(shutil.copytree(FORMATS / "2/fens", tmp_path / "fens"))


def test_an_upgrade_reposts_and_retracts_nothing(fens, capsys):
    (fens / "flight.toml").rename(fens / "renamed.toml")
    assert (main(["post", str(fens)]), capsys.readouterr()) == (0, ("", ""))
    for game in Campaign(fens).game_files():
        Session.open(game).submit("note=Dusk.")
    main(["post", str(fens), "--json"])
    posts = [each["text"].splitlines() for each in json.loads(capsys.readouterr().out)]
    assert [[line for line in post if line[0] not in "#*>"] for post in posts] == [["Dusk."]] * 3


def test_a_started_game_keeps_the_mode_and_pace_that_it_had_with_no_warning(fens):
    swim, flight = (GameFile.open(fens / f"{name}.toml") for name in ("swim", "flight"))
    assert (swim.history.state.pursuing_speed, swim.history.prompt.dice) == (20, (6, 6, 6, 6))
    assert (flight.history.state.pace, swim.warnings, flight.warnings) == ("walking", [], [])


def test_a_page_of_format_2_is_known_as_ours_and_its_rolled_rounds_are_now_hidden(fens):
    assert "will cost them 1 round" in (fens / "shared/doors.html").read_text("utf-8")
    Session.open(fens / "doors.toml").submit("secret=A draught.")
    assert "<li>Net is 540 ft ahead of the pursuers</li>" in (fens / "shared/doors.html").read_text(
        "utf-8"
    )


@pytest.fixture
def fen(tmp_path, clock):
    """A campaign of format 3, on the day that it was left after a week of pastes and a sync."""
    clock.days = (date(2026, 12, 29) - date.today()).days
    return Path(shutil.copytree(FORMATS / "3/fen", tmp_path / "fen"))


def test_a_kept_chat_campaign_has_its_players_and_knows_what_was_posted(fen, capsys):
    library = Campaign(fen).library()
    assert (len(library.players), library.discord_channel) == (8, "500000000000000001")
    main(["post", str(fen), "--json"])
    tam, sedge = (each["text"] for each in json.loads(capsys.readouterr().out))
    assert tam.splitlines()[1:3] == ["**Day 4**", "Tam rolls 7. †"]
    assert tam.endswith("<@310000000000000002>")
    assert sedge.splitlines()[1:3] == ["**Day 4**", "Old Heron 20, Sedge 19: the pred wins."]


@pytest.mark.usefixtures("clock")
def test_a_kept_inbox_knows_what_it_read_and_plays_its_spare(fen):
    record = read_record(fen)
    assert [each.who for each in record.unplaced] == ["old grum", "stranger"]
    assert [*record.channels] == ["500000000000000001"]
    assert paste(avrae("tamsin", 12, minute=42), fen)[-1] == "READ"
    paste("Grumblemaw vs Tam 2", fen)
    assert answers(fen / "tam-and-grumblemaw.toml")[-2:] == ["2,7", "prey=18"]


def test_a_campaign_of_format_4_knows_what_it_read_and_posted_and_plays_its_spare(tmp_path, clock):
    clock.days = (date(2027, 1, 1) - date.today()).days
    marsh = Path(shutil.copytree(FORMATS / "4/marsh", tmp_path / "marsh"))
    assert Campaign(marsh).library().roster_entry("Grey Company").figures == ("90", "5")
    assert unsent_parts(GameFile.open(marsh / "wren.toml")) == []
    assert paste((FORMATS / "4/chat.txt").read_text("utf-8"), marsh) == ["SPARE", *["READ"] * 3]
    paste("Serpent 2", marsh)
    assert answers(marsh / "wren.toml")[-2:] == ["2,11", "prey=4"]
