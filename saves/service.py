"""An open campaign: what screens, commands and the sync all ask to list, play and post."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from datetime import timedelta
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from core.chat.audience import Audience
from core.chat.copied import read_paste
from core.chat.draft import Item
from core.chat.messages import Batch, Message
from core.chat.own_lines import OwnLines
from core.contest.state import SIDES, other_side
from core.engine.playing_on import pass_days_until
from core.errors import Refused
from core.games import narrator_for
from core.reading.values import same_name
from saves.campaign.calendar import has_days_to_pass
from saves.campaign.folder import Campaign
from saves.campaign.group import group_or_nobody, now, today
from saves.campaign.sent import Sent, posting, write_sent
from saves.campaign.summaries import Summary, describe_copy, summaries, summarise
from saves.chat.days import read_day
from saves.chat.inbox import Delivery, Inbox, InboxResult
from saves.chat.record import read_record
from saves.errors import BadFile
from saves.game.file import GameFile, digest
from saves.publishing.posts import PostPart, unsent_parts
from saves.session import Publish, Session, finish_any_split, publish_now

# Is offered the messages that are due, in order, and returns how many of them it has delivered.
Sink = Callable[[Sequence[PostPart]], int]


class PostResult(NamedTuple):
    # What is wrong with each game that had to be left out.
    unread: list[str]
    remarks: list[str]


class OpenCampaign:
    def __init__(
        self, campaign: Campaign, publish: Publish = publish_now, open_games: Sequence[Session] = ()
    ) -> None:
        """`open_games` are the sessions of any games that are on a screen."""
        self.campaign, self.folder = campaign, campaign.folder
        self._publish, self._open_games = publish, open_games

    @classmethod
    def at(cls, path: Path) -> tuple["OpenCampaign", Summary | None]:
        """The campaign that a path names; or that of the game that it names, and that game."""
        if campaign := Campaign.open(path):
            return cls(campaign), None
        opened = cls(Campaign.of(path))
        return opened, opened.game(path)

    def games(self) -> list[Summary]:
        """The games in play and in the archive, the one written last first."""
        return summaries(self.campaign)

    def game(self, path: Path) -> Summary:
        """One game that can be played and posted. Raises `BadFile`, or `Refused` for a copy."""
        if summarise(path).problem:
            GameFile.open(path)  # It raises the error itself, of its own kind.
        listed = (game for game in self.games() if game.path.absolute() == path.absolute())
        game = next(listed, None) or summarise(path)
        if game.copy_of:
            raise Refused(describe_copy(path, game.copy_of))
        return game

    def session(self, path: Path) -> Session:
        """The session of a game that is on a screen, or else a new one, which does not publish."""
        for session in self._open_games:
            file = session.file
            if file.path.resolve() == path.resolve() and not (
                file.unsaved or file.changed_on_disk()
            ):
                return session
        return Session(GameFile.open(path), lambda *_game: [])

    # Dice from a chat

    def read(self, text: str) -> Batch:
        """A pasted text as messages. Raises `Refused` past the limit."""
        games = [narrator_for(g.game) for g in self.games() if g.game and g.is_played_by_chat]
        group, name = group_or_nobody(self.folder), digest(text.split())
        own_lines = OwnLines(
            (side for game in games for side in game.sides),
            (player.name for player in group.players),
            (game.title for game in games),
        )
        # "Today" in a text that was pasted before is still the day that it was then.
        at = read_record(self.folder).memory.pastes.get(name) or now().replace(microsecond=0)
        messages = read_paste(text, at, group, own_lines, partial(read_day, today=at.date()))
        has_headings = not all(message.is_undated for message in messages)
        return Batch(with_ids(messages), name if has_headings else "", at)

    def preview(self, delivery: Delivery) -> InboxResult:
        """What `take` would do."""
        return self._inbox_for(delivery).preview(delivery)

    def take(self, delivery: Delivery) -> InboxResult:
        """Play the messages that can be played, and keep those that must wait."""
        result = self._inbox_for(delivery).take(delivery)
        return result._replace(remarks=self.publish() if result.moved else [])

    def keep_spares(self, game: Path, spares: Iterable[Item]) -> InboxResult:
        """Keep dice that the GM has typed in a game, until it asks for them."""
        messages = (each.message.but(given=today(self.folder)) for each in spares)
        return self.take(
            Delivery([Batch(with_ids(messages))], "calendar", named=game, only_named=True)
        )

    def _inbox_for(self, delivery: Delivery) -> Inbox:
        def games() -> list[Summary]:
            if delivery.named is None:
                return self.games()
            if delivery.by == "calendar":
                return [summarise(delivery.named)]
            named = self.game(delivery.named)  # It may be in the trash, or not end in `.toml`.
            return [named, *(game for game in self.games() if game.path != named.path)]

        return Inbox(self.folder, games, self.session)

    def catch_up(self, only: Session | None = None) -> InboxResult:
        """Let time pass, in one game or in all: pass stay days, and play dice that were waiting."""
        finish_any_split(self.folder)
        if only is None:
            games = [game for game in self.games() if game.is_live]
            waiting = read_record(self.folder).queues
            is_behind = any(has_days_to_pass(game) or game.lineage in waiting for game in games)
        else:
            game, state = only.history.game, only.history.state
            is_behind = game.is_played_by_chat and (
                bool(game.calendar_choice(state, today(self.folder)))
                or only.file.lineage in read_record(self.folder).queues
            )
        named = only.file.path if only else None
        delivery = Delivery(by="calendar", named=named, only_named=only is not None)
        return self.take(delivery) if is_behind else InboxResult()

    def without_calendar(self) -> list[Summary]:
        """The unfinished contests in which the players could roll day after day with no wait."""
        games = (
            g for g in self.games() if g.is_played_by_chat and g.is_unfinished and g.is_in_play
        )
        return [game for game in games if game.game and not game.game.first_day(game.state)]

    def start_calendars(self) -> None:
        """Give each of those a calendar on which the day that now waits is today."""
        for game in self.without_calendar():
            session = self.session(game.path)
            days_played = timedelta(days=max(session.history.state.time - 1, 0))
            session.submit(f"first-day={today(self.folder) - days_played}")
        self.publish()

    # Posts

    def post(self, games: Sequence[Path], sink: Sink, *, peek: bool = False) -> PostResult:
        """Make the posts for some games, hand them to `sink`, and record those that it delivers.

        Stay days that are due pass first. With `peek`, nothing is saved.
        A single game raises its error; of several, the others are still posted.
        """
        for path in games if len(games) == 1 else ():
            self.game(path)
        due, unread = list[PostPart](), list[str]()
        for path in () if peek else games:
            self._pass_stay(path)
        # Games are read under the lock: read before another's post, one would seem to take it back.
        with nullcontext() if peek else posting(self.campaign.library_path):
            for path in games:
                try:
                    file = self.as_of_today(path) if peek else self._file_to_post(path)
                    due += unsent_parts(file, self.audience(file))
                except BadFile as error:
                    if len(games) == 1:
                        raise
                    unread.append(str(error))
            delivered = due[: sink(due)]
            for file, part in ({} if peek else {part.file: part for part in delivered}).items():
                write_sent(file, part.sent)
        return PostResult(unread, [] if peek else self.publish())

    def as_of_today(self, path: Path) -> GameFile:
        """A game with the stay days that are due passed, in memory only."""
        file = GameFile.open(path)
        if summarise(path).is_in_play:
            pass_days_until(file.history, today(self.folder))
        return file

    def _file_to_post(self, path: Path) -> GameFile:
        """Steps that could not be saved have still been played, so they are posted too."""
        on_screen = (s.file for s in self._open_games if s.file.path.resolve() == path.resolve())
        return next((file for file in on_screen if file.unsaved), None) or GameFile.open(path)

    def _pass_stay(self, path: Path) -> None:
        game = summarise(path)
        if game.is_in_play and has_days_to_pass(game):
            session = self.session(path)
            if not game.is_public:
                write_sent(session.file, Sent())  # Days pass only in a game that is public.
            self.catch_up(session)

    def audience(self, file: GameFile) -> Audience:
        """A game's players, with the name that each who has other games must call it by."""
        group, narrator, names = group_or_nobody(self.folder), file.narrator, dict[str, str]()
        channel = summarise(file.path).channel
        others = [
            narrator_for(game.game)
            for game in (self.games() if group.players else ())
            if game.game and game.is_played_by_chat and game.is_unfinished and game.is_live
            if game.channel == channel and game.path.resolve() != file.path.resolve()
        ]
        for side in SIDES:
            players, opponent = (
                group.players_of([narrator.side(side)]),
                narrator.side(other_side(side)),
            )
            also_against = [
                other.side(other_side(seat))
                for other in others
                for seat in SIDES
                if any(player.has_side(other.side(seat)) for player in players)
            ]
            if also_against:
                is_ambiguous = any(same_name(opponent, name) for name in also_against)
                names[side] = narrator.title if is_ambiguous else opponent
        return Audience(group, today(self.folder), names)

    def publish(self) -> list[str]:
        return self._publish(self.folder, None)


def with_ids(messages: Iterable[Message]) -> list[Message]:
    paste = token_hex(4)
    return [message.but(id=f"{paste}:{place}") for place, message in enumerate(messages)]
