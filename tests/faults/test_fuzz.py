"""Whatever our parsers are given, they read it rightly or refuse it in words."""

import tomllib

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from core import limits
from core.chase.appearing import read_appearing
from core.chase.movement import mode_in_use, read_distance, read_modes, read_printed_speed
from core.engine import referee
from core.engine.dice import read_faces
from core.errors import Refused
from core.games import narrator_for, read_game
from core.reading.text import clean
from core.reading.values import read_flag, read_text, read_whole
from saves.campaign.folder import Campaign
from saves.errors import BadFile
from saves.files import toml
from saves.files.patching import patched
from saves.game.file import GameFile
from saves.settings import load_settings, save_settings
from tests.faults.support import answers, game
from tests.playing import chase, contest, lines, play
from tests.strategies import KINDS, chances, setups, wander

pytestmark = pytest.mark.slow

often = settings(max_examples=200)
anything = st.text(st.characters(exclude_categories=()), max_size=12)


def jumble(words):
    """Text close enough to the real thing to get past a parser's first line."""
    pieces = st.sampled_from([*words.split(), " ", " ", "\xa0", "\n", "\0", "\udcff", "²", "٣"])
    return st.lists(pieces, max_size=7).map("".join) | anything


DIGITS = "0 1 5 12 00 120 000 999999999 "
scalars = st.one_of(
    st.booleans(), st.integers(), st.floats(), st.dates(), jumble(DIGITS + "yes . , % - + '")
)
values = scalars | st.lists(scalars, max_size=2) | st.dictionaries(anything, scalars, max_size=2)


def outcome(reader, *arguments):
    """What a reader gives, or None if it refuses in words fit for a terminal."""
    try:
        return reader(*arguments)
    except (Refused, BadFile) as error:
        said = str(error)
    assert said
    assert all(clean(line) == line and len(line) < 600 for line in said.split("\n"))
    return None


@often
@given(values)
def test_single_values(value):
    assert outcome(read_whole, value, -5, 200) in (None, *range(-5, 201))
    assert outcome(read_flag, value) in (None, True, False)
    text = outcome(read_text, value, 10)
    assert text is None or read_text(text, 10) == text == text.encode().decode()


@given(st.integers(-(10**9), 10**9), st.sampled_from(["{}", " {:+} ", "{:,}", "{}.0", "{}%"]))
def test_a_number_is_itself_however_it_is_written(number, form):
    for text in (form.format(number), form.format(number).replace(",", "\u202f").replace("-", "−")):
        assert read_whole(text, -(10**9), 10**9) == number


@often
@given(jumble(DIGITS + "' ’ ( ) / , . ; - ft yd m м метров ярдᲂв fly or ½"))
def test_speeds_and_distances(text):
    for mode in outcome(read_modes, text) or ():
        assert 0 <= mode.first <= limits.SPEED
        assert 0 <= mode.speed(on_water=True) <= limits.SPEED
    assert 1 <= (outcome(read_distance, text) or 1) <= limits.DISTANCE


UNITS = {"": 30, "'": 30, " ft.": 30, " футов": 30, " yd": 10, " ЯРДОВ": 10, "m": 9, " м": 9}


@given(
    st.integers(1, 99),
    st.sampled_from(sorted(UNITS)),
    st.sampled_from(["{0}{2}", "{0}{2} ({1}{2})", "{0} ({1}{2})", "{0}/{1}{2}", "fly {0}{2}"]),
)
def test_a_speed_is_the_same_in_every_unit_and_layout(count, unit, form):
    figure = count * UNITS[unit]
    assert (
        mode_in_use(read_printed_speed(form.format(figure * 3, figure, unit))).first == count * 90
    )
    assert read_distance(f"{figure}{unit}") == count * 30


@often
@given(jumble(DIGITS + "_ , / ; - 20 21"), st.sampled_from([(20, 20), (100,), (6,)]))
def test_dice(text, dice):
    faces = outcome(read_faces, text, dice) or [None] * len(dice)
    assert all(face is None or 1 <= face <= n for face, n in zip(faces, dice, strict=True))


@often
@given(jumble(DIGITS + "d d6 2d4 к % + - × x ( ) ,"), st.booleans())
def test_number_appearing(text, wilderness):
    figure = outcome(lambda: read_appearing(text, wilderness=wilderness))
    for die in (lambda _sides: 1, lambda sides: sides) if figure else ():
        assert 1 <= figure.roll(die)[0] <= limits.SIZE


SETUPS = [
    contest("fatal_rolls", "re_imbibed", pool=9),
    *(chase(kind, (60, 90)) for kind in ("dungeon", "wilderness", "water")),
]
WORDS = "note secret end points add halt delay run day undo redo reroll roll gap fleeing-speed pool"
words = st.sampled_from(WORDS.split())
typed_answers = st.one_of(
    words,
    st.builds("{}={}".format, words, jumble(DIGITS + "- ' m caught")),
    jumble(DIGITS + "_ , = roll"),
).filter(lambda text: not text.startswith("run=") or len(text) < 7)


@often
@given(st.sampled_from(SETUPS), st.lists(typed_answers, max_size=6))
def test_answers_are_refused_without_trace_or_saved_as_they_were_shown(folder, setup, typed):
    file = GameFile.open(game(folder, setup=tomli_w.dumps(setup | {"seed": 7})))
    for text in typed:
        before = len(file.history.steps)
        taken = outcome(lambda text=text: [referee.answer(file.history, text)])
        assert bool(taken) == (len(file.history.steps) > before)
    file.save()
    reopened = GameFile.open(file.path).history
    assert (reopened.state, lines(reopened)) == (file.history.state, lines(file.history))


def places(table, at=()):
    for key, value in table.items():
        yield (*at, key)
        if isinstance(value, dict):
            yield from places(value, (*at, key))


@often
@given(st.sampled_from(SETUPS), st.randoms(use_true_random=True), values)
def test_a_setup_with_any_value_in_any_place(setup, chance, value):
    written = play(setup).game.setup.model_dump()
    *tables, key = chance.choice(list(places(written)))
    table = written
    for name in tables:
        table = table[name]
    table[key] = value
    if read := outcome(read_game, written):
        assert read_game(read[0].setup.written())[0].setup == read[0].setup


splices = st.lists(
    st.tuples(
        st.integers(0, 10**4),
        st.integers(0, 8),
        jumble("[ ] [[ ]] { } = , . # \" ' ''' \"\"\" \\ \r 1 true started step format roster"),
    ),
    min_size=1,
    max_size=3,
)


def spliced(text, changes):
    for place, length, new in changes:
        at = place % (len(text) + 1)
        text = text[:at] + new + text[at + length :]
    return text.encode(errors="surrogatepass")


@often
@given(st.sampled_from(SETUPS), splices)
def test_a_mistyped_setup_file_is_explained_or_starts_and_opens_again(folder, setup, changes):
    path = folder / "game.toml"
    path.write_bytes(spliced(narrator_for(play(setup).game).template, changes))
    if file := outcome(GameFile.open, path):
        referee.answer(file.history, "note=Rain")
        file.save()
        assert answers(path) == ["Rain"]


@often
@given(splices)
def test_a_mistyped_campaign_is_explained_or_can_be_changed(folder, changes):
    campaign = Campaign(folder)
    text = 'name = "Fen"\n# Ours\n[[roster]]\nname = "Orc"\nspeed = 90\n[tables]\nmud = []\n'
    campaign.library_path.write_bytes(spliced(text, changes))
    if library := outcome(campaign.library):
        assert campaign.change(lambda kept: kept.but(name="Bog")) == library.but(name="Bog")


@given(splices)
def test_settings_can_be_saved_over_any_mistyped_ones(home, changes):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_bytes(spliced('theme = "dark"\nodds = false\n', changes))
    save_settings(theme="light")
    assert load_settings()[0].theme == "light"


@often
@given(st.lists(jumble("\" ' \\ # \"\"\" ''' ."), max_size=3), st.booleans())
def test_strings_are_told_from_comments_as_the_real_parser_tells_them(texts, multiline):
    table = {f"k{n}": text.encode(errors="replace").decode() for n, text in enumerate(texts)}
    text = tomli_w.dumps(table, multiline_strings=multiline) + "# it's \"the end\n"
    assert toml.STRING_OR_COMMENT.sub("", text).split() == [w for k in table for w in (k, "=")]
    assert tomllib.loads(patched(text, {}, {"new": 1})) == tomllib.loads(text) | {"new": 1}


@given(st.sampled_from(KINDS).flatmap(setups), chances, anything, splices)
def test_steps_are_read_as_the_standard_parser_reads_them(folder, setup, chance, note, changes):
    file = GameFile.open(game(folder, setup=tomli_w.dumps(setup | {"seed": 7})))
    list(wander(file.history, chance, 12))
    referee.answer(file.history, f'note=a = {{b="\\"}}, c={note}')
    file.save()
    text = file.path.read_text("utf-8")
    steps = text[text.index("[[step]]") :]
    assert parsed(steps) == parsed(steps.replace("\n", "\r\n")) == tomllib.loads(steps)
    for change in changes:
        changed = spliced(steps, [change]).decode(errors="replace")
        assert parsed(changed) is None or parsed(changed) == tomllib.loads(changed)


def parsed(text):
    try:
        return toml.parse("game.toml", text)
    except BadFile:
        return None
