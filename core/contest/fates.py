"""Fate tables: what a fail does to the prey."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Annotated, Literal, get_args

from core import limits
from core.contest.table_dice import USUAL_DIE, TableDie, die_name, sections_of
from core.errors import Invalid, Problem
from core.reading.models import Frozen, Name, Text, Written, at_most, between, one_of
from core.wording.language import N_, _

Severity = Literal["normal", "critical", "fatal"]
Effect = Literal["none", "senseless", "destroyed"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
EFFECTS: tuple[Effect, ...] = get_args(Effect)

# Games store these by id, so an id is never removed or given a new meaning.
SHIPPED_TEXTS = {
    "hiccups": N_("A fit of hiccups, each one a small green bubble."),
    "lost-boot": N_("A boot slips off and sails away into the dark."),
    "glow": N_("A faint blue glow settles on the skin and will not rub off."),
    "deep-sleep": N_("A sleep as deep as winter, full of the monster's dreams."),
    "statue": N_("Turned, from the toes up, into a small stone statue."),
    "pearl": N_("Wrapped round and round until only a great pearl is left."),
    "mist": N_("Thins to a mist, and drifts out on the monster's next yawn."),
    "new-stripe": N_("Becomes a bright new stripe on the monster's hide."),
    "echo": N_("Fades to an echo that follows the monster's roar."),
    "sparks": N_("Scatters into sparks, which rise and take their place among the stars."),
    "lullaby": N_("Unwinds into a lullaby that the monster hums ever after."),
    "shadow": N_("Melts into the monster's shadow, which is now a little longer."),
}
# A game copies these as text, so they may be reworded.
_MILD_TEXTS = (
    N_("A tumble head over heels, and a soft landing."),
    N_("The monster hums an old tune, and it is stuck in the head all day."),
    N_("A firefly drifts by, looks about, and leaves."),
    N_("The way out turns out to be the way further in."),
    N_("A teaspoon turns up, lost by some earlier guest."),
    N_("A great yawn lets in a glimpse of the sky."),
)


class Fate(Written):
    """One entry of a fate table: the GM's own `text`, or the id of a built-in (`shipped`) one."""

    section: Annotated[int, between(1, limits.SIDES)]
    # The last of its sections, if it lies in several.
    to: Annotated[int, between(1, limits.SIDES)] | None = None
    text: Text = ""
    shipped: Annotated[str, one_of(*SHIPPED_TEXTS)] | None = None
    # None leaves it to the table that the entry is used in.
    effect: Annotated[Effect, one_of(*EFFECTS)] | None = None
    points: Annotated[int, between(-limits.FATE_POINTS, limits.FATE_POINTS)] = 0

    def check(self) -> None:
        if not self.text and not self.shipped:
            raise Invalid(Problem(("text",), _("This key is missing. Add it.")))
        if self.last < self.section:
            raise Invalid(Problem(("to",), _("Give a number from {low} up.", low=self.section)))

    @property
    def last(self) -> int:
        return self.to or self.section

    @property
    def span(self) -> str:
        return span_of(self.section, self.last)

    @property
    def words(self) -> str:
        return self.text or _(SHIPPED_TEXTS[self.shipped or ""])


Table = Annotated[tuple[Fate, ...], at_most(limits.FATES_IN_A_TABLE)]


class Fates(Written):
    normal: Table = ()
    critical: Table = ()
    fatal: Table = ()

    def table(self, severity: Severity) -> tuple[Fate, ...]:
        return {"normal": self.normal, "critical": self.critical, "fatal": self.fatal}[severity]


class Dice(Written):
    """The die of the table for each severity."""

    normal: TableDie = USUAL_DIE
    critical: TableDie = USUAL_DIE
    fatal: TableDie = USUAL_DIE


class TableNames(Written):
    """The campaign's table for each severity: blank for no table, and absent for the shipped."""

    normal: Name | None = None
    critical: Name | None = None
    fatal: Name | None = None


class RollTable(Frozen):
    """A table's entries, with the die that picks among them."""

    entries: tuple[Fate, ...] = ()
    die: str = USUAL_DIE

    def __hash__(self) -> int:
        # The odds hash a state, and with it its tables, at every turn.
        return hash((self.die, len(self.entries)))

    @property
    def sections(self) -> dict[int, tuple[Fate, ...]]:
        """Each section that the die can give, with its entries."""
        return _by_section(self)

    def empty_spans(self) -> list[tuple[int, int]]:
        """The first and last of each run of empty sections."""
        spans, is_in_a_run = list[tuple[int, int]](), False
        for section, entries in self.sections.items():
            if not entries:
                spans.append((spans.pop()[0] if is_in_a_run else section, section))
            is_in_a_run = not entries
        return spans

    def problems(self) -> Iterator[Problem]:
        """Each end of an entry that the die cannot give."""
        for place, fate in enumerate(self.entries):
            for key, section in (("section", fate.section), ("to", fate.to)):
                if section is not None and section not in sections_of(self.die):
                    cause = _("A {die} cannot roll {n}.", die=die_name(self.die), n=section)
                    yield Problem(
                        (place, key), f"{cause} {_('Change this number, or change the die.')}"
                    )


@lru_cache(maxsize=64)
def _by_section(table: RollTable) -> dict[int, tuple[Fate, ...]]:
    return {
        section: tuple(fate for fate in table.entries if fate.section <= section <= fate.last)
        for section in sections_of(table.die)
    }


def span_of(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def with_names(text: str, pred: str, prey: str) -> str:
    """A fate's text with `{pred}` and `{prey}` filled in. Any other braces are plain text."""
    return re.sub(r"\{(pred|prey)\}", lambda found: pred if found[1] == "pred" else prey, text)


def mild_table() -> Table:
    """A normal table of fates that change nothing, in the language now in use."""
    return tuple(
        Fate(section=n, text=_(text), effect="none") for n, text in enumerate(_MILD_TEXTS, 1)
    )


def effect_of(fate: Fate | None, severity: Severity) -> Effect:
    """An entry's effect. One that names none, or an empty section, has its table's default."""
    if fate and fate.effect:
        return fate.effect
    return "destroyed" if severity == "fatal" else "none"


@cache
def shipped_fates() -> Fates:
    def table(*entries: tuple[str, Effect]) -> tuple[Fate, ...]:
        return tuple(
            Fate(section=n, shipped=id_, effect=e) for n, (id_, e) in enumerate(entries, 1)
        )

    return Fates(
        critical=table(
            ("hiccups", "none"),
            ("lost-boot", "none"),
            ("glow", "none"),
            ("deep-sleep", "senseless"),
            ("statue", "senseless"),
            ("pearl", "senseless"),
        ),
        fatal=table(
            ("mist", "destroyed"),
            ("new-stripe", "destroyed"),
            ("echo", "destroyed"),
            ("sparks", "destroyed"),
            ("lullaby", "destroyed"),
            ("shadow", "destroyed"),
        ),
    )
