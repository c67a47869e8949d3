"""The chases' setup form, which shows only the fields of the kind of chase chosen."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from textual.widget import Widget

from core.chase.events import NumberAppearing
from core.chase.movement import feet, read_distance
from core.chase.party import parties_in
from core.chase.sides import SIDES
from core.chase.water.vessels import vessels
from core.chase.wilderness.ground_wording import pace_labels, terrain_labels
from core.engine.events import Event
from core.engine.game import AnyGame
from core.engine.history import History
from core.errors import Invalid, Problem, Refused
from core.games import KINDS, narrator_for
from core.library import Library, Preset, RosterEntry
from core.reading.values import name_key, same_name
from core.wording.language import _
from core.wording.log import read_log
from saves.campaign.folder import Campaign
from saves.campaign.records import begun
from saves.campaign.summaries import in_order_begun, summaries
from tui.forms.fields import Choice, Field, TextField, Toggle
from tui.forms.form import More, section
from tui.forms.lengths import LengthField
from tui.forms.members import MembersField
from tui.forms.setup_form import SetupForm
from tui.forms.side import SideRows

_MAP_KEYS = ("hex_miles", "low_columns", "shifted_rows")


def _side_choices() -> list[tuple[str, str]]:
    return [
        ("fleeing", _("fleeing side")),
        ("pursuing", _("pursuers")),
        ("both", _("both sides")),
        ("neither", _("neither side")),
    ]


def _ground_rows() -> Iterator[Widget]:
    yield Choice("terrain", _("Terrain"), list(terrain_labels().items()))
    yield TextField("start_hex", _("Start hex"), _("Such as 0507 or C07"), blank=_("no map"))
    yield TextField("hex_miles", _("Miles per hex"), blank="6", short=True)
    yield Choice("low_columns", _("Hex layout"), _hex_layouts(), _("As on your map"))


def _hex_layouts() -> list[tuple[str, str]]:
    return [
        ("even", _("even columns lower")),
        ("odd", _("odd columns lower")),
        ("even rows", _("even rows to the right")),
        ("odd rows", _("odd rows to the right")),
    ]


class ChaseForm(SetupForm):
    def __init__(self, campaign: Campaign, library: Library) -> None:
        self._sides = (
            SideRows("fleeing", _("Fleeing"), _("Party"), self._known_names),
            SideRows("pursuing", _("Pursuing"), _("Pursuers"), self._known_names),
        )
        # The one side that the characters were last said to be.
        self._characters_side = "fleeing"
        self._characters = Choice("characters", _("The characters are"), _side_choices())
        super().__init__(campaign, library)
        # The roster entry that each side was last filled in from.
        self._taken: dict[SideRows, RosterEntry | None] = {}
        self._flying = self._has_hexes = False
        # The directions that a start hex brings with it.
        self._hex_directions = 6

    def rows(self) -> Iterable[Widget]:
        for side in self._sides:
            yield from side.rows()
        yield section(_("The chase"))
        yield self._characters
        yield LengthField("distance", _("Starting gap"), blank=_("rolled"))
        yield Toggle(
            "forced_to_stop", _("Forced to stop"), _("The fleeing side loses the first round.")
        )
        *sides, neither = _side_choices()
        yield Choice("surprised", _("Surprised"), [neither, ("roll", _("rolled")), *sides])
        yield TextField(
            "surprised_chance",
            _("Chance if surprised"),
            _("% to get away if surprised, such as 10"),
            blank="0",
            short=True,
        )
        yield from _ground_rows()
        kinds = [("dungeon", _("dungeon")), ("wilderness", _("wilderness")), ("water", _("water"))]
        rare_rows = (
            TextField("title", _("Title"), blank=_("from the names")),
            Choice("game", _("Kind of chase"), kinds),
            TextField(
                "modifier",
                _("Modifier"),
                _("Added to the % chance to get away"),
                blank="0",
                short=True,
            ),
            Choice("pace", _("Pace"), list(pace_labels().items())),
            Choice(
                "directions", _("Directions"), [(8, _("8 compass points")), (6, _("6 hex sides"))]
            ),
        )
        yield More(_("title and other details"), rare_rows)

    def unanswered(self) -> list[Field]:
        return [field for side in self._sides for field in side.unanswered()]

    @property
    def _kind(self) -> str:
        return str(self.fields["game"].value)

    def _entries(self) -> list[RosterEntry]:
        """The roster, and on water the game's own vessels too."""
        afloat = vessels().items() if self._kind == "water" else ()
        return [
            *self.library.roster,
            *(RosterEntry(name=n, kind="ship", speed=s) for n, s in afloat),
        ]

    def _known_names(self) -> list[str]:
        return [entry.name for entry in self._entries()]

    def _entry(self, name: str) -> RosterEntry | None:
        return next((entry for entry in self._entries() if same_name(entry.name, name)), None)

    def begin(self, written: Mapping[str, Any]) -> None:
        if "fleeing" not in written:
            written = self._as_last_time(written["game"]) | {**written}
        self.fill(written)
        if "shifted_rows" in written:
            self.fields["low_columns"].fill(f"{written['shifted_rows']} rows")
        self._has_hexes = "start_hex" in written
        self._characters.fill(_who_are_characters(written))
        for side in self._sides:
            side.fill(written.get(side.side, {}))
            self._taken[side] = self._entry(side.name.value or "")
        if "fleeing" not in written and (party := self._usual_party()):
            self._take(party, self._sides[0])
        self._arrange()
        # What these offer depends on the rest.
        self.fill({key: written[key] for key in ("pace", "surprised") if key in written})
        self._arrange()

    def _as_last_time(self, kind: str) -> dict[str, Any]:
        """What a new chase remembers of the earlier ones of its kind: the map, or the ship."""
        setups = [game.game.setup for game in begun(self.campaign, kind) if game.game]
        if not setups or kind == "dungeon":
            return {}
        if kind == "water":
            ship = setups[0].side(setups[0].characters)
            is_in_roster = self.library.roster_entry(ship.name)
            kept = (
                is_in_roster.model_dump(include={"name", "speed", "members"})
                if is_in_roster
                else None
            )
            return {"fleeing": kept or ship.written()}
        mapped = next((setup for setup in setups if setup.start_hex), None)
        self._hex_directions = mapped.directions if mapped else 6
        layout = {k: v for k, v in mapped.written().items() if k in _MAP_KEYS} if mapped else {}
        return layout | {"directions": setups[0].directions}

    def _usual_party(self) -> RosterEntry | None:
        """The roster's party that was last in a chase, or else its only one. On water, its ship."""
        kind = "ship" if self._kind == "water" else "party"
        entries = {name_key(each.name): each for each in self.library.roster if each.kind == kind}
        games = reversed(in_order_begun(summaries(self.campaign))) if len(entries) > 1 else ()
        played = (p.name for g in games for p in parties_in(g.game and g.game.setup, g.state))
        listed = [each for each in entries.values() if each.members] or [*entries.values()]
        only = listed[0] if len(listed) == 1 else None
        return next((entries[key] for key in map(name_key, played) if key in entries), only)

    def _swap_sides(self) -> None:
        """The characters have been made the other side, so their rows go there too."""
        was, now = self._sides if self._characters_side == "fleeing" else self._sides[::-1]
        if self._is_a_party(now) and not self._is_a_party(was):
            return  # They were typed in there already.
        was.swap_with(now)
        self._taken = {side: self._entry(side.name.value or "") for side in self._sides}
        if kept := self._entry(self._sides[1].name.value or ""):
            self._sides[1].take_lures(kept)

    def _is_a_party(self, side: SideRows) -> bool:
        kept = self._entry(side.name.value or "")
        return kept.is_characters if kept else bool(side.members.members)

    def follow(self, changed: Field) -> None:
        if changed is self._characters and changed.value in set(SIDES) - {self._characters_side}:
            self._swap_sides()
        for side in self._sides:
            kept = self._entry(side.name.value or "")
            is_renamed_ship = kept is None and self._kind == "water"
            if changed is side.name and kept != self._taken.get(side) and not is_renamed_ship:
                self._take_figures(kept, side, over_typed=False)
        if changed.key == "start_hex" and bool(changed.value) != self._has_hexes:
            self._has_hexes = not self._has_hexes
            self.fields["directions"].fill(self._hex_directions if self._has_hexes else 8)
        self._arrange()

    def _arrange(self) -> None:
        """Show the fields that apply, and say beside each how it has been read."""
        fields, characters = self.fields, self._characters.value
        self._characters_side = characters if characters in SIDES else self._characters_side
        # Only in a dungeon, where characters tire, can they be both sides or neither.
        in_dungeon = self._kind == "dungeon"
        self._characters.offer(_side_choices() if in_dungeon else _side_choices()[: len(SIDES)])
        self._characters.fill(characters)
        self._characters.hint = _("Only characters get exhausted") if in_dungeon else ""
        surprised, rolled = fields["surprised"], ("roll", _("rolled"))
        assert isinstance(surprised, Choice)
        *sides, neither = _side_choices()
        chosen = surprised.value
        surprised.offer([neither, *([rolled] if self._kind == "wilderness" else []), *sides])
        surprised.fill(chosen)
        spare = KINDS[self._kind].rules.setup_type.SPARE_KEYS
        shown = {key: tuple(key.split(".")) not in spare for key in fields}
        shown["surprised_chance"] &= fields["surprised"].value in ("fleeing", "roll")
        for key in ("hex_miles", "low_columns"):
            shown[key] &= fields["start_hex"].value is not None
        for side in self._sides:
            side.arrange(self._kind)
            shown[side.rounds_run.key] &= self._are_characters(side)
            for lure in side.lures.values():
                shown[lure.key] &= not self._are_characters(side)
            for figure in (side.members, side.size, side.speed, side.mode, side.scatter):
                shown[figure.key] = figure.display
        for key, field in fields.items():
            field.display = shown[key]
        if self._sides[0].flies != self._flying:
            self._flying = not self._flying
            fields["pace"].fill("flying" if self._flying else "walking")
        distance = fields["distance"]
        distance.hint = _("Such as 60, 140 yd or 18 m")
        with suppress(Refused):
            distance.hint = _(
                "Counts as {length}", length=feet(read_distance(distance.value or ""))
            )

    def _are_characters(self, side: SideRows) -> bool:
        return self._characters.value in (side.side, "both")

    def written(self) -> dict[str, Any]:
        data, problems = super().written(), []
        data["characters"] = "pursuing" if self._characters.value == "pursuing" else "fleeing"
        if data.get("pace", "") == ("flying" if self._flying else "walking"):
            del data["pace"]  # It follows from the speeds.
        if data.get("low_columns", "").endswith(" rows"):
            data["shifted_rows"] = data.pop("low_columns").removesuffix(" rows")
        for side in self._sides:
            table = data[side.side]
            if self._kind == "dungeon":
                table["tires"] = self._are_characters(side)
            if "members" not in table:
                table.setdefault("speed", "")
            try:
                if "size" in table:
                    table["size"] = side.number(self._kind)[0]
            except Refused as error:
                problems.append(Problem((side.side, "size"), str(error)))
        if problems:
            raise Invalid(*problems)
        return data

    def consequences(self, game: AnyGame) -> list[str]:
        history = History.begin(game, 0)
        if history.state.outcome:
            return [read_log(history)[-1].text]
        return [". ".join(narrator_for(game).status(history.state)) + "."]

    def opening_events(self) -> list[Event]:
        return [
            NumberAppearing(side=side.side, figure=figure, working=working)
            for side in self._sides
            if side.size.display
            and (figure := side.size.value)
            and (working := side.number(self._kind)[1])
        ]

    # The part of the form that the focus is in

    @property
    def _side(self) -> SideRows:
        return self._sides[0 if self.focused_key.startswith("fleeing.") else 1]

    @property
    def _role(self) -> str:
        if self._kind == "water":
            return "ship"
        return "party" if self._are_characters(self._side) else "monster"

    def members_field(self) -> MembersField:
        """Away from either side's rows, it is the characters'."""
        owner = self.focused_key.rpartition(".")[0] or self._characters.value
        return self._sides[1 if owner == "pursuing" else 0].members

    def candidates(self) -> list[RosterEntry]:
        return sorted(self._entries(), key=lambda entry: entry.kind != self._role)

    def take(self, kept: RosterEntry | Preset) -> None:
        assert isinstance(kept, RosterEntry)
        self._take(kept, self._side)
        self._arrange()

    def _take(self, kept: RosterEntry, side: SideRows) -> None:
        # A kind of ship gives its speed to a ship that already has a name of its own.
        if kept in self.library.roster or not side.name.value or self._entry(side.name.value):
            side.name.fill(kept.name)
        self._take_figures(kept, side, over_typed=True)

    def _take_figures(self, kept: RosterEntry | None, side: SideRows, *, over_typed: bool) -> None:
        self._taken[side] = kept
        side.take(kept, over_typed=over_typed)
        if kept and kept.is_characters:
            (other_side,) = (each for each in self._sides if each is not side)
            other = self.library.roster_entry(other_side.name.value or "")
            self._characters.fill("both" if other and other.is_characters else side.side)

    def to_keep(self) -> RosterEntry:
        typed = self._side.as_typed()
        known = self.library.roster_entry(typed["name"])
        return RosterEntry.read((known.written() if known else {"kind": self._role}) | typed)


def _who_are_characters(written: Mapping[str, Any]) -> str:
    tiring = [side for side in SIDES if written.get(side, {}).get("tires", side == "fleeing")]
    if tiring == ["fleeing"]:
        return str(written.get("characters", "fleeing"))
    return "both" if len(tiring) > 1 else tiring[0] if tiring else "neither"
