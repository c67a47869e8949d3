"""The contest in words: its status, its questions and the GM's menu."""

from collections.abc import Iterator
from itertools import chain

from core import limits
from core.contest import log_wording, pred_points, stay
from core.contest.day import BEST_OF
from core.contest.events import DieEach, FateMet
from core.contest.fates import SHIPPED_TEXTS, with_names
from core.contest.log_wording import days
from core.contest.score import REFORMS_AT
from core.contest.setup import SWITCHES, ContestSetup
from core.contest.state import ContestState, prey_wins
from core.contest.table_dice import die_name
from core.contest.terms import (
    AIM_NAMES,
    NUMBERS,
    SENTIENCE_TERMS,
    SEVERITY_NAMES,
    rule_gist,
    rule_name,
    rules_in_force,
)
from core.engine.events import Event
from core.engine.prompt import Prompt
from core.reading.text import shorten
from core.wording.language import N_, _, ngettext
from core.wording.narrator import Duel, Narrator, Offer, Track

_QUESTIONS = {
    "stay-roll": N_("Who will choose how long the stay is? A d20 each: {pred}, then {prey}."),
    "stay-length": N_("How many days could the stay be? A d6 each: {pred}, then {prey}."),
    "stay-choice": N_("{winner} chooses: how many days before the prey may roll?"),
    "stay-day": N_("This is day {day} of the {stay}-day stay, so nobody rolls today."),
    "escape-roll": N_("Escape roll. A d20 each: {pred}, then {prey}."),
    "check-roll": N_("Crit check: how bad is the fail? A d20 each: {pred}, then {prey}."),
    "re-imbibe-choice": N_("{prey} is out. Does {pred} try to swallow the prey again?"),
    "re-imbibe-roll": N_("Is the prey swallowed again? A d20 each: {pred}, then {prey}."),
}
_PROMPT_NAMES = {
    "stay-roll": N_("Stay roll"),
    "stay-length": N_("Length of stay"),
    "stay-choice": N_("Choice of stay"),
    "stay-day": N_("The stay"),
    "escape-roll": N_("Escape roll"),
    "check-roll": N_("Crit check"),
    "fate-roll": N_("Fate roll"),
    "fate-pick": N_("Roll to pick a fate"),
    "spend": N_("Spend Pred Points?"),
    "re-imbibe-choice": N_("Re-imbibe?"),
    "re-imbibe-roll": N_("Re-imbibe roll"),
}


class ContestNarrator(Narrator[ContestSetup, ContestState]):
    name = N_("Contest")
    blurb = N_("Swallowed prey tries to get out, day by day")
    prompt_names = _PROMPT_NAMES
    hunter = "pred"
    numbers = NUMBERS
    template = N_("""\
# A contest between a predator and its swallowed prey. Only `game` is needed.
game = "contest"
pred = "Marsh serpent"
prey = "Wren"
# title = "In the marsh"
# stay = 2                  # days before rolling starts, 0 to {stay}; rolled if absent
# first_day = 2027-01-04    # the date of day 1, for play by chat: a day of the game each day
# pred_plays = "finish"     # or "keep": the app makes the pred's choices, at best play
# seed = 7                  # fixes the app's own dice
# preset = "House rules"    # from campaign.toml; delete the keys below that it should set

[rules]
fatal_rolls = false         # target {hard}; crit checks are best of {best_of}, and can kill
sentience = false           # points say what a senseless prey can still do
re_imbibed = false          # once a game, the pred may try to retake the prey
added_difficulty = false    # a retaken prey needs more points; needs re_imbibed
gone_and_back = false       # a destroyed prey has a week to reform
pred_points = 0             # a pool that the pred spends to bend rolls, 0 to {pool}

[rulings]
re_imbibe_at_escape = true       # Last chance: re-imbibe even at the last point
added_difficulty_doubles = true  # Difficulty doubles: {hardest}, with fatal rolls
sentience_last_three = false     # Late sentience: steps at {semi} and {full} of {hard}
any_loss_is_a_fail = false       # each lost escape roll fails, with no crit check
points_cannot_kill = false       # a fail bought with points is never fatal

# Any fates of your own replace the whole shipped set.
# [dice]                    # a table's own die, such as d20, 2d6 or d66; a d6 if absent
# critical = "d20"
# [[fates.critical]]        # also fates.normal and fates.fatal
# section = 4               # what the die shows
# to = 9                    # if the entry lies in several sections
# text = "Turned to a pattern of scales."   # pred or prey in curly brackets shows that name
# effect = "senseless"      # none, senseless or destroyed
# points = -1               # -{points} to {points}
""")

    @property
    def sides(self) -> tuple[str, str]:
        return self.setup.prey or _("Prey"), self.setup.pred or _("Pred")

    def introduction(self, state: ContestState) -> list[str]:
        prey, pred = self.sides
        return [
            _("Contest. Pred: {pred}. Prey: {prey}.", pred=pred, prey=prey),
            *rules_in_force(state),
        ]

    def status(self, state: ContestState) -> list[str]:
        facts = self.countdown(state), self.conditions(state), self.pool(state), self.die_in(state)
        return [self.brief(state), *chain(*facts)]

    def die_in(self, state: ContestState) -> list[str]:
        if state.held is None:
            return []
        side, face = state.held
        return [_("Already rolled: {name} {face}", name=self.side(side), face=face)]

    def brief(self, state: ContestState) -> str:
        return _("{points} of {target} points", points=state.points, target=state.target)

    def countdown(self, state: ContestState) -> list[str]:
        if state.outcome:
            return []
        lines = []
        if 0 < state.day <= state.stay:
            lines.append(_("Stay: day {day} of {stay}", day=state.day, stay=state.stay))
        if state.deadline:
            need = _(
                "Destroyed: needs {points} points by day {day} to reform",
                points=REFORMS_AT,
                day=state.deadline,
            )
            lines.append(self.dated(need, state, state.deadline))
        return lines

    def awaited(self, state: ContestState, prompt: Prompt) -> str:
        if prompt.id != "stay-day":
            return super().awaited(state, prompt)
        return self.dated(
            _("The prey's first roll is on day {day}", day=state.stay + 1), state, state.stay + 1
        )

    def conditions(self, state: ContestState) -> list[str]:
        """The state of the prey, and what the pred may yet do. Only the first outlasts the game."""
        if state.outcome:
            return [_("Senseless")] if state.senseless and state.outcome != "lost" else []
        lines = []
        if state.form == "reformed":
            lines.append(
                _(
                    "Reformed, but destroyed again if it falls below {points} points",
                    points=REFORMS_AT,
                )
            )
        if state.sentience:
            lines.append(_("Senseless: {level}", level=_(SENTIENCE_TERMS[state.sentience].name)))
        elif state.senseless:
            lines.append(_("Senseless"))
        if state.pred_plays:
            lines.append(
                _("The app makes the pred's choices, {aim}", aim=_(AIM_NAMES[state.pred_plays]))
            )
        if "re_imbibed" in state.rules and state.re_imbibe_used:
            lines.append(_("The pred has used its one re-imbibe"))
        return lines

    def pool(self, state: ContestState) -> list[str]:
        in_play = (state.pool or self.setup.rules.pred_points) and not state.outcome
        return [_("Pred Points: {pool} left", pool=state.pool)] if in_play else []

    def proviso(self, state: ContestState) -> str:
        return _("if no Pred Points are spent") if state.pool else ""

    def has_best_play(self, state: ContestState) -> bool:
        is_open = not (state.outcome or state.pred_plays or self.game.for_players)
        return is_open and 0 < state.pool <= limits.SOLVED_POOL

    def has_advice(self, state: ContestState) -> bool:
        return state.pool <= limits.SOLVED_POOL and len(self.game.strategy().choices(state)) > 1

    def best_play(self, aim: str) -> str:
        return _("if the pred plays its best {aim}", aim=_(AIM_NAMES[aim]))

    def question(self, state: ContestState, prompt: Prompt) -> str:
        prey, pred = self.sides
        if state.seen:
            return _(
                "{pred} rolled {first}, {prey} {second}. Does {pred} spend Pred Points? "
                "{pool} left.",
                pred=pred,
                first=state.seen[0],
                prey=prey,
                second=state.seen[1],
                pool=state.pool,
            )
        if state.held:
            return _(
                "{roll}. {die}. Now a d{sides} for {name}.",
                roll=_(_PROMPT_NAMES[prompt.id]),
                die=self.die_in(state)[0],
                sides=prompt.dice[0],
                name=self.side(prompt.who[0]),
            )
        if state.severity and state.section:
            fates = state.entries_to_pick(self.setup)
            entries = "; ".join(
                f"{n}. {shorten(with_names(fate.words, pred, prey), 40)}"
                for n, fate in enumerate(fates, 1)
            )
            return _(
                "Roll a d{sides}, or type a number to choose: {entries}",
                sides=len(fates),
                entries=entries,
            )
        if state.severity:
            return _(
                "{table} fail: roll a {die} on the fate table to see what happens.",
                table=_(SEVERITY_NAMES[state.severity]),
                die=die_name(state.table(self.setup).die),
            )
        if prompt.id == "check-roll" and "fatal_rolls" in state.rules:
            return _(
                "Crit check, roll {n} of up to {most}. A d20 each: {pred}, then {prey}.",
                most=BEST_OF,
                n=state.check_wins + state.check_losses + 1,
                pred=pred,
                prey=prey,
            )
        winner = pred if state.stay_winner == "pred" else prey
        question = _(
            _QUESTIONS[prompt.id],
            pred=pred,
            prey=prey,
            winner=winner,
            day=state.day,
            stay=state.stay,
        )
        if prompt.id in ("re-imbibe-choice", "re-imbibe-roll") and state.form == "reformed":
            return (
                f"{question} {_('If it is swallowed again, the reformed prey is destroyed again.')}"
            )
        return question

    def option(self, state: ContestState, option: str) -> str:
        match option:
            case "pred":
                return _("{days}, as on the pred's die", days=days(stay.lengths(state)["pred"]))
            case "prey":
                return _("{days}, as on the prey's die", days=days(stay.lengths(state)["prey"]))
            case "next":
                return _("Next day")
            case "attempt":
                return _("Try it: both sides roll a d20")
            case "release":
                return _("Let the prey go: it escapes")
            case "roll":
                return _("Let the prey roll")
            case "re-imbibe":
                return _("Re-imbibe now")
        assert state.seen
        if option == "pass":
            winner = self.side("prey" if prey_wins(*state.seen) else "pred")
            return _("Spend nothing: {name} wins this roll", name=winner)
        cost = pred_points.costs(state, *state.seen)[option]
        if option == "block":
            return ngettext(
                "Block, for {n} point: the pred's die rises to a tie, so the pred wins",
                "Block, for {n} points: the pred's die rises to a tie, so the pred wins",
                cost,
            )
        return ngettext(
            "Force a crit check, for {n} point: the prey's die drops to 1",
            "Force a crit check, for {n} points: the prey's die drops to 1",
            cost,
        )

    def _offers(self, state: ContestState) -> Iterator[Offer]:
        yield Offer("skip", _("Skip the rest of the stay"))
        yield Offer("forfeit", _("Skip today's roll, because the prey's player is away"))
        if state.form == "reformed":
            label = _("Re-imbibe now. If it works, the reformed prey is destroyed again")
        else:
            label = _("Re-imbibe now: let the prey out and try to swallow it again (once a game)")
        yield Offer("re-imbibe", label, at_hand=True)
        yield Offer("add=", _("Spend any number of Pred Points to raise the pred's die"))
        yield Offer("subtract=", _("Spend any number of Pred Points to lower the prey's die"))
        yield Offer("points=", _("Set the prey's points, 0 to {target}", target=state.target))
        yield Offer("pool=", _("Set the Pred Points"))
        for aim, words in AIM_NAMES.items():
            if aim != state.pred_plays and state.pool <= limits.SOLVED_POOL:
                yield Offer(
                    f"pred-plays={aim}",
                    _("Let the app make the pred's choices, {aim}", aim=_(words)),
                )
        if state.pred_plays:
            yield Offer("pred-plays=ask", _("Ask the pred for its choices again"))
        if state.senseless:
            yield Offer("restore", _("Restore the prey's senses"))
        else:
            yield Offer("senseless", _("Make the prey senseless"))
        yield Offer("destroy", _("Destroy the prey"))
        for rule in SWITCHES:
            name, gist = rule_name(rule), rule_gist(rule)
            if rule in state.rules:
                yield Offer(f"off={rule}", _("Switch off: {rule}. {gist}", rule=name, gist=gist))
            elif rule != "added_difficulty" or "re_imbibed" in state.rules:
                yield Offer(f"on={rule}", _("Switch on: {rule}. {gist}", rule=name, gist=gist))

    def _describe(self, event: Event) -> str:
        prey, pred = self.sides
        return log_wording.describe(event, pred, prey)

    def words_of(self, event: Event) -> str:
        assert isinstance(event, FateMet)
        prey, pred = self.sides
        return (
            _(SHIPPED_TEXTS[event.shipped])
            if event.shipped
            else with_names(event.text or "", pred, prey)
        )

    def duel(self, event: Event) -> Duel | None:
        if not isinstance(event, DieEach):
            return None
        prey, pred = self.sides
        return Duel(event.pred, event.prey, log_wording.outcome_of_dice(event, pred, prey))

    def gauge(self, state: ContestState) -> Track:
        return Track(state.points, state.target)


NARRATOR = ContestNarrator
