"""What a correction comes to, in words."""

from core.engine.correcting import Fix
from core.engine.history import History
from core.engine.referee import other_game_remark
from core.games import narrator_for
from core.wording.language import _, ngettext


def consequences(history: History, fix: Fix) -> str:
    """Such as `12 answers kept, 2 dropped; now Day 7, 2 of 3`."""
    if not fix.changes(history):
        return _("That changes nothing.")
    narrator, state = narrator_for(history.game), fix.draft.state
    figure = "" if state.outcome else narrator.brief(state)
    told = ngettext(
        "{n} answer kept, {dropped} dropped. Now: {standing}.",
        "{n} answers kept, {dropped} dropped. Now: {standing}.",
        fix.kept,
        dropped=fix.dropped,
        standing=", ".join(filter(None, (narrator.standing(state), figure))),
    )
    return f"{told} {other_game_remark()}" if history.links[history.head].ties else told
