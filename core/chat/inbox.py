"""Which game each message is for. Nothing is guessed: what is unclear is left to the GM."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from core.chat.feed import Feed, Item, Seat
from core.chat.messages import Message, Reason
from core.chat.names import Names, tokens_of
from core.chat.overlap import Copied, Overlap
from core.contest.state import SIDES
from core.group import Group, Player
from core.reading.values import name_key

# The GM's word on some messages, by their ids: each game's id and side, or `()` to discard.
Choices = Mapping[str, Sequence[tuple[str, str]]]
# The GM can put each of these right, by an answer in the inbox.
_UNPLACED = (Reason.WHICH_GAME, Reason.UNKNOWN, Reason.UNKNOWN_USER, Reason.UNREADABLE)
# A message that is passed over for one of these is looked at again if it is pasted again.
_NOT_READ = (
    *_UNPLACED,
    Reason.SYNCED,
    Reason.NO_GAME,
    Reason.UNASKED,
    Reason.CLOSED,
    Reason.NOT_PUBLIC,
)


class Sorter:
    """Hands messages to games in turn, and keeps in `items` what became of each."""

    def __init__(
        self,
        games: Sequence[Feed],
        group: Group,
        choices: Choices,
        unreadable: str = "",
        *,
        keeps_questions: bool = False,
    ) -> None:
        """The games come with the one that has waited longest first.

        `unreadable` is the text of any game files that cannot be opened. A side that is named
        there may have one more game than it seems to.
        """
        self._unreadable = name_key(unreadable)
        # Whether a pasted die that needs the GM's choice of game is kept until it has one.
        self._keeps_questions = keeps_questions
        self.items: list[Item] = []
        self._games, self._group, self._choices = games, group, choices
        self._names = Names(
            n for game in games for n in (*game.narrator.sides, game.narrator.title)
        )
        self._seats = defaultdict[str, list[Seat]](list)
        for seat in (Seat(game, side) for game in games for side in SIDES):
            self._seats[name_key(seat.game.narrator.side(seat.side))].append(seat)

    def resume(self, game: Feed, waiting: Iterable[Message]) -> None:
        """Bring a game up to today, and give it again what was waiting for it."""
        self.items += filter(None, [game.pass_stay()])
        for message in waiting:
            is_discarded = self._choices.get(message.id) == ()
            self.items.append(
                Item(message, reason=Reason.DISCARDED) if is_discarded else game.give_again(message)
            )

    def read(self, messages: Iterable[Copied], overlap: Overlap) -> None:
        for copied in messages:
            if overlap.is_old(copied):
                items = [Item(copied.message, reason=Reason.READ)]
            else:
                items = self._place(copied.message)
                first = items[0]
                is_read = (
                    bool(first.game) or first.status == "waiting" or first.reason not in _NOT_READ
                )
                overlap.note(copied, is_read=is_read)
            self.items += items if not copied.message.is_talk else ()
        for game in self._games:
            game.finish()

    def _place(self, message: Message) -> list[Item]:
        if message.is_talk or message.flaw:
            return [Item(message, reason=message.flaw)]
        if (chosen := self._choices.get(message.id)) == ():
            return [Item(message, reason=Reason.DISCARDED)]
        seats, reason = self._seats_for(message)
        if chosen:
            picked = [seat for seat in seats if (seat.game.id, seat.side) in chosen]
            seats, reason = (picked, None) if picked else (seats, reason or Reason.WHICH_GAME)
        if reason is None:
            return [game.give(message.but(side=side)) for game, side in seats]
        # Discord's messages are read only once, so those that the GM could place are kept.
        is_kept = bool(message.channel) and reason in _UNPLACED and bool(message.faces or seats)
        is_kept |= self._keeps_questions and reason == Reason.WHICH_GAME and not message.word
        return [Item(message, "waiting" if is_kept else "skipped", reason, seats=seats)]

    def _seats_for(self, message: Message) -> tuple[list[Seat], Reason | None]:
        """The seats that a message could be for, and why it cannot simply be played, if so."""
        own = self._own_seats(message)
        named = self._named(own, message.about)
        seats = [seat for seat in named or own if _is_open_to(seat.game, message)]
        if not (named and seats) and self._may_be_for_an_unreadable_game(message):
            return seats, Reason.UNREADABLE
        if not own:
            return [], self._why_no_seat(message)
        if not seats and any(not seat.game.is_public for seat in named or own):
            return [], Reason.NOT_PUBLIC
        if not seats:  # It may name a finished game only in passing, so the GM is asked.
            others = [seat for seat in own if _is_open_to(seat.game, message)]
            return others, Reason.WHICH_GAME if others else Reason.CLOSED
        asking = [seat for seat in seats if seat.game.asks_for(message, seat.side)]
        seats = asking if message.word else [*dict.fromkeys((*asking, *seats))]
        is_pasted = not (message.channel or message.by_gm)
        if is_pasted and any(seat.game.is_synced for seat in seats):
            return seats, Reason.SYNCED
        return seats, {0: Reason.NOT_ASKED, 1: None}.get(len(seats), Reason.WHICH_GAME)

    def _own_seats(self, message: Message) -> list[Seat]:
        if message.by_gm and message.who in SIDES:
            return [Seat(game, message.who) for game in self._games]
        by_name = [] if message.discord else self._seats.get(name_key(message.who), [])
        player = self._player(message)
        if player is None or (by_name and (message.by_gm or not player.plays)):
            return by_name
        sides = dict.fromkeys(map(name_key, player.plays))
        seats = (seat for side in sides for seat in self._seats.get(side, ()))
        return sorted(seats, key=lambda seat: self._games.index(seat.game))

    def _may_be_for_an_unreadable_game(self, message: Message) -> bool:
        if not self._unreadable:
            return False
        player = self._player(message)
        sides = player.plays if player else [message.who] if message.who else []
        return any(f'"{name_key(side)}"' in self._unreadable for side in sides)

    def _player(self, message: Message) -> Player | None:
        if message.discord:
            return self._group.player_with_id(message.discord)
        return self._group.player(message.who)

    def _why_no_seat(self, message: Message) -> Reason:
        if self._player(message):
            return Reason.NO_GAME
        if message.discord:
            return Reason.UNKNOWN_USER
        return Reason.UNKNOWN if message.who else Reason.UNASKED

    def _named(self, seats: list[Seat], text: str) -> list[Seat]:
        """Those whose game the text names by its title, or else by its other side."""
        found = self._names.found_in(text)
        by_title = [
            seat for seat in seats if found and tokens_of(seat.game.narrator.title) in found
        ]
        by_side = [seat for seat in seats if found and tokens_of(seat.opponent) in found]
        return by_title or by_side


def _is_open_to(game: Feed, message: Message) -> bool:
    is_here = game.is_open and message.channel in ("", game.channel)
    return is_here and game.history.prompt is not None
