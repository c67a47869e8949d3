"""A whole evening in Russian: choosing it, reading nothing else, and the keys of its layout."""

import json
import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chase.movement import miles
from core.contest.log_wording import days
from core.games import narrator_for
from core.wording.language import ngettext, reader
from core.wording.log import recap
from saves.campaign.folder import Campaign
from saves.exporting import SUFFIXES
from saves.resources import rulebook
from saves.resources.catalogues import use_language
from saves.settings import load_settings, save_settings
from tests.playing import CASES, chase, contest, lines, play
from tests.strategies import KINDS, chances, setups, wander
from tests.tools.catalogues import catalogue_path, forms, read
from tests.tui.driving import (
    enter,
    has_quit,
    in_a_loop,
    press,
    running,
    saved,
    screen_text,
    screen_words,
    showing,
    write_game,
)
from tui.commands import build
from tui.commands.cli import main

NAMES = {"pred": "Змей", "prey": "Мира"}
SIDES = {"name": "Отряд"}, {"name": "Гноллы", "wants_treasure": True}
ALL_RULES = ("fatal_rolls", "sentience", "re_imbibed", "added_difficulty", "gone_and_back")
# Each is part-way through, with as much in its status as it can have.
GAMES = {
    "contest": (
        contest(*ALL_RULES, pool=5, **NAMES),
        "20,2 pass destroy points=4 points=11 8,10",
    ),
    "dungeon": (chase("dungeon", (90, 120), *SIDES, distance=600), "run delay=12 halt=2"),
    "wilderness": (chase("wilderness", (90, 120), SIDES[0], {"name": "Волки"}), "99 8 99"),
    "water": (chase("water", (90, 150), {"name": "Чайка"}, {"name": "Пираты"}), "99 roll run"),
}
# What an 80-column screen leaves after an option's number.
OPTION_WIDTH = 71
# Names of programs, formats and keys, which are the same in any language.
PROPER_NAMES = re.compile(
    r"Old-School Essentials|GETAWAY|Ctrl\+\w|\^\w|\bF\d+|\[x\]|UTF-\d+|\b(?:[Gg]etaway|"
    r"Enter|Esc|Tab|PgUp|PgDn|Home|End|CSV|JSON|TOML|Markdown|Discord|Foundry|VTT|"
    r"YAML|Obsidian|C07)\b|shared/"
)


def english(text, *allowed):
    """The words in Latin letters, other than proper names and the words of `allowed`."""
    word = re.compile(r"[A-Za-z]+")
    known = set(word.findall(" ".join(map(str, allowed))))
    return sorted(set(word.findall(PROPER_NAMES.sub(" ", text))) - known)


def game_file(kind):
    return write_game(*GAMES[kind], name=kind)


@pytest.fixture
def getaway(capsys):
    def run(*arguments):
        return main([str(argument) for argument in arguments]), "".join(capsys.readouterr())

    return run


@pytest.fixture
def russian():
    use_language("ru")


# Choosing the language


@pytest.mark.parametrize(
    ("flag", "setting", "locale", "heading"),
    [
        ([], "auto", {}, "Day 1"),
        ([], "auto", {"LANG": "ru_RU.UTF-8"}, "День 1"),
        ([], "auto", {"LANG": "ru_RU.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "Day 1"),
        ([], "auto", {"LANGUAGE": "kk:ru:en"}, "День 1"),
        ([], "auto", {"LANG": "ja_JP.UTF-8"}, "Day 1"),
        ([], "ru", {"LANG": "en_GB.UTF-8"}, "День 1"),
        ([], "en", {"LANG": "ru_RU.UTF-8"}, "Day 1"),
        (["--lang", "ru"], "en", {}, "День 1"),
        (["--lang=en"], "ru", {"LANG": "ru_RU.UTF-8"}, "Day 1"),
    ],
)
def test_the_flag_comes_before_the_setting_and_the_setting_before_the_locale(
    getaway, monkeypatch, flag, setting, locale, heading
):
    save_settings(language=setting)
    for variable, value in locale.items():
        monkeypatch.setenv(variable, value)
    assert heading in getaway("play", write_game(contest()), *flag)[1]


@pytest.mark.slow
@in_a_loop
async def test_switching_language_rewords_the_game_behind_and_is_saved():
    async with running(write_game(contest(**NAMES), "8,15")) as pilot:
        await press(pilot, "f9", "right", "right")
        assert "Русский" in screen_words(pilot.app)
        await press(pilot, "escape")
        assert "Мира получает очко" in screen_words(pilot.app)
        assert english(screen_text(pilot.app)) == []
        assert load_settings()[0].language == "ru"
        await press(pilot, "f9", "left", "escape")
        assert "Escape roll" in screen_words(pilot.app)


def test_a_game_saved_in_one_language_reads_in_the_other(getaway):
    paths = {code: write_game(contest(), name=code) for code in ("en", "ru")}
    for code, path in paths.items():
        getaway("play", path, "15,1", "15,2", "2", "--lang", code)
    for code, fate in (("en", "A boot slips off"), ("ru", "Сапог соскальзывает")):
        logs = {getaway("log", path, "--lang", code)[1] for path in paths.values()}
        assert len(logs) == 1
        assert fate in logs.pop()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("change", [{"language": "ru"}, {"units": "metres"}])
def test_neither_language_nor_metres_changes_a_result(getaway, kind, change):
    def results(name):
        path = write_game(*GAMES[kind], name=name)
        odds = json.loads(getaway("odds", path, "--json")[1])
        report = json.loads(getaway("play", path, "--auto", "--json")[1])
        return odds, report | {
            "log": [entry | {"text": "", "paragraphs": []} for entry in report["log"]]
        }

    before = results("before")
    save_settings(**change)
    assert before[1]["outcome"]
    assert results("after") == before


def test_metres_and_decimals_are_written_the_russian_way(getaway):
    save_settings(language="ru", units="metres")
    path = write_game(chase("dungeon", (90, 120), distance=65))
    assert "Дистанция 19,5 м. Скорость: беглецы 27 м, погоня 36 м." in getaway("play", path)[1]


# Grammar


@pytest.mark.usefixtures("russian")
def test_numbers_take_their_endings():
    assert ", ".join(map(days, (1, 2, 5, 11, 12, 21, 22, 111))) == (
        "1 день, 2 дня, 5 дней, 11 дней, 12 дней, 21 день, 22 дня, 111 дней"
    )
    assert [miles(n) for n in (1, 24, 18, 12.4)] == ["1 миля", "24 мили", "18 миль", "12,4 мили"]
    assert ngettext("{n} roll", "{n} rolls", 3) == "3 броска"
    assert lines(play(contest()))[0].endswith("нужно 3 очка.")
    assert lines(play(contest("fatal_rolls")))[0].endswith("нужно 6 очков.")


# No English


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=15)
@given(data=st.data(), chance=chances)
def test_any_game_is_told_wholly_in_russian(kind, data, chance):
    use_language("ru")
    setup = data.draw(setups(kind))
    game = play(setup)
    narrator = narrator_for(game.game)
    texts = [narrator.title, *narrator.introduction(game.state)]
    for _answer in wander(game, chance):
        state, prompt = game.state, game.prompt
        texts.append(narrator.summary(state))
        if prompt:
            texts.append(narrator.question(state, prompt))
            texts += [narrator.option(state, option) for option in prompt.options]
            texts += [offer.label for offer in narrator.offers(state, prompt)]
    texts += lines(game, undone=True) + recap(game)
    typed_by_the_gm = "An owl calls. A door is hidden here. A boot is lost. d Oil A door spiked"
    typed_by_the_gm += " fleeing pursuing Dusk falls"
    assert english("\n".join(texts), typed_by_the_gm) == []


def test_a_translation_keeps_only_english_that_is_a_key_or_a_name():
    typed = (
        "game contest speed started re_imbibed true false day run roll play check recover "
        "players help split count leave x d N campaign toml discord html "
        # Commands, and the labels of Discord's portal, which is in English.
        "pip install uv tool pipx hikari chmod New Application Bot Message Content Intent "
        "Reset Token SSL CERT FILE SSL_CERT_FILE"
    )
    texts = [
        re.sub(r"\{.*?\}", "", text)
        for message in read(catalogue_path("ru"))
        for text in forms(message.string)
        if message.id and not text.startswith("#")
    ]
    assert english("\n".join(texts), typed) == []


@pytest.mark.usefixtures("russian")
def test_the_rulebook_has_english_only_in_what_is_typed():
    text = "\n".join(section.markdown for section in rulebook.sections())
    assert english(re.sub(r"`.*?`", "", text)) == []


@pytest.mark.parametrize("kind", KINDS)
def test_commands_and_exports_are_in_russian(getaway, kind):
    path = game_file(kind)
    prompt = saved(path).prompt
    save_settings(language="ru")
    assert english(getaway("play", path)[1], prompt.options, prompt.actions, "roll") == []
    assert english(getaway("odds", path)[1], prompt.options) == []
    said = [getaway("check", path)[1]]
    said.append(getaway("play", path, "note=Ухает сова", "undo", "end")[1])
    for form in SUFFIXES:
        log = getaway("log", path, "--format", form)[1]
        if form == "json":
            log = " ".join(entry["text"] for entry in json.loads(log))
        said.append(re.sub(r"(?s)<style>.*</style>|<.*?>|&#?\w+;", "", log))
    assert all(said)
    assert english("\n".join(said), path) == []


@pytest.mark.parametrize("command", [[], *([name] for name in build().commands)], ids=str)
def test_help_is_in_russian(getaway, command):
    status, text = getaway(*command, "--help", "--lang", "ru")
    assert (status, text.split()[0]) == (0, "Вызов:")
    typed = [*build().commands, *KINDS, *SUFFIXES, "en", "ru", "finish", "keep"]
    assert english(re.sub(r"(?<!\w)--?[a-z]+", "", text), typed) == []


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("", "game contest"),
        ('game = "шахматы"', KINDS),
        ('game = "contest"\nstay = 999', ""),
        ('game = "contest"\nstay = ' + "9" * 5000, ""),
        ('game = "contest"\nstya = 1', "stay"),
        ('game = "contest"\nstay = 1\nstay = 2', ""),
        ('game = "contest"\npred = [1]', ""),
        ('game = "contest"\npred = Змей', "speed true false"),
        ('game = "contest"\npred = «Змей»', "speed true false"),
        ('game = "contest"\nrules = 5', ""),
        ('game = "contest"\n[rules]\nsentience = "может быть"', "true false"),
        ('game = "contest"\n[rules]\nadded_difficulty = true', "re_imbibed"),
        ('game = "contest"\n[fates]\ncritical = 4', ""),
        ('game = "contest"\n[[fates.fatal]]\nsection = 7', "text"),
        ('game = "water"', "fleeing pursuing speed"),
        ('game = "water"\n[fleeing]\nspeed = "быстро"\n[pursuing]\nspeed = -1', ""),
        ('game = "water"\n[fleeing', ""),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_mistakes_in_a_file_are_explained_in_russian(getaway, tmp_path, text, keys):
    path = tmp_path / "game.toml"
    path.write_text(text, encoding="utf-8")
    status, said = getaway("check", path, "--lang", "ru")
    assert status == 2
    assert english(said, path, text, keys) == []


@pytest.mark.parametrize(
    "arguments",
    [
        "play",
        "play нет.toml",
        "play GAME 25,1",
        "play GAME 5",
        "play GAME бежать",
        "play GAME points=9",
        "play GAME redo",
        "play GAME --быстро",
        "log GAME --format",
        "log GAME --format свиток",
        "odds GAME лишнее",
        "new шахматы",
        "import . нет.csv",
        "--players",
    ],
)
def test_refusals_are_in_russian(getaway, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    path = write_game(contest())
    words = [path if word == "GAME" else word for word in arguments.split()]
    status, said = getaway("--lang", "ru", *words)
    assert status == 2
    assert english(said, words, KINDS, [*SUFFIXES], "help") == []


@pytest.mark.parametrize(
    "source",
    sorted(CASES.glob("files/tables/*")) + sorted(CASES.glob("files/roster/*")),
    ids=lambda path: path.name,
)
def test_an_import_reports_in_russian(getaway, tmp_path, source):
    status, said = getaway("import", tmp_path, source, "--lang", "ru")
    assert status == 0
    imported = source.read_bytes().decode("utf-8", "replace")
    assert english(said, tmp_path, source, source.stem.capitalize(), imported) == []


@pytest.mark.parametrize("kind", KINDS)
def test_a_russian_template_sets_up_the_same_game_as_the_english(getaway, tmp_path, kind):
    def outline(language):
        # The keys that are commented out must be right too.
        text = re.sub(
            r"(?m)^# (?!preset)(?=\w+ = |\[)", "", getaway("new", kind, "--lang", language)[1]
        )
        path = tmp_path / f"{language}.toml"
        path.write_text(text, encoding="utf-8")
        assert getaway("check", path)[0] == 0
        return re.findall(r"(?m)^(?:\w+ =|\[\S+\])", text), getaway("odds", path, "--json")

    assert outline("ru") == outline("en")
    path = tmp_path / "new.toml"
    path.write_text(getaway("new", kind, "--lang", "ru")[1], encoding="utf-8")
    assert tomllib.loads(path.read_text("utf-8"))["game"] == kind
    assert english(getaway("log", path, "--lang", "ru")[1]) == []


# The Russian keyboard layout


@pytest.mark.usefixtures("russian")
@in_a_loop
async def test_ctrl_with_a_cyrillic_letter_does_what_its_key_does():
    path = write_game(contest(**NAMES), "8,15")
    async with running(path) as pilot:
        await press(pilot, "ctrl+я")
        assert saved(path).state.points == 0
        await press(pilot, "ctrl+н")
        assert saved(path).state.points == 1
        await press(pilot, "ctrl+к")
        assert "переброшено" in lines(saved(path))[-1]
        for key, text in (("ctrl+т", "Ухает сова"), ("ctrl+ы", "Здесь дверь")):
            await press(pilot, key, *text, "ctrl+ы")
        assert lines(saved(path))[-2:] == ["Заметка: Ухает сова", "Секрет: Здесь дверь"]
        await press(pilot, "ctrl+з")
        await enter(pilot, "закончить игру")
        await press(pilot, "end", "pagedown", "enter")
        assert saved(path).state.outcome == "ended"
        await press(pilot, "ctrl+й")
        assert has_quit(pilot.app)


@pytest.mark.usefixtures("russian")
@in_a_loop
async def test_undo_redo_and_quit_need_no_letter_at_all():
    path = write_game(contest(**NAMES), "8,15")
    async with running(path) as pilot:
        await press(pilot, "f11")
        assert saved(path).state.points == 0
        await press(pilot, "f12")
        assert saved(path).state.points == 1
        await press(pilot, "f10")
        assert has_quit(pilot.app)


# The screens at 80×24


def cut_off(text):
    """Words that end in an ellipsis which was not written there."""
    written = " ".join(" ".join(forms(m.string)) for m in read(catalogue_path("ru")) if m.id)
    written += " ".join(section.markdown for section in rulebook.sections())
    return [word for word in re.findall(r"[^\W\d]*.?(?<!\))…", text) if word not in written]


async def assert_reads_well(pilot, *routes):
    """Check the screen, and each one that a route of keys leads to."""
    start = pilot.app.screen
    for route in ("", *routes):
        await press(pilot, *route.split())
        text = screen_text(pilot.app)
        assert (pilot.app.screen is start) == (not route), f"{route} opens nothing:\n{text}"
        assert (cut_off(text), english(text)) == ([], []), text
        assert pilot.app.screen.key_bar.size.height == 1
        for _screen in pilot.app.screen_stack[pilot.app.screen_stack.index(start) + 1 :]:
            await press(pilot, "escape")
        assert pilot.app.screen is start


@pytest.mark.slow
@pytest.mark.usefixtures("russian")
@pytest.mark.parametrize("kind", KINDS)
@in_a_loop
async def test_a_game_s_screens_are_whole_and_in_russian(kind):
    async with running(game_file(kind)) as pilot:
        await assert_reads_well(pilot, "f2", "f2 pagedown", "f3", "f3 f7", "f4")


@pytest.mark.slow
@pytest.mark.usefixtures("russian")
@pytest.mark.parametrize("kind", KINDS)
@in_a_loop
async def test_a_finished_game_is_whole_and_in_russian(kind):
    async with running(write_game(GAMES[kind][0], "end=escaped")) as pilot:
        assert "Рефери завершает игру: побег." in screen_words(pilot.app)
        await assert_reads_well(pilot, "f2")


@pytest.mark.slow
@pytest.mark.usefixtures("russian")
@in_a_loop
async def test_home_and_the_setup_forms_are_whole_and_in_russian():
    for number, (kind, (setup, answers)) in enumerate(GAMES.items()):
        write_game(setup | {"title": f"Топи {number}"}, answers, kind)
    async with running() as pilot:
        await assert_reads_well(pilot, "f1", "f2", "f3", "f1 enter", "f9")
        for place in range(len(KINDS)):
            await press(pilot, "f3", "pageup", *["down"] * place, "enter")
            assert showing(pilot.app) == "SetupScreen"
            await assert_reads_well(pilot)
            await press(pilot, "up")
            await assert_reads_well(pilot)
            await press(pilot, "escape")


@pytest.mark.slow
@pytest.mark.usefixtures("russian")
@in_a_loop
async def test_a_campaign_s_screens_are_whole_and_in_russian():
    # A title gives way in a list, so these are short.
    for number, (kind, (setup, answers)) in enumerate(GAMES.items()):
        write_game(setup | {"title": f"Топи {number}"}, answers, kind)
    async with running(Campaign.default().folder) as pilot:
        await assert_reads_well(
            pilot, "f2", "f4", "f4 f3", "f4 f4", "f4 ctrl+o", "ctrl+f", "ctrl+f f2", "ctrl+e"
        )


@pytest.mark.usefixtures("russian")
@pytest.mark.parametrize("metric", [False, True])
@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=10)
@given(data=st.data(), chance=chances)
def test_every_option_fits_its_column(kind, metric, data, chance):
    reader.metric = metric
    game = play(data.draw(setups(kind)))
    narrator = narrator_for(game.game)
    options = [
        narrator.option(game.state, option)
        for _answer in wander(game, chance)
        for option in (game.prompt.options if game.prompt else ())
    ]
    assert [option for option in options if len(option) > OPTION_WIDTH] == []
