"""The players' copy of a game. Every screen, post, page and JSON for players is drawn from it."""

from core.engine.events import Role
from core.engine.history import History, Step


def players_copy(history: History) -> History:
    """The same history with no secret in it, and nothing that was undone or replaced.

    Its steps keep their numbers. It has no seed, which would tell the dice to come.
    """
    game = history.game
    public_game = type(game)(game.public_setup().but(seed=None), for_players=True)
    copy = History(public_game, 0, _public(history, 0))
    for number in range(1, len(history.steps)):
        hidden = Step("hidden", "", copy.state)
        copy.add(_public(history, number) if _is_public(history, number) else hidden)
    return copy


def copy_for(history: History, *, players: bool) -> History:
    """The players' copy, or the GM's own."""
    return players_copy(history) if players else history


def _is_public(history: History, number: int) -> bool:
    step = history.steps[number]
    if step.kind == "amend":
        step = history.steps[step.target or 0]
    is_secret = step.kind == "note" and Role.SECRET in step.events[0].roles
    return history.stands(number) and not is_secret


def _public(history: History, number: int) -> Step:
    step = history.steps[number]
    if step.kind == "fix":
        # The copy has nothing to go back over: what the fix replaced is not in it.
        step = step._replace(kind="note", target=None)
    events = () if history.replacement(number) else step.events
    return step._replace(
        state=history.game.public_state(step.state),
        events=tuple(event.for_players() for event in events if Role.SECRET not in event.roles),
    )
