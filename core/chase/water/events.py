"""What can happen in a chase on water."""

from core.chase.events import EvasionRoll
from core.engine.events import Event, Role, event


@event("evasion-roll", Role.TURNING_POINT)
class OnlyEvasionRoll(EvasionRoll):
    """On water there is no second try, so the roll is a turning point."""


@event("run")
class Run(Event):
    closing: int
    lead: int
    gap: int

    def is_repeated_by(self, later: Event) -> bool:
        return isinstance(later, Run) and (later.closing, later.lead) == (self.closing, self.lead)
