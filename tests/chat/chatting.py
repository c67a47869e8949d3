"""A campaign that is played by chat, and text as the Discord client copies it."""

from datetime import timedelta

from saves.campaign.folder import Campaign
from saves.campaign.group import today
from saves.chat.inbox import Delivery
from saves.service import OpenCampaign
from tests.chat.stand_in import AVRAE, user
from tests.playing import contest
from tests.tui.driving import saved, write_campaign, write_game

IDS = {"tamsin": 310000000000000001, "old grum": 310000000000000002, "pip_pip": 310000000000000003}
PLAYERS = [
    {"name": name, "discord": str(IDS[name]), "plays": [side]}
    for name, side in (("tamsin", "Tam"), ("old grum", "Grumblemaw"), ("pip_pip", "Pip"))
]


def day(from_today):
    return today(Campaign.default().folder) + timedelta(days=from_today)


def chat_campaign(**more):
    return write_campaign(**{"players": PLAYERS} | more)


def public_game(prey="Tam", *switches, answers="", **more):
    setup = contest(*switches, **{"pred": "Grumblemaw", "prey": prey} | more)
    return write_game(setup, ["note=It begins.", *answers.split()], prey.lower())


def paste(text, path=None):
    """Run the inbox on a text. Returns what became of each message: a status, or a reason."""
    campaign, named = OpenCampaign.at(path or Campaign.default().folder)
    outcome = campaign.take(
        Delivery([campaign.read(text)], named=named and path, only_named=bool(named))
    )
    assert outcome.unsaved == []
    return [item.reason.name if item.reason else item.status for item in outcome.items]


def answers(path):
    history = saved(path)
    return [step.answer for n in history.standing if (step := history.steps[n]).is_play]


def said(who, text, minute=0):
    return f"{who} — Today at 1:{minute:02} PM\n{text}\n"


def from_bot(name, text, minute=0):
    return f"{name}\nAPP\n — Today at {1 + minute // 60}:{minute % 60:02} PM\n{text}\n"


def avrae(who, *faces, minute=0, sides=20, comment="Result"):
    shown = ", ".join(map(str, faces))
    text = f"@{who}  🎲\n{comment}: {len(faces)}d{sides} ({shown})\nTotal: {sum(faces)}"
    return from_bot("Avrae", text, minute)


def person(name):
    return user(IDS.get(name, 42), name)


def roll(discord, name, face, comment="Result", **more):
    """A player's roll by Avrae, in the stand-in for Discord."""
    who = person(name)
    text = f"<@{who['id']}>  :game_die:\n**{comment}**: 1d20 ({face})\n**Total**: {face}"
    return discord.say(AVRAE, text, mentions=[who], **more)
