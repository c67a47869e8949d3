"""The chases' setup form, which shows only the fields of the terrain chosen."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from itertools import count
from random import SystemRandom
from typing import Any

from textual.widget import Widget

from core.chase.appearing import read_appearing
from core.chase.dungeon.state import EXHAUSTED_AFTER
from core.chase.events import NumberAppearing
from core.chase.movement import feet, read_distance, read_modes, read_speed
from core.chase.sides import LURES, SIDES
from core.chase.wilderness.ground import DENSE_WOODS_BONUS
from core.engine.dice import app_die
from core.engine.events import Event
from core.engine.game import AnyGame
from core.engine.history import History
from core.errors import Invalid, Problem, Refused
from core.games import KINDS, narrator_for
from core.library import Library, Preset, RosterEntry
from core.reading.values import same_name
from core.wording.language import _, reader
from core.wording.log import read_log
from saves.campaign.folder import Campaign
from saves.campaign.summaries import rounds_run
from tui.forms.fields import Choice, Field, TextField, Toggle
from tui.forms.form import section
from tui.forms.setup_form import SetupForm

_TERRAINS = ("dungeon", "wilderness", "water")


def lure_rows(under: str = "") -> Iterator[Widget]:
    yield Toggle(
        f"{under}wants_treasure", _("Want treasure"), _("They may stop for dropped treasure.")
    )
    yield Toggle(f"{under}wants_food", _("Want food"), _("Hungry or dim: they may stop for food."))
    yield Toggle(
        f"{under}needs_sight",
        _("Need sight"),
        _("They give up on losing sight of their quarry."),
        on=True,
    )


class ChaseForm(SetupForm):
    def __init__(self, campaign: Campaign, library: Library) -> None:
        super().__init__(campaign, library)
        # Number appearing is rolled as it is typed, and retyping it gives no fresh dice.
        self._seed = SystemRandom().getrandbits(48)
        self._carried: dict[str, int] = dict.fromkeys(SIDES, 0)
        # A side whose figures the GM has not typed takes those of any roster name given to it.
        self._unedited: dict[str, list[Any]] = {}

    def rows(self) -> Iterable[Widget]:
        for side, title, blank in (
            ("fleeing", _("Fleeing"), _("Party")),
            ("pursuing", _("Pursuing"), _("Pursuers")),
        ):
            yield section(title)
            yield TextField(f"{side}.name", _("Name"), blank=blank)
            yield TextField(f"{side}.size", _("Number"), value="1")
            yield TextField(f"{side}.speed", _("Speed"), value="120")
            yield Choice(f"{side}.mode", _("Moving by"), [(None, "")])
            yield TextField(
                f"{side}.rounds_run",
                _("Rounds run"),
                _("Since their last rest; {rounds} exhaust.", rounds=EXHAUSTED_AFTER),
                blank="0",
                short=True,
            )
        yield from lure_rows("pursuing.")
        yield section(_("The chase"))
        yield Choice(
            "game", _("Terrain"), [(kind, _(KINDS[kind].narrator.name)) for kind in _TERRAINS]
        )
        sides = [
            ("fleeing", _("fleeing side")),
            ("pursuing", _("pursuers")),
            ("both", _("both sides")),
        ]
        yield Choice(
            "tires",
            _("The characters are"),
            [*sides, ("neither", _("neither side"))],
            _("Only characters tire"),
        )
        yield TextField("distance", _("Distance"), blank=_("rolled"))
        yield Toggle(
            "forced_to_stop", _("Forced to stop"), _("The fleeing side loses the first round.")
        )
        yield Choice(
            "surprised",
            _("Surprised"),
            [("neither", _("neither side")), ("roll", _("rolled")), *sides],
        )
        yield TextField(
            "surprised_chance",
            _("Chance if surprised"),
            _("For a surprised fleeing side; 10 in dense woods."),
            blank="0",
            short=True,
        )
        yield TextField(
            "modifier",
            _("Modifier"),
            blank="0",
            short=True,
        )
        yield Choice(
            "directions", _("Directions"), [(8, _("8, a compass")), (6, _("6, a hex map"))]
        )
        yield TextField("title", _("Title"), blank=_("from the names"))

    @property
    def _terrain(self) -> str:
        return str(self.fields["game"].value)

    def on_mount(self) -> None:
        # A large campaign is slow to read, and the first name typed will need it.
        self.run_worker(partial(rounds_run, self.campaign), thread=True)

    def begin(self, written: Mapping[str, Any]) -> None:
        self.fill(written)
        tiring = [side for side in SIDES if written.get(side, {}).get("tires", side == "fleeing")]
        self.fields["tires"].fill("both" if len(tiring) > 1 else tiring[0] if tiring else "neither")
        for side in SIDES:
            self.fields[f"{side}.rounds_run"].fill(None)
            self._carry_rounds(side)
        self._unedited = {side: self._figures(side) for side in SIDES if side not in written}
        parties = [member for member in self.library.roster if member.kind == "party"]
        if len(parties) == 1 and "fleeing" not in written and self._terrain != "water":
            self.fields["fleeing.name"].fill(parties[0].name)
        self._arrange()

    def _figures(self, side: str) -> list[Any]:
        return [self.fields[f"{side}.{key}"].value for key in ("size", "speed")]

    def follow(self, changed: Field) -> None:
        side, _dot, key = changed.key.partition(".")
        known = self.library.member(changed.value or "") if key == "name" else None
        if known and self._figures(side) == self._unedited.get(side):
            self._take_figures(known, side)
        if key == "name" or changed.key == "game":
            for side in SIDES:
                self._carry_rounds(side)
        self._arrange()

    def _arrange(self) -> None:
        """Show the fields that apply, and say beside each how it has been read."""
        spare = KINDS[self._terrain].rules.setup_type.SPARE_KEYS
        shown = {key: tuple(key.split(".")) not in spare for key in self.fields}
        shown["tires"] = ("fleeing", "tires") not in spare
        shown["surprised_chance"] &= self.fields["surprised"].value in ("fleeing", "roll")
        for side in SIDES:
            shown[f"{side}.rounds_run"] &= self.fields["tires"].value in (side, "both")
            shown[f"{side}.mode"] = self._offer_modes(side)
            self.fields[f"{side}.size"].hint = _("Such as 5 or 2d4 (6d10)")
            with suppress(Refused):
                if working := self._number(side)[1]:
                    self.fields[f"{side}.size"].hint = _("Rolled {working}", working=working)
        self.fields["modifier"].hint = (
            _("Added to the chance.")
            if self._terrain == "water"
            else _("Added to the chance; +{bonus} in dense woods.", bonus=DENSE_WOODS_BONUS)
        )
        distance = self.fields["distance"]
        distance.hint = _("Such as 60, 140 yd or 18 m")
        with suppress(Refused):
            distance.hint = _(
                "Counts as {length}", length=feet(read_distance(distance.value or ""))
            )
        for key, field in self.fields.items():
            field.display = shown[key]

    def _offer_modes(self, side: str) -> bool:
        speed, mode = self.fields[f"{side}.speed"], self.fields[f"{side}.mode"]
        assert isinstance(mode, Choice)
        modes = []
        with suppress(Refused):
            modes = read_modes(speed.value or "")
        mode.offer([(each.printed, each.printed) for each in modes] or [(None, "")])
        speed.hint = _("The slowest member's")
        if mode.value and (reader.metric or not mode.value.isdigit()):
            speed.hint = _(
                "Counts as {length}",
                length=feet(read_speed(mode.value, on_water=self._terrain == "water")),
            )
        return len(modes) > 1

    def _number(self, side: str) -> tuple[int, str]:
        """A side's size, and the working if it was rolled."""
        figure = read_appearing(
            self.fields[f"{side}.size"].value or "", wilderness=self._terrain == "wilderness"
        )
        places = count()
        number, working = figure.roll(
            lambda sides: app_die(sides, self._seed, side == "pursuing", next(places))
        )
        return number, working if figure.dice else ""

    def _carry_rounds(self, side: str) -> None:
        """Offer the rounds that this party has run, unless the GM has typed a figure."""
        field, name = self.fields[f"{side}.rounds_run"], self.fields[f"{side}.name"].value
        if self._terrain == "dungeon" and (field.value or "0") == str(self._carried[side]):
            self._carried[side] = self._rounds_run_by(name) if name else 0
            field.fill(self._carried[side] or None)

    def _rounds_run_by(self, name: str) -> int:
        in_roster = [(member.name, member.rounds_run) for member in self.library.roster]
        return next((run for who, run in self._rounds_run + in_roster if same_name(who, name)), 0)

    @cached_property
    def _rounds_run(self) -> list[tuple[str, int]]:
        return rounds_run(self.campaign)

    def written(self) -> dict[str, Any]:
        data, problems = super().written(), []
        tires = data.pop("tires", None)
        for side in SIDES:
            table = data[side]
            table["speed"] = table.pop("mode", table.get("speed", ""))
            if tires:
                table["tires"] = tires in (side, "both")
            try:
                if "size" in table:
                    table["size"] = self._number(side)[0]
            except Refused as error:
                problems.append(Problem((side, "size"), str(error)))
        if problems:
            raise Invalid(*problems)
        return data

    def consequences(self, game: AnyGame) -> list[str]:
        history = History.begin(game, 0)
        if history.state.outcome:
            return [read_log(history)[-1].text]
        return [". ".join(narrator_for(game).status(history.state)) + "."]

    def opening_events(self) -> list[Event]:
        sizes = {side: self.fields[f"{side}.size"].value for side in SIDES}
        return [
            NumberAppearing(side=side, figure=figure, working=working)
            for side, figure in sizes.items()
            if figure and (working := self._number(side)[1])
        ]

    @property
    def _side(self) -> str:
        return "fleeing" if self.focused_key.startswith("fleeing.") else "pursuing"

    @property
    def _role(self) -> str:
        if self._terrain == "water":
            return "ship"
        return "party" if self.fields["tires"].value in (self._side, "both") else "monster"

    def candidates(self) -> list[RosterEntry]:
        return sorted(self.library.roster, key=lambda member: member.kind != self._role)

    def take(self, kept: RosterEntry | Preset) -> None:
        assert isinstance(kept, RosterEntry)
        self.fields[f"{self._side}.name"].fill(kept.name)
        self._take_figures(kept, self._side)

    def _take_figures(self, kept: RosterEntry, side: str) -> None:
        self.fill(kept.model_dump(include={"size", "speed", *LURES}), f"{side}.")
        self._unedited[side] = self._figures(side)
        if kept.is_characters:
            other_side = "pursuing" if side == "fleeing" else "fleeing"
            other = self.library.member(self.fields[f"{other_side}.name"].value or "")
            self.fields["tires"].fill("both" if other and other.is_characters else side)
        self._carry_rounds(side)
        self._arrange()

    def to_keep(self) -> RosterEntry:
        said = {
            key: self.fields.get(f"{self._side}.{key}") for key in ("name", "size", "speed", *LURES)
        }
        data = {
            key: "" if field.value is None else field.value
            for key, field in said.items()
            if field and field.display
        }
        known = self.library.member(data["name"])
        return RosterEntry.read((known.written() if known else {"kind": self._role}) | data)


FORM = ChaseForm
