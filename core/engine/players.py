"""The players' copy of a game. Every screen, post, page and JSON for players is drawn from it."""

from collections.abc import Iterator

from core.engine.events import Corrected, Event, Role
from core.engine.game import Moment
from core.engine.history import History, Step
from core.engine.prompt import ROLL


def players_copy(history: History) -> History:
    """The same history with no secret in it, and nothing that was undone or replaced.

    Its steps keep their numbers. It has no seed, which would tell the dice to come.
    """
    game, public = history.game, dict(_public_steps(history))
    public_game = type(game)(game.public_setup().but(seed=None), for_players=True)
    copy = History(public_game, 0, public[0])
    for number in range(1, len(history.steps)):
        copy.add(public.get(number) or Step("hidden", "", copy.state))
    return copy


def copy_for(history: History, *, players: bool) -> History:
    """The players' copy, or the GM's own."""
    return players_copy(history) if players else history


def has_been_played(history: History) -> bool:
    """Whether a roll, a choice, a move or a note for the players stands in a game.

    Preparing a game, by giving it a date or changing a number, is not playing it.
    """

    def is_play(number: int) -> bool:
        step, note = history.steps[number], history.note_at(number)
        if step.is_action:
            return any(Role.MOVE in event.roles for event in step.events)
        return step.is_play or (note is not None and not (note.is_secret or step.is_amendment))

    return bool(history.split_ids()) or any(map(is_play, history.standing))


def last_seen_step(history: History) -> int:
    """The latest step that showed the players something, even if it has been undone."""
    for number, step in reversed([*enumerate(history.steps)]):
        is_new_to_them = not step.is_bookkeeping and step.origin is None
        if is_new_to_them and any(not event.is_secret for event in step.events):
            return number
    return 0


def look_alike(one: History, other: History) -> bool:
    """Whether players could not tell two games apart, but for any notice of a correction."""

    def seen(history: History) -> tuple[object, list[Event]]:
        public = players_copy(history)
        return public.state, [e for e in public.events() if not isinstance(e, Corrected)]

    return seen(one) == seen(other)


def _public_steps(history: History) -> Iterator[tuple[int, Step]]:
    moments = history.game.public_moments(history.moments())
    last_state = None
    for number, moment in zip(history.standing, moments, strict=True):
        step = history.steps[number]
        if step.note or step.is_amendment:
            public = _public_note(history, number, moment)
        elif moment.events or step.is_roll or moment.state != last_state:
            public = _public_play(step, moment)
        else:
            public = None
        last_state = moment.state
        if public:
            yield number, public


def _public_play(step: Step, moment: Moment) -> Step:
    step = step._replace(state=moment.state, events=moment.events)
    if step.is_aside:
        # The copy has nothing to go back over: what a fix replaced is not in it.
        return step._replace(kind="note", target=None)
    if step.is_action:
        return step._replace(answer="")
    if step.is_roll and moment.events and not moment.events[0].dice:
        return step._replace(answer=ROLL)  # How secret dice came is no news either.
    return step


def _public_note(history: History, number: int, moment: Moment) -> Step | None:
    """A note shows only as it now reads. Its amendment is kept only to mark it as corrected."""
    step = history.steps[number]
    first = (step.target or 0) if step.is_amendment else number
    was, now = history.steps[first].note, history.note_at(first)
    if was is None or now is None or now.is_secret:
        return None
    is_corrected = not was.is_secret and was.text != now.text
    if step.is_amendment:
        is_kept = is_corrected and history.replacement(first) is step
        return step._replace(state=moment.state) if is_kept else None
    return step._replace(state=moment.state, events=() if is_corrected else (now,))
