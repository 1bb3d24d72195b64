"""What answers say for and against each belief, and when one is named as the learner's."""

from __future__ import annotations

from collections.abc import Container, Sequence

from cardlib.game.files import Json
from cardlib.message import Message
from cardlib.teaching.tutor.beliefs import Belief, Prediction
from cardlib.teaching.tutor.course import GAMES
from cardlib.teaching.tutor.progress import Progress
from cardlib.teaching.tutor.question import Answer, Form, Question

# Evidence is roughly the log of how much likelier the answers are with the belief than without.
# No single answer adds more than 4, so no single slip names a belief.
PASSED, CLEARED, UNCHECKED, NAMED, MOST = -3, -2, 4, 6, 8
LEAD = 5  # that a belief needs over a suspected one that gives the same answer
FEW = 4  # ways to answer, among which many a habit hits a believer's answer
# Each topic also keeps evidence that the learner guesses, or follows a rule that we do not know.
# A mistake that fits no belief adds STRAY, and a right answer takes 1 off.
STRAY, ERRATIC, MOST_UNEXPLAINED = 8, 10, 24


def evidence(progress: Progress, belief: Belief) -> int:
    """Zero until a question has tested the belief."""
    return min(max(int(progress.get(f"belief/{belief.name}", 0)), PASSED), MOST)


def _unexplained(progress: Progress, topic: str) -> int:
    return max(int(progress.get(f"belief/unexplained/{topic}", 0)), 0)


def is_reliable(progress: Progress) -> bool:
    """Whether the learner's skills show that they do not merely guess at the rules."""
    topics = (topic for of_a_game in GAMES.values() for topic in of_a_game)
    levels = [level for topic in topics if (level := progress.level(topic)) is not None]
    return sum(level > 0 for level in levels) >= max(2, len(levels) / 2)


def erratic(progress: Progress, topic: str) -> bool:
    """Whether too many mistakes in this topic fit no belief for slips to account for them."""
    return _unexplained(progress, topic) >= ERRATIC * (2 if is_reliable(progress) else 1)


def is_close(rival: int, leader: int) -> bool:
    """Whether a rival with this evidence must be tried before the leader is named."""
    return rival > max(0, leader - LEAD)


def with_evidence(
    progress: Progress, beliefs: Sequence[Belief], question: Question, answer: Answer
) -> Progress:
    """Progress with what a first answer says for and against each belief."""
    before = {belief: evidence(progress, belief) for belief in beliefs}
    predicted = {b: p for b in beliefs if (p := b.rule(question)) and p.answers}
    fitting = {b: p for b, p in predicted.items() if answer in p.answers}
    tested, reliable = [b for b in predicted if b.mistakes(question)], is_reliable(progress)
    if answer in question.solutions():
        after = {b: _doubted(before[b], reliable) for b in tested}
        # Being right just where a believer is tells a belief from a habit, such as the last seat.
        after |= {b: UNCHECKED + 1 for b in fitting if before[b] == UNCHECKED}
        return _noted(progress, after, fitting, strays={b.topic: -1 for b in tested})
    # A mistake passes no belief. It speaks against suspects, most where a believer is right.
    suspects = (b for b in predicted if b not in fitting and before[b] > 0)
    after = {b: before[b] - 1 if reliable and b in tested else before[b] // 2 for b in suspects}
    if not fitting:
        strays = {b.topic: STRAY for b in predicted if isinstance(question, b.kinds)}
        return _noted(progress, after, fitting, strays)
    before |= {b: max(before[b], 0) for b in fitting}  # a lapse may have cleared one too soon
    guesses = {b: guesses_to_hit(question, p) for b, p in fitting.items()}
    gains = {b: _surprise(progress, b.topic, guesses[b], before[b]) for b in fitting}
    return _noted(progress, after | _credited(before, gains), fitting, strays={})


def _noted(
    progress: Progress, after: dict[Belief, int], fitting: Container[Belief], strays: dict[str, int]
) -> Progress:
    """With the beliefs' new evidence, and each topic's change in unexplained mistakes."""
    changes: dict[str, Json] = {}
    for belief, weight in after.items():
        weight = min(max(weight, PASSED), MOST)
        speaks_for = belief in fitting and weight >= evidence(progress, belief)
        changes[belief.name] = {"at_least": weight} if speaks_for else weight
    for topic, change in strays.items():
        total = min(_unexplained(progress, topic) + change, MOST_UNEXPLAINED)
        changes[f"unexplained/{topic}"] = total if total > 0 else None
    known = (name for name, n in changes.items() if n is not None or progress.get(f"belief/{name}"))
    return progress.noted({f"belief/{name}": changes[name] for name in known})


def _doubted(weight: int, reliable: bool) -> int:
    """A believer lapses now and then, so one other answer clears nobody."""
    if weight >= NAMED or (weight > 1 and not reliable):
        return (weight + 1) // 2
    return -1 if weight == 1 and not reliable else weight - 1


def _credited(before: dict[Belief, int], gains: dict[Belief, int]) -> dict[Belief, int]:
    """Beliefs that give one answer rise together, and stop short of being named until parted."""
    leader, *rivals = sorted(gains, key=before.__getitem__, reverse=True)
    top = before[leader]
    if top + gains[leader] >= NAMED and not any(is_close(before[b], top) for b in rivals):
        # It accounts for the mistakes that made the others suspect.
        explained = {belief: n // 2 for belief, n in before.items() if 0 < n < NAMED}
        return explained | {leader: top + gains[leader]}
    room = max(NAMED - 1 - top, 0)
    return {belief: before[belief] + min(gain, room) for belief, gain in gains.items()}


def guesses_to_hit(question: Question, prediction: Prediction) -> float:
    """Roughly how many guesses it takes to hit a believer's answer."""
    choices = 7 if question.form is Form.NUMBER else len(question.tokens())
    if question.form in (Form.MARK, Form.ORDER):
        # Marking everything is an easy guess.
        everything = question.form is Form.MARK and len(prediction.answers[0]) == choices
        choices = choices if everything else 2 * choices - 1
    return choices / len(prediction.answers)


def _surprise(progress: Progress, topic: str, ways: float, weight: int) -> int:
    """The easier a slip or a guess hits the believer's answer, the less that answer says."""
    early = weight < UNCHECKED
    if erratic(progress, topic):
        return early + (ways >= 7)
    if is_reliable(progress):
        return 2 if ways < 1.5 else 3 if ways < 5 else 4
    gain = 1 if ways < 1.5 else 2 if ways < 6 else 3 if ways < 9 else 4
    strayed = _unexplained(progress, topic) >= STRAY - 1
    if ways > FEW:
        return min(gain, 2) if strayed else gain
    if early:
        return min(gain, UNCHECKED - weight)  # so that the check is not skipped
    # With few options, three hits in a row are still too common among guessers.
    return 1 if ways < FEW or strayed else gain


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
