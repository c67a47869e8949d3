"""What can go wrong with Discord, each with its cure."""

from core.errors import GetawayError
from core.wording.language import _

# The seconds to wait before each new try at a request that got no answer.
PAUSES = [0.25, 0.5, 1.0]


class Trouble(GetawayError):
    """A Discord error that may go away, so a watch tries again. `brief` is for the title bar."""

    def __init__(self, brief: str, cure: str) -> None:
        super().__init__(f"Discord: {brief}. {cure}")
        self.brief = brief


class NoAnswer(Trouble):
    """There is no telling whether Discord has done what was asked."""


class TooSoon(Trouble):
    """A rate limit is too long to wait out in the middle of a request."""

    def __init__(self, brief: str, cure: str, seconds: float) -> None:
        super().__init__(brief, cure)
        self.seconds = seconds


class ChannelRefused(Trouble):
    """Asking again for this channel would only bring a ban nearer."""


class CannotConnect(Trouble):
    """Nothing can be done in any channel until the GM has mended this."""


def no_intent() -> Trouble:
    return Trouble(
        _("the bot cannot read what is said"),
        _(
            "In the Developer Portal, under Bot, switch on Message Content Intent, and save. "
            "No roll is lost meanwhile."
        ),
    )


def too_soon(seconds: float) -> TooSoon:
    cure = _("Discord asks us to wait for {n} seconds. Nothing is lost.", n=round(seconds))
    return TooSoon(_("too many requests"), cure, seconds)


def no_history(channel: str) -> Trouble:
    return Trouble(
        _("the channel's history is hidden"),
        _(
            "Give the bot Read Message History in channel {id}. "
            "If the channel is simply empty, say something there.",
            id=channel,
        ),
    )
