"""The few requests that Getaway makes of Discord. Only this module knows hikari."""

import asyncio
import json
import logging
import os
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from http import HTTPStatus
from itertools import count
from time import sleep
from typing import Any, NamedTuple, Self, TypeVar, cast

import aiohttp
import hikari
from hikari.impl import EntityFactoryImpl, HTTPSettings, ProxySettings, RESTClientImpl

from core.reading.text import clean
from core.wording.language import _
from saves.campaign.group import now
from saves.discord.history import Bot, DiscordMessage, User
from saves.discord.troubles import (
    PAUSES,
    CannotConnect,
    ChannelRefused,
    NoAnswer,
    TooSoon,
    Trouble,
    no_history,
    too_soon,
)

T = TypeVar("T")
_PAGE = 100
# In seconds. A longer wait than this for a rate limit is left to the next round.
_SHORTEST_WAIT, _LONGEST_WAIT, _LONGEST_REQUEST = 0.1, 60, 30
_MOST_WAITS = 5
# Discord's codes for "Missing Access" and "Missing Permissions".
_NO_PERMISSION = (50001, 50013)
_READS_CONTENT = (
    hikari.ApplicationFlags.MESSAGE_CONTENT_INTENT
    | hikari.ApplicationFlags.MESSAGE_CONTENT_INTENT_LIMITED
)
_NEEDED = (
    hikari.Permissions.VIEW_CHANNEL
    | hikari.Permissions.READ_MESSAGE_HISTORY
    | hikari.Permissions.SEND_MESSAGES
    | hikari.Permissions.SEND_MESSAGES_IN_THREADS
)
_WRITTEN = (hikari.MessageType.DEFAULT, hikari.MessageType.REPLY, hikari.MessageType.CHAT_INPUT)
# Its warnings would be written over the app's screen.
logging.getLogger("hikari").addHandler(logging.NullHandler())


class _Unparsed(NamedTuple):
    """In place of a message that hikari cannot parse."""

    id: int


class _Entities(EntityFactoryImpl):
    """One message that hikari cannot parse must not cost us the page that it is on."""

    def deserialize_message(self, payload: Any) -> Any:
        try:
            return super().deserialize_message(payload)
        except (
            LookupError,
            TypeError,
            ValueError,
            AttributeError,
            AssertionError,
            hikari.HikariError,
        ):
            return _Unparsed(int(payload["id"]))


async def _check_rate_limit(response: aiohttp.ClientResponse) -> None:
    """hikari would ask again at once after a global limit, and takes Cloudflare's for a failure."""
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        waits = [_SHORTEST_WAIT]
        with suppress(ValueError, LookupError):
            waits.append(float(response.headers["Retry-After"]))
        with suppress(ValueError, LookupError, TypeError):
            waits.append(float(json.loads(await response.read())["retry_after"]))
        raise too_soon(max(waits) if waits[1:] else _LONGEST_WAIT)


class Discord:
    """Each call blocks, waits out a short rate limit, and raises a `Trouble` if it fails."""

    def __init__(self, token: str) -> None:
        self._token, self._runner = token, asyncio.Runner()

    def __enter__(self) -> Self:
        async def start() -> None:
            self._session = aiohttp.ClientSession(
                raise_for_status=_check_rate_limit,
                trust_env=True,
                timeout=aiohttp.ClientTimeout(total=_LONGEST_REQUEST),
            )
            self._rest = RESTClientImpl(
                cache=None,
                entity_factory=_Entities(cast(Any, None)),
                executor=None,
                http_settings=HTTPSettings(),
                proxy_settings=ProxySettings(trust_env=True),
                client_session=self._session,
                client_session_owner=False,
                max_rate_limit=_LONGEST_WAIT,
                # hikari's own retries would repeat a send that may have arrived.
                max_retries=0,
                token=self._token,
                token_type=hikari.TokenType.BOT,
                rest_url=os.environ.get("GETAWAY_DISCORD_API") or None,
            )
            self._rest.start()

        self._runner.run(start())
        return self

    def __exit__(self, *_error: object) -> None:
        with self._runner:
            self._runner.run(self._rest.close())
            self._runner.run(self._session.close())

    def bot(self) -> Bot:
        user = self._ask(self._rest.fetch_my_user)
        client_id, reads_content = user.id, True
        # Without these the bot still works: an empty message also shows that the intent is off.
        with suppress(ChannelRefused, _NotUnderstood):
            application = self._ask(self._rest.fetch_application)
            client_id, reads_content = application.id, bool(application.flags & _READS_CONTENT)
        invitation = (
            "https://discord.com/oauth2/authorize"
            f"?client_id={client_id}&scope=bot&permissions={_NEEDED.value}"
        )
        return Bot(_user(user), reads_content, invitation)

    def channel_name(self, channel: str) -> str:
        found = self._ask(lambda: self._rest.fetch_channel(int(channel)), channel)
        if not isinstance(found, hikari.TextableGuildChannel):
            cure = _("Give a text channel or a thread of your server.")
            raise ChannelRefused(_("nobody can write in that channel"), cure)
        return clean(found.name or channel)

    def latest(self, channel: str, back_to: int = 0, most: int = _PAGE) -> list[DiscordMessage]:
        """The newest messages, oldest first, as far back as the first that is not after an id.

        Unlike `after`, this tells a hidden history from one with nothing new.
        """

        async def read() -> list[hikari.Message]:
            found = []
            async for message in self._rest.fetch_messages(int(channel)):
                found.append(message)
                if message.id <= back_to or len(found) == most:
                    break
            return found

        if not (found := self._ask(read, channel)):
            about = self._ask(lambda: self._rest.fetch_channel(int(channel)), channel)
            if getattr(about, "last_message_id", None):
                raise no_history(channel)
        return self._read_all(found, channel)

    def after(self, channel: str, last: int, *, may_be_hidden: bool = True) -> list[DiscordMessage]:
        """Every message after an id, oldest first."""
        if may_be_hidden:
            found = self.latest(channel, back_to=last)
            if len(found) < _PAGE or found[0].id <= last:
                return [each for each in found if each.id > last]
        messages = self._ask(lambda: self._rest.fetch_messages(int(channel), after=last), channel)
        return self._read_all(messages, channel)

    def _read_all(
        self, messages: Sequence[hikari.Message | _Unparsed], channel: str
    ) -> list[DiscordMessage]:
        def link(message: _Unparsed) -> DiscordMessage:
            about = self._ask(lambda: self._rest.fetch_channel(int(channel)), channel)
            server = getattr(about, "guild_id", "@me")
            address = f"https://discord.com/channels/{server}/{channel}/{message.id}"
            return DiscordMessage(message.id, now(), User("", ""), link=address)

        read = (link(each) if isinstance(each, _Unparsed) else _read(each) for each in messages)
        return sorted(read, key=lambda each: each.id)

    def send(self, channel: str, text: str, pings: Sequence[str], nonce: str) -> int:
        """Send one message, once, and return its id. It notifies nobody but the `pings`."""
        users = [int(user) for user in pings]
        sent = self._try(
            lambda: self._rest.create_message(int(channel), text, nonce=nonce, user_mentions=users),
            channel,
        )
        return int(sent.id)

    def _ask(self, request: Callable[[], Awaitable[T]], channel: str = "") -> T:
        """Make a request that changes nothing, and so may be repeated."""
        for pause in PAUSES:
            with suppress(NoAnswer):
                return self._try(request, channel)
            sleep(pause)
        return self._try(request, channel)

    def _try(self, request: Callable[[], Awaitable[T]], channel: str) -> T:
        async def run() -> T:
            return await request()

        for waits in count():
            try:
                return self._runner.run(run())
            except TooSoon as limit:
                if limit.seconds >= _LONGEST_WAIT or waits == _MOST_WAITS:
                    raise
                sleep(limit.seconds)
            except (hikari.HikariError, aiohttp.ClientError, OSError) as error:
                raise _trouble(error, channel) from None
            except (LookupError, TypeError, ValueError, AssertionError):
                break
        cure = _("Try again later. If it goes on, upgrade Getaway and hikari.")
        raise _NotUnderstood(_("its answer cannot be read"), cure)


class _NotUnderstood(Trouble):
    pass


def _trouble(error: Exception, channel: str) -> Trouble:
    match error:
        case hikari.UnauthorizedError():
            cure = _("Reset it in the Developer Portal, under Bot, and connect Discord again.")
            return CannotConnect(_("the token is refused"), cure)
        case hikari.ForbiddenError(code=code) if code in _NO_PERMISSION:
            cure = _(
                "Invite the bot, and in channel {id} give it View Channel, Read Message History "
                "and Send Messages, in threads too. A private thread needs the bot added to it.",
                id=channel,
            )
            return ChannelRefused(
                _("the bot lacks a permission"), f"{_its_words(error, channel)} {cure}"
            )
        case hikari.NotFoundError():
            cure = _("Channel {id} is deleted or mistyped. Copy its link again.", id=channel)
            return ChannelRefused(_("there is no such channel"), cure)
        case hikari.RateLimitTooLongError():
            return too_soon(error.retry_after)
        case hikari.ClientHTTPResponseError():
            return ChannelRefused(_("the request is refused"), _its_words(error, channel))
        case hikari.HTTPResponseError():
            return NoAnswer(_("its servers are failing"), _("Try again later. Nothing is lost."))
    if any(isinstance(each, aiohttp.ClientSSLError) for each in (error, error.__cause__)):
        cure = _(
            "A proxy or an antivirus program may be in the way. To trust its certificate, "
            "give the path of that in SSL_CERT_FILE."
        )
        return Trouble(_("its certificate is not trusted"), cure)
    return NoAnswer(_("no connection"), _("Check the network, and try again. Nothing is lost."))


def _user(user: hikari.User) -> User:
    return User(str(user.id), clean(user.global_name or user.username), user.is_bot)


def _its_words(error: hikari.ClientHTTPResponseError, channel: str) -> str:
    words = clean(str(error.message)).removesuffix(".")
    return _(
        "In channel {id}, Discord says: {words} (code {code}).",
        id=channel,
        words=words,
        code=error.code,
    )


def _read(message: hikari.Message) -> DiscordMessage:
    command, request = message.interaction_metadata, message.referenced_message
    owners = command.authorizing_integration_owners if command else {}
    is_own_app = bool(owners) and hikari.ApplicationIntegrationType.GUILD_INSTALL not in owners
    mentions = tuple(map(_user, (message.user_mentions or {}).values()))
    replies_to = _user(request.author) if request and request.author else None
    is_reply = message.type == hikari.MessageType.REPLY or message.message_reference
    if is_reply and not request and len(mentions) == 1:
        # The request has been deleted, but the reply still pings its author.
        replies_to = mentions[0]
    extras = message.attachments, message.embeds, message.stickers, message.components
    return DiscordMessage(
        id=int(message.id),
        at=message.timestamp.astimezone().replace(tzinfo=None),
        author=_user(message.author),
        text=message.content or "",
        is_ignored=is_own_app
        or bool(message.webhook_id and not command)
        or message.type not in _WRITTEN,
        is_thinking=hikari.MessageFlag.LOADING in message.flags,
        has_more=any((*extras, message.poll, message.message_snapshots, message.activity)),
        commanded_by=_user(command.user) if command else None,
        replies_to=replies_to,
        request=request.content or None if request and not request.edited_timestamp else None,
        mentions=mentions,
    )
