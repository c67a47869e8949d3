"""The chases' setup form, which shows only the fields of the kind of chase chosen."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from textual import work
from textual.widget import Widget

from core.chase.events import NumberAppearing
from core.chase.movement import feet, read_distance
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
from saves.campaign.parties import Parties
from tui.forms.fields import Choice, Field, TextField, Toggle
from tui.forms.form import More, section
from tui.forms.lengths import LengthField
from tui.forms.members import MembersField
from tui.forms.setup_form import SetupForm
from tui.forms.side import SideRows
from tui.workers import READING, call_on_screen, stop_if_cancelled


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
        self.is_reading = True
        self._parties = Parties()
        # The name that each side was last filled in for, and the sides that the GM has reset.
        self._named: dict[SideRows, str] = {}
        self._reset: set[SideRows] = set()
        self._flying = False
        # It was not begun from another game's setup.
        self._is_new = True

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
        yield More(_("title, kind of chase and other details"), rare_rows)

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
        self.fill(written)
        if "shifted_rows" in written:
            self.fields["low_columns"].fill(f"{written['shifted_rows']} rows")
        self._is_new = "fleeing" not in written
        self._characters.fill(_who_are_characters(written))
        for side in self._sides:
            side.begin(written.get(side.side, {}))
            self._named[side] = name_key(side.name.value or "")
        parties = [
            entry for entry in self.library.roster if entry.kind == "party" and entry.members
        ] or [entry for entry in self.library.roster if entry.kind == "party"]
        if len(parties) == 1 and self._is_new and self._kind != "water":
            self._take(parties[0], self._sides[0])
        self._arrange()
        # What these offer depends on the rest.
        self.fill({key: written[key] for key in ("pace", "surprised") if key in written})
        self._arrange()
        self._read_parties()

    @work(thread=True, group=READING)
    def _read_parties(self) -> None:
        parties = Parties.read(self.campaign, lambda _done, _total: stop_if_cancelled())
        call_on_screen(self._parties_read, parties)

    def _parties_read(self, parties: Parties) -> None:
        self._parties, self.is_reading = parties, False
        self._offer_latest_party()
        for side in self._sides:
            self._carry(side)
        self._arrange()
        self.post_message(self.Changed())
        fleeing, pursuing = (side.name for side in self._sides)
        is_untouched = self.focused_key in ("", fleeing.key) and fleeing.is_as_filled
        if self._is_new and fleeing.value and not pursuing.value and is_untouched:
            self.screen.set_focus(pursuing.control)

    def _offer_latest_party(self) -> None:
        """A fleeing side that nobody has filled in is the party of the last chase."""
        side, name = self._sides[0], self._parties.latest_name(self.library)
        is_blank = not side.name.value and side.is_unedited and self._is_new
        if not (name and is_blank and self._are_characters(side)) or self._kind == "water":
            return
        if kept := self.library.roster_entry(name):
            self._take(kept, side)
        else:
            side.name.fill(name)
            self._named[side] = name_key(name)

    def _swap_sides(self) -> None:
        """The characters have been made the other side, so their rows go there too."""
        was, now = self._sides if self._characters_side == "fleeing" else self._sides[::-1]
        if self._is_a_party(now) and not self._is_a_party(was):
            return  # They were typed in there already.
        was.swap_with(now)
        self._named = {side: name_key(side.name.value or "") for side in self._sides}
        self._reset = {was if side is now else now for side in self._reset}
        if kept := self._entry(self._sides[1].name.value or ""):
            self._sides[1].take_lures(kept)

    def _is_a_party(self, side: SideRows) -> bool:
        kept = self._entry(side.name.value or "")
        return kept.is_characters if kept else bool(side.members.members)

    def follow(self, changed: Field) -> None:
        if changed is self._characters and changed.value in set(SIDES) - {self._characters_side}:
            self._swap_sides()
        for side in self._sides:
            name = name_key(side.name.value or "")
            if changed is side.name and name != self._named.get(side):
                self._named[side] = name
                self._reset.discard(side)
                if (known := self._entry(name)) and side.is_unedited:
                    self._take_figures(known, side)
                self._carry(side)
            elif changed.key == "game":
                self._carry(side)
        self._arrange()

    def _carry(self, side: SideRows) -> None:
        if side in self._reset:
            return
        name = side.name.value or ""
        party = self._parties.standing(name, self.library, on_water=self._kind == "water")
        side.carry(party)
        source = party or self.library.roster_entry(name)
        side.carry_rounds(source.rounds_run if source else 0)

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
        side.name.fill(kept.name)
        self._named[side] = name_key(kept.name)
        self._reset.discard(side)
        self._take_figures(kept, side)
        self._carry(side)

    def _take_figures(self, kept: RosterEntry, side: SideRows) -> None:
        side.take(kept)
        if kept.is_characters:
            (other_side,) = (each for each in self._sides if each is not side)
            other = self.library.roster_entry(other_side.name.value or "")
            self._characters.fill("both" if other and other.is_characters else side.side)

    @property
    def can_reset(self) -> bool:
        return any(side.carried for side in self._sides)

    def reset(self) -> None:
        side = self._side if self._side.carried else next(s for s in self._sides if s.carried)
        self._reset.add(side)
        side.reset(self.library.roster_entry(side.name.value or ""))
        self._arrange()

    def to_keep(self) -> RosterEntry:
        typed = self._side.as_typed()
        known = self.library.roster_entry(typed["name"])
        return RosterEntry.read((known.written() if known else {"kind": self._role}) | typed)


def _who_are_characters(written: Mapping[str, Any]) -> str:
    tiring = [side for side in SIDES if written.get(side, {}).get("tires", side == "fleeing")]
    if tiring == ["fleeing"]:
        return str(written.get("characters", "fleeing"))
    return "both" if len(tiring) > 1 else tiring[0] if tiring else "neither"
