"""The `getaway` command: choose the language, run a command, and report any error plainly."""

import io
import re
import sys
from contextlib import suppress

import click

from core.errors import GetawayError
from core.reading.text import clean
from core.wording.language import _, reader
from saves.errors import BadFile
from saves.files.disk import explain
from saves.resources.catalogues import languages, use_language
from saves.settings import load_settings
from tui.commands import build
from tui.commands.grammar import misuse
from tui.commands.output import REFUSED, NotShown, complain, show_json

_FAILED = 1
_INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    is_own = arguments is None
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        return _run(arguments, is_own)
    except click.UsageError as error:
        refusal = misuse(error)
    except NotShown as error:
        complain(str(error))
        return _FAILED
    except BadFile as error:
        # What is wrong with a file may quote a secret from it.
        is_for_players = "--players" in arguments and error.may_quote
        refusal = (
            _("The file cannot be used. getaway check says why.") if is_for_players else str(error)
        )
    except GetawayError as error:
        refusal = str(error)
    except (click.Abort, KeyboardInterrupt):
        return _INTERRUPTED
    except OSError as error:
        refusal = f"{error.filename or 'getaway'}: {explain(error)}"
    except Exception as error:
        from tui import crash

        complain(*crash.report(error))
        return crash.CRASHED
    complain(refusal)
    if "--json" in arguments:
        with suppress(NotShown):
            show_json({"error": clean(refusal)})
    return REFUSED


def _run(arguments: list[str], is_own: bool) -> int:
    settings, problems = load_settings()
    # Help and usage errors are worded as the command line is parsed, so this comes first.
    use_language(_language_flag(arguments) or settings.language)
    reader.metric = settings.units == "metres"
    # Windows leaves wildcards to the program. Click expands them only in arguments that it
    # reads itself, and would do so in a note's text too, so it is given only an import's.
    has_wildcards = is_own and "import" in arguments[:3]
    status = int(
        build().main(None if has_wildcards else arguments, "getaway", standalone_mode=False) or 0
    )
    # A refusal has one message. Read again, these are in the GM's language, or have been mended.
    if problems and not status:
        complain(*load_settings()[1])
    return status


def _language_flag(arguments: list[str]) -> str | None:
    flags = re.findall(r"\0--lang[=\0](\w+)", "\0" + "\0".join(arguments))
    return next((flag.lower() for flag in reversed(flags) if flag.lower() in languages()), None)
