"""`getaway play` and `fix`: the game as plain lines or as JSON."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from core.engine import asides, playing_on, referee
from core.engine.correcting import plan_fix
from core.engine.history import History
from core.engine.players import copy_for
from core.engine.prompt import Word
from core.errors import Refused
from core.games import narrator_for
from core.reading.text import quote
from core.wording.fixes import consequences
from core.wording.language import _
from core.wording.log import LogLine, by_time, folded, indented, read_log
from saves.exporting.players_page import refresh_page
from saves.files import disk
from saves.game.file import GameFile
from tui.commands.output import complain, show, show_json


def play(path: Path, answers: tuple[str, ...], auto: bool, as_json: bool, players: bool) -> None:
    file, stops = _apply(path, answers, auto)
    since = file.saved_steps
    if answers or auto:
        with disk.locked(path):
            # A note suits any prompt, so it need not be refused for coming second in a race.
            only_notes = not auto and all(Word.read(a).name in asides.WORDS for a in answers)
            if only_notes and file.changed_on_disk():
                file, stops = _apply(path, answers, auto)
                since = file.saved_steps
            if file.unsaved or not file.saved_steps:
                file.save()
                refresh_page(file)
    complain(*file.warnings, *stops)
    history = copy_for(file.history, players=players)
    _show_game(history, since, as_json, changed=bool(answers or auto))


def fix(path: Path, step: int, answers: tuple[str, ...], before: bool, as_json: bool) -> None:
    file = GameFile.open(path)
    since = len(file.history.steps)
    try:
        planned = plan_fix(file.history, step, answers, before=before)
    except Refused as error:
        raise Refused(f"{path}: {error}") from None
    told = consequences(file.history, planned)
    if planned.changes(file.history):
        planned.apply(file.history)
        file.save()
        refresh_page(file)
    complain(*file.warnings, told)
    _show_game(file.history, since, as_json, changed=True)


def _show_game(history: History, since: int, as_json: bool, *, changed: bool) -> None:
    log = read_log(history, undone=True, since=since)
    if as_json:
        show_json(_report(history, log if changed else []))
    else:
        show(_lines(history, log))


def _apply(path: Path, answers: tuple[str, ...], auto: bool) -> tuple[GameFile, list[str]]:
    """The game with the answers played but not saved, and the reasons for any early stops."""
    file, stops = GameFile.open(path), []
    for number, text in enumerate(answers, 1):
        try:
            stops.append(referee.answer(file.history, text))
        except Refused as error:
            which = _(
                "Answer {n}, {answer}, is refused, so nothing is saved.",
                n=number,
                answer=quote(text),
            )
            raise Refused(f"{path}: {which} {error}") from None
    if auto:
        stops.append(playing_on.play_out(file.history))
    return file, [stop for stop in stops if stop]


def _report(history: History, log: list[LogLine]) -> dict[str, Any]:
    asked = None
    if prompt := history.prompt:
        asked = prompt.for_json() | {
            "text": narrator_for(history.game).asking(history.state, prompt)
        }
    return {
        "game": history.game.setup.game,
        "outcome": history.state.outcome,
        "prompt": asked,
        **history.game.report(history.state, history.events()),
        "log": [entry.for_json() for entry in log],
    }


def _lines(history: History, log: list[LogLine]) -> Iterator[str]:
    narrator, state, prompt = narrator_for(history.game), history.state, history.prompt
    for time, entries in by_time(folded(log)):
        yield narrator.heading(time, entries[0].until)
        yield from (f"  {line}" for entry in entries for line in indented(entry))
    if log:
        yield ""
    yield f"{narrator.title}. {narrator.summary(state, history.events())}"
    if prompt:
        yield narrator.question(state, prompt)
        yield from (f"  {word}: {narrator.option(state, word)}." for word in prompt.options)
        if prompt.dice:
            wanted = prompt.dice[:1] if any(prompt.held) else prompt.dice
            example = ",".join(str(sides // 2) for sides in wanted)
            yield _("Answer roll, or give the faces, such as {example}.", example=example)
        yield _("The GM may also: {actions}.", actions=", ".join(prompt.actions))
