"""What the bot says back to a player whose roll did not count, or who asks how things stand."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.chat.audience import Audience
from core.chat.draft import Item
from core.chat.messages import Reason
from core.engine.history import History
from core.games import narrator_for
from core.wording.language import N_, _

# The bot keeps silent about whatever has none of these reasons.
_WHY = {
    Reason.SPARE: N_("That die is not needed yet. It is kept in case you must roll again today."),
    Reason.WHICH_GAME: N_(
        "You have several games, and that did not say which it is for, so it waits for the GM."
    ),
    Reason.NOT_ASKED: N_("That did not count, because the game is waiting for something else."),
    Reason.TOO_EARLY: N_("You rolled too early, so that roll did not count."),
    Reason.BEFORE_THE_GAME: N_("That did not count, because it is from before your game began."),
    Reason.OVERTAKEN: N_("That did not count, because the game had already moved past it."),
    Reason.NOT_PLAIN: N_("That did not count: roll one plain die, with nothing added or dropped."),
    Reason.UNCLEAR_REPLY: N_(
        "That did not count, because I could not read the dice bot's reply for certain."
    ),
    Reason.SORTED: N_("That did not count, because that dice bot does not keep its dice in order."),
    Reason.TOO_MANY: N_("That did not count, because too many of your dice are waiting already."),
    Reason.UNREADABLE: N_("That could not be played just now, so it waits for the GM."),
    Reason.MENTION: N_("I only follow games, so I have passed that on to the GM."),
}
_GAME_DIE = re.compile(r"d(?:20|6)(?!\d)")


class PlayersGame(NamedTuple):
    """The players' copy of an unfinished game, and the side that one player has in it."""

    history: History
    side: str
    audience: Audience


def answer_to(item: Item, games: Sequence[PlayersGame]) -> list[str]:
    """The lines of the bot's answer, given the player's games in the channel. It may have none."""
    message = item.message
    if item.reason == Reason.MENTION and not games:
        return [_("You have no unfinished game in this channel. Ask the GM to start one.")]
    is_for_a_game = message.word or message.mentions_bot or _GAME_DIE.search(message.text)
    if not (games and item.reason in _WHY and is_for_a_game):
        return []
    lines = [_(_WHY[item.reason])]
    for history, side, audience in games:
        narrator = narrator_for(history.game)
        lines.append(
            _(
                "Your game, {title}: {standing}.",
                title=narrator.title,
                standing=narrator.headline(history.state),
            )
        )
        awaited = narrator.awaited(history.state, history.game.waiting(history.state))
        lines += audience.instructions(history, only=side) or [f"{awaited}."]
    return lines
