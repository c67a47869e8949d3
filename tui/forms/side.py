"""One side's part of the chase form, and where its figures come from."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from random import SystemRandom
from typing import Any

from textual.widget import Widget

from core.chase.appearing import read_appearing
from core.chase.dungeon.state import EXHAUSTED_AFTER
from core.chase.movement import Mode, feet, mode_in_use, read_modes
from core.chase.sides import LURES, SideName
from core.engine.dice import app_die
from core.errors import Refused
from core.library import RosterEntry
from core.wording.language import _, reader
from tui.forms.fields import Choice, Field, TextField, Toggle
from tui.forms.form import section
from tui.forms.lengths import LengthField
from tui.forms.members import MembersField
from tui.forms.names import NameField
from tui.keys import MEMBERS

_BLANK = {"size": "1", "speed": "120", "members": None, "rounds_run": None}


def lure_rows(under: str = "") -> Iterator[Field]:
    answers = [(None, _("ask me later")), (True, _("yes")), (False, _("no"))]
    yield Choice(
        f"{under}wants_treasure",
        _("Want treasure"),
        answers,
        _("They may stop for dropped treasure."),
    )
    yield Choice(
        f"{under}wants_food", _("Want food"), answers, _("They may stop for dropped food.")
    )
    yield Toggle(
        f"{under}needs_sight",
        _("Hunt by sight"),
        _("They give up if they lose sight of the others."),
        on=True,
    )


class SideRows:
    """The form's rows for one side. What the GM types overrides what the roster gave."""

    def __init__(
        self, side: SideName, title: str, blank: str, known: Callable[[], Iterable[str]]
    ) -> None:
        self.side, self._title = side, title
        self.name = NameField(f"{side}.name", _("Name"), known, blank=blank)
        self.scatter = Toggle(
            f"{side}.scatter",
            _("Scatter"),
            _("Each runs at their own speed.")
            if side == "fleeing"
            else _("The fastest runs ahead."),
        )
        self.members = MembersField(f"{side}.members")
        self.size = TextField(f"{side}.size", _("How many"), value="1")
        self.speed = LengthField(f"{side}.speed", _("Speed"))
        self.speed.fill(_BLANK["speed"])
        # The mode that was asked for, until the list of modes has been filled to show it.
        self._wanted_mode, self._modes = "", (list[Mode](), False)
        self.mode = Choice(f"{side}.mode", _("Moving by"), [(None, "")])
        self.rounds_run = TextField(
            f"{side}.rounds_run",
            _("Rounds run"),
            _("Since their last rest; {rounds} exhausts them.", rounds=EXHAUSTED_AFTER),
            blank="0",
            short=True,
        )
        self.lures = (
            dict(zip(LURES, lure_rows(f"{side}."), strict=True)) if side == "pursuing" else {}
        )
        self._figures = {
            "size": self.size,
            "speed": self.speed,
            "members": self.members,
            "rounds_run": self.rounds_run,
        }
        # What each of those fields was last filled in with. Whatever differs has been typed.
        self._given = self._values()
        self._is_known = False
        # Number appearing is rolled as it is typed, and retyping it gives no fresh dice.
        self._seed = SystemRandom().getrandbits(48)

    def rows(self) -> Iterator[Widget]:
        yield section(self._title)
        yield from (
            self.name,
            self.members,
            self.size,
            self.speed,
            self.mode,
            self.scatter,
            self.rounds_run,
        )
        yield from self.lures.values()

    # Filling in

    def _values(self) -> dict[str, Any]:
        return {key: field.value for key, field in self._figures.items()}

    def unanswered(self) -> list[Field]:
        figures = [field for field in (self.size, self.speed) if field.display]
        asked = [field for field in figures if not (self._is_known and field.value)]
        return [*([] if self.name.value else [self.name]), *asked]

    def fill(self, figures: Mapping[str, Any], *, over_typed: bool = True) -> None:
        """Fill in a side's figures from a setup or the roster, or with none, clear them."""
        figures = {
            key: value for key, value in figures.items() if (key, value) != ("rounds_run", 0)
        }
        for key, field in self._figures.items():
            if over_typed or field.value == self._given[key]:
                field.fill(figures.get(key, _BLANK[key]))
                self._given[key] = field.value
        self._is_known = bool(figures.keys() & _BLANK.keys())
        self._wanted_mode, self._modes = figures.get("mode", ""), ([], False)

    def take(self, kept: RosterEntry | None, *, over_typed: bool = True) -> None:
        keys = {"members", "rounds_run"} if kept and kept.members else set(_BLANK)
        self.fill(kept.model_dump(include=keys) if kept else {}, over_typed=over_typed)
        if kept:
            self.take_lures(kept)

    def take_lures(self, kept: RosterEntry) -> None:
        for lure, field in self.lures.items():
            field.fill(getattr(kept, lure))

    def swap_with(self, other: "SideRows") -> None:
        """Swap two sides' values. What the pursuers want is cleared, as they are now others."""
        mine, theirs = (
            (side.name.value, side._values() | {"mode": side.mode.value or ""})
            for side in (self, other)
        )
        for side, (name, figures) in ((self, theirs), (other, mine)):
            side.name.fill(name)
            side.fill(figures if name else {})
            for field in (side.scatter, *side.lures.values()):
                field.fill(None)

    # Reading

    def arrange(self, kind: str) -> None:
        """Show the figures that apply, and say beside each how it has been read."""
        self.members.on_water = on_water = kind == "water"
        self.members.stand_in_for(self.size, self.speed)
        self.scatter.display = kind == "dungeon" and len(self.members.members) > 1
        self.size.display &= not on_water
        self.name.hint = _("Or a kind of ship. F3 lists them") if on_water else ""
        self.size.hint = _("A number, or dice such as 2d4")
        with suppress(Refused):
            if working := self.number(kind)[1]:
                self.size.hint = _("Rolled {working}", working=working)
        self._offer_modes(on_water)
        self.speed.hint = _("Of the slowest member. {key} to name each", key=MEMBERS.shown)
        if on_water:
            self.speed.hint = _("How far it moves in a round")
        if (mode := self._mode) and (reader.metric or not mode.printed.isdigit()):
            self.speed.hint = _("Counts as {length}", length=feet(mode.speed(on_water=on_water)))

    def _offer_modes(self, on_water: bool) -> None:
        modes = []
        with suppress(Refused):
            modes = read_modes(self.speed.value or "")
        self.mode.display = len(modes) > 1 and self.speed.display
        if (modes, on_water) != self._modes:
            self._modes, wanted, self._wanted_mode = (modes, on_water), self._wanted_mode, ""
            self.mode.offer([(each.name, each.printed) for each in modes] or [(None, "")])
            with suppress(Refused):
                self.mode.fill(mode_in_use(self.speed.value or "", wanted, on_water=on_water).name)

    @property
    def _mode(self) -> Mode | None:
        return next((each for each in self._modes[0] if each.name == self.mode.value), None)

    @property
    def flies(self) -> bool:
        modes = [member.moving() for member in self.members.members]
        return all(mode and mode.kind == "flying" for mode in [*modes] or (self._mode,))

    def number(self, kind: str) -> tuple[int, str]:
        """The size of a side that has no members, and the working if it was rolled."""
        figure = read_appearing(self.size.value or "", wilderness=kind == "wilderness")
        places = count()
        number, working = figure.roll(
            lambda sides: app_die(sides, self._seed, self.side == "pursuing", next(places))
        )
        return number, working if figure.dice else ""

    def as_typed(self) -> dict[str, Any]:
        """The keys of a roster entry that these rows have a say in."""
        figures = {key: field.value or "" for key, field in self._figures.items()}
        figures["rounds_run"] = figures["rounds_run"] or 0
        figures |= {"size": "", "speed": ""} if self.members.members else {"members": ()}
        lures = {key: row.value for key, row in self.lures.items() if row.display}
        return {"name": self.name.value or ""} | figures | lures
