"""`getaway play` and `fix`: the game as plain lines or as JSON."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from core.engine.correcting import plan_fix
from core.engine.history import History
from core.engine.players import copy_for
from core.errors import Refused
from core.games import narrator_for
from core.reading.text import quote
from core.wording.fixes import consequences
from core.wording.language import _
from core.wording.log import LogLine, by_time, folded, indented, read_log
from saves.session import AnswerRefused, Session
from tui.commands.output import complain, show, show_json


def play(path: Path, answers: tuple[str, ...], auto: bool, as_json: bool, players: bool) -> None:
    session = Session.open(path)
    since = session.file.saved_steps
    if answers or auto:
        try:
            since = session.submit(*answers, to_the_end=auto)
        except AnswerRefused as error:
            raise Refused(f"{path}: {_refusal(error, answers, players)}") from None
    history = copy_for(session.up_to_date(), players=players)
    complain(*([] if players else session.file.warnings), *session.remarks)
    _show_game(history, since, as_json, changed=bool(answers or auto))


def _refusal(error: AnswerRefused, answers: tuple[str, ...], players: bool) -> str:
    n = error.place + 1
    if players:  # It may be a secret, mistyped.
        return _("Answer {n} is refused, so nothing is saved. Without --players, it says why.", n=n)
    answer = quote(answers[error.place])
    return (
        f"{_('Answer {n}, {answer}, is refused, so nothing is saved.', n=n, answer=answer)} {error}"
    )


def fix(path: Path, step: int, answers: tuple[str, ...], before: bool, as_json: bool) -> None:
    session = Session.open(path)
    since = len(session.history.steps)
    try:
        planned = plan_fix(session.history, step, answers, before=before)
    except Refused as error:
        raise Refused(f"{path}: {error}") from None
    told = consequences(session.history, planned)
    session.keep(planned.draft)
    complain(*session.file.warnings, told, *session.remarks)
    _show_game(session.history, since, as_json, changed=True)


def _show_game(history: History, since: int, as_json: bool, *, changed: bool) -> None:
    log = read_log(history, undone=True, since=since)
    if as_json:
        show_json(_report(history, log if changed else []))
    else:
        show(_lines(history, log))


def _report(history: History, log: list[LogLine]) -> dict[str, Any]:
    asked = None
    if prompt := history.prompt:
        asked = prompt.for_json() | {
            "text": narrator_for(history.game).asking(history.state, prompt)
        }
    date = history.game.date_of(history.state)
    return {
        "game": history.game.setup.game,
        "outcome": history.state.outcome,
        "prompt": asked,
        "date": date and date.isoformat(),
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
            yield _(
                "Answer roll to let the app roll, or give your own dice, such as {example}.",
                example=example,
            )
        yield _(
            "Other answers that the GM can give now: {actions}.", actions=", ".join(prompt.actions)
        )
