"""The contest: the last dice, the track of points, what counts down, and the days so far."""

from itertools import groupby

from rich.cells import cell_len

from core.contest.day import CHECK_ON
from core.contest.events import DieEach, EscapeRoll, FateMet, Spend
from core.contest.score import REFORMS_AT, WEEK
from core.contest.state import ContestState
from core.contest.terms import SENTIENCE_TERMS, rules_in_force
from core.contest.wording import ContestNarrator
from core.wording.language import _
from tui.lines import Line, Span, centred, clip, length, pack, paragraph, spread
from tui.pictures.contest.dice import Die, draw_dice
from tui.pictures.contest.track import Milestone, draw_track, name_milestones
from tui.pictures.drawing.lettering import HUGE, LARGE, SMALL
from tui.pictures.drawing.view import Block, View, gauge, rows_taken
from tui.pictures.log.entries import CHECK, FATE, PLAIN, mark_of
from tui.themes import Tone

# The rows of a die's number and those of the track. The first pair that fits is taken.
_SIZES = (
    (HUGE, 11),
    (HUGE, 7),
    (HUGE, 5),
    (LARGE, 5),
    (LARGE, 3),
    (SMALL, 3),
    (SMALL, 2),
    (SMALL, 1),
    (1, 1),
)
# The names and the frames of the dice, and the score.
_ROUND_THEM = 4
# From this height, the Pred Points have a gauge to themselves.
_AIRY = 17
# Kept in such a picture for the days and a fate, so that it does not shrink when they come.
_LATER_ROWS = 5
_LONGEST_GAUGE = 25


def draw(view: View, width: int, height: int) -> list[Block]:
    state: ContestState = view.state
    narrator = ContestNarrator(view.history.game)
    track, milestones, airy = narrator.gauge(state), _milestones(state), height >= _AIRY
    score = spread((narrator.sides[0], "quarry"), (narrator.brief(state), "accent"), width)
    facts = [*narrator.conditions(state), *(() if airy else narrator.pool(state))]
    die_in = [centred([(clip(die, width), "accent")], width) for die in narrator.die_in(state)]
    standing = [
        Block(3, name_milestones(track, milestones, width)),
        Block(1, _gauges(state, narrator, width, with_pool=airy), apart=True),
        Block(1, pack(((fact, "") for fact in facts), width, " · ")),
    ]
    rules = rules_in_force(state.but(pool=0)) if state.rules and not state.outcome else []
    spare = height - rows_taken(standing, spaced=airy) - _ROUND_THEM - (_LATER_ROWS if airy else 0)
    die_rows, track_rows = next((size for size in _SIZES if sum(size) <= spare), _SIZES[-1])
    return [
        Block(2, _dice(view, narrator, width, die_rows)),
        Block(0, die_in),
        Block(0, [score, *draw_track(track, milestones, width, track_rows)], apart=True),
        *standing,
        Block(4, _days(view, width), apart=True),
        Block(5, _last_fate(view, narrator, width), apart=True),
        Block(6, paragraph(" ".join(rules), width, "dim"), apart=True),
    ]


def _dice(view: View, narrator: ContestNarrator, width: int, rows: int) -> list[Line]:
    """The die that is in, or else the last pair, as any spend left it."""
    state: ContestState = view.state
    prey, pred = Die("quarry", narrator.sides[0]), Die("hunter", narrator.sides[1])
    events, when, between = iter(view.events(latest_first=True)), "", _("vs")
    if state.held:
        faces = dict([state.held])
        pred, prey = pred._replace(face=faces.get("pred")), prey._replace(face=faces.get("prey"))
    elif roll := next((event for event in events if isinstance(event, DieEach)), None):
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
    return draw_dice((pred, prey), when, between, width, rows)


def _milestones(state: ContestState) -> list[Milestone]:
    if state.outcome:
        return []
    milestones = []
    if state.form != "whole":
        milestones.append(Milestone(REFORMS_AT, "◆", _("reformed")))
    if "sentience" in state.rules:
        semi, full = state.sentience_steps
        milestones.append(Milestone(semi, "◐", _(SENTIENCE_TERMS["semi"].name)))
        milestones.append(Milestone(full, "●", _(SENTIENCE_TERMS["full"].name)))
    return milestones


def _gauges(
    state: ContestState, narrator: ContestNarrator, width: int, *, with_pool: bool
) -> list[Line]:
    """What is left, today included, of the stay and of the week; and of the pool."""
    spans = [(state.stay - state.day + 1, state.stay)] if 0 < state.day <= state.stay else []
    if state.deadline:
        spans.append((min(state.deadline - state.day + 1, WEEK), WEEK))

    def line(label: str, left: int, whole: int, tone: Tone) -> Line:
        room = min(max(width - cell_len(label) - 1, WEEK), _LONGEST_GAUGE)
        return [(f"{clip(label, width - room - 1)} ", ""), (gauge(left, whole, room), tone)]

    countdowns = zip(narrator.countdown(state), spans, strict=False)
    lines = [line(label, *span, "accent") for label, span in countdowns]
    for label in narrator.pool(state) if with_pool else ():
        whole = max(state.pool, narrator.setup.rules.pred_points)
        lines.append(line(label, state.pool, whole, "hunter"))
    return lines


def _days(view: View, width: int) -> list[Line]:
    """The latest days, each as the marks of its rolls to escape and of any fate."""
    label: Span = (_("Days"), "dim")
    days: Line = []
    for day, events in groupby(view.events(latest_first=True), lambda event: event.time):
        marks = [_mark(event) for event in events if isinstance(event, EscapeRoll | FateMet)]
        longer: Line = [(f"  {day} ", "dim"), *reversed(marks or [PLAIN]), *days]
        if not day or length([label, *longer]) > width:
            break
        days = longer
    return [[label, *days]] if days else []


def _mark(event: EscapeRoll | FateMet) -> Span:
    return CHECK if isinstance(event, EscapeRoll) and event.prey == CHECK_ON else mark_of(event)


def _last_fate(view: View, narrator: ContestNarrator, width: int) -> list[Line]:
    """A fate stays in view until the next dice are rolled."""
    latest = (e for e in view.events(latest_first=True) if isinstance(e, FateMet | DieEach))
    if not isinstance(fate := next(latest, None), FateMet):
        return []
    lines = paragraph(narrator.describe(fate), width - 2, "strong", most=3)
    return [[FATE, (" ", ""), *line] for line in lines]
