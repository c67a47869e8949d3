"""Correcting the past: one answer is changed or put in, and all after it is played again."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from core.engine import asides
from core.engine.answering import follow_orders, step_for
from core.engine.dice import face_words, is_faces
from core.engine.events import Corrected
from core.engine.history import History, Step
from core.engine.players import look_alike
from core.engine.prompt import Word
from core.engine.script import OldAnswer, again, script_of
from core.errors import Refused
from core.reading.text import quote
from core.wording.language import _


class AnswerNeeded(Refused):
    """The replay reached a prompt that no old answer fits. `draft` is the game waiting there."""

    def __init__(self, draft: History) -> None:
        prompt = draft.game.waiting(draft.state)
        need = _(
            "After that change the game reaches a {prompt} that was never played. Give an "
            "answer for it too.",
            prompt=prompt.id,
        )
        super().__init__(f"{need} {prompt.expectation()}")
        self.draft = draft


class Fix(NamedTuple):
    """A correction that is worked out, and not yet made. `draft` is the game as it would be."""

    draft: History
    # How many of the later answers were replayed, and how many left out. Notes do not count.
    kept: int = 0
    dropped: int = 0
    # How many of the kept rolls now fall on another day.
    moved: int = 0

    def changes(self, history: History) -> bool:
        return len(self.draft.steps) > len(history.steps)


def plan_fix(history: History, number: int, answers: Sequence[str], *, before: bool = False) -> Fix:
    """Put the first answer in a step's place, or `before` it, and replay what came after.

    The other answers are for prompts that the old game never reached.

    On a note, the answer `secret` or `public` changes who may read it.
    """
    word = Word.read(answers[0])
    if word in (Word("secret"), Word("public")) and len(answers) == 1 and not before:
        draft = history.draft()
        asides.set_secrecy(draft, number, secret=word.name == "secret")
        return Fix(draft)
    fix = _replayed(history, number, answers, before=before)
    if fix.changes(history) and look_alike(history, fix.draft):
        notice = fix.draft.steps[len(history.steps)]
        unannounced = Corrected(time=notice.state.time, secret=True)
        fix.draft.steps[len(history.steps)] = notice._replace(events=(unannounced,))
    return fix


def _replayed(history: History, number: int, answers: Sequence[str], *, before: bool) -> Fix:
    script = script_of(history)
    place = _place_in(script, number, before=before)
    start = _start_of_replay(script, place)
    old, earlier = script[place], script[start:place]
    # A pair that came a die at a time is corrected whole.
    is_with_pair = old.step.is_roll or (before and not old.is_aside)
    first_die = [each for each in earlier if each.step.is_first_die and is_with_pair]
    replay = _Replay(history, script[start], answers[1:])
    for each in earlier:
        if each not in first_die:
            replay.give_again(each)
    if before:
        replay.give(answers[0])
        return replay.play_on([*first_die, *script[place:]])
    replay.give(_for_second_die(replay.draft, answers[0], first_die))
    if not old.step.is_first_die:
        replay.complete_pair(old)
    latest = replay.draft.steps[-1]
    if len(answers) == 1 and (latest.state, latest.events) == (old.step.state, old.step.events):
        return Fix(history)
    return replay.play_on(script[place + 1 :])


def _place_in(script: list[OldAnswer], number: int, *, before: bool) -> int:
    place = next((n for n, old in enumerate(script) if number in old.numbers), None)
    if place is None or (script[place].is_aside and not before):
        raise Refused(
            _("Step {n} is not a roll, a choice or an action, or has been undone.", n=number)
        )
    if script[place].step.is_first_die:  # A pair is corrected at its second die, if that has come.
        following = next((n for n in range(place + 1, len(script)) if not script[n].is_aside), 0)
        return following if following and script[following].step.is_roll else place
    return place


def _start_of_replay(script: list[OldAnswer], place: int) -> int:
    """The place in the script from which to replay, for a correction at `place`.

    It is one answer earlier if that answer is unfinished there: the first die of a pair, or a
    roll that was rerolled only after the corrected step.
    """
    last = next((n for n in reversed(range(place)) if not script[n].is_aside), None)
    if last is None:
        return place
    is_part = script[last].step.is_first_die or script[last].numbers[-1] > script[place].numbers[0]
    return last if is_part else place


def _for_second_die(draft: History, answer: str, first_die: list[OldAnswer]) -> str:
    """Turn a lone number that corrects the second die of a pair into `side=number`."""
    if not (first_die and is_faces(answer) and len(face_words(answer)) == 1):
        return answer
    return f"{draft.game.waiting(first_die[0].step.state).who[0]}={answer}"


class _Replay:
    """Replays old answers on a draft of the history, using the `further` ones for new prompts.

    In a game with a calendar, each old answer keeps to its own day.
    """

    def __init__(self, history: History, first: OldAnswer, further: Iterable[str]) -> None:
        self.draft, self._further = history.draft(), deque(further)
        self._renumbered: dict[int, int] = {}
        self._keeps_days = history.game.first_day(history.state) is not None
        back = history.links[first.numbers[0]].parent
        state = history.steps[back].state
        self.draft.add(Step("fix", "fix", state, (Corrected(time=state.time),), target=back))

    def give(self, text: str) -> None:
        word = Word.read(text)
        self._add(
            asides.step_for(self.draft, word)
            if word.name in asides.WORDS
            else step_for(self.draft, text)
        )

    def give_again(self, old: OldAnswer) -> None:
        self._renumbered[old.numbers[0]] = len(self.draft.steps)
        self._add(again(self.draft, old, self._renumbered))

    def complete_pair(self, old: OldAnswer) -> None:
        """If only one die of a pair has been corrected, the other stays as it was."""
        prompt = self.draft.prompt
        if (
            prompt
            and any(prompt.held)
            and len(faces := old.step.events[0].dice) == len(prompt.dice)
        ):
            is_given = self._further and Word.read(self._further[0]).name == prompt.who[0]
            self.give(self._further.popleft() if is_given else str(faces[prompt.held.index(None)]))

    def play_on(self, later: list[OldAnswer]) -> Fix:
        """Replay the answers after the correction. A standing order makes its choices afresh."""
        waiting = deque(old for old in later if not old.step.is_by_order)
        kept = dropped = moved = 0
        while True:
            follow_orders(self.draft)
            if not (waiting or (self._further and self._is_new(waiting))):
                break
            if self._further and self._is_new(waiting):
                self.give(self._further.popleft())
                continue
            old, now = waiting[0], self.draft.state.time
            if self._keeps_days and self._is_new(waiting) and (only := self._only_option()):
                self.give(only)  # A stay that has grown longer passes by itself.
                continue
            if old.is_aside:
                self.give_again(old)
            elif self._try(old):
                kept += not old.step.is_first_die
                moved += old.step.is_roll and old.time != now and self.draft.game.unit == "day"
            elif self._is_new(waiting) and not self._is_stale(old):
                raise AnswerNeeded(self.draft)
            else:
                dropped += not old.step.is_first_die
            waiting.popleft()
        if self._further:
            raise Refused(
                _(
                    "The answer {answer} is not needed: the correction leads to no new question.",
                    answer=quote(self._further[0]),
                )
            )
        return Fix(self.draft, kept, dropped, moved)

    def _only_option(self) -> str | None:
        options = self.draft.game.waiting(self.draft.state).options
        return options[0] if len(options) == 1 else None

    def _is_for_another_day(self, old: OldAnswer) -> bool:
        return self._keeps_days and old.time != self.draft.state.time

    def _is_stale(self, old: OldAnswer) -> bool:
        """Whether an old action was given at this prompt but is now refused, and is dropped."""
        if old.is_answer or self._is_for_another_day(old):
            return False
        return old.occasion == self.draft.game.occasion(self.draft.state)

    def _try(self, old: OldAnswer) -> bool:
        """Give an old answer again, if it still fits."""
        if not self._fits(old):
            return False
        self.give_again(old)
        return True

    def _fits(self, old: OldAnswer) -> bool:
        draft = self.draft
        if draft.prompt is None or old.after_outcome != bool(draft.state.outcome):
            return False
        if self._is_for_another_day(old):
            return False
        if old.is_answer and old.occasion != draft.game.occasion(draft.state):
            return False
        with suppress(Refused):
            again(draft, old, self._renumbered)
            return True
        return False

    def _is_new(self, waiting: deque[OldAnswer]) -> bool:
        """Whether the game waits on something for which there is no old answer."""
        prompt, game = self.draft.prompt, self.draft.game
        if prompt is None or self.draft.state.outcome:
            return False
        first = next((old for old in waiting if not old.is_aside), None)
        if first and self._is_for_another_day(first):
            return first.time > self.draft.state.time
        if prompt.follows_up:
            # A roll's follow-ups come straight after it, so no later roll's can be taken for them.
            run = takewhile(lambda old: old.follows_up or old.is_aside, waiting)
            return not any(old.is_answer and self._fits(old) for old in run)
        if first is None or first.follows_up or not first.is_answer:
            return False
        return first.occasion != game.occasion(self.draft.state)

    def _add(self, step: Step) -> None:
        self.draft.add(step._replace(joined=True))
