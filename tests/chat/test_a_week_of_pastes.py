"""A random week of chat, pasted day by day as the Discord client would copy it on that day."""

import random
from datetime import date, datetime, timedelta
from typing import NamedTuple

import pytest

from saves.chat.inbox import Delivery
from saves.service import OpenCampaign
from tests.chat.chatting import answers, chat_campaign, day, public_game
from tests.playing import contest, play
from tests.tui.driving import saved

PREY = {"Tam": "tamsin", "Pip": "pip_pip"}
BADGES = ("", " [MIRE], ", "\nOP\n", "Role icon, Snacks")
TALK = ("Hm.", "20", "pass?", "brb — back at 5:30", "nice (edited)")


class Sent(NamedTuple):
    at: datetime
    author: str
    text: str
    # What stands above its heading, if it is a reply.
    quote: str = ""
    is_roll: bool = False


def roll_by_a_bot(chance, at, who, face, game):
    """A request if the bot needs one, and its reply."""
    match chance.choice(["Avrae", "Dice Maiden", "rollem"]):
        case "Avrae":
            text = f"@{who}  🎲\n{game}: 1d20 ({face})\nTotal: {face}"
            return [Sent(at, "Avrae", text, is_roll=True)]
        case "Dice Maiden":
            text = f"🎲 {who} Request: 1d20 Roll: [{face}] = {face} Reason: {game}"
            return [Sent(at, "Dice Maiden", text, f"{who}\n used \nroll\n", True)]
    reply = f"'{game}',  {face}  ⟵ [{face}] 1d20"
    return [
        Sent(at, who, f"1d20 {game}"),
        Sent(at, "rollem", reply, f"\n@{who}\n1d20 {game}\n\n", True),
    ]


def a_day_of_chat(chance, today, pairs):
    """Every pair is lost by the prey, so each game takes one a day. Faces often repeat."""
    rolls = []
    for prey, player in PREY.items():
        pairs[prey].append(pair := (chance.randint(4, 6), chance.randint(2, 4)))
        rolls += [("old grum", pair[0], prey), (player, pair[1], "Grumblemaw")]
    chance.shuffle(rolls)
    at, chat = datetime.fromisoformat(f"{today} 13:00"), []
    for who, face, game in rolls:
        at += timedelta(minutes=chance.choice([0, 0, 1, 30]))
        if chance.random() < 0.5:
            chat.append(Sent(at, chance.choice([who, "onlooker"]), chance.choice(TALK)))
        chat += roll_by_a_bot(chance, at, who, face, game)
    return chat


def as_copied(chance, chat, is_24_hours):
    """The text under each heading, with the places in the chat of the messages that are in it."""
    sections = []
    for place, sent in enumerate(chat):
        before = chat[place - 1] if place else None
        is_soon = before and sent.at - before.at < timedelta(minutes=7)
        if is_soon and before.author == sent.author and not sent.quote:
            sections[-1][1] += f"{sent.text}\n"
            sections[-1][2].append(sent)
            continue
        clock = f"{sent.at:%H:%M}" if is_24_hours else f"{sent.at.hour - 12}:{sent.at:%M} PM"
        dated = f"{sent.at:%d.%m.%Y} " if is_24_hours else f"{sent.at:%m/%d/%Y} "
        when = {0: "", 1: "Yesterday at "}.get((date.today() - sent.at.date()).days, dated)
        badge = "\nAPP\n" if sent.is_roll else chance.choice(BADGES)
        sections.append(
            [sent.quote, f"{sent.author}{badge} — {when}{clock}\n{sent.text}\n", [sent]]
        )
    return sections


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 20))]
)
def test_the_games_are_those_of_the_dice_played_directly_and_each_roll_has_one_row(clock, seed):
    chance, campaign = random.Random(seed), OpenCampaign(chat_campaign())
    paths = {prey: public_game(prey, first_day=day(0)) for prey in PREY}
    chat, pairs, last_pasted = [], {prey: [] for prey in PREY}, None
    for days in range(7):
        clock.days = days
        chat = [sent for sent in chat if sent.text not in TALK or chance.random() < 0.7]
        chat += a_day_of_chat(chance, day(0), pairs)
        if days < 6 and chance.random() < 0.3:
            continue
        sections = as_copied(chance, chat, is_24_hours=chance.random() < 0.5)
        starts = [n for n, each in enumerate(sections) if any(s is last_pasted for s in each[2])]
        copied = sections[chance.randint(0, starts[0]) if starts else 0 :]
        text = "".join(quote + lines for quote, lines, _sent in copied)
        items = campaign.take(Delivery([campaign.read(text)])).items
        assert sum(bool(item.message.faces) for item in items) == sum(
            sent.is_roll for each in copied for sent in each[2]
        )
        last_pasted = chat[-1]
    for prey, path in paths.items():
        direct = play(contest(), [f"{pred},{face}" for pred, face in pairs[prey]])
        assert saved(path).state.but(first_day=None) == direct.state
        assert answers(path)[1::2] == [f"{pred},{face}" for pred, face in pairs[prey]]
