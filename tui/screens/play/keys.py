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

PLAY_DAY = Key(
    "f5", "play_day", N_("Play the rest of the day, stopping at any choice"), N_("Play the day")
)
RUN_ON = Key(
    "f5",
    "run_on",
    N_("Keep running, round after round, until something changes"),
    N_("Fast-forward"),
)
OTHER_CHASE = Key("ctrl+o", "other_chase", N_("Switch to the other chase"), N_("Other chase"))
NOTE = Key("ctrl+n", "note", N_("Add a note"), N_("Note"))
REWORD = Key("ctrl+f", "reword", N_("Rewrite this fate in your own words"), N_("Edit fate"))
CALENDAR = Key(
    "", "calendar", N_("Calendar: set the date of day 1, or move it on to pause the game")
)
SECRET_ROLL = Key("", "secret_roll", N_("Make a secret roll, for the GM alone"))
BACK_TO_SETUP = Key("ctrl+z,f11", "back_to_setup", N_("Go back to the setup form"), N_("Setup"))
_RULES = Key(
    "ctrl+t",
    "rules",
    N_("Rules: switch optional rules, or set the Pred Points"),
    N_("Rules"),
    keywords=(
        *(N_("Fatal rolls"), N_("Sentience"), N_("Re-Imbibed")),
        *(N_("Added Difficulty"), N_("Gone and Back"), N_("pool")),
    ),
)
TODAYS_GROUND = Key("", "todays_ground", N_("Today's ground was…"))
ONWARD_KEYS = (
    Key(MEMBERS.keys, "keep_party", N_("Keep the party's changes"), N_("Keep party")),
    Key("f8", "sequel", N_("Start the next game"), N_("What next")),
    Key("f8", "again", N_("Play again with the same setup"), N_("Again")),
    Key("f6,ctrl+o", "next_game", N_("Go to the next game that is due today"), N_("Next game")),
)

ALL_KEYS = (
    HELP,
    MENU,
    _RULES,
    MEMBERS._replace(action="party"),
    BACK_TO_SETUP,
    UNDO,
    Key("f3", "review", N_("Log: read it all, search it, or correct the past"), N_("Log")),
    POST,
    OTHER_CHASE,
    REDO,
    Key("f4", "odds", N_("Odds: see every chance in full"), N_("Odds")),
    REWORD,
    NOTE,
    PLAY_DAY,
    RUN_ON,
    *ONWARD_KEYS,
    Key("ctrl+a", "advice", N_("Ask what is best for the pred here"), N_("Best play")),
    Key("ctrl+r", "reroll", N_("Reroll the last roll, with fresh dice")),
    Key("ctrl+s", "secret_note", N_("Add a secret note, for the GM alone")),
    SECRET_ROLL,
    TODAYS_GROUND,
    Key("", "change_setup", N_("Change the setup: go back to the form")),
    Key("", "split", N_("Split the party")),
    Key("", "contest", N_("Start a contest with the pursuer as pred")),
    Key("", "save", N_("Save the steps that are not saved")),
    INBOX._replace(keys="", word=""),
    WHO_PLAYS,
    CALENDAR,
    Key("", "channel", N_("Give this game a Discord channel of its own")),
    Key("", "copy_post", N_("Copy the post, instead of sending it")),
    Key("", "earlier_posts", N_("Copy an earlier post again")),
    Key("", "share", N_("Share the whole log, as a file or by the clipboard")),
    Key("", "toggle_odds", N_("Show or hide the odds")),
    Key("", "rename", N_("Rename this game: change its title")),
    Key("", "rename_side", N_("Rename a side: the pred, the prey, a party or its pursuers")),
    Key("", "campaign", N_("Open this game's campaign")),
    Key("", "app.rulebook", N_("Browse the rulebook")),
    SETTINGS,
    BACK,
    QUIT,
)
# The actions that the menu opens on. Those that end in `=` or `skip` are a game's own answers.
FIRST_IN_MENU = (
    *(
        "save",
        "rules",
        "party",
        "keep_party",
        "todays_ground",
        "change_setup",
        "skip",
        "gap=",
        "fleeing-speed=",
        "points=",
    ),
    *("play_day", "run_on", "undo", "redo", "reroll", "note", "review", "odds", "post"),
    *("sequel", "again", "end="),
)
