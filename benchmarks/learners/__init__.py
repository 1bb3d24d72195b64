"""Simulated learners, written from each belief's sentence. They import no rule of the tutor's.

Each game's module plays by its own copy of the rules, in which a held belief changes one clause.
So a learner answers every position, and two beliefs combine as they would in one head.
"""

from dataclasses import dataclass

from cardlib.teaching.tutor.question import Form
from learners import grobhaeusern, quodlibet, schafkopf

MINDS = {"schafkopf": schafkopf, "grobhaeusern": grobhaeusern, "quodlibet": quodlibet}
SLIPS = 0.1


def meant(game, question, held):
    """Every answer that somebody with these beliefs might give."""
    answers = MINDS[game].answers(question, held)
    if answers is None:
        return list(question.solutions())
    if question.form is Form.MARK:
        return [tuple(sorted(map(str, answers)))]
    if question.form is Form.ORDER:
        return [tuple(map(str, answers))]
    return [(str(answer),) for answer in answers]


def slip(question, answer, rng):
    """A near miss of the answer that was meant; near misses look most like beliefs."""
    if question.form is Form.NUMBER:
        return (str(int(answer[0]) + rng.choice((-1, 1)) * rng.choice((1, 2, 3, 4, 10, 20, 100))),)
    if question.form is Form.MARK:
        return tuple(sorted(set(answer) ^ {rng.choice(question.tokens())}))
    if question.form is Form.ORDER:
        at = rng.randrange(len(answer) - 1)
        return (*answer[:at], answer[at + 1], answer[at], *answer[at + 2 :])
    return (rng.choice([token for token in question.tokens() if (token,) != answer]),)


def guess(question, rng):
    """Any of the things on offer, or a number of about the right size."""
    if question.form is Form.NUMBER:
        right = int(question.solutions()[0][0])
        step = 1 if right % 10 else 10
        return (str(rng.randrange(0, 2 * abs(right) + 5 * step, step) * (-1 if right < 0 else 1)),)
    tokens = question.tokens()
    if question.form is Form.MARK:
        return tuple(sorted(rng.sample(tokens, rng.randint(1, len(tokens)))))
    return tuple(rng.sample(tokens, len(tokens) if question.form is Form.ORDER else 1))


@dataclass(frozen=True)
class Learner:
    game: str
    held: tuple[str, ...] = ()
    consistency: float = 1.0  # how often a belief is applied; slips come on top
    guesses: bool = False

    def answer(self, question, rng):
        if self.guesses:
            return guess(question, rng)
        applied = {belief for belief in self.held if rng.random() < self.consistency}
        answer = rng.choice(meant(self.game, question, applied))
        return slip(question, answer, rng) if rng.random() < SLIPS else answer
