"""What the inbox did with each message, in words."""

from itertools import zip_longest

from core.chat.feed import Item, Seat
from core.chat.messages import Message
from core.contest.events import StayDay
from core.engine.events import DieHeld, Event
from core.reading.text import shorten
from core.wording.language import _

_SHOWN = 60


def what(message: Message) -> str:
    """Such as `d20 14`, `14` or `block`."""
    faces = ", ".join(map(str, message.faces)) if message.sides else ""
    return shorten(f"{message.text} {faces}".strip(), _SHOWN)


def outcome(item: Item, *, briefly: bool = False) -> str:
    """What a message brought about, or else why it was not played."""
    if item.reason or item.game is None:
        return _(item.reason.value) if item.reason else ""
    narrator, events = item.game.narrator, _worth_telling(item.events)
    if isinstance(events[-1], DieHeld):
        prey, pred = narrator.sides
        other = pred if events[-1].side == "prey" else prey
        return _("Waiting on: {who}", who=other)
    duels = (narrator.duel(event) if briefly else None for event in events)
    told = (d.result if d else narrator.describe(e) for d, e in zip(duels, events, strict=True))
    return " ".join(told)


def seat_name(seat: Seat, among: list[Seat]) -> str:
    """A game by the side that tells it from the others that a die could be for."""
    opponents = [each.opponent for each in among]
    if opponents.count(seat.opponent) == 1:
        return seat.opponent
    narrator = seat.game.narrator
    is_twice = sum(each.game is seat.game for each in among) > 1
    return narrator.side(seat.side) if is_twice else narrator.title


def line(item: Item) -> str:
    """The whole of it on one line."""
    message = item.message
    said = " ".join(filter(None, (message.who, what(message), message.bot and f"({message.bot})")))
    games = [item.game] if item.game else [seat.game for seat in item.seats]
    titles = "; ".join(game.narrator.title for game in games)
    return " · ".join(filter(None, (said, titles, outcome(item))))


def for_json(item: Item) -> dict[str, object]:
    message = item.message
    return {
        "who": message.who,
        "said": what(message),
        "faces": message.faces,
        "bot": message.bot or None,
        "game": item.game and item.game.narrator.title,
        "side": message.side or None,
        "reason": outcome(item) if item.reason else None,
        "text": line(item),
    }


def _worth_telling(events: list[Event]) -> list[Event]:
    """Without a die, a roll or a stay day that the next event tells of anyway."""
    kept: list[Event] = []
    for event, following in zip_longest(events, events[1:]):
        if kept and (both := kept[-1].merged_with(event)):
            kept[-1] = both
        elif not (
            (isinstance(event, DieHeld) and following)
            or (isinstance(event, StayDay) and isinstance(following, StayDay))
        ):
            kept.append(event)
    return kept
