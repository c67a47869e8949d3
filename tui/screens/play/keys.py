"""The keys of the play screen. One works only in a game that has a part for its action."""

from core.wording.language import N_
from tui.keys import (
    BACK,
    HELP,
    INBOX,
    MEMBERS,
    MENU,
    POST,
    QUIT,
    REDO,
    SETTINGS,
    UNDO,
    WHO_PLAYS,
    Key,
)

PLAY_DAY = Key("f5", "play_day", N_("Play out the day, but stop at any decision"), N_("Day"))
RUN_ON = Key("f5", "run_on", N_("Run on until something changes"), N_("Run on"))
OTHER_CHASE = Key("ctrl+o", "other_chase", N_("Switch to the other chase"), N_("Other chase"))
NOTE = Key("ctrl+n", "note(False)", N_("Add a note"), N_("Note"))
REWORD = Key("ctrl+f", "reword", N_("Reword the fate, for this once"), N_("Reword"))
REROLL = Key("ctrl+r", "answer('reroll')", N_("Reroll the last roll, with fresh dice"))
CALENDAR = Key("", "calendar", N_("Set the date of day 1, or move it on to pause the game"))
SECRET_ROLL = Key("", "answer('dice=')", N_("Make a secret roll, for the GM alone"))

# The menu lists those that change the game first.
_ADVICE = Key("ctrl+a", "advice", N_("Ask what is best for the pred here"), N_("Best play"))
_PLAYING_ON = (PLAY_DAY, RUN_ON)
_CHANGES = (
    MEMBERS._replace(action="party"),
    Key("", "split", N_("Split the party")),
    UNDO,
    REDO,
    REWORD,
    REROLL,
    NOTE,
    Key("ctrl+s", "note(True)", N_("Add a secret note, for the GM alone")),
    SECRET_ROLL,
    Key("", "save", N_("Save the steps that are not saved")),
)
PLAY_KEYS = (_ADVICE, *_PLAYING_ON, OTHER_CHASE, *_CHANGES)
ONWARD_KEYS = (
    Key("f6,ctrl+o", "next_game", N_("Go to the next game that is due today"), N_("Next game")),
    Key("f8", "sequel", N_("Go on to what follows"), N_("What next")),
    Key("f8", "again", N_("Play again with the same setup"), N_("Again")),
)
ALL_KEYS = (
    HELP,
    MENU,
    Key("f3", "review", N_("Review the log: search it, go back, correct the past"), N_("Log")),
    Key("f4", "odds", N_("See the odds in full"), N_("Odds")),
    _ADVICE,
    *_PLAYING_ON,
    OTHER_CHASE,
    ONWARD_KEYS[0],
    POST,
    *ONWARD_KEYS[1:],
    Key("", "contest", N_("Start a contest with the pursuer as pred")),
    *_CHANGES,
    INBOX._replace(keys="", word=""),
    WHO_PLAYS,
    CALENDAR,
    Key("", "channel", N_("Give this game a Discord channel of its own")),
    Key("", "copy_post", N_("Copy the post, instead of sending it")),
    Key("", "earlier_posts", N_("Copy an earlier post again")),
    Key("", "share", N_("Share the whole log, as a file or by the clipboard")),
    Key("", "toggle_odds", N_("Show or hide the odds")),
    Key("", "rename", N_("Rename this game")),
    Key("", "rename_side", N_("Rename a side")),
    Key("", "campaign", N_("Open this game's campaign")),
    SETTINGS,
    BACK,
    QUIT,
)
