"""Logs for other people: whole, free of secrets, and inert wherever they are pasted."""

import json
import re
from datetime import date, timedelta
from html import escape
from html.parser import HTMLParser
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from core.chase.sides import LURES
from core.chase.wilderness.ground_wording import HEADINGS
from core.engine import asides
from core.engine.players import copy_for
from core.wording.log import folded, read_log
from saves.campaign.folder import Campaign
from saves.campaign.sent import keep_text
from saves.exporting import SUFFIXES, discord
from saves.exporting.chapters import Chapter
from saves.exporting.escaping import as_discord, as_markdown
from saves.exporting.formats import render
from saves.game.file import GameFile
from tests.playing import chase, contest, lines, play
from tests.tui.driving import unsent_parts, write_game
from tui.commands.cli import main

LIVELY = "<b>Wren</b> **x** _y_ [a](http://b.test) `c` ~~d~~ @everyone @here <@1> &amp;"
FLIGHT = chase("wilderness", (120, 90))
every_format = pytest.mark.parametrize("form", SUFFIXES)


def shared(form, history, players=False, name=None):
    return render(form, [chapter_of(copy_for(history, players=players))], name)


def chapter_of(history):
    return Chapter.of_lines(history, folded(read_log(history, undone=True)))


def posts_of(history):
    return discord.posts([chapter_of(copy_for(history, players=True))])


def first_post(setup, answers=""):
    return [part.text for part in unsent_parts(GameFile.open(write_game(setup, answers)))]


def units(post):
    return len(post.encode("utf-16-le")) // 2


def lively_game():
    return play(contest(prey=LIVELY, title=LIVELY), ["5,15", f"note={LIVELY}"])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for key, value in attributes if key in ("href", "src")]

    def handle_data(self, data):
        self.text += data.replace("\u200b", "")


def as_read(markdown):
    return Page(MarkdownIt().enable(["strikethrough", "table"]).render(markdown))


@every_format
def test_every_line_of_the_log_is_there(form):
    history = play(contest(), "5,15 9,9 note=Rain roll reroll")
    text = shared(form, history, players=True)
    assert [line for line in lines(history) if line not in text] == []
    assert "(dice typed in)" in text
    assert "(rerolled by the GM)" in text


@pytest.mark.parametrize("form", ["text", "markdown", "discord", "html"])
def test_a_log_opens_with_its_title_sides_and_rules(form):
    text = shared(form, play(contest("fatal_rolls", title="In the marsh")))
    opening = text[: text.index("Day ")]
    assert all(each in opening for each in ("In the marsh", "Wren", "Serpent", "Fatal rolls"))


@every_format
def test_only_the_gm_reads_secrets_and_what_was_taken_back(form):
    file = GameFile.open(
        write_game(contest(), "secret=Hoard note=Slip undo note=Struck secret=Draft")
    )
    history = file.history
    asides.amend(history, 4, "")
    asides.amend(history, 5, "Redraft")
    private = ["Hoard", "Slip", "Struck", "Redraft", "Undo"]
    assert [word for word in private if word in shared(form, history)] == private
    told = shared(form, history, players=True) + unsent_parts(file)[0].text
    assert [word for word in [*private, "Draft", "corrected"] if word in told] == []


@every_format
def test_the_players_log_is_the_same_whichever_way_they_fled(form):
    north, south = play(FLIGHT, "100 1"), play(FLIGHT, "100 5")
    assert HEADINGS["S"] in shared(form, south)
    assert shared(form, north, players=True) == shared(form, south, players=True)
    assert first_post(FLIGHT, "100 1") == first_post(FLIGHT, "100 5")


@every_format
def test_no_format_calls_anyone(form):
    assert not re.search(r"@(everyone|here|\d)", shared(form, lively_game(), name=LIVELY))


def test_the_web_page_has_only_its_own_tags_and_needs_no_other_file():
    page = Page(shared("html", lively_game(), name=LIVELY))
    assert page.tags == Page(shared("html", play(contest(), "5,15"), name="Marsh")).tags
    assert page.links == ["#game-1"]
    assert f"Note: {LIVELY}" in page.text


def test_markdown_reads_back_as_it_was_typed():
    page = as_read(shared("markdown", lively_game(), name=LIVELY))
    assert page.tags == {"h1", "h2", "h3", "p", "ul", "li"}
    assert f"Note: {LIVELY}" in page.text


@given(st.text("ab1 \\`*_[]()<>#|~!&;+=.:/@-", min_size=1).map(str.strip).filter(bool))
def test_no_name_is_taken_for_markdown(name):
    page = as_read(as_markdown(name))
    assert (page.tags, page.text.strip()) == ({"p"}, name)
    assert as_read(as_discord(name)).tags == {"p"}


def test_json_keeps_the_text_and_names_each_game_of_a_campaign():
    game = json.loads(shared("json", lively_game()))
    assert game[-1]["text"] == f"Note: {LIVELY}"
    assert game[-2].items() >= {"time": 1, "kind": "escape-roll", "dice": [5, 15]}.items()
    campaign = json.loads(shared("json", lively_game(), name="Marsh"))
    assert campaign == [entry | {"title": LIVELY} for entry in game]


def test_posts_are_split_between_days():
    history = play(contest(), ["9,9"] * 150)
    first, *rest = posts_of(history)
    assert len(rest) > 1
    assert max(map(units, [first, *rest])) <= 2000
    assert all(post.startswith(("**Day ", "> ")) for post in rest)
    assert "".join([first, *rest]).count("Serpent 9, Wren 9") == 150


@pytest.mark.parametrize("word", ["reed ", "*", "🐉", "@"])
def test_a_note_longer_than_a_post_is_split_and_nothing_is_lost(word):
    posts = posts_of(play(contest(), [f"note={word * 1900}"]))
    assert max(map(units, posts)) <= 2000
    assert as_read("\n\n".join(posts)).text.count(word.strip()) == 1900


def test_a_days_heading_is_never_left_at_the_foot_of_a_post():
    posts = posts_of(play(contest(), ["9,9", f"note={'x' * 1900}", f"note={'y' * 1900}"]))
    assert [post for post in posts if post.endswith("**")] == []


def test_the_first_post_has_every_day_played_and_the_notes_since():
    (post,) = first_post(contest(), "8,8 5,15 9,9 note=Rain")
    assert re.findall(r"\*\*(.*)\*\*", post) == ["Day 0", "Day 1", "Day 2", "Day 3"]
    assert all(each in post for each in ("Wren and Serpent", "Wren 15", "Rain", "1 of 3"))


@pytest.mark.parametrize("kind", ["dungeon", "wilderness", "water"])
def test_a_chase_that_has_not_begun_has_a_post(kind):
    (post,) = first_post(chase(kind, (90, 120)))
    assert "The party and Gnolls" in post


def test_each_game_keeps_its_own_post_however_alike_their_names(tmp_path):
    names = ["x" * 50, "x" * 50 + "-2", "a b", "a-b"]
    kept = [keep_text(write_game(contest(), name=name), name) for name in names]
    assert [path.read_text().strip() for path in kept] == names


@every_format
@pytest.mark.parametrize("whole", [False, True])
def test_the_log_command_keeps_secrets_from_players_and_writes_nothing(capsys, form, whole):
    path = write_game(contest(), "5,15 secret=Hoard")
    before, subject = path.read_bytes(), str(path.parent if whole else path)
    assert main(["log", subject, "--format", form, "--gm"]) == 0
    assert "Hoard" in capsys.readouterr().out
    assert main(["log", subject, "--format", form, "--players"]) == 0
    told = capsys.readouterr().out
    assert ("Wren 15" in told, "Hoard" in told, path.read_bytes()) == (True, False, before)


@every_format
def test_a_campaign_with_no_games_has_a_log_by_its_folder_or_its_file(capsys, form):
    campaign = Campaign.create("The marsh")
    for path in (campaign.folder, campaign.library_path):
        assert main(["log", str(path), "--format", form]) == 0
        assert ("[]" if form == "json" else "The marsh") in capsys.readouterr().out


def test_a_broken_game_is_named_and_the_rest_are_still_printed(capsys):
    folder = write_game(contest(), "5,15").parent
    (folder / "torn.toml").write_text("game = ")
    assert main(["log", str(folder)]) == 2
    printed, complaint = capsys.readouterr()
    assert "Wren 15" in printed
    assert "torn.toml" in complaint


def test_a_post_makes_the_fate_bold_and_lists_the_options_that_wait():
    (post,) = first_post(contest(), "8,1 8,2 2")
    assert "\n**Critical fate (rolled 2): A boot" in post
    assert post.endswith("> Now: Day 2. 0 of 3 points.\n> Escape roll · Waiting on: Serpent, Wren")
    (post,) = first_post(contest(pool=5), "13,16")
    assert "> Spend nothing: Wren wins this roll\n> Block, for 3 points" in post


@every_format
def test_a_prepared_game_is_left_out_of_the_players_log(capsys, form):
    folder = write_game(contest(), "5,15").parent
    write_game(contest(title="The ambush"), name="later")
    assert main(["log", str(folder), "--format", form, "--gm"]) == 0
    assert "The ambush" in capsys.readouterr().out
    assert main(["log", str(folder), "--format", form, "--players"]) == 0
    assert "ambush" not in capsys.readouterr().out


def test_what_is_plainly_no_game_is_passed_over_with_a_remark(capsys):
    folder = write_game(contest(), "5,15").parent
    (folder / "pyproject.toml").write_text('[project]\nname = "bot"\n')
    assert main(["log", str(folder)]) == 0
    assert "pyproject.toml" in capsys.readouterr().err


@pytest.mark.parametrize("answers", ["", "run"])
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_players_cannot_tell_what_the_pursuers_want_or_need(capsys, answers, flags):
    told = set()
    for lures in product([False, True], repeat=3):
        pursuers = dict(zip(LURES, lures, strict=True))
        path = write_game(chase("dungeon", (90, 120), pursuing=pursuers, distance=200), answers)
        main(["play", str(path), "--players", *flags])
        main(["log", str(path), "--players", "--format", "discord"])
        told.add(capsys.readouterr().out)
    assert len(told) == 1


@pytest.mark.parametrize("address", ["mailto:a@b.co", "xmpp:a@b.co", "HTTP://b.co"])
def test_no_address_becomes_a_link(address):
    reader = MarkdownIt("gfm-like")
    reader.linkify.set({"fuzzy_link": False})
    assert "<a " not in reader.render(as_markdown(address))


def test_output_is_utf_8_and_replaces_an_older_export(tmp_path, capsys):
    game, out = write_game(contest(prey="Варя"), "5,15"), tmp_path / "log.txt"
    out.write_text("old")
    assert main(["log", str(game), "--output", str(out)]) == 0
    assert ("Варя 15" in out.read_text("utf-8"), capsys.readouterr().out) == (True, "")
    assert main(["new", "water", "--output", str(new := tmp_path / "new.toml")]) == 0
    assert main(["check", str(new)]) == 0


@pytest.mark.parametrize("name", ["game.toml", "campaign.toml", "slip.toml", "link.txt"])
def test_output_never_replaces_a_game_or_a_library(name):
    folder = write_game(contest(), "5,15").parent
    (folder / "campaign.toml").write_text('name = "Marsh"')
    (folder / "slip.toml").write_text("Game = contest", "utf-16")
    (folder / "link.txt").symlink_to("campaign.toml")
    before = (folder / name).read_bytes()
    for command in (["new", "contest"], ["log", str(folder / "game.toml")]):
        assert main([*command, "--output", str(folder / name)]) == 2
    assert (folder / name).read_bytes() == before


def test_paragraphs_survive_and_each_stays_text():
    paragraphs = ["Dusk.", "# One", "- two", "1. three", "> four", "===", "<b>five</b>"]
    history = play(contest(), ["note=" + "\n".join(paragraphs)])
    assert "Dusk.\n    # One\n    - two" in shared("text", history)
    assert "Dusk.\n\n\\# One\n\n\\- two\n\n1\\. three\n\n\\> four" in shared("discord", history)
    assert json.loads(shared("json", history))[-1]["paragraphs"] == paragraphs
    for html in (shared("html", history), MarkdownIt().render(shared("markdown", history))):
        assert [each for each in paragraphs[1:] if f"<p>{escape(each)}</p>" not in html] == []


def test_a_story_in_several_posts_starts_none_with_a_blank_line():
    history = play(contest(), ["note=" + "\n".join(letter * 1500 for letter in "xyz")])
    text = shared("discord", history)
    assert "2/3 -----\n\nyyy" in text
    assert "3/3 -----\n\nzzz" in text


@every_format
@pytest.mark.parametrize("whole", [False, True])
def test_a_log_can_be_brief_or_begin_at_a_date(capsys, form, whole):
    path = write_game(contest(), "9,9 note=Rain end")

    def told(*flags):
        assert main(["log", str(path.parent if whole else path), "--format", form, *flags]) == 0
        text = capsys.readouterr().out
        return [each for each in ("Wren 9", "Rain", "GM ends") if each in text]

    assert told("--brief") == ["Rain", "GM ends"]
    assert told("--since", str(date.today())) == ["Wren 9", "Rain", "GM ends"]
    assert told("--since", str(date.today() + timedelta(1))) == []
    assert main(["log", str(path), "--since", "2026-02-30"]) == 2


@pytest.mark.parametrize(
    ("note", "posted"),
    [
        (":skull: at 12:30", r"\:skull: at 12:30"),
        ("See https://a.example/x_y_(z)#top.", "See <https://a.example/x_y_(z)#top>."),
        ("(http://a.example/@everyone)", "(<http://a.example/%40everyone>)"),
        ("[a](https://a.example/@wren)", r"\[a\](<https://a.example/@wren>)"),
    ],
)
def test_discord_gets_no_picture_and_a_whole_address_that_pings_nobody(note, posted):
    assert as_discord(note) == posted
