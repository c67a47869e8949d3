"""What the inbox did with each message, in words."""

from datetime import date
from itertools import zip_longest

from core.chat.draft import Item, Seat
from core.chat.messages import SHORT_LINE, Message, Reason
from core.contest.events import StayDay
from core.engine.events import DieHeld, Event
from core.reading.text import shorten
from core.wording.language import N_, _

_REASONS = {
    Reason.SPARE: N_("kept as a spare, until this side must roll such a die"),
    Reason.WHICH_GAME: N_("it is not clear which game it is for"),
    Reason.WHOSE: N_("it is not clear whose roll this is"),
    Reason.UNKNOWN: N_("no player has this name"),
    Reason.UNKNOWN_USER: N_("no player has this Discord account"),
    Reason.NO_GAME: N_("this player has no game here"),
    Reason.ENDED: N_("its game is over"),
    Reason.ELSEWHERE: N_("its game is archived, or is not one of those being read"),
    Reason.NOT_PUBLIC: N_("the players have not been told of its game yet: post the game first"),
    Reason.UNREADABLE: N_("it may be for a game whose file cannot be read"),
    Reason.SYNCED: N_("the bot reads this game's channel, so a pasted roll could count twice"),
    Reason.FOR_THE_GM: N_("waits for the GM, in the app's inbox"),
    Reason.MENTION: N_("this was said to the bot, and is for the GM to read"),
    Reason.READ: N_("already read before"),
    Reason.OVERTAKEN: N_("older than a message that has already been played"),
    Reason.BEFORE_THE_GAME: N_("sent before the game began"),
    Reason.NOT_PLAIN: N_("modifiers and dropped dice don't count: roll a plain die"),
    Reason.NOT_A_BOT: N_("no dice bot sent this"),
    Reason.UNCLEAR_REPLY: N_("this reply cannot be read for certain as one dice bot's roll"),
    Reason.UNREADABLE_MESSAGE: N_("Getaway cannot read this message: open its link to see it"),
    Reason.TYPED_NUMBER: N_("a number that a player types does not count as a roll"),
    Reason.TALK: N_("taken for talk, since there is more on the line than an answer"),
    Reason.NO_HEADING: N_("the name and time above it were not copied"),
    Reason.UNKNOWN_HEADINGS: N_(
        "this text has times or dates, but not as Discord copies them, so none of it is played"
    ),
    Reason.NOT_UNDERSTOOD: N_("not a side's name and its dice, such as Wren 14"),
    Reason.NOT_ASKED: N_("no game is asking this player for that"),
    Reason.SORTED: N_("this bot sorts its dice, so their order is lost"),
    Reason.TOO_EARLY: N_("sent before the game's next day had begun"),
    Reason.TOO_MANY: N_("too many dice are waiting already"),
    Reason.DISCARDED: N_("discarded by the GM"),
}


def what(message: Message) -> str:
    """Such as `d20 14`, `14` or `block`."""
    faces = ", ".join(map(str, message.faces)) if message.sides else ""
    said = f"{message.text} {faces}".strip()
    return said if message.flaw == Reason.UNREADABLE_MESSAGE else shorten(said, SHORT_LINE)


def comment(message: Message) -> str:
    return "" if message.by_gm or message.word else shorten(message.about, SHORT_LINE)


def when(message: Message, today: date) -> str:
    """Its time, with the date if that is not today's. The GM's own lines need none."""
    if message.by_gm or message.at is None:
        return ""
    return f"{message.at:%H:%M}" if message.at.date() == today else f"{message.at:%m-%d %H:%M}"


def outcome(item: Item, *, briefly: bool = False) -> str:
    """What a message brought about, or else why it was not played."""
    if item.reason or item.game is None:
        return _(_REASONS[item.reason]) if item.reason else ""
    narrator, events = item.game.narrator, _worth_telling(item.events)
    if isinstance(events[-1], DieHeld):
        prey, pred = narrator.sides
        other = pred if events[-1].side == "prey" else prey
        return _("{name} rolls next", name=other)
    duels = (narrator.duel(event) if briefly else None for event in events)
    told = (d.result if d else narrator.describe(e) for d, e in zip(duels, events, strict=True))
    return " ".join(told)


def seat_name(seat: Seat, among: list[Seat]) -> str:
    """The fewest words that tell a seat from the others that a die could be for."""
    title = seat.game.narrator.title
    if len({each.name for each in among}) > 1:
        is_alone = sum(each.name == seat.name for each in among) == 1
        return seat.name if is_alone else f"{seat.name} ({title})"
    return seat.opponent if sum(each.opponent == seat.opponent for each in among) == 1 else title


def line(item: Item) -> str:
    """The whole of it on one line."""
    message = item.message
    said = " ".join(filter(None, (message.who, what(message), message.bot and f"({message.bot})")))
    games = [item.game] if item.game else [seat.game for seat in item.seats]
    titles = "; ".join(dict.fromkeys(game.narrator.title for game in games))
    time = f"{message.at:%Y-%m-%d %H:%M}" if message.at and not message.by_gm else ""
    return " · ".join(filter(None, (time, said, comment(message), titles, outcome(item))))


def for_json(item: Item) -> dict[str, object]:
    message = item.message
    return {
        "who": message.who,
        "said": what(message),
        "faces": message.faces,
        "bot": message.bot or None,
        "at": message.times[0].isoformat(timespec="seconds"),
        "comment": (not message.by_gm and message.about) or None,
        "game": item.game and item.game.narrator.title,
        "side": message.side or None,
        "reason": outcome(item) if item.reason else None,
        "text": line(item),
    }


def _worth_telling(events: list[Event]) -> list[Event]:
    """Leave out the events that the next one repeats, such as a die before its pair."""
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
