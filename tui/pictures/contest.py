"""The contest: the points track, the countdowns, and the last dice."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

from core.contest.score import WEEK
from core.contest.state import ContestState
from core.contest.terms import rules_in_force
from core.contest.wording import ContestNarrator
from core.wording.language import _
from tui.lines import Line, clip, fit, paragraph, spread
from tui.pictures.view import Block, View, gauge

_STEP_MARKS = ("△", "▲")


def draw(view: View, width: int, _height: int) -> list[Block]:
    state: ContestState = view.state
    narrator = ContestNarrator(view.history.game)
    prey, pred = narrator.sides
    score = narrator.brief(state)
    conditions = narrator.conditions(state)
    faces: Sequence[int | None] = view.last_dice()
    if state.held:
        faces = view.history.game.waiting(state).held
    return [
        Block(0, [spread((prey, "strong"), (score, "accent"), width), _track(state)]),
        Block(0, [[(clip(die, width), "accent")] for die in narrator.die_in(state)]),
        Block(3, _sentience_steps(state, width)),
        Block(1, _countdowns(state, narrator.countdown(state), width)),
        Block(1, _packed(conditions, width)),
        Block(4, _dice(faces, (pred, prey), width), apart=True),
        Block(
            5,
            paragraph(" ".join(rules_in_force(state.but(pool=0))), width, "dim")
            if state.rules
            else [],
            apart=True,
        ),
    ]


def _track(state: ContestState) -> Line:
    return [("● " * state.points, "good"), ("○ " * (state.target - state.points), "dim")]


def _sentience_steps(state: ContestState, width: int) -> list[Line]:
    if "sentience" not in state.rules:
        return []
    marks = dict(zip(state.sentience_steps, _STEP_MARKS, strict=True))
    under = "".join(f"{marks.get(point, ' ')} " for point in range(1, state.target + 1)).rstrip()
    legend = _("△ stirs ▲ heard")
    if len(under) + 2 + cell_len(legend) <= width:
        return [spread((under, "accent"), (legend, "dim"), width)]
    return [[(under, "accent")], [(legend.rjust(width), "dim")]]


def _countdowns(state: ContestState, labels: list[str], width: int) -> list[Line]:
    """The days left, today included, of the stay and of the week."""
    spans = [(state.stay - state.day + 1, state.stay)] if 0 < state.day <= state.stay else []
    if state.deadline:
        spans.append((min(state.deadline - state.day + 1, WEEK), WEEK))
    lines: list[Line] = []
    for label, (left, whole) in zip(labels, spans, strict=False):
        bar = gauge(left, whole, max(width - cell_len(label) - 1, WEEK))
        lines.append(spread((label, ""), (bar, "accent"), width))
    return lines


def _packed(facts: list[str], width: int) -> list[Line]:
    lines: list[str] = []
    for fact in facts:
        if lines and cell_len(f"{lines[-1]} · {fact}") <= width:
            lines[-1] += f" · {fact}"
        else:
            lines.append(clip(fact, width))
    return [[(line, "")] for line in lines]


def _dice(faces: Sequence[int | None], names: tuple[str, str], width: int) -> list[Line]:
    """Each die large, beside the name of whoever rolled it. A dash is one still to come."""
    if not faces:
        return []
    labels = names if len(faces) == len(names) else (_("Fate"),)
    room = width // 2
    lines: list[Line] = [[], [], []]
    for face, label in zip(faces, labels, strict=True):
        figure = _large(face)
        beside = paragraph(label, room - len(figure[0]) - 2, most=3)
        beside = [[], *beside, []] if len(beside) == 1 else [*beside, [], []]
        for line, part, words in zip(lines, figure, beside, strict=False):
            line += [
                (part, "heading"),
                (fit(" " + (words[0][0] if words else ""), room - len(part)), "dim"),
            ]
    return lines


def _large(number: int | None) -> list[str]:
    starts = [DIGITS.index(digit) * 3 for digit in str(number or "-")]
    return ["".join(DIGITS3X3_BOLD[start + row].ljust(3) for start in starts) for row in range(3)]
