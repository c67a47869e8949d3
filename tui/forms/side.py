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
from core.reading.text import shorten
from core.wording.language import N_, _, reader
from saves.campaign.parties import Party
from tui.forms.fields import Choice, Field, TextField, Toggle
from tui.forms.form import section
from tui.forms.lengths import LengthField
from tui.forms.members import MembersField
from tui.forms.names import NameField
from tui.keys import MEMBERS, Key

RESET = Key("ctrl+r", "reset", N_("Reset the party to the roster's"))
_BLANK = {"size": "1", "speed": "120", "members": None}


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
        _("Need sight"),
        _("They give up if they lose sight of the others."),
        on=True,
    )


class SideRows:
    """Figures that the GM has not typed come from the roster, or from the side's last chase."""

    def __init__(
        self, side: SideName, title: str, blank: str, known: Callable[[], Iterable[str]]
    ) -> None:
        self.side, self._title = side, title
        self.name = NameField(f"{side}.name", _("Name"), known, blank=blank)
        self.scatter = Toggle(
            f"{side}.scatter",
            _("Scatter: everyone runs at their own speed"),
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
        self._lures = (
            dict(zip(LURES, lure_rows(f"{side}."), strict=True)) if side == "pursuing" else {}
        )
        self._figure_fields = {"size": self.size, "speed": self.speed, "members": self.members}
        # The party as its last chase left it, while that is what the rows were filled from.
        self.carried: Party | None = None
        self._blank = self._uncarried = self._offered = self._figures()
        self._rounds_offered = 0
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
        yield from self._lures.values()

    # Filling in

    def _figures(self) -> dict[str, Any]:
        return {key: field.value for key, field in self._figure_fields.items()}

    @property
    def is_unedited(self) -> bool:
        return self._figures() == self._offered

    def unanswered(self) -> list[Field]:
        is_blank = self._offered == self._blank
        figures = [field for field in (self.size, self.speed) if field.display and is_blank]
        return [*([] if self.name.value else [self.name]), *figures]

    def _offer(self, figures: Mapping[str, Any]) -> None:
        for key, field in self._figure_fields.items():
            field.fill(figures.get(key, _BLANK[key]))
        self._offered = self._figures()
        self._wanted_mode, self._modes = figures.get("mode", ""), ([], False)

    def begin(self, written: Mapping[str, Any]) -> None:
        self._fill_afresh(written)
        self.rounds_run.fill(None)

    def take(self, kept: RosterEntry) -> None:
        self._fill_afresh(kept.model_dump(include={"members"} if kept.members else set(_BLANK)))
        self.take_lures(kept)

    def take_lures(self, kept: RosterEntry) -> None:
        for lure, field in self._lures.items():
            field.fill(getattr(kept, lure))

    def _fill_afresh(self, figures: Mapping[str, Any]) -> None:
        self._offer(figures)
        self._uncarried, self.carried = self._offered, None

    def carry(self, party: Party | None) -> None:
        """Offer a party as it was left; or with None, take that offer back."""
        if not self.is_unedited:
            party = None
        elif party and party.members:
            self._offer({"members": party.members})
        elif party and party.size:
            self._offer({"size": party.size, "speed": party.speed, "mode": party.mode})
        elif self.carried:
            self._offer(self._uncarried)
        self.carried = party

    def swap_with(self, other: "SideRows") -> None:
        """Give each side the other's rows. What pursuers want stays with nobody."""
        mine, theirs = self._contents(), other._contents()
        self._restore(*theirs)
        other._restore(*mine)

    def _contents(self) -> tuple[dict[str, Any], tuple[Any, ...]]:
        rows = {
            "name": self.name.value,
            "rounds_run": self.rounds_run.value,
            "mode": self.mode.value or "",
        }
        sources = self.is_unedited, self.carried, self._uncarried, self._rounds_offered
        return self._figures() | rows, sources

    def _restore(self, rows: dict[str, Any], sources: tuple[Any, ...]) -> None:
        self._offer(rows)
        self.name.fill(rows["name"])
        self.rounds_run.fill(rows["rounds_run"])
        was_unedited, self.carried, self._uncarried, self._rounds_offered = sources
        self._offered = self._offered if was_unedited else {}
        for field in (self.scatter, *self._lures.values()):
            field.fill(None)

    def carry_rounds(self, rounds: int) -> None:
        if (self.rounds_run.value or "0") == str(self._rounds_offered):
            self._offer_rounds(rounds)

    def _offer_rounds(self, rounds: int) -> None:
        self._rounds_offered = rounds
        self.rounds_run.fill(rounds or None)

    def reset(self, kept: RosterEntry | None) -> None:
        if kept:
            self.take(kept)
        else:
            self._fill_afresh(self._uncarried)
        self._offer_rounds(kept.rounds_run if kept else 0)

    # Reading

    def arrange(self, kind: str) -> None:
        """Show the figures that apply, and say beside each how it has been read."""
        self.members.on_water = on_water = kind == "water"
        self.members.stand_in_for(self.size, self.speed)
        self.scatter.display = kind == "dungeon" and len(self.members.members) > 1
        self.name.hint = _provenance(self.carried) if self.carried else ""
        self.size.hint = _("A number, or dice such as 2d4")
        with suppress(Refused):
            if working := self.number(kind)[1]:
                self.size.hint = _("Rolled {working}", working=working)
        self._offer_modes(on_water)
        self.speed.hint = _("Of the slowest. {key} enters each member", key=MEMBERS.shown)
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
        figures = {key: field.value or "" for key, field in self._figure_fields.items()}
        figures |= {"size": "", "speed": ""} if self.members.members else {"members": ()}
        lures = {key: row.value for key, row in self._lures.items() if row.display}
        return {"name": self.name.value or ""} | figures | lures


def _provenance(party: Party) -> str:
    said = [_("As it was after: {game}.", game=shorten(party.left_in.title, 50))]
    if party.out:
        said.append(_("Out: {names}.", names=shorten(", ".join(party.out), 60)))
    return " ".join([*said, _("{key} resets.", key=RESET.shown)])
