"""Dice bots' replies, copied headings and the GM's own lines."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import limits
from core.chat.copied import read_paste
from core.chat.messages import Reason
from core.chat.own_lines import OwnLines
from core.chat.replies import bare_lines, read_reply
from core.errors import Refused
from tests.chat.chatting import avrae, from_bot, said

OWN_LINES = OwnLines(["Tam", "Cave Troll", "Cave Bear", "Agent 47"], ["tamsin"], ["In the mire"])


def read(text):
    return [each.message for each in read_paste(text, date(2027, 1, 4), OWN_LINES)]


@pytest.mark.parametrize(
    ("text", "who", "sides", "faces", "comment"),
    [
        ("<@31>  :game_die:\n**Result**: 1d20 (**20**)\n**Total**: 20", "31", 20, (20,), ""),
        ("@old grum  🎲\nPip: run!: d20 (11)\nTotal: 11", "old grum", 20, (11,), "Pip: run!"),
        ("@tam\nResult: 2d6 (2, 5)\nTotal: 7", "tam", 6, (2, 5), ""),
        ("🎲 **a_b** Request: `1d20` Roll: `[14]` = **14**", "a_b", 20, (14,), ""),
        ("🎲 tam Request: d6 Roll: [4] = 4 Reason: Pip", "tam", 6, (4,), "Pip"),
        ("` 14 ` ⟵ [14] 1d20", "", 20, (14,), ""),
        ("'Pip', ` 1 ` ⟵ [**1**] d20", "", 20, (1,), "Pip"),
        ("```markdown\n# 14\nDetails:[1d20 (14)]\n```", "", 20, (14,), ""),
        ("# 7\r\nDetails:[2d6 (3 4)]", "", 6, (3, 4), ""),
    ],
)
def test_each_bots_reply_is_read(text, who, sides, faces, comment):
    lines = bare_lines(text)
    reply = read_reply(lines)
    assert (reply.who or reply.discord, reply.sides, reply.faces) == (who, sides, faces)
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
    "time",
    [
        "Today at 9:02 PM",
        "21:02",
        "Yesterday at 9:02\u202fPM",
        "28.12.2026 21:02",
        "Вчера, в 21:02",
    ],
)
def test_a_message_is_the_same_however_its_time_is_written(time):
    def mark(when):
        (copied,) = read_paste(f"tamsin — {when}\npass", date(2027, 1, 4), OWN_LINES)
        return copied.mark

    assert mark(time) == mark("12/28/2026 9:02 PM") != mark("9:02 AM")


def test_a_nameless_reply_goes_to_the_nearest_unanswered_request_for_the_same_dice():
    text = said("ann", "1d20 Pip") + said("bo", "!r 1d20") + said("cy", "d6")
    text += said("di", "I hate this d20") + avrae("bo", 5)
    text += from_bot("rollem", "3 ⟵ [3] d20\n4 ⟵ [4] 1d20\n2 ⟵ [2] 1d6")
    rolls = [(each.who, each.faces, each.about) for each in read(text) if each.faces]
    assert rolls == [("bo", (5,), ""), ("ann", (3,), "Pip"), ("", (4,), ""), ("cy", (2,), "")]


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
