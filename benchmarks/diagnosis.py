"""Simulated learners in the real practice loop: is a belief found, and is none made up?"""

import random
import statistics
import time
from collections import Counter, defaultdict

import cardlib.lessons  # noqa: F401 (it says how each game is taught)
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.tutor.course import GAMES
from cardlib.teaching.tutor.practice import start_practice
from cardlib.teaching.tutor.question import Form
from cardlib.teaching.tutor.syllabus import syllabus_of
from learners import MINDS, Learner
from report import arguments, report

SINGLE, TOPIC, GAME = 8, 20, 30  # exercises


def give(practice, answer):
    form = practice.exercise.question.form
    if form is Form.NUMBER:
        return practice.act(Action(Verb.ENTER), answer[0])
    for token in answer:
        practice = practice.act(Action(Verb.CHOOSE, token))
    return practice.act(Action(Verb.CHECK)) if form is Form.MARK else practice


def named_beliefs(learner, scope, exercises, rng, times):
    """The name of every belief that the tutor tells this learner that they hold."""
    named, practice = set(), start_practice(scope, rng.getrandbits(32))
    for number in range(exercises):
        if number:
            start = time.process_time()
            practice = practice.act(Action(Verb.ONWARD))
            practice.scene()
            times.append(time.process_time() - start)
        practice = give(practice, learner.answer(practice.exercise.question, rng))
        named.add(practice.exercise.named)
    return {belief.name for belief in named if belief}


def cohort(rng):
    """One run's learners, each with its group, what it practises and for how long."""
    for game in GAMES:
        topics = defaultdict(list)
        for belief in syllabus_of(game).beliefs:
            topics[belief.topic].append(belief.name)
            yield "single", Learner(game, (belief.name,)), belief.topic, SINGLE
            yield "mixed", Learner(game, (belief.name,), consistency=0.7), game, GAME
        for topic, names in topics.items():
            yield "two", Learner(game, tuple(rng.sample(names, 2))), topic, TOPIC
        anywhere = [name for names in topics.values() for name in names]
        yield "two", Learner(game, tuple(rng.sample(anywhere, 2))), game, GAME
        for name, topic in MINDS[game].UNKNOWN.items():
            yield "unknown", Learner(game, (name,)), topic, TOPIC
        for scope, exercises in {**dict.fromkeys(topics, TOPIC), game: GAME}.items():
            yield "slipper", Learner(game), scope, exercises
            yield "guesser", Learner(game, guesses=True), scope, exercises


def main() -> None:
    options = arguments(__doc__, runs=6, seed=2000)
    times, results = [], defaultdict(list)
    for seed in range(options.seed, options.seed + options.runs):
        for number, (group, learner, scope, exercises) in enumerate(cohort(random.Random(seed))):
            rng = random.Random(f"{seed}/{number}")
            named = named_beliefs(learner, scope, exercises, rng, times)
            results[group].append((learner, named))

    def rate(test, *groups):
        rows = [row for group in groups for row in results[group]]
        return round(statistics.fmean(test(set(who.held), named) for who, named in rows), 3)

    def found(held, named):
        return bool(held & named)

    def wrong(held, named):
        return bool(named - held)

    believers = ("single", "mixed", "two", "unknown")
    missed = Counter(who.held[0] for who, named in results["single"] if who.held[0] not in named)
    figures = {
        "beliefs": len(results["single"]) // options.runs,
        "learners": {group: len(rows) for group, rows in results.items()},
        "found_rate": rate(found, "single"),
        "mixed_found_rate": rate(found, "mixed"),
        "mixed_found_by_game": {
            game: round(statistics.fmean(hits), 3)
            for game in GAMES
            if (hits := [w.held[0] in named for w, named in results["mixed"] if w.game == game])
        },
        "one_of_two_found_rate": rate(found, "two"),
        "both_found_rate": rate(set.issubset, "two"),
        "wrong_belief_rate": rate(wrong, *believers),
        "wrong_belief_by_group": {group: rate(wrong, group) for group in believers},
        "other_belief_named_rate": rate(wrong, "single"),
        "false_rate": rate(wrong, "slipper", "guesser"),
        "slipper_false_rate": rate(wrong, "slipper"),
        "guesser_false_rate": rate(wrong, "guesser"),
        "hardest_belief": {b: round(1 - n / options.runs, 3) for b, n in missed.most_common(1)},
        "generate_ms_p95": round(1000 * statistics.quantiles(times, n=20)[-1], 1),
        "generate_ms_max": round(1000 * max(times), 1),
    }
    report(figures, options.json)


if __name__ == "__main__":
    main()
