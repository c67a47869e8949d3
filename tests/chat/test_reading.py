"""Dice bots' replies, copied headings and the GM's own lines."""

from datetime import datetime
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import limits
from core.chat.copied import read_paste
from core.chat.messages import Reason
from core.chat.own_lines import OwnLines
from core.chat.replies import copied_reply, without_markdown
from core.errors import Refused
from core.group import Group
from saves.chat.days import read_day
from tests.chat.chatting import avrae, from_bot, said

OWN_LINES = OwnLines(["Tam", "Cave Troll", "Cave Bear", "Agent 47"], ["tamsin"], ["In the mire"])


NOW = datetime(2027, 1, 4, 22, 0)


def read(text, now=NOW):
    return read_paste(text, now, Group(), OWN_LINES, partial(read_day, today=now.date()))


@pytest.mark.parametrize(
    ("text", "who", "sides", "faces", "comment"),
    [
        ("<@31>  :game_die:\n**Result**: 1d20 (**20**)\n**Total**: 20", "31", 20, (20,), ""),
        ("@old grum  🎲\nPip: run!: d20 (11)\nTotal: 11", "old grum", 20, (11,), "Pip: run!"),
        ("@tam\nResult: 2d6 (2, 5)\nTotal: 7", "tam", 6, (2, 5), ""),
        ("🎲 **a_b** Request: `1d20` Roll: `[14]` = **14**", "a_b", 20, (14,), ""),
        ("🎲 tam Request: d6 Roll: [4] = 4 Reason: Pip", "tam", 6, (4,), "Pip"),
        ("🎲 tam Request: ul 1d20 Pip: Roll: [4] = 4", "tam", 20, (4,), "Pip"),
        ("tam Request: `[1d20]` Roll: `[14]` Result: `14`", "tam", 20, (14,), ""),
        ("` 14 ` ⟵ [14] 1d20", "", 20, (14,), ""),
        ("'Pip', ` 1 ` ⟵ [**1**] d20", "", 20, (1,), "Pip"),
        ("```markdown\n# 14\nDetails:[1d20 (14)]\n```", "", 20, (14,), ""),
        ("# 7\r\nDetails:[2d6 (3 4)]", "", 6, (3, 4), ""),
    ],
)
def test_each_bots_reply_is_read(text, who, sides, faces, comment):
    lines = [*filter(None, map(without_markdown, text.splitlines()))]
    reply = copied_reply(lines)
    assert (reply.who or reply.discord, *reply.rolls[0][1:]) == (who, sides, faces)
    assert (reply.comment, reply.length) == (comment, len(lines))


@pytest.mark.parametrize(
    "text",
    [
        "@tam 🎲\nResult: 1d20 (14) + 0\nTotal: 14",
        "@tam 🎲\nResult: 2d20kh1 (14, 3)\nTotal: 14",
        "@tam 🎲\nResult: 1d20ro1 (~~1~~, 14)\nTotal: 14",
        "@tam 🎲\nResult: 1d20mi15 (3 -> 15)\nTotal: 15",
        "@tam 🎲\nResult: 1d20 (14)\nTotal: 1",
        "@tam 🎲\nResult: 1d20 (21)\nTotal: 21",
        "@tam 🎲\nResult: 20\nTotal: 20",
        "@tam 🎲\nResult: 1d20 (20): 1d1 (1) + 19\nTotal: 20",
        "🎲 tam Request: 1d20 + 3 Roll: [14] = 17",
        "🎲 tam Request: 2d20 k1 Roll: [14] = 14",
        "17 ⟵ [14] 1d20 + 3",
        "14 ⟵ [14, 3] 2d20kh1",
        "# 17\nDetails:[1d20+3 (14)]",
    ],
)
def test_only_plain_dice_count(text):
    (message,) = read(from_bot("Bot", text))
    assert (message.faces, message.flaw) == ((), Reason.NOT_PLAIN)


@pytest.mark.parametrize(
    ("when", "at"),
    [
        ("Today at 9:02 PM", "2027-01-04 21:02"),
        ("21:02", "2027-01-04 21:02"),
        ("23:30", "2027-01-03 23:30"),
        ("Yesterday at 9:02\u202fPM", "2027-01-03 21:02"),
        ("Вчера, в 21:02", "2027-01-03 21:02"),
        ("gestern um 21:02 Uhr", "2027-01-03 21:02"),
        ("어제 오후 9:02", "2027-01-03 21:02"),
        ("28.12.2026 21:02", "2026-12-28 21:02"),
        ("12/28/26, 9:02 PM", "2026-12-28 21:02"),
        ("2026-03-11 21:02", "2026-03-11 21:02"),
        ("1/4/2027 9:02 PM", "2027-01-04 21:02"),
        ("03/11/2026", "2026-11-03 12:00"),
    ],
)
def test_a_message_has_the_date_and_time_of_its_heading(when, at):
    (message,) = read(f"tamsin — {when}\npass")
    assert (message.who, f"{message.at:%Y-%m-%d %H:%M}") == ("tamsin", at)


@pytest.mark.parametrize(
    "heading",
    [
        "tamsin [MIRE],  — 16:09",
        "tamsinRole icon, Snacks — 16:09",
        "tamsin\nOP\n — 16:09",
        "tamsin\n[MIRE], \nRole icon, Snacks — 16:09",
    ],
)
def test_badges_are_no_part_of_a_name(heading):
    assert [each.who for each in read(f"{heading}\nroll")] == ["tamsin"]


@pytest.mark.parametrize(
    ("line", "word", "flaw"),
    [
        ("Block! (edited)", "block", None),
        ("@Getaway ROLL 🎲", "roll", None),
        ("re imbibe.", "re-imbibe", None),
        ("pass?", "", Reason.TALK),
        ("@tamsin roll", "", Reason.TALK),
    ],
)
def test_a_player_s_line_is_an_answer_or_says_why_not(line, word, flaw):
    assert [(each.word, each.flaw) for each in read(said("bo", line))] == [(word, flaw)]


@pytest.mark.parametrize(
    "reply",
    [
        "'x Request: 1d20 Roll: [20] = 20 Reason: y', 3 ⟵ [3] 1d20",
        "🎲 bo Request: 1d20 Roll: [20] = 20 Reason: x: Roll: [3] = 3",
        "You rolled [14] of 20",
    ],
)
def test_a_reply_that_cannot_be_read_for_certain_has_a_row_and_no_die(reply):
    assert [(m.faces, m.flaw) for m in read(from_bot("Bot", reply))] == [((), Reason.UNCLEAR_REPLY)]


def test_a_nameless_reply_is_placed_only_if_one_player_can_have_asked_for_it():
    text = said("ann", "1d20") + said("bo", "!r 1d20") + said("cy", "d6") + said("di", "d6")
    text += said("di", "I hate this d20") + avrae("bo", 5)
    text += from_bot("rollem", "3 ⟵ [3] d20\n4 ⟵ [4] 1d20\n2 ⟵ [2] 1d6\n1 ⟵ [1] 1d6")
    rolls = [(each.who, each.askers) for each in read(text) if each.faces]
    assert rolls == [("bo", ()), ("ann", ()), ("", ()), *[("", ("cy", "di"))] * 2]


def test_a_reply_that_a_player_types_or_that_has_lost_its_heading_is_no_die():
    reply = "@tamsin 🎲\nResult: 1d20 (20)\nTotal: 20\n"
    flaws = [each.flaw for each in read(f"Tam 20\n{reply}{said('tamsin', reply)}")]
    assert flaws == [Reason.NO_HEADING, Reason.NOT_A_BOT]


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("tam: 17, 12 4", "Tam 17;Tam 12;Tam 4"),
        ("Tam 4, cave troll 8", "Tam 4;Cave Troll 8"),
        ("Troll 11", "Cave Troll 11"),
        ("Agent 47 12", "Agent 47 12"),
        ("Troll against Tam 9", "Cave Troll 9"),
        ("Tam 4 vs Troll 8", "Tam 4;Cave Troll 8"),
        ("In the mire: prey 14", "prey 14"),
        ("Troll BLOCK", "Cave Troll block"),
        ("Troll prey", "Cave Troll prey"),
        ("tamsin rolled 3", "tamsin 3"),
    ],
)
def test_the_gms_own_lines(line, values):
    assert ";".join(f"{each.who} {each.text}" for each in read(line)) == values


@pytest.mark.parametrize(
    "line",
    [
        "Cave 11",
        "14",
        "Tam 14+3",
        "Tam -2",
        "Tam 1.5",
        "Tam d20",
        "Tam undo",
        "Tam points=3",
        "Tam",
    ],
)
def test_a_line_that_is_unclear_gives_nothing(line):
    assert [each.flaw for each in read(line)] == [Reason.NOT_UNDERSTOOD]


@pytest.mark.slow
@pytest.mark.parametrize(
    "text", ["x" * (limits.PASTE + 1), "Tam 1\n" * 20_001], ids=["long", "many"]
)
def test_a_paste_past_the_limit_is_refused(text):
    with pytest.raises(Refused, match="the limit is"):
        read(text)


PIECES = [
    *("\n", " ", " — ", "APP", "Today at 1:09 PM", "99:99", "@tamsin", "<@31>", "🎲", "Result: "),
    *("1d20", "0d0", " (", ")", "[", "]", "Total: ", "14", "9" * 30, "²", "٣", " ⟵ ", "# ", "Tam"),
    *(" Request: ", " Roll: ", " = ", "Details:", "prey", "block", "```", "\x1b[2J", "\ud800"),
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join))
def test_no_text_crashes_the_reader_or_gives_a_die_that_cannot_be(text):
    for message in read(text) + read(from_bot("Bot", text)) + read(said("tamsin", text)):
        assert not message.sides or all(1 <= face <= message.sides for face in message.faces)
        assert "\x1b" not in message.model_dump_json().encode().decode("unicode_escape")
