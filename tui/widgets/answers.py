"""The ways to answer a prompt in the app: its rolls as rows, and what a typed line stands for."""

from collections.abc import Collection, Iterable, Mapping

from core.engine.dice import face_words, is_faces, name_dice
from core.engine.prompt import ROLL, Prompt
from core.errors import Refused
from core.reading.text import quote, searchable
from core.reading.values import plain, read_word
from core.wording.language import N_, _
from core.wording.narrator import AnyNarrator, Offer
from tui.widgets.rows import Row

_SIDE_WORDS = {"pred": N_("Pred"), "prey": N_("Prey")}
# One letter is more likely a direction that this compass lacks.
_SHORTEST_START = 2
# The value of the row that stands first while only players can roll. It is no answer.
WAIT = "wait for the players"


def roll_rows(narrator: AnyNarrator, prompt: Prompt, played: Collection[str] = ()) -> list[Row]:
    """The whole roll, and under it each side's die, if they may come one at a time.

    The die of a side that is `played` by someone is never in the first row.
    """
    if not prompt.dice:
        return []
    names = {side: narrator.side(side) for side in prompt.owners if side in prompt.who}
    one_die = [
        Row(f"{side}={ROLL}", (_("Roll only for {name}", name=name),))
        for side, name in names.items()
        if side not in played
    ]
    if away := [
        Row(f"{side}={ROLL}", (_("Roll for an absent player: {name}", name=name),))
        for side, name in names.items()
        if side in played
    ]:
        wait = Row(WAIT, (_("Wait for the players: {who}", who=narrator.waiting_on(prompt)),))
        may_forfeit = "forfeit" in prompt.actions and "prey" in played
        forfeit = Row("forfeit", (_("Skip today's roll for {name}", name=narrator.side("prey")),))
        return [*(one_die or [wait]), *away, *([forfeit] if may_forfeit else [])]
    if any(prompt.held):
        return one_die
    dice = name_dice((66,) if prompt.takes_digits else prompt.dice)
    return [Row(ROLL, (_("Roll both dice") if one_die else _("Roll {dice}", dice=dice),)), *one_die]


def move_rows(moves: Mapping[int, Offer]) -> list[Row]:
    return [
        Row(move, (f"{n:<2} {move.label}",), "dim" if move.idle else "")
        for n, move in moves.items()
    ]


def read_answer(
    text: str,
    pointed: Offer | str | None,
    narrator: AnyNarrator,
    prompt: Prompt | None,
    moves: Mapping[int, Offer],
) -> Offer | str | None:
    """What Enter gives, from the line typed and the row pointed at. Raises `Refused`."""
    if not (text := text.strip()):
        return pointed
    # Where there is nothing to choose between, any other number is an early die.
    is_a_move = plain(text).isdecimal() if len(moves) > 1 else plain(text) == "1"
    if moves and is_a_move:
        return moves[int(read_word(text, [*map(str, moves)]))]
    if prompt is None or not prompt.owners:
        return text
    if is_faces(text):
        side = side_of_row(pointed, prompt)
        return f"{side}={text}" if side and len(face_words(text)) == 1 else text
    return _named_die(text, narrator, prompt) or text


def named_value(text: str, offers: Iterable[Offer], prompt: Prompt | None) -> str | None:
    """At a roll, `swamp` or `swa` as `terrain=swamp`. Raises `Refused` if it could be several."""
    said = searchable(text).strip()
    if prompt is None or not prompt.dice or len(said) < _SHORTEST_START:
        return None
    if said in map(searchable, prompt.face_names):
        return None
    labels = {
        offer.answer + value: label
        for offer in offers
        for value, label in offer.values.items()
        if offer.at_hand and (value.startswith(said) or searchable(label).startswith(said))
    }
    if len(labels) > 1:
        names = ", ".join(labels.values())
        raise Refused(_("{word} could be: {names}. Type more.", word=quote(said), names=names))
    return next(iter(labels), None)


def side_of_row(value: object, prompt: Prompt) -> str | None:
    """The side whose die a row would roll."""
    return next((side for side in prompt.owners if value == f"{side}={ROLL}"), None)


def _named_die(text: str, narrator: AnyNarrator, prompt: Prompt) -> str | None:
    """`Wren 14` as `prey=14`. A side's word counts first, then its name, then any word of that."""
    *words, face = searchable(text).split() or [""]
    if face in searchable(_("Roll {dice}", dice="")).split():
        face = ROLL
    if not words or not (face == ROLL or is_faces(face)):
        return None
    said = " ".join(words).rstrip(":,")
    names = {side: searchable(narrator.side(side)).split() for side in prompt.owners}
    for sides in (
        [side for side in names if said in (side, searchable(_(_SIDE_WORDS[side])))],
        [side for side, name in names.items() if said == " ".join(name)],
        [side for side, name in names.items() if said in (word.strip(":,") for word in name)],
    ):
        if len(sides) > 1:
            raise Refused(_("{name} could be either side. Say pred or prey.", name=quote(said)))
        if sides:
            return f"{sides[0]}={face}"
    return None


def hint(prompt: Prompt | None, played: Collection[str] = ()) -> str:
    if prompt is None:
        return _("The game is over. You can still undo, or add a note.")
    if not prompt.dice:
        return _("Choose with ↑ ↓ or type a line's number, and press Enter")
    if prompt.face_names:
        return _("Press Enter to roll, or type your die, or a direction such as NE")
    side = _(_SIDE_WORDS[prompt.who[-1]]).lower() if prompt.owners else ""
    one_die = f"{side} {prompt.dice[0] * 7 // 10}"
    if any(each in played for each in prompt.who):
        return _("Paste the chat here, or type a roll, such as {example}", example=one_die)
    if len(prompt.dice) == 1 or any(prompt.held):
        return _("Press Enter to roll, or type your own die")
    faces = " ".join(str(sides // 2 + n % 2) for n, sides in enumerate(prompt.dice))
    if prompt.takes_digits:
        return _(
            "Press Enter to roll, or type the two digits: {digits}", digits=faces.replace(" ", "")
        )
    if prompt.takes_total:
        total = sum(map(int, faces.split()))
        return _(
            "Press Enter to roll, or type the dice ({faces}) or their total ({total})",
            faces=faces,
            total=total,
        )
    return _("Press Enter to roll, or type your own dice, like {faces}", faces=faces)
