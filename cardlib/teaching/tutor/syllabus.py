"""A game's topics and beliefs, and fresh questions aimed at what a learner may believe."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import TYPE_CHECKING

from cardlib.teaching.subjects import teaching_of
from cardlib.teaching.tutor.beliefs import Belief
from cardlib.teaching.tutor.course import TOPICS
from cardlib.teaching.tutor.evidence import (
    CLEARED,
    FEW,
    NAMED,
    PASSED,
    UNCHECKED,
    erratic,
    evidence,
    guesses_to_hit,
    is_close,
    is_reliable,
)
from cardlib.teaching.tutor.progress import Progress
from cardlib.teaching.tutor.question import Question

if TYPE_CHECKING:
    from cardlib.teaching.tutor.tasks import Endings

# Work, not time, bounds the search, so that a seed gives one question.
MOST_CANDIDATES, ENOUGH_CANDIDATES, SHORTLIST = 1500, 80, 16


@dataclass(frozen=True, eq=False)
class Syllabus:
    # For each topic, questions whose relatives are its practice.
    models: Mapping[str, tuple[Question, ...]] = field(default_factory=dict)
    beliefs: tuple[Belief, ...] = ()
    endings: Mapping[str, Endings] = field(default_factory=dict)  # topics that are played out

    def topic_of(self, lesson: str, question: Question) -> str:
        """The skill that an exercise of this lesson counts for, if any."""
        topics = [topic for topic in self.models if TOPICS[topic] == lesson]
        alike = [t for t in topics if type(question) in map(type, self.models[t])]
        return next(iter(alike + topics), "")

    def fresh(
        self,
        topic: str,
        progress: Progress,
        rng: random.Random,
        borrow: bool = True,
        last: Question | None = None,
    ) -> Question:
        """Suspected beliefs are tested first, then open ones; after that, anything goes.

        With `borrow`, a rival from an earlier topic is tried on a question of that topic, and a
        suspect may be checked on a question that a believer gets right. An aimed question is
        never the same as `last`.
        """
        weights = self._weights(progress)
        in_topic = {belief: n for belief, n in weights.items() if belief.topic == topic}
        top = max(in_topic.values(), default=CLEARED)
        targets = [b for b, n in in_topic.items() if n == top or is_close(n, top)]
        # Aimed questions alone would hide what else an erratic learner gets wrong.
        if (top <= CLEARED or erratic(progress, topic)) and rng.random() < 0.4:
            targets = []
        if borrow and 0 < top < NAMED:
            earlier = list(self.models)[: list(self.models).index(topic)]
            rivals = (b for b, n in weights.items() if is_close(n, top) and n < NAMED)
            targets += [belief for belief in rivals if belief.topic in earlier]
        models = self._models_for(targets)
        rng.shuffle(models)
        aimed = self._aimed(targets, models, weights, rng, curable=True, last=last)
        suspects = [belief for belief in targets if weights[belief] == top == UNCHECKED]
        if aimed and borrow and len(suspects) == 1 and not is_reliable(progress):
            return _check(suspects[0], aimed, rng) or aimed
        return aimed or next(rng.choice(self.models[topic]).relatives(rng))

    def _models_for(self, targets: Sequence[Belief]) -> list[Question]:
        return [
            model
            for name, own in self.models.items()
            for model in own
            if any(belief.topic == name and isinstance(model, belief.kinds) for belief in targets)
        ]

    def another(self, like: Question, progress: Progress, rng: random.Random) -> Question:
        """One that tests a belief which `like` has put under suspicion, or just one like it."""
        weights = self._weights(progress)
        targets = [belief for belief, n in weights.items() if n > 0 and belief.mistakes(like)]
        return self._aimed(targets, [like] if targets else [], weights, rng) or like.another(rng)

    def _weights(self, progress: Progress) -> dict[Belief, int]:
        return {belief: evidence(progress, belief) for belief in self.beliefs}

    def _aimed(
        self,
        targets: Sequence[Belief],
        models: Sequence[Question],
        weights: Mapping[Belief, int],
        rng: random.Random,
        curable: bool = False,
        last: Question | None = None,
    ) -> Question | None:
        """With `curable`, only a question on which a target's correction can be shown."""
        streams = [model.relatives(rng) for model in models]
        # A longer search pays while there are many open beliefs for one question to test together.
        longer = max(sum(n > CLEARED for n in weights.values()) / 8, 1)
        weights = {b: n for b, n in weights.items() if n > PASSED or b in targets}
        found: list[Question] = []
        merits: list[float] = []
        for tried, stream in enumerate(islice(cycle(streams), MOST_CANDIDATES)):
            if (question := next(stream, None)) is None:  # an author's own may have few relatives
                continue
            mistakes = (target.mistakes(question) for target in targets)
            exposes = any(p and (p.facts is not None or not curable) for p in mistakes)
            if exposes and question not in models and question != last:
                found.append(question)
                merits.append(_merit(question, weights))
            effort = longer if len(set(merits)) > 1 else 1
            if len(found) >= effort * SHORTLIST or (found and tried >= effort * ENOUGH_CANDIDATES):
                break
        return found[merits.index(max(merits))] if found else None


def _check(suspect: Belief, like: Question, rng: random.Random) -> Question | None:
    """Where many a habit gives a believer's mistake, a question that a believer gets right."""
    mistake = suspect.mistakes(like)
    if mistake is None or guesses_to_hit(like, mistake) > FEW:
        return None
    for question in islice(like.relatives(rng), ENOUGH_CANDIDATES):
        prediction = suspect.rule(question)
        if prediction and prediction.answers == question.solutions():
            return question
    return None


def _merit(question: Question, weights: Mapping[Belief, int]) -> float:
    """Best is a question that tests many likely beliefs, each with an answer of its own."""
    tested = {belief: p for belief in weights if (p := belief.mistakes(question))}
    merit = 0.0
    for belief, prediction in tested.items():
        own, answers = weights[belief], set(prediction.answers)
        alike = [b for b in tested if b is not belief and answers & set(tested[b].answers)]
        if any(is_close(weights[rival], own) for rival in alike):
            continue
        # A suspect is best met where its correction can be shown.
        curable = own <= 0 or prediction.facts is not None
        # Beliefs that give one answer can be passed together, but a suspect is better met alone.
        worth = 3.0**own * (0.7 if alike else 1) if own > 0 else 6.0**own
        merit += worth * (1 if curable else 0.3)
    return merit


NO_SYLLABUS = Syllabus()


def syllabus_of(game: str) -> Syllabus:
    return teaching_of(game).syllabus or NO_SYLLABUS
