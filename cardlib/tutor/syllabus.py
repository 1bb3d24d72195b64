"""A game's topics and beliefs, and fresh questions aimed at what a learner may believe."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice

from cardlib.game import game_named
from cardlib.tutor.beliefs import CLEARED, Belief, Prediction, evidence
from cardlib.tutor.course import TOPICS
from cardlib.tutor.progress import Progress
from cardlib.tutor.question import Question

# Work, not time, bounds the search, so that a seed gives one question.
MOST_CANDIDATES, ENOUGH_CANDIDATES, SHORTLIST = 1500, 100, 12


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

    def fresh(self, topic: str, progress: Progress, rng: random.Random) -> Question:
        """Suspected beliefs are tested first, then open ones; after that, anything goes."""
        beliefs = [belief for belief in self.beliefs if belief.topic == topic]
        rng.shuffle(beliefs)
        models = rng.sample(self.models[topic], len(self.models[topic]))
        targets = _suspects(beliefs, progress)
        if not targets and beliefs:
            likeliest = max(beliefs, key=lambda belief: evidence(progress, belief))
            if evidence(progress, likeliest) > CLEARED or rng.random() < 0.6:
                targets = [likeliest]
        return self._aimed(targets, models, progress, rng) or next(models[0].relatives(rng))

    def another(self, like: Question, progress: Progress, rng: random.Random) -> Question:
        """One that tests a belief which `like` has put under suspicion, or just one like it."""
        targets = _suspects((belief for belief in self.beliefs if belief.mistakes(like)), progress)
        return self._aimed(targets, [like], progress, rng) or like.another(rng)

    def _aimed(
        self,
        targets: Sequence[Belief],
        models: Sequence[Question],
        progress: Progress,
        rng: random.Random,
    ) -> Question | None:
        kinds = tuple(kind for target in targets for kind in target.kinds)
        streams = [model.relatives(rng) for model in models if isinstance(model, kinds)]
        found: list[tuple[int, Question]] = []
        for tried, stream in enumerate(islice(cycle(streams), MOST_CANDIDATES)):
            question = next(stream)
            for target in targets:
                if (prediction := target.mistakes(question)) and question not in models:
                    rivals = (belief for belief in self.beliefs if belief is not target)
                    found.append((_merit(question, prediction, rivals, progress), question))
            if len(found) >= SHORTLIST or (found and tried >= ENOUGH_CANDIDATES):
                break
        return max(found, key=lambda pair: pair[0])[1] if found else None


def _suspects(beliefs: Iterable[Belief], progress: Progress) -> list[Belief]:
    """Those with the most evidence, if there is any."""
    weights = {belief: evidence(progress, belief) for belief in beliefs}
    return [belief for belief, weight in weights.items() if 0 < weight == max(weights.values())]


def _merit(
    question: Question, prediction: Prediction, rivals: Iterable[Belief], progress: Progress
) -> int:
    """Best is a question that tests other open beliefs too, each with an answer of its own."""
    merit = 0
    for rival in rivals:
        if other := rival.mistakes(question):
            weight = evidence(progress, rival) - CLEARED
            merit += -10 - 3 * weight if set(other.answers) & set(prediction.answers) else weight
    return merit


def syllabus_of(game: str) -> Syllabus:
    return game_named(game).teaching().syllabus
