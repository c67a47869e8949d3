"""The commands and their help. Each command loads what it needs only when it runs."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from core.games import KINDS
from core.wording.language import _
from saves.exporting import SUFFIXES
from saves.resources.catalogues import languages
from tui.commands.grammar import OPEN, Command, Commands


def _lazily(module: str, function: str) -> Callable[..., Any]:
    return lambda **arguments: getattr(import_module(f"{__name__}.{module}"), function)(**arguments)


def _command(name: str, runs: str, summary: str, *parameters: click.Parameter) -> click.Command:
    callback = _lazily(*runs.split("."))
    return Command(
        name,
        None,
        callback,
        [*parameters, _language()],
        summary,
        short_help=summary,
        hidden=name == OPEN,
    )


def _language() -> click.Option:
    choice = click.Choice(languages(), case_sensitive=False)
    return click.Option(["--lang"], type=choice, expose_value=False, help=_("The language to use."))


def _path(name: str, metavar: str, **more: Any) -> click.Argument:
    return click.Argument([name], type=Path, metavar=metavar, **more)


def _flag(summary: str, *names: str) -> click.Option:
    return click.Option(names, is_flag=True, help=summary)


def build() -> click.Group:
    """The commands, with their help in the language now in use."""
    players = _flag(_("Leave out what only the GM may see."), "--players")
    as_json = _flag(_("Print one JSON object."), "--json", "as_json")
    output = click.Option(
        ["--output"], type=Path, metavar=_("FILE"), help=_("Write it to this file, as UTF-8.")
    )
    formats = click.Choice(SUFFIXES, case_sensitive=False)
    group = Commands(
        help=_(
            "Getaway runs contests and chases for a game master. With no command it opens "
            "the app, at the home screen or at PATH, which is a campaign folder or a "
            "game file. With --players it opens a view for a second screen, which follows "
            "the game and shows no secrets."
        ),
        params=[_language()],
        subcommand_metavar=_("[PATH [--players] | COMMAND ...]"),
        commands=[
            _command(
                OPEN,
                "launch.launch",
                _("Open the app."),
                _path("path", _("[PATH]"), required=False),
                players,
            ),
            _command(
                "new",
                "sharing.new",
                _("Print a setup file to fill in for a new game."),
                click.Argument(["kind"], metavar="|".join(KINDS)),
                output,
            ),
            _command(
                "play",
                "play.play",
                _("Play dice and choices in a game, and show what happens."),
                _path("path", _("GAME")),
                click.Argument(["answers"], nargs=-1, metavar=_("[ANSWER ...]")),
                _flag(
                    _("Then play to the end, with the app's dice and each default choice."),
                    "--auto",
                ),
                as_json,
                players,
            ),
            _command(
                "fix",
                "play.fix",
                _("Correct an earlier step, and play the later answers again."),
                _path("path", _("GAME")),
                click.Argument(["step"], type=int, metavar=_("STEP")),
                click.Argument(["answers"], nargs=-1, required=True, metavar=_("ANSWER ...")),
                _flag(
                    _("Insert the answer before that step, instead of replacing it."), "--before"
                ),
                as_json,
            ),
            _command(
                "split",
                "split.split",
                _("Split the named members off into a chase of their own."),
                _path("path", _("GAME")),
                click.Argument(["names"], nargs=-1, required=True, metavar=_("NAME ...")),
                click.Option(
                    ["--pursuers"],
                    type=int,
                    default=0,
                    metavar=_("NUMBER"),
                    help=_(
                        "How many pursuers follow them, if the pursuers have no list of members."
                    ),
                ),
            ),
            _command(
                "odds",
                "odds.odds",
                _("Print the chances of each ending of a game."),
                _path("path", _("GAME")),
                click.Option(
                    ["--pred", "aim"],
                    type=click.Choice(("finish", "keep"), case_sensitive=False),
                    help=_("Suppose that the pred plays best, to finish the prey or to keep it."),
                ),
                as_json,
            ),
            _command(
                "log",
                "sharing.log",
                _("Print the log of a game or a whole campaign."),
                _path("path", _("PATH")),
                click.Option(
                    ["--format", "form"],
                    type=formats,
                    default="text",
                    help=_("The format of the log."),
                ),
                players,
                _flag(
                    _(
                        "Include your secrets, which the discord and html formats leave "
                        "out by default."
                    ),
                    "--gm",
                ),
                _flag(_("Only a recap: turning points, notes and the outcome."), "--brief"),
                click.Option(
                    ["--since"],
                    type=click.DateTime(["%Y-%m-%d"]),
                    metavar=_("YYYY-MM-DD"),
                    help=_("Only what was played from this date on."),
                ),
                output,
            ),
            _command(
                "post",
                "post.post",
                _("Print a post of everything that is new to the players."),
                _path("path", _("PATH")),
                _flag(_("Only show the post, and do not mark it as sent."), "--peek"),
                _flag(_("Print the last post again."), "--again"),
                _flag(_("Print one post with the score of every unfinished game."), "--scores"),
                _flag(
                    _("Print a reminder for each game that waits on a player today."), "--remind"
                ),
                _flag(_("Print a JSON list of posts."), "--json", "as_json"),
            ),
            _command(
                "inbox",
                "inbox.inbox",
                _("Play the dice in text copied from a chat."),
                _path("path", _("PATH")),
                _path("file", _("[FILE]"), required=False),
                _flag(_("Only show what it would do."), "--peek"),
                as_json,
            ),
            _command(
                "sync",
                "sync.sync",
                _("Play the new dice in Discord, and send the posts there."),
                _path("path", _("PATH")),
                _flag(_("Repeat until stopped."), "--watch"),
            ),
            _command(
                "import",
                "importing.import_files",
                _("Add monsters or roll tables to a campaign."),
                _path("campaign", _("CAMPAIGN")),
                _path("files", _("FILE ..."), nargs=-1, required=True),
            ),
            _command(
                "check",
                "files.check",
                _("Check a game or campaign for mistakes."),
                _path("path", _("PATH")),
            ),
            _command(
                "recover",
                "files.recover",
                _("Rescue what can be read of a damaged game file."),
                _path("path", _("GAME")),
            ),
        ],
    )
    version = click.version_option(
        package_name="getaway", message="getaway %(version)s", help=_("Show the version.")
    )
    return version(group)
