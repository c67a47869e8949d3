"""Which game a message goes to, when it is played, and that it is played once."""

import json

import pytest

from core.chat.messages import Reason
from saves.chat.inbox import Delivery
from saves.chat.record import InboxRecord, record_path
from saves.errors import BadFile
from saves.files import disk
from saves.service import OpenCampaign
from saves.session import Session
from tests.chat.chatting import (
    answers,
    avrae,
    chat_campaign,
    day,
    from_bot,
    paste,
    public_game,
    said,
)
from tests.core.test_cases import only
from tests.playing import CASES, assert_stands, contest, view
from tests.tui.driving import play_elsewhere, saved, write_campaign, write_game
from tui.commands.cli import main

PASTES = [
    case
    for name in ("inbox.jsonl", "pastes.jsonl")
    for case in map(json.loads, (CASES / name).read_text("utf-8").splitlines())
    if "pastes" in case
]
AT_A_FATE = "9,1 9,2"


@pytest.fixture
def campaign():
    return chat_campaign()


@pytest.mark.parametrize("case", PASTES, ids=lambda case: case["name"])
def test_a_worked_paste_ends_as_written(case):
    write_campaign(**case["campaign"])
    paths = {}
    for name, setup in case["games"].items():
        dated = {"first_day": day(setup["first_day"])} if "first_day" in setup else {}
        paths[name] = write_game(setup | dated, ["note=It begins."], name)
    for text in case["pastes"]:
        paste(text)
    for name, state in case["states"].items():
        assert only(view(saved(paths[name])), state) == state


def test_the_same_roll_twice_in_a_minute_counts_twice_and_no_more(campaign):
    path, roll = public_game(), avrae("tamsin", 14)
    assert paste(roll) == ["taken"]
    assert paste(roll * 2) == ["READ", "SPARE"]
    assert paste(roll * 2 + avrae("old grum", 20)) == ["taken", "READ", "taken"]
    assert answers(path) == ["prey=14", "20,14", "prey=14"]


def test_a_roll_counts_once_after_any_time_and_under_a_new_nickname(campaign, clock):
    public_game()
    paste(avrae("tamsin", 14))
    campaign.change(lambda library: library.with_player("Tammy", side="Tam"))
    clock.days = 40
    dated = avrae("Tammy", 14).replace("Today at", f"{day(-40):%d.%m.%Y}")
    assert paste(avrae("tamsin", 14)) + paste(dated) == ["READ", "READ"]
    assert paste(avrae("Tammy", 14)) == ["SPARE"]


def test_rolls_for_a_finished_game_stay_out_of_its_rematch(campaign):
    play_elsewhere(public_game(), "end")
    assert paste(avrae("tamsin", 14)) == ["ENDED"]
    rematch = write_game(contest(prey="Tam"), ["note=Again."], "rematch")
    assert paste(avrae("tamsin", 14) + avrae("tamsin", 3, minute=9)) == ["READ", "taken"]
    assert answers(rematch) == ["prey=3"]


def test_a_message_older_than_the_last_one_played_is_played_only_if_the_gm_insists(campaign):
    path, opened = public_game(pool=9), OpenCampaign(campaign)
    paste(avrae("tamsin", 14, minute=9) + avrae("old grum", 12, minute=9))
    batch = opened.read(said("old grum", "block", 5) + avrae("tamsin", 2, minute=5))
    word, die = opened.preview(Delivery([batch], "app")).items
    assert (word.reason, die.reason) == (Reason.OVERTAKEN, Reason.OVERTAKEN)
    opened.take(Delivery([batch], "app", {word.message.id: "anyway"}))
    assert answers(path)[-1] == "block"


def test_a_die_that_waits_for_the_gm_waits_on_when_only_one_game_is_left(campaign):
    tam, pip, opened = public_game(), public_game("Pip"), OpenCampaign(campaign)
    opened.take(Delivery([opened.read(avrae("old grum", 9))], "app"))
    play_elsewhere(pip, "end")
    (item,) = opened.take(Delivery(by="app")).items
    assert (item.status, answers(tam)) == ("waiting", [])


def test_a_die_is_played_on_the_newer_game_if_the_gm_answers_at_the_same_moment(
    campaign, monkeypatch
):
    path, keep, races = public_game(), Session.keep, ["pred=9"]

    def keep_after_the_gm(session, draft):
        if races:
            play_elsewhere(path, races.pop())
        keep(session, draft)

    monkeypatch.setattr(Session, "keep", keep_after_the_gm)
    paste(avrae("tamsin", 4))
    assert answers(path) == ["pred=9", "9,4"]


def test_the_last_message_that_a_sync_has_read_counts_as_read():
    record = InboxRecord(format=4, channels={"1": 7}, held={"1": (5,)})
    assert [record.has_read("1", number) for number in (5, 6, 7, 8)] == [False, True, True, False]


def test_the_record_of_format_3_still_knows_what_it_had_read(campaign, clock):
    path = public_game(first_day=day(-20))
    # This is the mark that format 3 gave to this roll.
    record_path(campaign.folder).parent.mkdir()
    old = {"format": 3, "reads": {str(day(0)): {"e0121b13eec2e549": 1}}}
    record_path(campaign.folder).write_text(json.dumps(old))
    long_ago = avrae("tamsin", 2).replace("Today at", f"{day(-8):%Y-%m-%d}")
    assert paste(long_ago + avrae("tamsin", 14) + avrae("tamsin", 5)) == ["READ", "READ", "taken"]
    clock.days = 9
    assert paste(avrae("tamsin", 14).replace("Today at", f"{day(-9):%Y-%m-%d}")) == ["READ"]
    assert answers(path) == ["prey=5"]


@pytest.mark.parametrize("order", [(0, 3), (3, 0), (3, 3)])
def test_a_reply_counts_once_with_its_heading_or_without(campaign, order):
    public_game()
    first, second = ("\n".join(avrae("tamsin", 14).split("\n")[cut:]) for cut in order)
    assert paste(first) == ["taken"]
    assert {*paste(second), *paste(second)} <= {"READ", "OVERTAKEN"}


def test_a_word_at_the_same_time_on_another_day_is_new(campaign, clock):
    path = public_game(pool=9)
    for face in (14, 15):
        clock.days = face - 14
        text = avrae("tamsin", face) + avrae("old grum", face - 2) + said("old grum", "block", 5)
        assert paste(text) == ["taken"] * 3
        assert paste(text) == ["READ"] * 3
    assert_stands(saved(path), day=3, pool=5)


def test_a_strangers_roll_does_not_make_the_word_after_it_new_again(campaign):
    path = public_game(pool=9, answers="12,14")
    text = avrae("zed", 3) + said("old grum", "block")
    assert paste(text) == ["UNKNOWN", "taken"]
    play_elsewhere(path, "12,14")
    assert paste(text) == ["UNKNOWN", "READ"]


def test_a_die_that_found_no_player_is_taken_once_there_is_one(campaign):
    path = public_game("Wren")
    assert paste(avrae("zed", 3)) == ["UNKNOWN"]
    campaign.change(lambda library: library.with_player("Zed", side="wren"))
    assert paste(avrae("zed", 3)) == ["taken"]
    assert answers(path) == ["prey=3"]


def test_an_undone_answer_is_not_taken_again(campaign):
    path = public_game()
    paste(avrae("tamsin", 14))
    play_elsewhere(path, "undo")
    assert (paste(avrae("tamsin", 14)), answers(path)) == (["READ"], [])


def test_a_comment_picks_the_game_but_never_says_whose_the_die_is(campaign):
    tam, pip = public_game(), public_game("Pip", title="The mire")
    text = avrae("tamsin", 4, comment="Grumblemaw") + avrae("old grum", 9, comment="to the mire")
    assert paste(text + avrae("old grum", 8, comment="Tam or Pip")) == ["taken"] * 2 + [
        "WHICH_GAME"
    ]
    assert (answers(tam), answers(pip)) == (["prey=4"], ["pred=9"])


def test_a_die_for_a_game_that_is_closed_goes_to_no_other(campaign):
    tam, pip = public_game(), public_game("Pip")
    text = avrae("old grum", 9, comment="Pip")
    assert paste(text, tam) == ["WHICH_GAME"]
    play_elsewhere(pip, "end")
    assert paste(text + avrae("old grum", 8)) == ["WHICH_GAME", "taken"]
    assert answers(tam) == ["pred=8"]


def test_a_die_that_may_be_for_an_unreadable_game_waits_until_that_is_mended(campaign):
    tam, pip = public_game(), public_game("Pip")
    whole = pip.read_text()
    pip.write_text(f"=\n{whole}")
    text = avrae("old grum", 9, comment="Pip") + avrae("pip_pip", 4) + avrae("tamsin", 3)
    assert paste(text) == ["UNREADABLE", "UNREADABLE", "taken"]
    pip.write_text(whole)
    paste(text)
    assert (answers(tam), answers(pip)) == (["prey=3"], ["pred=9", "9,4"])


def test_after_an_undo_spares_wait_for_a_new_roll(campaign):
    path = public_game()
    paste("Tam 14 6")
    play_elsewhere(path, "undo")
    assert (paste(""), answers(path)) == (["SPARE"], [])
    paste("Tam 7\nGrumblemaw 9")
    assert answers(path) == ["prey=6", "9,6", "prey=7"]


def test_a_prepared_game_takes_dice_only_when_it_is_named(campaign):
    path = write_game(contest(prey="Tam", stay=2, first_day=day(-5)))
    before = path.read_bytes()
    assert paste("Tam 14") == ["NOT_PUBLIC"]
    assert (paste("", path), path.read_bytes()) == ([], before)
    path = write_game(contest(prey="Tam"))
    assert paste("Tam 14 3", path) == ["taken", "SPARE"]
    assert paste("Serpent 20") == ["taken", "taken"]


@pytest.mark.parametrize(
    "line", ["undo", "end", "points=3", "forfeit", "next", "pass it", "pred=20"]
)
def test_nothing_that_a_player_says_reaches_a_gms_action(campaign, line):
    path = public_game(pool=9, answers="12,14")
    before = path.read_bytes()
    paste(said("old grum", line) + said("tamsin", "pass") + said("tamsin", "block"))
    assert path.read_bytes() == before


def test_a_word_is_for_the_one_game_that_asks_it(campaign):
    tam, pip = public_game(pool=9, answers="12,14"), public_game("Pip", pool=9)
    assert paste(said("old grum", "Block") + said("pip_pip", "roll")) == ["taken", "taken"]
    assert paste(said("old grum", "roll", 1)) == ["WHICH_GAME"]
    assert (answers(tam)[-1], answers(pip)) == ("block", ["prey=roll"])


@pytest.mark.parametrize(
    ("die", "text", "result"),
    [
        ("d6", avrae("old grum", 4, sides=6), "4"),
        ("d6", "Tam 4", "4"),
        ("d6", "Tam 17 4", None),
        ("d6", avrae("tamsin", 4), None),
        ("2d6", avrae("tamsin", 2, 5, sides=6), "2,5"),
        ("2d6", "Tam 7", "7"),
        ("d66", avrae("tamsin", 2, 5, sides=6), "2,5"),
        ("d66", from_bot("Maiden", "🎲 tamsin Request: 2d6 Roll: [5, 2] = 7"), None),
    ],
)
def test_a_fate_takes_just_its_own_dice_from_either_side(campaign, die, text, result):
    section = {"d6": 1, "2d6": 2, "d66": 11}[die]
    fates = {"critical": [{"section": section, "text": "Dizzy."}]}
    path = public_game(answers=AT_A_FATE, fates=fates, dice={"critical": die})
    paste(text)
    assert answers(path)[2:] == [result] * bool(result)


def test_a_spare_waits_for_its_size_and_never_serves_a_fate(campaign):
    path = public_game()
    assert paste(avrae("tamsin", 4, sides=6) + avrae("tamsin", 9, 9)) == ["SPARE", "NOT_ASKED"]
    paste("Tam 1 2\nGrumblemaw 9 9")
    assert_stands(saved(path), asks="fate-roll")
    play_elsewhere(path, "end")
    paste("")
    assert "spares" not in record_path(campaign.folder).read_text()


def test_the_stay_is_rolled_and_chosen_in_the_chat(campaign):
    setup = {"game": "contest", "pred": "Grumblemaw", "prey": "Tam", "first_day": day(0)}
    path = write_game(setup, ["note=Go"])
    text = avrae("tamsin", 2, sides=6) + avrae("tamsin", 18) + avrae("old grum", 3)
    paste(text + avrae("old grum", 5, sides=6) + said("tamsin", "mine") + avrae("tamsin", 7))
    assert answers(path) == ["prey=18", "3,18", "prey=2", "5,2", "prey", "next"]


def test_the_app_rolls_only_for_a_pred_with_an_order_and_no_player(campaign):
    own = public_game("Wren", pred="Mole", pred_plays="keep")
    played, plain = public_game(pred_plays="keep"), public_game("Pip", pred="Owl")
    paste("Wren 2, Mole 20\nWren 3\nTam 4\nPip 5")
    assert answers(own) == ["prey=2", "20,2", "prey=3", "_,3"]
    assert (answers(played), answers(plain)) == (["prey=4"], ["prey=5"])
    play_elsewhere(own, "undo")
    paste("")
    assert answers(own)[-1] == "prey=3"


def test_a_spare_from_yesterday_does_not_play_today(campaign, clock):
    path = public_game(first_day=day(0))
    assert paste("Tam 3 18") == ["taken", "SPARE"]
    clock.days = 1
    assert paste("Grumblemaw 9 9") == ["TOO_EARLY", "taken", "taken"]
    assert answers(path) == ["prey=3", "9,3", "pred=9"]


class Killed(BaseException):
    pass


@pytest.mark.parametrize("gm_answers", [False, True])
@pytest.mark.parametrize("writes", range(5))
def test_a_kill_at_any_write_loses_and_doubles_nothing(campaign, monkeypatch, writes, gm_answers):
    tam, pip = public_game(), public_game("Pip")
    text = avrae("tamsin", 4) + avrae("tamsin", 5) + avrae("pip_pip", 6)
    write, left = disk.write, [writes]

    def write_until_killed(*arguments, **more):
        if not left[0]:
            raise Killed
        left[0] -= 1
        write(*arguments, **more)

    with monkeypatch.context() as patch:
        patch.setattr(disk, "write", write_until_killed)
        with pytest.raises(Killed) if writes < 4 else pytest.MonkeyPatch.context():
            paste(text)
    if gm_answers:
        play_elsewhere(tam, "note=Meanwhile")
    paste(text)
    paste("Grumblemaw vs Tam 20 20")
    assert (answers(tam), answers(pip)) == (["prey=4", "20,4", "prey=5", "20,5"], ["prey=6"])


def test_the_gm_places_a_die_in_all_games_and_discards_a_spare(campaign):
    games = public_game(), public_game("Pip")
    paste("Tam 4 5")
    opened = OpenCampaign(campaign)
    delivery = Delivery([opened.read(avrae("old grum", 20))])
    spare, unclear = opened.preview(delivery).items
    everywhere = tuple((seat.game.id, seat.side) for seat in unclear.seats)
    opened.take(
        delivery._replace(choices={spare.message.id: "discard", unclear.message.id: everywhere})
    )
    assert [*map(answers, games)] == [["prey=4", "20,4"], ["pred=20"]]
    assert paste(avrae("old grum", 20)) == ["READ"]


def test_a_damaged_record_is_refused_by_name(campaign):
    public_game()
    paste("Tam 4 5")
    record_path(campaign.folder).write_text("{")
    with pytest.raises(BadFile, match=r"record\.json.*Delete it"):
        paste("Tam 6")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_command_reads_a_file_however_it_was_saved(campaign, tmp_path, capsys, encoding):
    path, file = public_game(), tmp_path / "chat.txt"
    text = avrae("tamsin", 14) + avrae("tamsin", 3) + said("tamsin", "20")
    file.write_bytes(text.replace("\n", "\r\n").encode(encoding, "ignore"))
    before = sorted(campaign.folder.rglob("*")), path.read_bytes()
    assert main(["inbox", str(campaign.folder), str(file), "--peek", "--json"]) == 0
    assert (sorted(campaign.folder.rglob("*")), path.read_bytes()) == before
    report = json.loads(capsys.readouterr().out)
    assert [len(report[key]) for key in ("taken", "waiting", "skipped")] == [1, 1, 1]
    assert (report["taken"][0]["at"], report["taken"][0]["comment"]) == (f"{day(0)}T13:00:00", None)
    assert main(["inbox", str(campaign.folder), str(file)]) == 0
    assert "tamsin d20 14 (Avrae) · Tam and Grumblemaw" in capsys.readouterr().out
    assert answers(path) == ["prey=14"]
