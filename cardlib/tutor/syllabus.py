"""A game's topics and beliefs, and fresh questions aimed at what a learner may believe."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice

from cardlib.game import game_named
from cardlib.tutor.beliefs import Belief
from cardlib.tutor.course import TOPICS
from cardlib.tutor.evidence import CLEARED, NAMED, contends, evidence
from cardlib.tutor.progress import Progress
from cardlib.tutor.question import Question

# Work, not time, bounds the search, so that a seed gives one question.
MOST_CANDIDATES, ENOUGH_CANDIDATES, SHORTLIST = 1500, 80, 16


@dataclass(frozen=True, eq=False)
class Syllabus:
    # For each topic, questions whose relatives are its practice.
    models: Mapping[str, tuple[Question, ...]] = field(default_factory=dict)
    beliefs: tuple[Belief, ...] = ()

    def topic_of(self, lesson: str, question: Question) -> str:
        """The skill that an exercise of this lesson counts for, if any."""
        topics = [topic for topic in self.models if TOPICS[topic] == lesson]
        alike = [t for t in topics if type(question) in map(type, self.models[t])]
        return next(iter(alike + topics), "")

    def fresh(
        self, topic: str, progress: Progress, rng: random.Random, borrow: bool = True
    ) -> Question:
        """Suspected beliefs are tested first, then open ones; after that, anything goes.

        With `borrow`, a rival from an earlier topic is tried on a question of that topic.
        """
        weights = self._weights(progress)
        top = max((n for belief, n in weights.items() if belief.topic == topic), default=CLEARED)
        targets = [
            belief
            for belief, n in weights.items()
            if belief.topic == topic and (n == top or contends(n, top))
        ]
        if top <= CLEARED and rng.random() < 0.4:
            targets = []
        if borrow and 0 < top < NAMED:
            earlier = list(self.models)[: list(self.models).index(topic)]
            rivals = (b for b, n in weights.items() if contends(n, top) and n < NAMED)
            targets += [belief for belief in rivals if belief.topic in earlier]
        models = [
            model
            for name, own in self.models.items()
            for model in own
            if any(belief.topic == name and isinstance(model, belief.kinds) for belief in targets)
        ]
        rng.shuffle(models)
        aimed = self._aimed(targets, models, weights, rng, curable=True)
        return aimed or next(rng.choice(self.models[topic]).relatives(rng))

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
    ) -> Question | None:
        """With `curable`, only a question on which a target's correction can be shown."""
        streams = [model.relatives(rng) for model in models]
        found: list[Question] = []
        for tried, stream in enumerate(islice(cycle(streams), MOST_CANDIDATES)):
            if (question := next(stream, None)) is None:  # an author's own may have few relatives
                continue
            mistakes = (target.mistakes(question) for target in targets)
            exposes = any(p and (p.facts is not None or not curable) for p in mistakes)
            if exposes and question not in models:
                found.append(question)
            if len(found) >= SHORTLIST or (found and tried >= ENOUGH_CANDIDATES):
                break
        return max(found, key=lambda question: _merit(question, weights), default=None)


def _merit(question: Question, weights: Mapping[Belief, int]) -> float:
    """Best is a question that tests many likely beliefs, each with an answer of its own."""
    tested = {belief: p for belief in weights if (p := belief.mistakes(question))}
    merit = 0.0
    for belief, prediction in tested.items():
        own, answers = weights[belief], set(prediction.answers)
        alike = [b for b in tested if b is not belief and answers & set(tested[b].answers)]
        if any(contends(weights[rival], own) for rival in alike):
            continue
        # A suspect is best met where its correction can be shown.
        curable = own <= 0 or prediction.facts is not None
        merit += 3.0**own * (0.7 if alike else 1) * (1 if curable else 0.3)
    return merit


def syllabus_of(game: str) -> Syllabus:
    return game_named(game).teaching().syllabus
