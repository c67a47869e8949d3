"""What the GM adds beside the game, at any prompt or none: notes, settings and free rolls."""

from dataclasses import replace
from itertools import count

from core import limits
from core.engine.dice import app_die
from core.engine.events import CalendarSet, ChannelSet, Event, FreeRoll, LeadsTo, Note, Secret
from core.engine.history import History, Step
from core.engine.prompt import Word
from core.errors import Refused
from core.reading.dice_sums import read_dice
from core.reading.values import read_date, read_discord_id, read_text
from core.wording.language import _

SETTINGS = ("first-day", "channel")
WORDS = ("note", "secret", "closing", "dice", *SETTINGS)


def step_for(history: History, word: Word) -> Step:
    event: Event
    if word.name in SETTINGS:
        return _setting(history, word)
    if word.name == "dice":
        figure, _colon, purpose = (word.value or "").partition(":")
        event = replace(free_roll(history, figure)[0], text=read_text(purpose, limits.NAME))
    elif text := read_text(word.value or "", limits.TEXT, paragraphs=True):
        event = (Secret if word.name == "secret" else Note)(
            text=text, time=time_of(history, word.name)
        )
    else:
        raise Refused(_("Write the note after the sign: {word}=Some words", word=word.name))
    return Step("note", word.name, history.state, (event,))


def _setting(history: History, word: Word) -> Step:
    state = history.state
    if not history.game.is_played_by_chat:
        raise Refused(_("Only a contest has a calendar or a channel."))
    if word.value is None:
        raise Refused(_("Give the value after the sign: {word}=…", word=word.name))
    if word.name == "channel":
        channel = ChannelSet(time=state.time, channel=read_discord_id(word.value))
        return Step("setting", word.name, state, (channel,))
    calendar = CalendarSet(time=state.time, first_day=read_date(word.value))
    return Step("setting", word.name, state.but(first_day=calendar.first_day), (calendar,))


def settings_in_force(history: History) -> dict[str, int]:
    """The latest step that stands for each of the `SETTINGS` that the GM has given."""
    steps = ((number, history.steps[number]) for number in history.standing)
    return {step.answer: n for n, step in steps if step.is_setting and step.answer in SETTINGS}


def own_channel(history: History) -> str:
    """The channel that this game has in place of its campaign's, if it has one."""
    events = history.events(latest_first=True)
    return next((event.channel for event in events if isinstance(event, ChannelSet)), "")


def name_sequel(history: History, title: str) -> None:
    event = LeadsTo(time=history.state.time, text=title)
    history.add(Step("note", "sequel", history.state, (event,)))


def time_of(history: History, word: str) -> int:
    """The day or round that a note belongs under. A closing note goes under the last one played."""
    if word != "closing":
        return history.state.time
    return history.steps[history.last_played() or 0].events[-1].time


def free_roll(history: History, figure: str) -> tuple[FreeRoll, int]:
    """A roll and its total. It has dice of its own, so it changes none of the game's."""
    seed, before, places = (
        f"{history.dice_seed}/dice",
        history.links[history.head].free_rolls,
        count(),
    )
    total, working, faces = read_dice(figure).rolled(
        lambda sides: app_die(sides, seed, before, next(places))
    )
    figure = read_text(figure, limits.NAME)
    return FreeRoll(time=history.state.time, dice=faces, figure=figure, working=working), total


def amend(history: History, number: int, text: str, *, secret: bool | None = None) -> None:
    """Correct an old note or change who may read it, or strike it by giving no text."""
    step = history.steps[number] if history.stands(number) else None
    if not (step and step.note and not step.is_amendment):
        raise Refused(_("Only a note can be corrected or removed."))
    was = history.note_at(number) or step.note
    kind = Secret if (was.is_secret if secret is None else secret) else Note
    text = read_text(text, limits.TEXT, paragraphs=True)
    events = (kind(time=was.time, text=text),) if text else ()
    history.add(Step("amend", "amend", history.state, events, target=number))


def set_secrecy(history: History, number: int, *, secret: bool) -> None:
    """Make a note secret or public where it stands."""
    note = history.note_at(number) if number > 0 and history.stands(number) else None
    if note is None:
        raise Refused(_("Step {n} is not a note, or has been undone.", n=number))
    if note.is_secret != secret:
        amend(history, number, note.text, secret=secret)
