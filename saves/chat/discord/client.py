"""The few requests that Getaway makes of Discord. Only this module knows hikari."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from time import sleep
from typing import Self, TypeVar

import aiohttp
import hikari

from core.reading.text import clean
from core.wording.language import _
from saves.chat.discord.history import Bot, Said, User
from saves.chat.discord.troubles import (
    PAUSES,
    CannotConnect,
    ChannelRefused,
    NoAnswer,
    TooSoon,
    Trouble,
    no_history,
)

T = TypeVar("T")
_PAGE = 100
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


class Discord:
    """Each call blocks, waits out any rate limit, and raises a `Trouble` if it fails."""

    def __init__(self, token: str) -> None:
        self._token, self._runner = token, asyncio.Runner()
        # hikari's own retries would repeat a send that may have arrived.
        self._app = hikari.RESTApp(url=os.environ.get("GETAWAY_DISCORD_API") or None, max_retries=0)

    def __enter__(self) -> Self:
        async def start() -> None:
            await self._app.start()
            self._rest = self._app.acquire(self._token, hikari.TokenType.BOT)
            self._rest.start()

        self._runner.run(start())
        return self

    def __exit__(self, *_error: object) -> None:
        with self._runner:
            self._runner.run(self._rest.close())
            self._runner.run(self._app.close())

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

    def latest(self, channel: str, back_to: int = 0, most: int = _PAGE) -> list[Said]:
        """The newest messages, oldest first, as far back as the first that is not after an id.

        Unlike `after`, this tells a hidden history from one with nothing new.
        """

        async def read() -> list[Said]:
            found = []
            async for message in self._rest.fetch_messages(int(channel)):
                found.append(_said(message))
                if message.id <= back_to or len(found) == most:
                    break
            return found

        if not (found := self._ask(read, channel)):
            about = self._ask(lambda: self._rest.fetch_channel(int(channel)), channel)
            if getattr(about, "last_message_id", None):
                raise no_history(channel)
        return found[::-1]

    def after(self, channel: str, last: int, *, may_be_hidden: bool = True) -> list[Said]:
        """Every message after an id, oldest first."""
        if may_be_hidden:
            found = self.latest(channel, back_to=last)
            if len(found) < _PAGE or found[0].id <= last:
                return [said for said in found if said.id > last]
        messages = self._ask(lambda: self._rest.fetch_messages(int(channel), after=last), channel)
        return sorted(map(_said, messages), key=lambda said: said.id)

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

        try:
            return self._runner.run(run())
        except (hikari.HikariError, aiohttp.ClientError, OSError) as error:
            raise _trouble(error, channel) from None
        except (LookupError, TypeError, ValueError, AssertionError):
            cure = _("Try again later. If it goes on, upgrade Getaway and hikari.")
            raise _NotUnderstood(_("its answer cannot be read"), cure) from None


class _NotUnderstood(Trouble):
    pass


def _trouble(error: Exception, channel: str) -> Trouble:
    match error:
        case hikari.UnauthorizedError():
            cure = _("Reset it in the Developer Portal, under Bot, and connect Discord again.")
            return CannotConnect(_("the token is refused"), cure)
        case hikari.ForbiddenError():
            cure = _(
                "Invite the bot, and in channel {id} give it View Channel, Read Message History "
                "and Send Messages, in threads too.",
                id=channel,
            )
            return ChannelRefused(_("the bot lacks a permission"), cure)
        case hikari.NotFoundError():
            cure = _("Channel {id} is deleted or mistyped. Copy its link again.", id=channel)
            return ChannelRefused(_("there is no such channel"), cure)
        case hikari.RateLimitTooLongError():
            cure = _("Try again in {n} seconds.", n=round(error.retry_after))
            return TooSoon(_("too many requests"), cure, error.retry_after)
        case hikari.ClientHTTPResponseError():
            cure = _(
                "In channel {id} it says: {words}", id=channel, words=clean(str(error.message))
            )
            return ChannelRefused(_("the request is refused"), cure)
        case hikari.HTTPResponseError():
            return NoAnswer(_("its servers are failing"), _("Try again later. Nothing is lost."))
    return NoAnswer(_("no connection"), _("Check the network, and try again. Nothing is lost."))


def _user(user: hikari.User) -> User:
    return User(str(user.id), clean(user.global_name or user.username), user.is_bot)


def _said(message: hikari.Message) -> Said:
    command, answered = message.interaction_metadata, message.referenced_message
    owners = command.authorizing_integration_owners if command else {}
    is_own_app = bool(owners) and hikari.ApplicationIntegrationType.GUILD_INSTALL not in owners
    asker = command.user if command else answered and answered.author
    extras = message.attachments, message.embeds, message.stickers, message.components
    return Said(
        id=int(message.id),
        at=message.timestamp,
        author=_user(message.author),
        text=message.content or "",
        is_ignored=is_own_app
        or bool(message.webhook_id and not command)
        or message.type not in _WRITTEN,
        is_loading=hikari.MessageFlag.LOADING in message.flags,
        has_more=any((*extras, message.poll, message.message_snapshots)),
        asker=_user(asker) if asker else None,
        request=(answered and answered.content) or "",
        mentions=tuple(map(_user, (message.user_mentions or {}).values())),
    )
