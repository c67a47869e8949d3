"""Who plays whom."""

from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from typing import Any

from textual import work

from core.chat.messages import Message
from core.games import narrator_for
from core.group import Player
from core.library import Library
from core.reading.text import matches
from core.reading.values import name_key, read_clock
from core.wording.language import N_, _
from saves.campaign.folder import Campaign
from saves.campaign.group import group_or_nobody
from saves.campaign.summaries import summaries
from saves.discord.account import connect
from saves.discord.channels import channels_of
from saves.discord.history import User, speakers
from saves.service import OpenCampaign
from tui.background import in_daemon_thread
from tui.forms.fields import TextField
from tui.forms.form import Form
from tui.keys import BACK, DELETE, HELP, MENU, QUIT, TAKE_BACK, Key
from tui.screens.common.base import BaseScreen
from tui.screens.common.dialogs import Ask, Menu
from tui.screens.library.editing import Editor, LibraryListing
from tui.widgets.rows import Row

_NEW, _NOBODY = "new", "nobody"


def sides_in_play(campaign: Campaign) -> list[str]:
    """The names of the sides of the unfinished contests, each once."""
    games = (g.game for g in summaries(campaign, "") if g.is_played_by_chat and g.is_unfinished)
    sides = (side for game in games if game for side in narrator_for(game).sides)
    return _each_once(sides)


def _each_once(names: Iterable[str]) -> list[str]:
    return sorted({name_key(name): name for name in names}.values(), key=name_key)


def ask_whom_they_play(
    screen: BaseScreen[Any], campaign: Campaign, message: Message, then: Callable[[], object]
) -> None:
    """Make a player of whoever sent a message. One who plays nobody is not asked about again."""

    def chosen(side: tuple[str] | None) -> None:
        if side:
            with screen.refusals():
                campaign.change(lambda now: now.with_player(message.who, message.discord, *side))
                then()

    group = group_or_nobody(campaign.folder)
    players = {side: _names(group.players_of([side])) for side in sides_in_play(campaign)}
    # Sides with no player come first, and of those, the one most like the name.
    sides = sorted(players, key=lambda side: (players[side], -_likeness(side, message.who)))
    rows = [Row((side,), (side, players[side])) for side in sides]
    rows.append(Row(("",), (_("Nobody"), _("Ignore their rolls"))))
    title = _("Who does {name} play?", name=message.who)
    screen.app.push_screen(Menu(title, rows, columns=(0, 30), search=True), chosen)


def _likeness(side: str, name: str) -> int:
    """The length of the longest run of letters that both have."""
    return SequenceMatcher(None, side.casefold(), name.casefold()).find_longest_match().size


def _names(players: list[Player]) -> str:
    return ", ".join(player.name for player in players)


class WhoPlaysScreen(LibraryListing):
    heading = N_("Players")
    COLUMNS = (0, 40)
    KEYS = (
        Key("enter", "choose", N_("Choose this side's player, or edit this player"), N_("Edit")),
        HELP,
        MENU,
        DELETE,
        Key("", "day_begins", N_("Set the time at which a new day begins")),
        TAKE_BACK,
        BACK,
        QUIT,
    )

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self._sides = sides_in_play(campaign)
        # Those who have spoken in the campaign's Discord channels.
        self._speakers: list[User] = []

    @work(description="speakers")
    async def on_mount(self) -> None:
        def listen() -> list[User]:
            if not (channels := channels_of(OpenCampaign(self.campaign))):
                return []
            with connect() as discord:
                return speakers([said for each in channels for said in discord.latest(each)])

        with self.refusals():
            self._speakers = await in_daemon_thread(listen)

    def help_topic(self) -> str:
        return "players"

    def headings(self) -> tuple[str, ...]:
        return _("Side"), _("Player")

    def when_empty(self) -> str:
        return _("Start a contest, and its sides are listed here.")

    def listed(self) -> list[Row]:
        library = self.library
        sides = _each_once([*(s for each in library.players for s in each.plays), *self._sides])
        rows = [Row(s, (s, _names(library.players_of([s])) or _("the GM"))) for s in sides]
        lacking = (
            _("none, so the bot can't tell which dice are theirs")
            if library.discord_channel
            else ""
        )
        players = [Row(each, (each.name, each.discord or lacking)) for each in library.players]
        rows, players = (
            [r for r in of if matches(self.search.value, *r.cells)] for of in (rows, players)
        )
        heading = [Row(None, ("",)), Row(None, (_("Player"), _("Discord id")), "heading")]
        return [*rows, *(heading if players else []), *players]

    def action_choose(self) -> None:
        if isinstance(pointed := self.rows.value, Player):
            self._edit(
                pointed, lambda new: self.change(lambda now: now.with_player_as(pointed, new))
            )
        elif pointed:
            self._pick_player(pointed)

    def _pick_player(self, side: str) -> None:
        def give(player: Player) -> None:
            def edit(library: Library) -> Library:
                return library.without_side(side).with_player(player.name, player.discord, side)

            self.change(edit, new=False)

        def chosen(choice: Player | str | None) -> None:
            with self.refusals():
                if isinstance(choice, Player):
                    give(choice)
                elif choice == _NEW:
                    self._edit(None, give)
                elif choice == _NOBODY:
                    self.action_delete()

        # Choosing a speaker who has a player's name gives that player the id.
        unlinked = [u for u in self._speakers if not self.library.player_with_id(u.id)]
        namesakes = [self.library.player(user.name) for user in unlinked]
        rows = [Row(p, (p.name,)) for p in self.library.players if p.discord or p not in namesakes]
        rows += [
            Row(Player(name=user.name, discord=user.id), (user.name, _("has spoken in Discord")))
            for user in unlinked
        ]
        playing = {player.name for player in self.library.players_of([side])}
        start = next((row.value for row in rows if row.cells[0] in playing), None)
        rows += [Row(_NEW, (_("A new player…"),)), Row(_NOBODY, (_("Nobody: the GM rolls"),))]
        title = _("Who plays {side}?", side=side)
        self.app.push_screen(Menu(title, rows, columns=(0, 30), search=True, start=start), chosen)

    def _edit(self, old: Player | None, keep: Callable[[Player], object]) -> None:
        form = Form(
            [
                TextField("name", _("Name"), _("As the chat shows it")),
                TextField("discord", _("Discord id"), _("So that posts can mention them")),
            ]
        )
        self.app.push_screen(Editor(_("Player"), form, Player, old.written() if old else {}, keep))

    def action_delete(self) -> None:
        with self.refusals():
            if isinstance(pointed := self.rows.value, Player):
                self.change(lambda library: library.with_player_as(pointed, None), new=False)
                self.say_deleted(pointed.name)
            else:
                self.change(lambda library: library.without_side(pointed), new=False)

    def action_day_begins(self) -> None:
        def keep(text: str) -> bool:
            return self.change(lambda library: library.but(day_begins=read_clock(text)), new=False)

        text = _("Rolls made before this time count for the day before.")
        title = _("A new day begins at")
        self.app.push_screen(Ask(title, keep, value=self.library.day_begins, text=text))
