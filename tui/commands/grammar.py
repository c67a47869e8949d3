"""Click's commands, made to speak our languages and to take a bare path."""

import click

from core.reading.text import quote
from core.wording.language import N_, _

OPEN = "open"
_HEADINGS = {"Options": N_("Options"), "Commands": N_("Commands")}


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog.removesuffix(f" {OPEN}"), args, _("Usage:") + " ")

    def write_heading(self, heading: str) -> None:
        super().write_heading(_(_HEADINGS.get(heading, heading)))


class _Context(click.Context):
    formatter_class = _Formatter


class Command(click.Command):
    context_class = _Context

    def get_help_option_names(self, ctx: click.Context) -> list[str]:
        return ["-h", "--help"]

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.help = _("Show this help.")
        return option

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [_("[OPTIONS]"), *super().collect_usage_pieces(ctx)[1:]]


class Commands(Command, click.Group):
    """Whatever does not name a command is a path for the app to open."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = [
            arg for n, arg in enumerate(args) if arg[:1] != "-" and args[n - 1 : n] != ["--lang"]
        ]
        named = bool(words) and words[0] in self.commands and words[0] != OPEN
        about_us = "--version" in args or (not words and ("-h" in args or "--help" in args))
        return super().parse_args(ctx, args if named or about_us else [OPEN, *args])


def misuse(error: click.UsageError) -> str:
    """What is wrong with a command line, in one line."""
    match error:
        case click.NoSuchOption():
            problem = _("There is no option {option}.", option=quote(error.option_name))
        case click.MissingParameter(param=click.Parameter(metavar=missing)):
            problem = _("Something is missing: {what}.", what=missing)
        case click.BadParameter(
            param=click.Option(opts=[name], type=click.Choice(choices=choices))
        ):
            problem = _("{option} takes one of: {words}.", option=name, words=", ".join(choices))
        case click.BadParameter(param=click.Option(opts=[name])):
            problem = _("The value given for {option} is not valid.", option=name)
        case click.BadParameter(param=click.Argument(metavar=name)):
            problem = _("The value given for {option} is not valid.", option=name)
        case click.BadOptionUsage():
            problem = _("The value given for {option} is not valid.", option=error.option_name)
        case _:
            problem = _("There is no such command, or it was given too many arguments.")
    command = error.ctx.command_path.removesuffix(f" {OPEN}") if error.ctx else "getaway"
    return f"{problem} {_('See {command} --help', command=command)}"
