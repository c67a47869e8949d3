"""Which game each message is for. Nothing is guessed: what is unclear is left to the GM."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from core.chat.draft import ContestDraft, Item, Seat
from core.chat.memory import Memory
from core.chat.messages import OLD, SHORT_LINE, Batch, Message, Reason
from core.chat.names import Names, tokens_of
from core.contest.state import SIDES
from core.group import Group, Player
from core.reading.values import name_key

# What the GM says of a message: play it though it is old, drop it, or each game's id and side.
Choice = Literal["anyway", "discard"] | tuple[tuple[str, str], ...]
Choices = Mapping[str, Choice]

_QUESTIONS = (Reason.WHICH_GAME, Reason.WHOSE)
# A sync reads a message only once, so it keeps those that the GM could still place.
_PLACEABLE = (*_QUESTIONS, Reason.UNKNOWN_USER, Reason.UNREADABLE)
# A message that went to no game for one of these has still been read, and is old if it comes again.
_SETTLED = (Reason.ENDED, Reason.NOT_ASKED, Reason.DISCARDED)


class Sorter:
    """Hands messages to games in turn, and keeps in `items` what became of each."""

    def __init__(
        self,
        games: Sequence[ContestDraft],
        group: Group,
        memory: Memory,
        choices: Choices,
        unreadable: str = "",
        *,
        asks_gm: bool = False,
    ) -> None:
        """`unreadable` is the text of any game files that cannot be opened: a side that is named
        there may have one more game than it seems to. With `asks_gm`, a pasted die that needs the
        GM's choice is kept until it has one.
        """
        self.items: list[Item] = []
        # In order of title, so that each game keeps its number in the GM's list of choices.
        self._games = sorted(games, key=lambda game: (game.narrator.title, game.id))
        self._group, self._memory, self._choices = group, memory, choices
        self._unreadable, self._asks_gm = name_key(unreadable), asks_gm
        self._names = Names(
            name for game in games for name in (*game.narrator.sides, game.narrator.title)
        )
        self._seats = defaultdict[str, list[Seat]](list)
        for seat in (Seat(game, side) for game in self._games for side in SIDES):
            self._seats[name_key(seat.name)].append(seat)

    def resume(self, game: ContestDraft, waiting: Iterable[Message]) -> None:
        """Bring a game up to today, and give it again what was waiting for it."""
        self.items += filter(None, [game.pass_stay()])
        for message in waiting:
            is_discarded = self._choices.get(message.id) == "discard"
            self.items.append(
                Item(message, reason=Reason.DISCARDED) if is_discarded else game.give_again(message)
            )

    def sort_again(self, unplaced: Iterable[Message]) -> None:
        """Place messages that have been waiting for the GM. These never become old."""
        for message in unplaced:
            self.items += self._place(message, may_be_old=False)

    def sort(self, batch: Batch) -> None:
        """Place the messages of one paste or sync, but for those that are old."""
        messages = [*filter(None, map(self._checked, batch.messages))]
        owners = {message.id: self._sides_of(message) for message in messages}
        from_players = [
            m for m in messages if not (m.by_gm or m.flaw) and (owners[m.id] or not m.who)
        ]
        read = self._memory.recognise((message, owners[message.id]) for message in from_players)
        listed = {item.message.id for item in self.items}
        for message in messages:
            is_by_hand = message.by_gm or message.id in self._choices
            if message.id in read and not is_by_hand:
                # One that still waits from an earlier paste has its row already.
                if read[message.id] not in listed:
                    self.items.append(Item(message, reason=Reason.READ))
                continue
            items = self._place(message, may_be_old=not is_by_hand)
            self.items += items
            first = items[0]
            is_read = first.game or first.status == "waiting" or first.reason in _SETTLED
            if is_read and not (message.by_gm or message.flaw or message.id in read):
                self._memory.remember(message, owners[message.id])
            if first.game and first.status != "skipped" and not is_by_hand:
                is_played = first.status == "taken"
                self._memory.note_taken(first.message, first.game.id, is_played=is_played)
        if batch.digest and batch.pasted_at:
            self._memory.pastes[batch.digest] = batch.pasted_at

    def _checked(self, message: Message) -> Message | None:
        """A word may be followed only by a game's name. Any other line is talk."""
        if message.word and message.about and not message.by_gm:
            seats = self._own_seats(message)
            names = (name for s in seats for name in (s.opponent, s.game.narrator.title))
            if message.about[-1] == "?" or tokens_of(message.about) not in map(tokens_of, names):
                is_short = len(message.word + message.about) < SHORT_LINE
                message = message.but(word="", about="", flaw=Reason.TALK)
                if not (is_short or message.mentions_bot):
                    return None
        return (
            message.but(flaw=Reason.MENTION) if message.mentions_bot and message.flaw else message
        )

    def _place(self, message: Message, *, may_be_old: bool) -> list[Item]:
        if message.flaw:
            return [
                Item(
                    message,
                    "waiting" if message.flaw == Reason.MENTION else "skipped",
                    message.flaw,
                )
            ]
        if (chosen := self._choices.get(message.id)) == "discard":
            return [Item(message, reason=Reason.DISCARDED)]
        seats, reason = self._seats_for(message, may_be_old=may_be_old)
        offered = [seat for seat in self._own_seats(message) if _is_offered(seat.game, message)]
        if isinstance(chosen, tuple):
            picked = [seat for seat in offered if (seat.game.id, seat.side) in chosen]
            seats, reason = (picked, None) if picked else (seats, reason or Reason.WHICH_GAME)
        if reason is None:
            return [game.give(message.but(side=side)) for game, side in seats]
        is_kept = bool(message.channel) and reason in _PLACEABLE and bool(message.faces or seats)
        is_kept |= self._asks_gm and reason in _QUESTIONS and not message.word
        message = message.but(needs_choice=reason in _QUESTIONS)
        can_choose = bool(seats) and reason not in OLD
        return [
            Item(message, "waiting" if is_kept else "skipped", reason, seats=offered * can_choose)
        ]

    def _seats_for(self, message: Message, *, may_be_old: bool) -> tuple[list[Seat], Reason | None]:
        """The games and sides that a message could be for, and any reason not to play it yet."""
        own = self._own_seats(message)
        named = self._named(own, message.about)
        seats = [seat for seat in named or own if _is_open_to(seat.game, message)]
        if not (named and seats) and self._may_be_for_an_unreadable_game(message):
            return seats, Reason.UNREADABLE
        if not seats:
            return self._without_a_seat(message, own, named)
        if may_be_old and not (seats := [s for s in seats if not s.game.came_after(message)]):
            return [], Reason.BEFORE_THE_GAME
        if may_be_old and all(self._memory.is_overtaken(message, g.id, side) for g, side in seats):
            return [], Reason.OVERTAKEN
        if not message.who:
            return seats, Reason.WHOSE
        if message.needs_choice:
            return seats, Reason.WHICH_GAME
        if message.word and seats[1:]:
            seats = [seat for seat in seats if seat.game.asks_for(message, seat.side)]
        is_pasted = not (message.channel or message.by_gm)
        if is_pasted and any(seat.game.is_synced for seat in seats):
            return seats, Reason.SYNCED
        return seats, {0: Reason.NOT_ASKED, 1: None}.get(len(seats), Reason.WHICH_GAME)

    def _without_a_seat(
        self, message: Message, own: list[Seat], named: list[Seat]
    ) -> tuple[list[Seat], Reason]:
        if not own:
            if self._player(message) or not message.who:
                return [], Reason.NO_GAME
            return [], Reason.UNKNOWN_USER if message.discord else Reason.UNKNOWN
        games = [seat.game for seat in named or own]
        if not all(game.is_public for game in games):
            return [], Reason.NOT_PUBLIC
        # It may name a finished game only in passing, so the GM is asked.
        if others := [seat for seat in own if _is_open_to(seat.game, message)]:
            return others, Reason.WHICH_GAME
        return [], Reason.ENDED if all(map(_has_ended, games)) else Reason.ELSEWHERE

    def _sides_of(self, message: Message) -> list[str]:
        """The names of the sides that a message's player plays, or that any of its askers do."""
        if not message.who:
            return [side for who in message.askers for side in self._sides_of(message.but(who=who))]
        own_name, player = name_key(message.who), self._player(message)
        if not message.discord and own_name in self._seats:
            has_no_player = not self._group.players_of([message.who])
            if message.by_gm or (has_no_player and not (player and player.plays)):
                return [own_name]
        return [*dict.fromkeys(map(name_key, player.plays))] if player else []

    def _own_seats(self, message: Message) -> list[Seat]:
        if message.by_gm and message.who in SIDES:
            return [Seat(game, message.who) for game in self._games]
        sides = self._sides_of(message) or (() if message.who else [*self._seats])
        seats = {seat for side in sides for seat in self._seats.get(side, ())}
        return sorted(seats, key=lambda seat: (self._games.index(seat.game), seat.side))

    def _may_be_for_an_unreadable_game(self, message: Message) -> bool:
        sides = (self._sides_of(message) or [name_key(message.who)]) if self._unreadable else ()
        return any(f'"{side}"' in self._unreadable for side in sides if side)

    def _player(self, message: Message) -> Player | None:
        if message.discord:
            return self._group.player_with_id(message.discord)
        return self._group.player(message.who)

    def _named(self, seats: list[Seat], text: str) -> list[Seat]:
        """Those whose game the text names by its title, or else by its other side."""
        found = self._names.found_in(text)
        by_title = [
            seat for seat in seats if found and tokens_of(seat.game.narrator.title) in found
        ]
        by_side = [seat for seat in seats if found and tokens_of(seat.opponent) in found]
        return by_title or by_side


def _is_offered(game: ContestDraft, message: Message) -> bool:
    """Whether "Which game?" lists a game. It lists one that just ended, to keep the numbers."""
    return game.is_open and message.channel in ("", game.channel)


def _has_ended(game: ContestDraft) -> bool:
    return game.is_over or (game.is_open and game.history.prompt is None)


def _is_open_to(game: ContestDraft, message: Message) -> bool:
    return _is_offered(game, message) and not _has_ended(game)
