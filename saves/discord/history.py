"""A channel's history as the inbox's messages: whose each die is, and what cannot be trusted."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from core.chat.messages import SHORT_LINE, Message, Reason
from core.chat.replies import Reply, requests_in, sent_replies, shows_a_die, without_markdown
from core.reading.text import clean, shorten

# Discord gives a bot this long to fill in a reply that it has begun.
_LONGEST_THINKING = timedelta(minutes=15)


class User(NamedTuple):
    id: str
    name: str
    is_bot: bool = False


class Bot(NamedTuple):
    user: User
    # Whether it has the Message Content intent.
    reads_content: bool
    invitation: str


class DiscordMessage(NamedTuple):
    id: int
    # In local time.
    at: datetime
    author: User
    text: str = ""
    # It is Discord's own notice, or from a webhook or an app that any user could have set up.
    is_ignored: bool = False
    is_thinking: bool = False
    # It has a picture or the like, and so may well have no text.
    has_more: bool = False
    # The user whose slash command it answers.
    commanded_by: User | None = None
    # The user to whom it replies, and their message if that has been neither edited nor deleted.
    replies_to: User | None = None
    request: str | None = None
    mentions: tuple[User, ...] = ()
    # Only for one that could not be parsed: where the GM can see it.
    link: str = ""


def readable(history: Sequence[DiscordMessage], bot: Bot) -> Sequence[DiscordMessage]:
    """The messages before the first whose text Discord withholds, for want of the intent."""
    others = [each for each in history if not (each.is_ignored or each.author.id == bot.user.id)]
    # A message that mentions the bot has its text even without the intent.
    sees_text = any(each.text and bot.user not in each.mentions for each in others)
    for each in others:
        may_be_empty = (
            each.is_thinking or each.link or (bot.reads_content and (sees_text or each.has_more))
        )
        if not (each.text or may_be_empty):
            return history[: history.index(each)]
    return history


def held_back(history: Sequence[DiscordMessage], now: datetime) -> list[int]:
    """The ids of replies that a bot is still writing, and of their users' later dice."""
    held, waiting_users = [], set[User | None]()
    for each in history:
        if each.is_thinking and not each.is_ignored and now - each.at < _LONGEST_THINKING:
            held.append(each.id)
            waiting_users.add(each.commanded_by)
        elif each.author.is_bot and waiting_users:
            owners = (_owner(reply, each) for reply in sent_replies(each.text))
            held += [each.id] * any(owner and owner in waiting_users for owner in owners)
    return held


def messages_in(
    sent: DiscordMessage, blank: Message, bot: Bot, names: Mapping[str, str]
) -> list[Message]:
    """A bot's dice, or a player's answers. `names` are the players' own, by their Discord ids."""
    if sent.link:
        found = [blank.but(text=sent.link, flaw=Reason.UNREADABLE_MESSAGE)]
    elif sent.is_ignored or sent.author.id == bot.user.id:
        found = []
    elif sent.author.is_bot:
        found = [*_dice(sent, blank.but(bot=sent.author.name))]
    else:
        found = _words(sent, blank.but(who=sent.author.name, discord=sent.author.id), bot)
    return [
        each.but(id=f"{sent.id}:{place}", who=names.get(each.discord, each.who))
        for place, each in enumerate(found)
    ]


def _words(sent: DiscordMessage, blank: Message, bot: Bot) -> list[Message]:
    text, mentions = re.subn(rf"<@!?{bot.user.id}>[,:]?", " ", sent.text)
    lines = [clean(without_markdown(line)) for line in text.splitlines()]
    blank = blank.but(mentions_bot=bool(mentions))
    said = [*filter(None, (blank.saying(line) for line in lines if not requests_in(line)))]
    if mentions and not any(each.word for each in said):
        return [blank.but(text=shorten(" ".join(lines), SHORT_LINE), flaw=Reason.MENTION)]
    return [each if each.word else each.but(mentions_bot=False) for each in said]


def _dice(sent: DiscordMessage, blank: Message) -> Iterator[Message]:
    replies = sent_replies(sent.text)
    if not replies and shows_a_die(sent.text):
        user = sent.commanded_by or sent.replies_to or next(iter(sent.mentions), User("", ""))
        shown = shorten(clean(without_markdown(sent.text)), SHORT_LINE)
        yield blank.but(who=user.name, discord=user.id, text=shown, flaw=Reason.UNCLEAR_REPLY)
    # A label of several lines can pass for several labelled rolls. Only the request can show
    # that it had none, and if that has been edited or deleted, the GM is asked.
    is_in_doubt = len(replies) > 1 and bool(replies[0].comment) and not _is_plain(sent.request)
    for place, reply in enumerate(replies):
        user = (None if is_in_doubt else _owner(reply, sent)) or User("", "")
        yield from reply._replace(comment=clean(reply.comment)).messages(
            blank.but(who=user.name, discord=user.id, may_serve_fate=not place)
        )


def _is_plain(request: str | None) -> bool:
    return request is not None and "⟵" not in request


def _owner(reply: Reply, sent: DiscordMessage) -> User | None:
    """Who rolled a die, going only by what Discord itself says, which no player can forge."""
    match reply.bot:
        case "avrae":
            return next((user for user in sent.mentions if user.id == reply.discord), None)
        case "maiden":
            return sent.commanded_by
        case "rollem":
            return sent.replies_to
    return None


def speakers(history: Sequence[DiscordMessage]) -> list[User]:
    """The people who have spoken or rolled, the latest first."""
    heard = (each for each in history[::-1] if not (each.is_ignored or each.link))
    users = (user for each in heard for user in (each.author, each.commanded_by, each.replies_to))
    return list({user.id: user for user in users if user and not user.is_bot}.values())
