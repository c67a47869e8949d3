"""Long games and large campaigns to measure."""

import shutil

import tomli_w

from core.contest.setup import SWITCHES
from core.engine import answering, referee
from core.wording.log import read_log
from saves.game.file import GameFile
from tui.pictures.log.entries import draw_entry, entries_of

LOG_WIDTH = 37
EVERY_RULE = {
    "game": "contest",
    "pred": "Serpent",
    "prey": "Wren",
    "seed": 7,
    "stay": 0,
    "rules": dict.fromkeys(SWITCHES, True) | {"pred_points": 10},
}


def long_game(path, steps):
    """A contest with every rule on, which the GM has kept from ending."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(tomli_w.dumps(EVERY_RULE), encoding="utf-8")
    file = GameFile.open(path)
    history = file.history
    while len(history.steps) <= steps:
        near_the_end = history.state.points > 1 and (len(history.steps) + 30 > steps)
        if history.prompt.id == "escape-roll" and (history.state.points > 4 or near_the_end):
            referee.answer(history, "points=0")
        else:
            referee.answer(history, answering.default_answer(history))
    file.save()
    return path


def coming_words(path, count):
    """For each of the next Enters, some words of its log line, and the question if that is new."""
    file = GameFile.open(path)
    history, narrator = file.history, file.narrator
    for _step in range(count):
        before = narrator.question(history.state, history.prompt)
        referee.answer(history, answering.default_answer(history))
        entry = entries_of(history, read_log(history, since=len(history.steps) - 1))[-1]
        line = max((text for text, _tone in draw_entry(entry, LOG_WIDTH)[0]), key=len)
        question = narrator.question(history.state, history.prompt)
        yield [line[:8]] if question == before else [line[:8], question[:20]]


def campaign(folder, games, steps=40):
    first = long_game(folder / "game-0.toml", steps)
    for number in range(1, games):
        copy = GameFile.open(shutil.copy(first, folder / f"game-{number}.toml"))
        copy.renew_identity()
        copy.save()
    return folder
