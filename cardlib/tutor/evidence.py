"""What answers say for and against each belief, and when one is named as the learner's."""

from __future__ import annotations

from collections.abc import Sequence

from cardlib.message import Message
from cardlib.tutor.beliefs import Belief, Prediction
from cardlib.tutor.course import TOPICS
from cardlib.tutor.progress import Progress
from cardlib.tutor.question import Answer, Form, Question

# Evidence is roughly the log of how much likelier the answers are with the belief than without.
# No single answer adds more than 4, so no single slip names a belief.
LEAST, PASSED, CLEARED, NAMED, MOST = -8, -3, -2, 6, 8
LEAD = 5  # that a belief needs over a suspected one that gives the same answer


def evidence(progress: Progress, belief: Belief) -> int:
    """Zero until a question has tested the belief."""
    return min(max(int(progress.get(f"belief/{belief.name}", 0)), LEAST), MOST)


def contends(rival: int, leader: int) -> bool:
    """Whether a rival with this evidence must be tried before the leader is named."""
    return rival > max(0, leader - LEAD)


def weighed(
    progress: Progress, beliefs: Sequence[Belief], question: Question, answer: Answer
) -> Progress:
    """Progress with what a first answer says for and against each belief."""
    before = {belief: evidence(progress, belief) for belief in beliefs}
    # Only repeated mistakes that nothing explains sink a belief below PASSED.
    lowest = min(before.values(), default=0)
    right, steady = answer in question.solutions(), lowest >= PASSED - 1 and _steady(progress)
    fitting = {b: p for b in beliefs if not right and (p := b.gives(question, answer))}
    failed = [b for b in beliefs if b not in fitting and b.mistakes(question)]
    after = {belief: _doubted(before[belief]) for belief in failed}
    if right:
        after = {belief: max(n, PASSED) for belief, n in after.items()}
    elif fitting:
        gains = {b: _surprise(_ways(question, p), before[b], steady) for b, p in fitting.items()}
        if steady or lowest >= PASSED:
            # A lapse or a slip may have cleared the belief too soon.
            before |= {belief: max(before[belief], 0) for belief in fitting}
        else:
            # Guesses often hit an easy answer.
            gains = {belief: gain - (gain < 3) for belief, gain in gains.items()}
        after |= _credited(before, gains)
    elif not steady:
        # A mistake that nothing explains suggests guessing, which explains the others too.
        topics = {belief.topic for belief in failed}
        after = {b: after.get(b, before[b]) - 2 for b in beliefs if b.topic in topics}
    return progress.put({f"belief/{b.name}": min(max(n, LEAST), MOST) for b, n in after.items()})


def _doubted(weight: int) -> int:
    """A believer lapses now and then, so one other answer clears nobody."""
    if weight > 1:
        return weight // 2
    return -1 if weight == 1 else weight - (weight > PASSED)


def _credited(before: dict[Belief, int], gains: dict[Belief, int]) -> dict[Belief, int]:
    """Beliefs that give one answer rise together, and stop short of being named until parted."""
    leader, *rivals = sorted(gains, key=before.__getitem__, reverse=True)
    top = before[leader]
    if top + gains[leader] >= NAMED and not any(contends(before[b], top) for b in rivals):
        # It accounts for the mistakes that made the others suspect.
        explained = {belief: n // 2 for belief, n in before.items() if 0 < n < NAMED}
        return explained | {leader: top + gains[leader]}
    room = max(NAMED - 1 - top, 0)
    return {belief: before[belief] + min(gain, room) for belief, gain in gains.items()}


def _steady(progress: Progress) -> bool:
    """Whether the learner's skills show that they do not merely guess."""
    levels = [level for topic in TOPICS if (level := progress.level(topic)) is not None]
    broad = sum(level > 0 for level in levels) >= max(2, len(levels) / 2)
    return broad or max(levels, default=0) >= 3


def _ways(question: Question, prediction: Prediction) -> float:
    """Roughly how many guesses it takes to hit a believer's answer."""
    choices = 7 if question.form is Form.NUMBER else len(question.tokens())
    if question.form in (Form.MARK, Form.ORDER):
        # Marking everything is an easy guess.
        everything = question.form is Form.MARK and len(prediction.answers[0]) == choices
        choices = choices if everything else 2 * choices - 1
    return choices / len(prediction.answers)


def _surprise(ways: float, weight: int, steady: bool) -> int:
    """The easier a slip or a guess hits the believer's answer, the less that answer says."""
    if steady:
        return 2 if ways < 1.5 else 3 if ways < 3 else 4
    # With two or three options, three hits in a row are still too common among guessers.
    if ways < 1.5 or (ways < 4 and weight >= NAMED - 2):
        return 1
    return 2 if ways < 6 else 3 if ways < 9 else 4


def diagnose(
    progress: Progress, beliefs: Sequence[Belief], question: Question, answer: Answer
) -> tuple[Belief | None, tuple[Message, ...]]:
    """The belief to name as the learner's, if any, and the feedback on a wrong answer."""
    fitting = [belief for belief in beliefs if belief.gives(question, answer)]
    named = [belief for belief in fitting if evidence(progress, belief) >= NAMED]
    found = named[0] if len(named) == 1 else None
    cures = tuple(c for b in ([found] if found else fitting) if (c := b.cure(question, answer)))
    feedback = cures if len(cures) == 1 else question.why_wrong(answer)
    naming = [Message("tutor.named", belief=found.statement)] if found else []
    return found, (*feedback, *naming)
