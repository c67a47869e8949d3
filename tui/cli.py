"""The `getaway` command: choose the language, run a command, and report any error plainly."""

import io
import re
import sys

import click

from core.errors import GetawayError
from core.language import reader
from saves.catalogues import languages, speak
from saves.settings import load_settings
from tui.commands import build
from tui.commands.grammar import misuse
from tui.commands.output import REFUSED, complain

_INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    settings, _problems = load_settings()
    # Help and usage errors are worded as the command line is parsed, so this comes first.
    speak(_language_flag(arguments) or settings.language)
    reader.metric = settings.units == "metres"
    try:
        return int(build().main(arguments, "getaway", standalone_mode=False) or 0)
    except click.UsageError as error:
        complain(misuse(error))
    except GetawayError as error:
        complain(str(error))
    except click.Abort:
        return _INTERRUPTED
    return REFUSED


def _language_flag(arguments: list[str]) -> str | None:
    flags = re.findall(r"\0--lang[=\0](\w+)", "\0" + "\0".join(arguments))
    return next((flag.lower() for flag in reversed(flags) if flag.lower() in languages()), None)
