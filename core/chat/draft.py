"""A draft of one contest that is given dice and words: what it takes, keeps and lets lapse."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import Literal, NamedTuple

from core import limits
from core.chat.messages import Message, Reason
from core.contest.state import OPPOSED_DIE, other_side
from core.contest.stay import STAY_DIE
from core.engine import referee
from core.engine.events import Event
from core.engine.history import History
from core.engine.prompt import ROLL, Prompt
from core.engine.referee import GM, Given
from core.errors import Refused
from core.wording.narrator import AnyNarrator

Status = Literal["taken", "waiting", "skipped"]


class Seat(NamedTuple):
    """One side of one game."""

    game: "ContestDraft"
    side: str

    @property
    def name(self) -> str:
        return self.game.narrator.side(self.side)

    @property
    def opponent(self) -> str:
        """The other side's name."""
        return self.game.narrator.side(other_side(self.side))


@dataclass(eq=False)
class Item:
    """What became of one message, in one game if it was placed."""

    message: Message
    status: Status = "skipped"
    reason: Reason | None = None
    game: "ContestDraft | None" = None
    events: list[Event] = field(default_factory=list)
    # Where it could go, if the GM must say.
    seats: list[Seat] = field(default_factory=list)


@dataclass(eq=False)
class ContestDraft:
    """A contest, and the answers that the inbox has for it. They are tried on a draft."""

    id: str
    narrator: AnyNarrator
    today: date
    # Gives the draft, and is called only once something comes for this game.
    read: Callable[[], History]
    # Whether it takes messages in this run. If not, a die that names it must not go to another.
    is_open: bool = True
    is_over: bool = False
    # The local time at which it was started, and the first day from which a paste can reach it.
    started_at: datetime = datetime.min
    first_day: date = date.min
    is_public: bool = True
    channel: str = ""
    # Whether a sync has begun to read that channel.
    is_synced: bool = False
    pred_has_player: bool = True

    def __post_init__(self) -> None:
        self.answers: list[Given] = []
        # Every message that it has been given, and those of them that wait.
        self.given: list[Message] = []
        self.spares: list[Item] = []
        self._latest: Item | None = None
        self._has_news = False

    @cached_property
    def history(self) -> History:
        return self.read()

    def pass_stay(self) -> Item | None:
        """Pass the stay's days up to today's, and tell of them if there were any."""
        self._latest = item = Item(Message(given=self.today, by_gm=True), "taken", game=self)
        self._play_on(ends_line=False)
        return item if item.events else None

    def asks_for(self, message: Message, side: str) -> bool:
        message = message.but(side=side)
        return bool(self._answer_for(message) or self._implied_choice(message))

    def came_after(self, message: Message) -> bool:
        """Whether the game began after a message was sent. For a paste, only days are compared."""
        if message.channel:
            return message.times[0] < self.started_at
        return message.given < self.first_day

    def give(self, message: Message) -> Item:
        """Play a message that has its side, or keep it as a spare, or say why not."""
        if not self._has_news:
            self._has_news = True
            self._play_on(ends_line=False)
        return self.give_again(message)

    def give_again(self, message: Message) -> Item:
        """The same for a message that was kept from an earlier run."""
        self.given.append(message)
        item = Item(message, game=self)
        if not self._is_paused and (choice := self._implied_choice(message)):
            self._take(item, choice)
            self._play_on(ends_line=False)
            item.status = "skipped"  # So far only the choice has been taken, and not the die.
        if not self._is_paused and (answer := self._answer_for(message)):
            self._take(item, answer)
        elif reason := self._why_no_spare(message):
            item.reason = reason
        else:
            item.message = message.but(may_serve_fate=False, ends_line=True)
            item.status, item.reason = "waiting", Reason.SPARE
            self.spares.append(item)
        self._play_on(ends_line=message.ends_line)
        return item

    def finish(self) -> None:
        if self.given:
            self._play_on(ends_line=True)

    @property
    def _is_paused(self) -> bool:
        """After an undo, spares wait for the GM's next step or for a new message."""
        return bool(self.history.redoable) and not self._has_news

    def _answer_for(self, message: Message) -> str | None:
        """A message as an answer to the prompt that waits, if it is one."""
        prompt, side = self.history.prompt, message.side
        if prompt is None or self._is_ahead_of(message.given):
            return None
        if message.word:
            word = self.history.game.meaning_of(self.history.state, side, message.word)
            answer = f"{side}={ROLL}" if word == ROLL and prompt.owners else word
            is_asked = word in (*prompt.options, *prompt.actions) or (word == ROLL and prompt.dice)
            may = self.history.game.may_answer(self.history.state, side, answer)
            return answer if is_asked and may else None
        if prompt.owners:
            is_asked = side in prompt.who and _can_be(message, prompt.dice[0])
            return f"{side}={message.faces[0]}" if is_asked else None
        return _as_fate(message, prompt) if prompt.dice and message.may_serve_fate else None

    def _implied_choice(self, message: Message) -> str | None:
        """The choice that a player makes by rolling on instead of answering."""
        rolls_on = message.word == ROLL or (message.may_serve_fate and _can_be_spare(message))
        if rolls_on and self.history.prompt and not self._is_ahead_of(message.given):
            return self.history.game.implied_choice(self.history.state, message.side)
        return None

    def _is_ahead_of(self, day: date) -> bool:
        waiting = self.history.game.date_of(self.history.state)
        return waiting is not None and waiting > day

    def _why_no_spare(self, message: Message) -> Reason | None:
        prompt = self.history.prompt
        if prompt is None:
            return Reason.ENDED
        if self._is_ahead_of(message.given):
            return Reason.TOO_EARLY
        if message.is_sorted and prompt.takes_digits and _sizes(message) == prompt.dice:
            return Reason.SORTED
        if not _can_be_spare(message):
            return Reason.NOT_ASKED
        return Reason.TOO_MANY if len(self.spares) >= limits.SPARE_DICE else None

    def _play_on(self, *, ends_line: bool) -> None:
        """Play all that needs no new message: stay days, spare dice, and the app's own pred."""
        while prompt := self.history.prompt:
            passing = self.history.game.calendar_choice(self.history.state, self.today)
            if passing and (self.is_public or self.answers):
                self._play(Given(passing))
            elif spare := self._spare_for(prompt):
                self.spares.remove(spare[0])
                self._take(*spare)
            elif ends_line and self._app_rolls_for_pred(prompt):
                self._play(Given(f"pred={ROLL}"))
            else:
                break
        self._let_spares_lapse()

    def _spare_for(self, prompt: Prompt) -> tuple[Item, str] | None:
        for item in self.spares if prompt.owners and not self._is_paused else ():
            if item.message.side in prompt.who and (answer := self._answer_for(item.message)):
                return item, answer
        return None

    def _app_rolls_for_pred(self, prompt: Prompt) -> bool:
        """Whether to roll for a pred with no player. Never after an undo, which would be redone."""
        has_order = self.history.game.standing_order(self.history.state) is not None
        is_due = any(prompt.held) and prompt.who == ("pred",) and bool(self.answers)
        return is_due and has_order and not self.pred_has_player

    def _let_spares_lapse(self) -> None:
        is_over = self.history.prompt is None
        while self.spares and (is_over or self._is_ahead_of(self.spares[0].message.given)):
            item = self.spares.pop(0)
            item.status, item.reason = "skipped", Reason.ENDED if is_over else Reason.TOO_EARLY

    def _take(self, item: Item, answer: str) -> None:
        item.status, item.reason, self._latest = "taken", None, item
        self._play(Given(answer, GM if item.message.by_gm else item.message.side))

    def _play(self, answer: Given) -> None:
        before = len(self.history.steps)
        referee.answer(self.history, *answer)
        self.answers.append(answer)
        if self._latest:
            self._latest.events += (e for step in self.history.steps[before:] for e in step.events)


def _sizes(message: Message) -> tuple[int, ...]:
    return (message.sides,) * len(message.faces)


def _can_be(message: Message, sides: int) -> bool:
    """Whether a message is one die of this size, or a number that such a die can show."""
    if len(message.faces) != 1 or message.sides not in (0, sides):
        return False
    return 1 <= message.faces[0] <= sides


def _can_be_spare(message: Message) -> bool:
    return _can_be(message, OPPOSED_DIE) or _can_be(message, STAY_DIE)


def _as_fate(message: Message, prompt: Prompt) -> str | None:
    if message.sides:
        fits = _sizes(message) == prompt.dice and not (message.is_sorted and prompt.takes_digits)
        return ",".join(map(str, message.faces)) if fits else None
    with suppress(Refused):
        prompt.read_roll(message.text)
        return message.text
    return None
