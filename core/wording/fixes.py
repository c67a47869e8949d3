"""What a correction comes to, in words."""

from core.engine.correcting import Fix
from core.engine.history import History
from core.games import narrator_for
from core.wording.language import _, ngettext


def consequences(history: History, fix: Fix) -> str:
    """Such as `12 answers kept, 2 dropped; now Day 7, 2 of 3`."""
    if not fix.changes(history):
        return _("That is the same as before, so nothing changes.")
    if (first := fix.draft.steps[len(history.steps)]).is_amendment:
        return who_may_read(first.events[0].is_secret)
    narrator, state = narrator_for(history.game), fix.draft.state
    figure = "" if state.outcome else narrator.brief(state)
    told = ngettext(
        "{n} later answer is kept, and {dropped} no longer fit. The game is now at: {standing}.",
        "{n} later answers are kept, and {dropped} no longer fit. The game is now at: {standing}.",
        fix.kept,
        dropped=fix.dropped,
        standing=", ".join(filter(None, (narrator.standing(state), figure))),
    )
    if fix.moved:
        moved = ngettext(
            "{n} roll moves to another day.", "{n} rolls move to other days.", fix.moved
        )
        return f"{told} {moved}"
    if fix.draft.links[fix.draft.head].splits:
        return (
            f"{told} {_('Only this game has changed: the other game of the split is still there.')}"
        )
    return told


def who_may_read(secret: bool) -> str:
    return _("The note is now secret.") if secret else _("The players may now read the note.")
