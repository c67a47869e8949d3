"""A party as its last chase left it."""

import pytest

from core.games import read_game
from core.library import RosterEntry
from saves.campaign.folder import Campaign
from saves.campaign.parties import Parties
from tests.playing import chase, contest, go_on
from tests.tui.driving import split_game

MEMBERS = [
    {"name": "Aldric", "speed": "90' (30')"},
    {"name": "Wren", "speed": "90' (30')"},
    {"name": "Retainers", "speed": "120", "count": 3},
]
GREYS = RosterEntry.read({"name": "Greys", "kind": "party", "members": MEMBERS})


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign(tmp_path / "marsh")
    campaign.change(lambda library: library.with_saved(GREYS))
    return campaign


def carry_on(file, answers):
    go_on(file.history, answers)
    file.save()
    return file


def played(campaign, setup, answers=""):
    return carry_on(campaign.start(read_game(setup | {"seed": 7})[0].setup), answers)


def flight(game="dungeon"):
    return chase(game, (90, 90), distance=600) | {"fleeing": {"name": "Greys", "members": MEMBERS}}


def party_as_it_stands(campaign, name):
    return Parties.read(campaign).standing(name, campaign.library())


def greys(campaign):
    return party_as_it_stands(campaign, "greys")


def labels(campaign):
    return [member.label for member in greys(campaign).members]


def test_losses_speeds_and_who_is_out_carry_on_but_not_for_monsters(campaign):
    file = played(campaign, flight(), "run=4 count=Retainers:2 speed=Retainers:60 leave=Wren end")
    party = greys(campaign)
    assert [(m.label, m.speed) for m in party.members] == [
        ("Aldric", "90' (30')"),
        ("Retainers ×2", 60),
    ]
    assert (party.size, party.speed, party.out, party.rounds_run) == (3, "60", ("Wren",), 4)
    assert party.left_in.path == file.path
    assert party_as_it_stands(campaign, "Gnolls") is None


def test_a_plain_side_keeps_its_size_and_speed(campaign):
    played(campaign, chase("dungeon", (90, 90), distance=60), "fleeing-size=5 fleeing-speed=60")
    party = party_as_it_stands(campaign, "The party")
    assert (party.size, party.speed, party.members) == (5, "60", ())


def test_a_speed_on_land_is_not_taken_for_one_on_water(campaign):
    played(campaign, flight(), "speed=Aldric:60")
    party = Parties.read(campaign).standing("Greys", campaign.library(), on_water=True)
    assert party.members[0].feet(on_water=True) == 30


def test_the_prey_of_a_contest_is_out_until_it_gets_away(campaign):
    played(campaign, flight(), "run=3 stand")
    assert (greys(campaign).out, greys(campaign).rounds_run) == ((), 3)
    swallowed = played(campaign, contest())
    assert (greys(campaign).out, greys(campaign).rounds_run) == (("Wren",), 0)
    carry_on(swallowed, "end=escaped")
    assert greys(campaign).out == ()


def test_a_split_party_is_whoever_is_not_caught_in_either_game(campaign):
    first = played(campaign, flight(), "run=2")
    other = carry_on(split_game(first, ["Wren"], 2), "run=3")
    assert labels(campaign) == ["Aldric", "Wren", "Retainers ×3"]
    assert (greys(campaign).rounds_run, greys(campaign).left_in.path) == (5, first.path)
    carry_on(other, "stand")
    assert labels(campaign) == ["Aldric", "Retainers ×3"]
    carry_on(first, "undo")
    assert labels(campaign) == ["Aldric", "Wren", "Retainers ×3"]


def test_running_does_not_carry_past_days_in_the_wilderness(campaign):
    played(campaign, flight(), "run=9 end")
    days = played(campaign, flight("wilderness"))
    assert greys(campaign).rounds_run == 9
    carry_on(days, "100 1")
    assert (days.history.state.day > 0, greys(campaign).rounds_run) == (True, 0)


@pytest.mark.parametrize(("seconds_later", "rounds"), [(5, 0), (-5, 9)])
def test_a_rest_outranks_only_earlier_chases(campaign, seconds_later, rounds):
    begun = int(played(campaign, flight(), "run=9 end").started_at.timestamp())
    campaign.change(lambda library: library.with_saved(GREYS.rested(begun + seconds_later)))
    assert greys(campaign).rounds_run == rounds


def test_the_library_is_saved_in_the_newest_format_whatever_it_holds(campaign):
    campaign.library_path.write_text("format = 1\n")
    campaign.change(lambda library: library.with_saved(RosterEntry(name="Greys", speed="90")))
    assert campaign.library_path.read_text().startswith("format = 3\n")
    assert campaign.change(lambda library: library.with_saved(GREYS)).roster == (GREYS,)


def test_a_straggler_who_was_caught_leaves_no_running_to_the_rest(campaign):
    first = played(campaign, flight(), "run")
    carry_on(split_game(first, ["Wren"], 2), "run=3 stand")
    carry_on(first, "cut-off")
    assert greys(campaign).rounds_run == first.history.state.fleeing_run
