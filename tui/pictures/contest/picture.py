"""The contest: the last dice, the score, the state of the prey, and the rules that are on."""

from core.contest.events import DieEach, FateMet, Spend
from core.contest.state import ContestState
from core.contest.terms import rule_name
from core.contest.wording import ContestNarrator
from core.wording.language import _
from tui.lines import Line, Span, beside, pack, paragraph
from tui.pictures.contest.dice import LEAST_WIDTH, Die, dice_in_words, draw_dice
from tui.pictures.drawing.view import Block, View

# From this height, the dice are drawn large enough to be read across a table.
_ROOM_FOR_LARGE_DICE = 18
_LARGEST_DRAWN = 99


def draw(view: View, width: int, height: int) -> list[Block]:
    state: ContestState = view.state
    narrator = ContestNarrator(view.history.game)
    points = "●" * state.points + "○" * (state.target - state.points)
    score: list[Span] = [
        (narrator.sides[0], "quarry"),
        (points, "quarry"),
        (narrator.brief(state), "accent"),
    ]
    facts = [*narrator.countdown(state), *narrator.conditions(state)]
    return [
        Block(2, _dice(view, narrator, width, height)),
        Block(0, pack(score, width), apart=True),
        Block(1, [line for fact in facts for line in paragraph(fact, width)]),
        Block(1, _rules(state, narrator, width), apart=True),
        Block(3, _last_fate(view, narrator, width), apart=True),
    ]


def _rules(state: ContestState, narrator: ContestNarrator, width: int) -> list[Line]:
    label, names = _("Rules") + "  ", [*map(rule_name, state.rules), *narrator.pool(state)]
    lines = pack(
        ((name, "") for name in names or [_("no optional rules")]), width - len(label), " · "
    )
    return beside([[(label, "dim")]], lines, len(label))


def _dice(view: View, narrator: ContestNarrator, width: int, height: int) -> list[Line]:
    """The die that is in, or else the last pair, as any spend left it."""
    state: ContestState = view.state
    prey, pred = Die("quarry", narrator.sides[0]), Die("hunter", narrator.sides[1])
    events, when, between = iter(view.events(latest_first=True)), "", _("vs")
    roll = next((event for event in events if isinstance(event, DieEach)), None)
    if state.held:
        faces = dict([state.held])
        pred, prey = pred._replace(face=faces.get("pred")), prey._replace(face=faces.get("prey"))
    elif roll and (roll.time or not state.day):  # The dice that settled the stay are soon old news.
        pred, prey = pred._replace(face=roll.pred), prey._replace(face=roll.prey)
        match next(events, None):
            case Spend(how="add", cost=cost):
                pred = pred._replace(above=f"{roll.pred - cost} + {cost}")
            case Spend(cost=cost):
                prey = prey._replace(above=f"{roll.prey + cost} − {cost}")
        if roll.favours == "quarry":
            pred, prey = pred._replace(has_lost=True), prey._replace(below=_("wins"))
        elif roll.favours == "hunter":
            result = _("holds") if roll.pred == roll.prey else _("wins")
            pred, prey = pred._replace(below=result), prey._replace(has_lost=True)
        between = _("tie") if roll.pred == roll.prey else between
        when = narrator.heading(roll.time) if roll.time != state.day else ""
    elif state.outcome:
        return []
    if height < _ROOM_FOR_LARGE_DICE or width < LEAST_WIDTH or (pred.face or 0) > _LARGEST_DRAWN:
        return dice_in_words((pred, prey), when, between, width)
    return draw_dice((pred, prey), when, between, width)


def _last_fate(view: View, narrator: ContestNarrator, width: int) -> list[Line]:
    """A fate stays in view until the next dice are rolled."""
    latest = (e for e in view.events(latest_first=True) if isinstance(e, FateMet | DieEach))
    if not isinstance(fate := next(latest, None), FateMet):
        return []
    return paragraph(narrator.describe(fate), width, "strong", most=4)
