"""Whom a game's post calls on, and the words that it tells them to say."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from core.contest.state import SIDES, ContestState
from core.engine.dice import name_dice
from core.engine.history import History
from core.engine.prompt import ROLL, Prompt
from core.games import narrator_for
from core.group import Group, Player
from core.wording.language import _


class Audience(NamedTuple):
    """The players of one game, on one day."""

    group: Group
    today: date
    # For a side whose player has several games: the name to say after a word, to pick this one.
    game_names: Mapping[str, str] = {}

    def waited_on(self, history: History) -> list[Player]:
        """The players who can answer now. Nobody can for a day that has not begun."""
        day, narrator = history.game.date_of(history.state), narrator_for(history.game)
        sides = _sides_asked(history.prompt) if day is None or day <= self.today else ()
        return self.group.players_of(map(narrator.side, sides))

    def to_ping(self, history: History) -> list[str]:
        if not (history.game.is_played_by_chat or (history.prompt and history.prompt.who)):
            return []  # A chase's other rolls are the GM's.
        return [player.discord for player in self.waited_on(history) if player.discord]

    def instructions(self, history: History, only: str = "") -> list[str]:
        """The question, and what each side that has a player can say; or `only` one side."""
        narrator, prompt = narrator_for(history.game), history.prompt
        if prompt is None or not history.game.is_played_by_chat:
            return []
        played = [side for side in SIDES if self.group.players_of([narrator.side(side)])]
        sides = [side for side in _sides_asked(prompt) if side in played and only in ("", side)]
        lines = [self._what_to_say(history, prompt, side) for side in sides]
        if "re-imbibe" in prompt.actions and "pred" in sides:
            offer = _(
                "Once in the game, before anyone rolls, {name} may say {word} instead. Then both "
                "roll: if {name} wins, the prey goes back to 0 points, and if not, it is free.",
                name=narrator.side("pred"),
                word=self.words("pred", "re-imbibe"),
            )
            lines.append(offer)
        return [*self._when(history), *_why(history, prompt), *lines] if lines else []

    def _when(self, history: History) -> list[str]:
        day = history.game.date_of(history.state) or self.today
        if day > self.today:
            return [_("That is all for today. What follows is for {date}.", date=day)]
        if day < self.today:
            return [
                _(
                    "This game is behind: you are playing the turn for {date}. You can play "
                    "the missed days now.",
                    date=day,
                )
            ]
        return []

    def words(self, side: str, word: str) -> str:
        """Exactly what a side's player must say, in quotation marks."""
        return _("“{words}”", words=f"{word} {self.game_names.get(side, '')}".strip())

    def _what_to_say(self, history: History, prompt: Prompt, side: str) -> str:
        narrator, state = narrator_for(history.game), history.state
        if prompt.options:
            said = {history.game.meaning_of(state, side, w): w for w in ("mine", "theirs")}
            options = "; ".join(
                f"{self.words(side, said.get(option, option))} ({narrator.option(state, option)})"
                for option in prompt.options
            )
            return _("{name}: say one of {options}.", name=narrator.side(side), options=options)
        told = _(
            "{name}: say {word}, or roll {dice} with a dice bot.",
            name=narrator.side(side),
            word=self.words(side, ROLL),
            dice=name_dice(prompt.dice[:1] if prompt.owners else prompt.dice),
        )
        if game := self.game_names.get(side):
            return f"{told} {_('Put {game} in the comment of a dice roll.', game=game)}"
        return told


def _why(history: History, prompt: Prompt) -> list[str]:
    """What is being asked, unless it is the day's usual roll."""
    state = history.state
    if prompt.is_decision:
        return [narrator_for(history.game).question(state, prompt)]
    if not prompt.owners:
        return [_("One of you rolls for the prey's fate. The first roll counts.")]
    if (
        prompt.id == "check-roll"
        and isinstance(state, ContestState)
        and "fatal_rolls" in state.rules
    ):
        return [
            _("The crit check is the best of three rolls. If the prey loses, the fail is fatal.")
        ]
    today = (event for event in history.events() if event.time == state.time)
    if prompt.id == "escape-roll" and any(event.kind == "escape-roll" for event in today):
        return [_("The prey won a point, so the day goes on with another roll.")]
    return []


def _sides_asked(prompt: Prompt | None) -> tuple[str, ...]:
    """A fate waits on nobody in particular, so both sides are asked."""
    return () if prompt is None else prompt.who or (SIDES if prompt.dice else ())
