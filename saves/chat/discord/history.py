"""A channel's history as the inbox's messages: whose each die is, and what cannot be trusted."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from core.chat.messages import Message, word_in
from core.chat.replies import bare_lines, read_reply, read_request

# Discord gives a bot this long to fill in a reply that it has begun.
_LONGEST_LOADING = timedelta(minutes=15)


class User(NamedTuple):
    id: str
    name: str
    is_bot: bool = False


class Bot(NamedTuple):
    user: User
    # Whether it has the Message Content intent.
    reads_content: bool
    invitation: str


class Said(NamedTuple):
    """One of Discord's messages."""

    id: int
    at: datetime
    author: User
    text: str
    # It is Discord's own notice, or from a webhook or an app that any user could have set up.
    is_ignored: bool
    is_loading: bool
    # It has a picture or the like, and so may well have no text.
    has_more: bool
    # The user whose command it answers, or else whom it replies to, and what that message says.
    asker: User | None
    request: str
    mentions: tuple[User, ...]


def readable(history: Sequence[Said], bot: Bot) -> tuple[Sequence[Said], bool]:
    """The messages before any that cannot be read yet, and whether the intent is the cause."""
    others = [said for said in history if not said.is_ignored and said.author.id != bot.user.id]
    # A message that mentions the bot has its text even without the intent.
    sees_text = any(said.text and bot.user not in said.mentions for said in others)
    for said in others:
        if said.is_loading:
            if datetime.now(UTC) - said.at < _LONGEST_LOADING:
                return history[: history.index(said)], False
        elif not said.text and not (bot.reads_content and (sees_text or said.has_more)):
            return history[: history.index(said)], True
    return history, False


def messages_in(
    said: Said, channel: str, given: date, bot: Bot, names: Mapping[str, str]
) -> Iterator[Message]:
    """A bot's roll, or each of a player's lines that is an answer. `names` are users', by id."""
    if said.is_ignored or said.author.id == bot.user.id:
        return
    blank, lines = Message(id=str(said.id), given=given, channel=channel), bare_lines(said.text)
    if not said.author.is_bot:
        for place, word in enumerate(filter(None, map(word_in, lines))):
            player = {"who": said.author.name, "discord": said.author.id}
            yield blank.but(id=f"{said.id}:{place}", text=word, word=word, **player)
    # Only a whole message counts, so a roll's comment cannot pass for another roll.
    elif (reply := read_reply(lines)) and reply.length == len(lines):
        known = {**names, **{user.id: user.name for user in said.mentions}}
        roller = said.asker or User(reply.discord, known.get(reply.discord, reply.discord))
        _dice, comment = read_request(said.request) or ("", "")
        message = blank.but(who=roller.name, discord=roller.id, bot=said.author.name, about=comment)
        yield reply.added_to(message)


def speakers(history: Sequence[Said]) -> list[User]:
    """The people who have spoken or rolled, the latest first."""
    users = (u for said in history[::-1] if not said.is_ignored for u in (said.author, said.asker))
    return list({user.id: user for user in users if user and not user.is_bot}.values())
