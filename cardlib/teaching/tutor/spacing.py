"""What comes back when. It follows from the times of the answers, so devices agree on it."""

from __future__ import annotations

from itertools import chain, cycle, islice, takewhile

from cardlib.teaching.tutor.course import ENDINGS, ON_OFFER, TOPICS
from cardlib.teaching.tutor.history import Change
from cardlib.teaching.tutor.mistakes import queue
from cardlib.teaching.tutor.progress import Progress, day_of

LENGTH, MOST_MISTAKES = 5, 2  # of a day's set
LONGEST_WAIT = 32  # days
MISTAKE_WAITS = (1, 3)  # by how often it has been got right


def _is_right(change: Change) -> bool:
    """Versions 1 to 3 stored a level, and no answers."""
    return isinstance(change.value, list) and bool(change.value[1])


def topic_due(progress: Progress, topic: str) -> int:
    """It rests one day longer than it has gone without a miss: 1, 2, 4, 8, 16 and 32 days."""
    answers = progress.history(f"skill/{topic}")
    run = list(takewhile(_is_right, reversed(answers))) or [answers[-1]]
    last, first = day_of(run[0].at), day_of(run[-1].at)
    return last + min(last - first + 1, LONGEST_WAIT)


def mistake_due(progress: Progress, key: str) -> int:
    return day_of(progress.history(key)[-1].at) + MISTAKE_WAITS[int(progress.get(key)["right"])]


def _has_come(due: int, day: int) -> bool:
    """A day beyond the longest wait is from a device whose clock was wrong."""
    return not day < due <= day + LONGEST_WAIT + 1


def weakest_topics(progress: Progress) -> list[str]:
    """Of those that the learner has met. Somebody who has met none begins with the first."""
    met = [t for t in TOPICS if progress.level(t) is not None and t not in ENDINGS.values()]
    met.sort(key=lambda topic: (progress.level(topic), topic_due(progress, topic)))
    return met or list(TOPICS)[:1]


def plan_for(progress: Progress, day: int) -> tuple[str, ...]:
    """Topics, and the keys of mistakes. Where too little is due, the two weakest topics fill up."""
    weakest = weakest_topics(progress)
    due = {t: topic_due(progress, t) for t in weakest if progress.level(t) is not None}
    topics = [topic for topic in sorted(due, key=due.__getitem__) if _has_come(due[topic], day)]
    mistakes = [key for key in queue(progress) if _has_come(mistake_due(progress, key), day)]
    wanted = [*topics[:1], *mistakes[:MOST_MISTAKES], *topics[1:], *mistakes[MOST_MISTAKES:]]
    spare = sorted(weakest[:2], key=lambda topic: topic in topics)
    ending = _ending(progress, weakest, day)
    return (*islice(chain(wanted, cycle(spare)), LENGTH - len(ending)), *ending)


def _ending(progress: Progress, met: list[str], day: int) -> list[str]:
    """The learner's games take turns. Not every game has endings."""
    topics = [
        ending
        for game, ending in ENDINGS.items()
        if progress.level(ending) is not None or any(topic in ON_OFFER[game] for topic in met)
    ]
    return [topics[day % len(topics)]] if topics else []
