"""The Schafkopf coach at a learner's table: how soon it answers, and how often with an idea."""

import time

from cardlib.games import schafkopf
from cardlib.lessons.schafkopf.stage import STAGE
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.table.play import Play
from playing import played


def reviewed(seed):
    """The learner plays as `beginner` or as `steady` does, among three `steady`."""
    start = schafkopf.deal(seed, schafkopf.Rules(tariff=schafkopf.Tariff()), seed % 4)
    levels = ["beginner" if seed % 8 < 4 else "steady", "steady", "steady", "steady"]
    review = Play.after(STAGE, played(start, levels.__getitem__, seed)).act(Action(Verb.REVIEW))
    ticks = []
    while wait := review.scene().wait:
        time.sleep(wait.ms / 1000)  # while the solver is being compiled on the side
        began = time.perf_counter()
        review = review.act(Action(Verb.TICK))
        ticks.append(time.perf_counter() - began)
    return review, ticks


def figures(hands):
    """The first review also loads or compiles the solver, which its longest tick includes."""
    explained, ticks = [], []
    for seed in range(hands):
        review, times = reviewed(seed)
        ticks.append(times)
        for decision in review.decisions:
            view = review.game.states[decision.turn].view(0)
            hint = STAGE.coach().judge(view, None, review.game.seed_at(decision.turn))
            explained += [hint.idea] + [decision.fair.idea] * decision.fair.mistake
    return {
        "explained_rate": round(sum(map(bool, explained)) / len(explained), 3),
        "hints_and_mistakes": len(explained),
        "review_s": round(max(map(sum, ticks)), 2),
        "first_verdict_s": round(max(times[0] for times in ticks), 2),
        "longest_tick_s": round(max(map(max, ticks)), 2),
    }
