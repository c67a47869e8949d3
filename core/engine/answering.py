"""One answer to the prompt that waits, as a step. The app rolls whatever dice are left to it."""

from core import limits
from core.engine.asides import free_roll
from core.engine.dice import UNTYPED, Faces, app_die
from core.engine.events import Event
from core.engine.history import History, Step, StepKind
from core.engine.prompt import ROLL, Prompt, Roll, Word
from core.reading.dice_sums import has_dice
from core.reading.values import read_text


def default_answer(history: History) -> str:
    prompt = history.game.waiting(history.state)
    return ROLL if prompt.dice else prompt.options[0]


def step_for(history: History, text: str, *, by_player: bool = False) -> Step:
    """The step that a typed answer would make. Raises `Refused`."""
    prompt = history.game.waiting(history.state)
    word = Word.read(text)
    if word.name in prompt.owners:
        history.game.check(history.state, word)
        if not any(prompt.held):
            step = _first_die(history, prompt, word)
            return step._replace(players_dice=int(by_player and not step.answer.endswith(ROLL)))
        text = str(prompt.read_die(prompt.owners.index(word.name), word.value or "") or ROLL)
    if typed := prompt.read_roll(text):
        own = app_dice(history, prompt.dice, history.rolls)
        faces = tuple(face or own[place] for place, face in enumerate(typed))
        step = step_of_roll(history, faces, _as_said(history, prompt, typed))
        return step._replace(players_dice=_players_dice(history, prompt, typed, by_player))
    history.game.check(history.state, word, typed=text.strip())
    return step_of_word(history, word)


def _first_die(history: History, prompt: Prompt, word: Word) -> Step:
    """The app's die is the one that it would have rolled in that place of the pair."""
    place = prompt.owners.index(word.name)
    typed = prompt.read_die(place, word.value or "")
    face = typed or app_dice(history, prompt.dice, history.rolls)[place]
    return step_of_die(history, word.name, face, f"{word.name}={typed or ROLL}")


def _players_dice(
    history: History, prompt: Prompt, typed: tuple[int | None, ...], by_player: bool
) -> int:
    """How many of a roll's dice came from players, counting any that was held."""
    is_half = any(prompt.held)
    held = history.steps[history.last_played() or 0].players_dice if is_half else 0
    return held + (sum(map(bool, typed)) - is_half if by_player else 0)


def _as_said(history: History, prompt: Prompt, typed: tuple[int | None, ...]) -> str:
    """Spell a roll as one typed answer, with `_` for each die that the app rolled."""
    if any(prompt.held) and history.steps[history.last_played() or 0].answer.endswith(ROLL):
        typed = tuple(None if held else face for held, face in zip(prompt.held, typed, strict=True))
    return ",".join(str(face or UNTYPED) for face in typed) if any(typed) else ROLL


def step_of_roll(history: History, faces: Faces, said: str) -> Step:
    move = history.game.step(history.state, Roll(faces))
    return Step("roll", said, move.state, tuple(move.events))


def step_of_die(history: History, side: str, face: int, said: str) -> Step:
    move = history.game.step(history.state, Word(side, str(face)))
    return Step("die", said, move.state, tuple(move.events))


def step_of_word(history: History, word: Word) -> Step:
    """The step of an option or an action, even one that cannot be typed."""
    rolled: list[Event] = []
    figure, colon, rest = (word.value or "").partition(":")
    if word.name in history.game.dice_actions and has_dice(figure):
        event, total = free_roll(history, figure)
        rolled, word = [event], Word(word.name, f"{max(total, 1)}{colon}{rest}")
    move = history.game.step(history.state, word)
    is_option = word.name in history.game.waiting(history.state).options
    kind: StepKind = "choice" if is_option else "action"
    said = read_text(str(move.stored_as or word), limits.TEXT)
    return Step(kind, said, move.state, (*rolled, *move.events))


def add_with_orders(history: History, step: Step) -> None:
    """Add a step, and then each choice that a standing order makes."""
    history.add(step)
    follow_orders(history)


def follow_orders(history: History) -> None:
    game = history.game
    while aim := game.standing_order(history.state):
        choice = game.strategy().best(history.state, aim)
        if choice is None or choice == ROLL:
            return
        history.add(step_of_word(history, Word(choice))._replace(kind="order", joined=True))


def app_dice(history: History, dice: Faces, roll: int, rerolls: int = 0) -> Faces:
    return tuple(
        app_die(sides, history.dice_seed, roll, place, rerolls) for place, sides in enumerate(dice)
    )
