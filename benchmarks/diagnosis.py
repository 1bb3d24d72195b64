"""Simulated learners in the real practice loop: is a belief found, and is none made up?"""

import random
import statistics
import time

from cardlib.scene.actions import Action, Verb
from cardlib.tutor.course import GAMES, TOPICS
from cardlib.tutor.practice import start_practice
from cardlib.tutor.question import Form
from cardlib.tutor.syllabus import syllabus_of
from report import arguments, report

SLIPS = 0.1


def slip(question, meant, rng):
    """A near miss of the answer that was meant; near misses look most like beliefs."""
    if question.form is Form.NUMBER:
        return (str(int(meant[0]) + rng.choice((-1, 1)) * rng.choice((1, 2, 3, 4, 10, 20, 100))),)
    if question.form is Form.MARK:
        return tuple(sorted(set(meant) ^ {rng.choice(question.tokens())}))
    if question.form is Form.ORDER:
        at = rng.randrange(len(meant) - 1)
        return (*meant[:at], meant[at + 1], meant[at], *meant[at + 2 :])
    return (rng.choice([token for token in question.tokens() if (token,) != meant]),)


def give(practice, answer):
    form = practice.exercise.question.form
    if form is Form.NUMBER:
        return practice.act(Action(Verb.ENTER), answer[0])
    for token in answer:
        practice = practice.act(Action(Verb.CHOOSE, token))
    return practice.act(Action(Verb.CHECK)) if form is Form.MARK else practice


def named_beliefs(topic, belief, exercises, seed, times):
    """Every belief that the tutor names to a learner who holds `belief`, or none."""
    rng, named = random.Random(seed), set()
    practice = start_practice(topic, rng.getrandbits(32))
    for _ in range(exercises):
        question = practice.exercise.question
        believed = belief and isinstance(question, belief.kinds) and belief.rule(question)
        answer = rng.choice((believed and believed.answers) or question.solutions())
        practice = give(practice, slip(question, answer, rng) if rng.random() < SLIPS else answer)
        named.add(practice.exercise.named)
        start = time.perf_counter()
        practice = practice.act(Action(Verb.ONWARD))
        practice.scene()
        times.append(time.perf_counter() - start)
    return named - {None}


def main() -> None:
    options = arguments(__doc__, runs=30)
    beliefs = [belief for game in GAMES for belief in syllabus_of(game).beliefs]
    runs, times, found, confused = range(options.runs), [], {}, []
    for belief in beliefs:
        named = [named_beliefs(belief.topic, belief, 8, f"{belief.name}{n}", times) for n in runs]
        found[belief.name] = statistics.fmean(belief in each for each in named)
        confused += [bool(each - {belief}) for each in named]
    false = [
        bool(named_beliefs(topic, None, 20, f"{topic}{n}", times))
        for topic in TOPICS
        if any(belief.topic == topic for belief in beliefs)
        for n in runs
    ]
    hardest = min(found, key=found.get)
    figures = {
        "beliefs": len(beliefs),
        "found_rate": round(statistics.fmean(found.values()), 3),
        "false_rate": round(statistics.fmean(false), 3),
        "other_belief_named_rate": round(statistics.fmean(confused), 3),
        "hardest_belief": {hardest: round(found[hardest], 3)},
        "generate_ms_p95": round(1000 * statistics.quantiles(times, n=20)[-1], 1),
        "generate_ms_max": round(1000 * max(times), 1),
    }
    report(figures, options.json)


if __name__ == "__main__":
    main()
