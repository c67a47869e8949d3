"""An imported table keeps its own die."""

import json
from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest

from core.contest.table_dice import sections_of
from core.library import Library
from saves.errors import BadFile
from saves.importing import merge
from tests.saves.importing.samples import pasted, said


def throws(count, sides, plus=0):
    return [sum(faces) + plus for faces in product(range(1, sides + 1), repeat=count)]


THROWS = {
    **{f"d{sides}": throws(1, sides) for sides in (4, 6, 7, 20, 100)},
    "2d6": throws(2, 6),
    "3d6": throws(3, 6),
    "d66": [10 * tens + units for tens, units in product(range(1, 7), repeat=2)],
    "2d10": throws(2, 10),
    "1d6+2": throws(1, 6, 2),
    "2d4-1": throws(2, 4, -1),
}
NEEDS_NAMING = ("2d10", "1d6+2", "2d4-1")


def chances_in_play(found):
    (table,) = merge(Library(), found)[0].roll_tables().values()
    chances = Counter()
    for section, fates in table.sections.items():
        for fate in fates:
            chances[fate.text] += sections_of(table.die)[section].share / len(fates)
    return dict(chances)


def pages(die, rows):
    def lines(form):
        return "\n".join(form.format(f"{a}-{b}" if a < b else a, text) for a, b, text in rows)

    yield f"{die},Result\n" + lines("{},{}")
    yield f"| {die} | Omen |\n|-|-|\n" + lines("| {} | {} |")
    yield f"Omens ({die})\n" + lines("{}. {}")
    yield json.dumps({"formula": die, "results": [{"range": r[:2], "text": r[2]} for r in rows]})
    if die not in NEEDS_NAMING:
        yield lines("{}\t{}")


@pytest.mark.parametrize("die", THROWS)
def test_each_rows_chance_in_play_is_its_chance_on_the_page(die):
    random, results = Random(die), sorted(set(THROWS[die]))
    for _time in range(5):
        cuts = sorted(random.sample(range(1, len(results)), random.randint(1, 3)))
        edges = pairwise([0, *cuts, len(results)])
        rows = [(results[a], results[b - 1], f"Omen {a}.") for a, b in edges]
        printed = {
            text: sum(low <= throw <= high for throw in THROWS[die]) / len(THROWS[die])
            for low, high, text in rows
        }
        for page in pages(die, rows):
            assert chances_in_play(pasted(page)) == pytest.approx(printed), page


@pytest.mark.parametrize("length", [1, 2, 7, 36, 66, 100])
def test_the_lines_of_a_list_are_equally_likely(length):
    texts = [f"Frog {n}" for n in range(length)]
    for lines in (texts, [f"{n}. {text}" for n, text in enumerate(texts, 1)]):
        found = pasted("\n".join(lines))
        assert chances_in_play(found) == pytest.approx(dict.fromkeys(texts, 1 / length))


@pytest.mark.parametrize(
    ("page", "chance"),
    [
        ("Weight,Result\n3,Mud.\n1,Fog.", 3 / 4),
        ("Chance,Result\n12.5%,Mud.\n87.5%,Fog.", 1 / 8),
        ('{"results": [{"text": "Mud.", "weight": 4}, {"text": "Fog.", "weight": 1}]}', 4 / 5),
        ("d100\tResult\n31-00\tFog.\n01-30\tMud.", 0.3),
        ("d100\tResult\n00-29\tMud.\n30-99\tFog.", 0.3),
        ("2 or less\tMud.\n3-11\tRain.\n12+\tFog.", 1 / 36),
        ("d6,Result\n1,Mud.\n2-6,Fog.\n7,Rain.", 1 / 6),
    ],
)
def test_weights_noughts_and_open_ends(page, chance):
    assert chances_in_play(pasted(page))["Mud."] == pytest.approx(chance)


def test_a_die_that_is_not_plain_is_warned_of():
    assert "Getaway chose d20" in said(pasted("1-12 Mud.\n13+ Fog."))


@pytest.mark.parametrize("die", ["1d6+1d8", "5d6", "d666", "d10000"])
def test_a_die_that_cannot_be_rolled_is_refused_by_name(die):
    for page in pages(die, [(111, 112, "Mud."), (113, 114, "Fog.")]):
        if page.startswith((die, "|", "{")):
            with pytest.raises(BadFile, match=die.replace("+", ".")):
                pasted(page)
