"""Connecting Discord: the bot's token, then its invitation and a channel, then the GM's yes."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from textual import work
from textual.app import ComposeResult

from core.errors import GetawayError, Refused
from core.reading.text import shorten
from core.reading.values import read_discord_id
from core.wording.language import N_, _
from saves.campaign.folder import Campaign
from saves.campaign.group import group_or_nobody
from saves.discord.account import connect, has_token, save_token
from saves.discord.channels import forget_unused_channels
from saves.discord.history import Bot
from saves.discord.troubles import no_intent
from saves.service import OpenCampaign
from tui.background import in_daemon_thread
from tui.keys import BACK, HELP, Key
from tui.screens.common.base import BaseScreen, Dialog
from tui.screens.common.dialogs import Menu, explanation
from tui.widgets.line_input import LineInput
from tui.widgets.rows import Row

_COPY = Key("ctrl+s", "copy", N_("Copy the link"), N_("Copy the link"))
_PORTAL = "https://discord.com/developers/applications"


class _Channel(NamedTuple):
    id: str
    name: str


class StepDialog(Dialog[Any]):
    """Instructions and a line. It gives back what `check`, which asks Discord, makes of that."""

    KEYS = (Key("enter", "check", N_("Check it with Discord"), N_("Check")), _COPY, HELP, BACK)

    def __init__(
        self, title: str, text: str, link: str, entry: LineInput, check: Callable[[str], object]
    ) -> None:
        super().__init__(title)
        self._text, self._link, self._entry, self._check = text, link, entry, check

    def body(self) -> ComposeResult:
        yield from (explanation(self._text), self._entry)

    def help_topic(self) -> str:
        return "connecting"

    def allows(self, action: str) -> bool:
        return action != "copy" or bool(self._link)

    def action_copy(self) -> None:
        self.say(_("The terminal was asked to copy it."))
        self.host.copy(self._link, lambda: self.say(_("Copied.")))

    @work(exclusive=True, description="check")
    async def action_check(self) -> None:
        typed = self._entry.value.strip()
        self.say(_("Asking Discord…"))
        try:
            self.close(await in_daemon_thread(lambda: self._check(typed)))
        except GetawayError as error:
            self.say(f"✗ {error}", "bad")
            self._entry.select_all()


def connect_campaign(screen: BaseScreen[Any], campaign: Campaign, then: Callable[[], None]) -> None:
    def agreed(channel: str) -> None:
        with screen.refusals():
            campaign.change(lambda library: library.but(discord_channel=channel))
            screen.host.sync(campaign.folder, afresh=True)
            if channel:
                _offer_calendars(screen, screen.host.open_campaign(campaign), then)

    ask_channel(screen, campaign, group_or_nobody(campaign.folder).discord_channel, agreed)


def ask_channel(
    screen: BaseScreen[Any], campaign: Campaign, channel: str, agreed: Callable[[str], None]
) -> None:
    """Take the GM through the steps. `agreed` gets the channel's id, or nothing for no channel."""

    def signed_in(bot: Bot | None) -> None:
        if bot:
            screen.app.push_screen(_channel_step(bot, channel), found)

    def answered(new: _Channel, is_agreed: bool | None) -> None:
        if is_agreed:
            with screen.refusals():
                forget_unused_channels(screen.host.open_campaign(campaign))
                agreed(new.id)

    def found(new: _Channel | None) -> None:
        if new and new.id:
            screen.app.push_screen(_agreement(new.name), partial(answered, new))
        elif new:
            agreed("")

    screen.say()
    screen.app.push_screen(_token_step(), signed_in)


def _token_step() -> StepDialog:
    def check(token: str) -> Bot:
        if not (token or has_token()):
            raise Refused(_("Paste the bot's token first."))
        with connect(token) as discord:
            bot = discord.bot()
        if token:
            save_token(token)
        if not bot.reads_content:
            raise no_intent()
        return bot

    text = _(
        "1. Open {link}, press New Application, and give it a name.\n"
        "2. Under Bot, switch on Message Content Intent, and save.\n"
        "3. On the same page, press Reset Token, copy it, and paste it below.\n"
        "The token is kept on this computer, outside every campaign.",
        link=_PORTAL,
    )
    blank = _("Press Enter to keep the saved token") if has_token() else _("The bot's token")
    entry = LineInput(password=True, placeholder=blank)
    return StepDialog(_("Discord, 1 of 3: the bot"), text, _PORTAL, entry, check)


def _channel_step(bot: Bot, channel: str) -> StepDialog:
    def check(link: str) -> _Channel:
        if not (typed := read_discord_id(link)):
            return _Channel("", "")
        with connect() as discord:
            name = discord.channel_name(typed)
            discord.latest(typed, most=1)
        return _Channel(typed, name)

    text = _(
        "The token works, for the bot {name}.\n"
        "4. Open this link, and add the bot to your server:\n"
        "{link}\n"
        "5. In Discord, right-click the channel or thread, press Copy Link, and paste it below.",
        name=bot.user.name,
        link=bot.invitation,
    )
    entry = LineInput(channel, select_on_focus=True, placeholder=_("Leave empty to disconnect"))
    return StepDialog(_("Discord, 2 of 3: the channel"), text, bot.invitation, entry, check)


def _agreement(name: str) -> Menu:
    text = _(
        "The bot will read #{name} from now on. When a roll there or a day of the stay moves a "
        "contest, it posts everything in that game that is new to the players. It also tells a "
        "player why a roll did not count, and reminds players once a day.",
        name=name,
    )
    rows = [
        Row(False, (_("No, leave it as it was"),)),
        Row(True, (_("Yes, use #{name}", name=name),)),
    ]
    return Menu(_("Discord, 3 of 3: is this the channel?"), rows, text=text)


def _offer_calendars(
    screen: BaseScreen[Any], campaign: OpenCampaign, then: Callable[[], None]
) -> None:
    def chosen(is_wanted: bool | None) -> None:
        with screen.refusals():
            if is_wanted:
                campaign.start_calendars()
            then()

    if not (games := campaign.without_calendar()):
        then()
        return
    text = _(
        "These contests have no calendar, so their players could roll through many days in a few "
        "minutes: {titles}. With a calendar, each day of the game takes one real day.",
        titles=shorten("; ".join(game.title for game in games), 200),
    )
    rows = [
        Row(True, (_("Start their calendars today"),)),
        Row(False, (_("Leave them as they are"),)),
    ]
    screen.app.push_screen(Menu(_("One day of the game each day?"), rows, text=text), chosen)
