import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from core.chase.wilderness.trail import trail
from core.engine import referee
from core.engine.players import copy_for
from saves.game.file import GameFile
from tests.playing import chase, contest, go_on, play
from tests.tui.driving import split_game, write_game
from tui.lines import clip, clip_apart, fit, words_of, wrap, wrap_line
from tui.pictures.drawing.charts import Series, draw_chart
from tui.pictures.drawing.view import View
from tui.pictures.status import draw_status

LONG = "Aldegunda " * 6
WIDE = "龍の巣の大きな蛇🐉" * 6
FLIGHT = "99 " + " flee 99 ".join(str(n * 5 % 8 + 1) for n in range(60))


def drawn(history, width=35, height=14, players=False):
    view = View.now(copy_for(history, players=players))
    return [
        "".join(text for text, _tone in line).rstrip() for line in draw_status(view, width, height)
    ]


@pytest.mark.parametrize(
    ("answers", "top", "bottom"),
    [
        ("9,11", "╭────╮ ╭────╮", "╰────╯ ╰────╯"),
        ("9,11 pass", "╭────╮ ╔════╗", "╰────╯ ╚═ wins ═╝"),
        ("9,11 block", "╔═ 9 + 2 ═╗ ╭────╮", "╚═ holds ═╝ ╰────╯"),
        ("9,11 subtract=3", "╔════╗ ╭─ 11 − 3 ─╮", "╚═ wins ═╝ ╰────╯"),
    ],
)
def test_the_dice_show_the_winner_and_any_spend(answers, top, bottom):
    def frames(line):
        return " ".join(re.sub(r"([─═])+", r"\1", line).split())

    lines = drawn(play(contest(pool=5), answers), 48, 26)
    assert (frames(lines[1]), frames(next(line for line in lines[2:] if "╯" in line))) == (
        frames(top),
        frames(bottom),
    )


@pytest.mark.parametrize(
    ("setup", "answers", "stale"),
    [
        (contest("gone_and_back", "re_imbibed", pool=3), "destroy points=7", "Reformed"),
        (contest("re_imbibed", pool=3), "", "Pred Points"),
        (contest("sentience"), "senseless", "sentient"),
        (chase("dungeon", (90, 90), distance=60), "run", "before exhaustion"),
    ],
)
def test_a_finished_game_drops_what_no_longer_applies(setup, answers, stale):
    history = play(setup, answers)
    assert stale in "".join(drawn(history, 48, 26))
    assert stale not in "".join(drawn(go_on(history, "end"), 48, 26))


def test_the_week_counts_down():
    lines = drawn(play(contest("gone_and_back"), "destroy 15,5 15,5"))
    assert "needs 6 points by day 8 to reform" in " ".join(lines)


def test_only_the_gm_has_the_map():
    history = play(chase("wilderness", (90, 90)), "99 3 flee 99 1")
    assert "25.5 miles north-east of the start (bearing 45°)" in " ".join(drawn(history))
    assert "⌂" in "".join(drawn(history))
    assert "⌂" not in "".join(drawn(history, players=True))


def test_six_directions_are_those_of_a_hex_map():
    history = play(chase("wilderness", (60, 60), directions=6), "99 2 flee 99 3")
    end = trail(View(history, history.head).events(), history.game.setup.compass)[-1]
    assert (end.bearing, end.miles) == (90, pytest.approx(12 * 3**0.5))


@pytest.mark.parametrize(("gap", "run"), [(1, "►●"), (100_000, "►" + "─" * 33 + "●")])
def test_any_gap_is_on_the_lane(gap, run):
    assert run in "".join(drawn(play(chase("dungeon", (90, 120), distance=gap))))


@pytest.mark.parametrize("name", [LONG, WIDE], ids=["long", "wide"])
@pytest.mark.parametrize(("width", "height"), [(35, 9), (35, 14), (48, 30), (34, 4)])
def test_every_picture_keeps_to_its_room(name, width, height):
    sides = {"fleeing": {"name": name}, "pursuing": {"name": name, "size": 1_000_000}}
    rules = ("sentience", "gone_and_back", "re_imbibed")
    for history in (
        play(contest(*rules, pool=9999, pred=name, prey=name, stay=365), "destroy"),
        play(contest(*rules, pred=name, prey=name), "destroy 20,19"),
        play(chase("dungeon", (0, 100_000), **sides, distance=10_000_000), "delay=3"),
        play(chase("water", (0, 0), **sides, distance=1), "100"),
        play(chase("wilderness", (90, 90), **sides), FLIGHT),
        play(chase("wilderness", (0, 0), **sides), "99 1"),
    ):
        lines = drawn(history, width, height)
        assert len(lines) <= height
        assert max(map(cell_len, lines)) <= width


def test_a_column_is_empty_or_full_only_when_it_is():
    top, foot, *_axis = draw_chart(Series([0, 1e-9, 1 - 1e-9, 1], "abcd"), 10, 4)
    assert (top[1][0], foot[1][0]) == ("  ▇█", " ▁██")


@given(st.text("ab 龍🐉é", max_size=60), st.integers(4, 30))
def test_wrapping_keeps_every_letter_within_the_width(text, width):
    lines = wrap(text, width)
    toned = wrap_line([(text[:7], "good"), (text[7:], "bad")], width)
    assert [*map(words_of, toned)] == lines
    assert max(map(cell_len, lines)) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert cell_len(fit(text, width)) == width


@pytest.mark.parametrize("height", range(13, 17))
def test_a_day_due_east_is_drawn_straight(height):
    lines = drawn(play(chase("wilderness", (90, 90)), "99 3"), height=height)
    assert any(re.search("⌂[ •]+●", line) for line in lines)


def test_an_undone_day_is_mapped_as_it_stood():
    history = play(chase("wilderness", (60, 60)), "99 3 flee 99 3 flee 99 3")
    third_day = history.head
    referee.go_back(history, 2)
    go_on(history, "modifier=5")
    assert [
        place.day for place in trail(View(history, third_day).events(), history.game.setup.compass)
    ] == [0, 1, 2, 3]


def party(game, *members, **more):
    members = members or (("Brom", 90, 1), ("Aldric", 60, 1), ("Retainers", 120, 2))
    listed = [{"name": name, "speed": speed, "count": count} for name, speed, count in members]
    return chase(game, (0, 60), **more) | {"fleeing": {"name": "Company", "members": listed}}


def track(history):
    return next(line for line in drawn(history, 62, 12) if line.startswith(("►─", "►●")))


@pytest.mark.slow
@pytest.mark.parametrize("name", [LONG[:50], WIDE[:50]], ids=["long", "wide"])
def test_a_crowd_keeps_to_any_room(name):
    crowd = [(f"{name}{n}", 30 + n % 3 * 30, 1 + n) for n in range(100)]
    litter = [f"obstacle=9:{name}", "drop-food", "drop-treasure", "leave=#2", "halt=2", "run"]
    for history in (
        play(party("dungeon", *crowd, distance=400), litter),
        play(party("dungeon", *crowd)),
        play(party("water", *crowd, distance=900), "100 run run"),
        play(party("wilderness", *crowd, start_hex="0101", terrain="swamp"), "100 3"),
        play(chase("wilderness", (90, 90), start_hex="9999", hex_miles=24), FLIGHT),
    ):
        for width in (34, 35, 48, 72, 100):
            for height in (4, 7, 9, 12, 14, 16, 22, 26, 40):
                for players in (False, True):
                    lines = drawn(history, width, height, players)
                    assert len(lines) <= height
                    assert max(map(cell_len, lines)) <= width
                    assert "►" in "".join(lines)


@pytest.mark.parametrize("game", ["dungeon", "water", "wilderness"])
def test_members_are_listed_with_the_slowest_marked_and_the_absent_last(game):
    lines = drawn(play(party(game), "leave=Brom"), 48, 26)
    assert [" ".join(line.split()) for line in lines[1:4]] == [
        "Aldric 60 ft (slowest)",
        "Retainers ×2 120 ft",
        "Brom (out)",
    ]


def test_a_small_room_packs_the_members_and_counts_the_rest_who_are_present():
    crowd = ("Aldric", 60, 1), ("Brom", 90, 1), ("Cael", 90, 1), ("Hands", 120, 3), ("Osk", 60, 1)
    history = play(party("dungeon", *crowd, distance=60), "leave=Osk")
    assert drawn(history, height=8)[1] == "  Aldric 60 ft (slowest) and 5 more"


@pytest.mark.parametrize("answers", ["", "drop-food", "drop-food run"])
def test_a_chase_that_was_split_off_has_the_same_lane(answers):
    members = ("Aldric", 60, 1), ("Brom", 60, 1)
    whole = party("dungeon", *members, distance=200) | {"pursuing": {"speed": 60, "size": 4}}
    stayed = GameFile.open(write_game(whole))
    went = split_game(stayed, ["Brom"], 2)
    lanes = [track(go_on(file.history, answers)) for file in (stayed, went)]
    assert lanes[0].index("●") == 61
    assert lanes[1] == lanes[0]


def test_gaps_are_drawn_to_one_scale_that_holds_as_they_close():
    near, far = (play(chase("dungeon", (60, 120), distance=gap)) for gap in (75, 240))
    assert (track(near).index("●"), track(far).index("●")) == (30, 61)
    assert track(go_on(far, "run run")).index("●") == 30


def test_what_is_left_lies_where_it_fell_until_the_pursuers_pass():
    history = play(chase("dungeon", (50, 50), distance=200), "drop-food run obstacle=2:Oil run")
    assert (track(history).index("%"), track(history).index("#")) == (30, 46)
    assert "# Oil (costs 2 rounds)" in "".join(drawn(history, 62, 12))
    assert "%" not in track(go_on(history, "run run run"))


def test_a_gap_of_nothing_is_drawn_while_play_goes_on():
    history = play(chase("dungeon", (60, 60), distance=60), "obstacle=2 halt=1 run")
    assert (history.state.gap, history.state.outcome) == (0, None)
    assert track(history).startswith("►●")
    assert "held up for 2 rounds" in " ".join(drawn(history))


def test_the_end_gives_the_way_run():
    history = play(chase("dungeon", (60, 90), distance=60), "run run")
    assert "The party 120 ft, Gnolls 180 ft, in 20 s" in " ".join(drawn(history))


@pytest.mark.parametrize("low_columns", ["even", "odd"])
def test_the_party_is_drawn_in_the_hex_that_is_named(low_columns):
    setup = party("wilderness", start_hex="0507", low_columns=low_columns, directions=6)
    lines = drawn(play(setup, "99 2"), 100, 40)
    y, x = next(
        (y, line.index(" ● ") + 1)
        for y, line in enumerate(lines)
        if " ● " in line[1 : 40 + 30] and y > 4
    )
    assert lines[y - 2][x - 2 : x + 2] == "0706"
    assert any(line.startswith("In hex 0706") for line in lines)


def test_each_day_is_drawn_in_its_terrain():
    history = play(party("wilderness", terrain="forest"), "99 3 flee 99 terrain=swamp 3")
    lines = drawn(history, 48, 26)
    assert any(re.search("⌂♣+≈+ ●", line) for line in lines)
    assert "♣ route (forest)  ≈ route (swamp)" in "".join(lines)


def test_only_a_single_overlong_word_is_cut():
    assert [clip("Grey Company, late", n) for n in (18, 14, 9, 3)] == [
        "Grey Company, late",
        "Grey Company…",
        "Grey…",
        "Gr…",
    ]


def test_texts_that_would_be_cut_alike_keep_their_difference():
    titles = [f"The party and the gnolls {end}" for end in ("(dungeon)", "(water)", "(water) 2")]
    assert list(clip_apart([*titles, "Wren and the marsh serpent"], 22).values()) == [
        "The party… (dungeon)",
        "The party and… (water)",
        "The party… (water) 2",
        "Wren and the marsh…",
    ]


@given(
    st.sets(st.lists(st.sampled_from(["the", "Wren", "2"]), min_size=1, max_size=12).map(" ".join))
)
def test_texts_cut_apart_keep_to_their_width(texts):
    assert all(cell_len(text) <= 24 for text in clip_apart(texts, 24).values())


def test_the_least_room_has_the_lane_and_any_delay():
    lines = drawn(play(party("dungeon", distance=60), "delay=2 obstacle=1:Net"), height=7)
    assert "#●" in "".join(lines)
    assert all(words in " ".join(lines) for words in ("# Net", "Gap 60 ft", "held up for 2"))


@pytest.mark.parametrize("game", ["dungeon", "water", "wilderness"])
@pytest.mark.parametrize(("width", "height"), [(0, 0), (0, 30), (5, 9), (100, 1)])
def test_a_picture_survives_a_room_too_small_to_use(game, width, height):
    answers = {"dungeon": "3,3 run", "water": "100 12 run", "wilderness": "99 3"}
    assert len(drawn(play(party(game), answers[game]), width, height)) <= height
