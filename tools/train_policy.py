"""Learns the policy of Schafkopf's playouts by self-play, and writes its weights into the package.

    OPENBLAS_NUM_THREADS=1 python tools/train_policy.py

At every turn of a hand each legal card is played out by the policy itself, on the real deal. The
net, which sees one seat's view, is then moved towards the cards that did best. The family "maxims"
imitates `steady` instead. No recorded hand is used. One seed gives the same weights again on one
kind of processor and one numpy.

It takes about 20 minutes on one core. Afterwards, measure the coach with benchmarks/bots.py.
"""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardlib.cards import Hand
from cardlib.games.schafkopf import Contract, Rules
from cardlib.games.schafkopf.bots import maxims
from cardlib.games.schafkopf.coach.features import Features
from cardlib.games.schafkopf.coach.masks import BITS, Floats, Masks, holds, lowest, pack_of
from cardlib.games.schafkopf.coach.playouts import NOBODY, Playouts
from cardlib.games.schafkopf.coach.policy import (
    FAMILIES,
    SCORE_IN_POINTS,
    WEIGHTS,
    Choices,
    Net,
    Policy,
)
from cardlib.games.schafkopf.coach.sampling import card_strength, usual_strength
from cardlib.games.schafkopf.scoring import SCHNEIDER_LOST, SCHNEIDER_WON, TO_WIN
from cardlib.games.schafkopf.setup import declared

ROUNDS = {"paired": 1500, "lone": 1200, "ramsch": 160, "bettel": 100, "maxims": 90}
CONTRACTS = {
    "paired": [("rufer", "G")] * 11 + [("hochzeit", None)],
    "lone": [("solo", "H")] * 4
    + [("wenz", None)] * 2
    + [("farbwenz", "H"), ("farbgeier", "H")]
    + [("geier", None)],
    "ramsch": [("ramsch", None)],
    "bettel": [("bettel", None)],
}
CONTRACTS["maxims"] = [("rufer", "G")] * 12 + CONTRACTS["lone"]
SHORT_SHARE, HANDS, CANDIDATES = 0.15, 128, 1500  # of the rounds; in a round; to draw them from
FIRST, SECOND = 64, 24  # the widths of the hidden layers
KEPT, BATCH, REUSE = 400_000, 512, 4  # decisions; how often one is learned from, on average
RATE, DECAY, EXPLORING = 4e-3, 0.02, 0.04
WARM_UP = 12  # rounds that are only played, to measure the features
# In card points: a win, a Schneider, and keeping to a lead that people expect.
WIN, SCHNEIDER, CONVENTION = 20, 5, 3
# A card that is worse by so many points is played e times less often: at first, and in the end.
HOT, COOL = 2.0, SCORE_IN_POINTS
# To imitate the maxims: the reward for their card, the share of random cards, and the reuse.
AS_TAUGHT, STRAYING, MAXIMS_REUSE = 8.0, 0.15, 20
# Each weight is rounded to a multiple of one over this.
STEPS = Net(position=512, card=512, first_bias=512, middle=128, second_bias=512, last=256)


def deal(contract: Contract, rng: np.random.Generator) -> Playouts:
    """Seat 0 declares, with hands that range from daring to safe."""
    pack, size = pack_of(contract.ranking), contract.tricks
    cards = list(contract.ranking.deck)
    bits = np.array([pack.bit[card] for card in cards], np.int64)
    strength = np.array([card_strength(card, contract) for card in cards])
    slope = {"ramsch": 0, "rufer": 0.8, "hochzeit": 1.5}.get(contract.kind, 2.2)
    order = np.argsort(rng.gumbel(size=(CANDIDATES, len(cards))) + slope * strength)[:, ::-1]
    rest, bride = rng.permuted(order[:, size:], axis=1), NOBODY
    if contract.kind == "hochzeit":
        bride = int(rng.integers(1, 4))
        rest = np.take_along_axis(
            rest, np.argsort(holds(bits[rest], pack.trumps), kind="stable"), 1
        )
        rest[:, size:] = rng.permuted(rest[:, size:], axis=1)
        rest = np.roll(rest, (bride - 1) * size, axis=1)
    dealt = bits[np.hstack([order[:, :size], rest])].reshape(-1, 4, size).sum(axis=2).T
    held = strength[order[:, :size]].sum(axis=1)
    weights = np.exp(-(((held - usual_strength(contract)) / 0.9) ** 2))
    if contract.kind == "ramsch":
        weights[:] = 1
    if ace := contract.called_ace:
        suit = pack.mask(pack.order.in_suit(cards, ace.suit))
        lengths = np.bitwise_count(dealt[0] & suit)
        weights *= ~holds(dealt[0], pack.bit[ace]) * (lengths > 0) * 0.6**lengths
    chosen = rng.choice(CANDIDATES, HANDS, replace=False, p=weights / weights.sum())
    declarer = NOBODY if contract.kind == "ramsch" else 0
    return Playouts(contract, dealt[:, chosen], rng.integers(4, size=HANDS), declarer, bride)


def worth(deals: Playouts) -> Floats:
    """Of the finished deals, by seat."""
    taken = deals.taken()
    points = deals.pack.points(taken)
    if deals.contract.kind == "ramsch":
        swept = np.where((taken == 0).sum(axis=0) == 3, -1, 1)
        return swept * (-2 * WIN * (points == points.max(axis=0)) - points / 4)
    ours = (points * deals.side).sum(axis=0)
    if deals.contract.kind == "bettel":
        value = 3.0 * WIN * (taken[0] == 0)
    else:
        schneider = 1.0 * (ours >= SCHNEIDER_WON) - (ours <= SCHNEIDER_LOST)
        value = ours + WIN * (ours >= TO_WIN) + SCHNEIDER * schneider
    return np.where(deals.side, value, -value)


def conventional(deals: Playouts, rows: Masks, cards: Masks) -> Floats:
    """Self-play would invent signals of its own, but the policy has to read those of people."""
    if deals.place or not deals.called_suit:
        return np.zeros(len(rows))
    trump, search = holds(cards, deals.pack.trumps), holds(cards, deals.called_suit)
    sign = np.where(deals.declaring[0, rows], 1, -1) * (1.0 * trump - search)
    return CONVENTION * sign * (deals.ace[rows] != 0)


class Turn(NamedTuple):
    """One turn of the hands that are learned from."""

    choices: Choices
    leading: bool
    seats: Masks  # for each card
    rows: Masks  # for each card, the deal in which it was played
    best: Masks  # for each hand, the policy's own card
    bonus: Floats


def self_play(
    policy: Policy, deals: Playouts, rng: np.random.Generator
) -> list[tuple[bool, Choices, Floats]]:
    """Each turn with the worth of its cards.

    The first `HANDS` deals go on by chance. Every card that they do not take starts a copy, which
    the policy finishes as well as it can.
    """
    turns = []
    while deals.tricks_left > 1:
        cards = deals.legal()
        every = Choices.of(deals, cards)
        scores = policy.net(deals).scores(every)
        best = every.best(scores)
        cards[every.deals] = BITS[every.bit[best]]
        choices = every.only(np.arange(deals.size) < HANDS)
        hands, own = len(choices.deals), slice(len(choices.owner))
        rows, offered = choices.deals[choices.owner], BITS[choices.bit]
        odds = np.log(choices.chances(scores[own]) + EXPLORING)
        drawn = choices.best(odds + rng.gumbel(size=len(rows)))
        cards[choices.deals] = offered[drawn]
        others = np.delete(np.arange(len(rows)), drawn)
        played_in = rows.copy()
        played_in[others] = deals.size + np.arange(len(others))
        seats, bonus = deals.seats[deals.place, rows], conventional(deals, rows, offered)
        turns.append(Turn(choices, not deals.place, seats, played_in, best[:hands], bonus))
        deals = deals.select(np.concatenate([np.arange(deals.size), rows[others]]))
        deals.lay(np.concatenate([cards, offered[others]]))
    deals.finish(policy.cards)
    values, judged = worth(deals), []
    for turn in reversed(turns):
        judged.append((turn.leading, turn.choices, values[turn.seats, turn.rows] + turn.bonus))
        # Earlier turns count on the policy's own card here, not on the one that chance took.
        values[:, turn.choices.deals] = values[:, turn.rows[turn.best]]
    return judged


def imitation(deals: Playouts, rng: np.random.Generator) -> list[tuple[bool, Choices, Floats]]:
    """Each turn of these deals, with a reward for the card that the maxims choose."""
    contract, judged = deals.contract, []
    rules, states = Rules(short=contract.short), []
    for masks, forehand in zip(deals.dealt.T, deals.seats[0], strict=True):
        hands = tuple(Hand(deals.pack.cards(int(mask))) for mask in masks)
        states.append(declared(hands, contract, 0, int(forehand), rules))
    while deals.tricks_left > 1:
        cards = [maxims.choose(state.view(state.to_act)).move for state in states]
        taught = np.array([deals.pack.bit[card] for card in cards], np.int64)
        choices = Choices.of(deals, deals.legal())
        rewards = AS_TAUGHT * (BITS[choices.bit] == taught[choices.deals[choices.owner]])
        judged.append((not deals.place, choices, rewards))
        for row in np.flatnonzero(rng.random(HANDS) < STRAYING):
            legal = states[row].legal_moves()
            cards[row] = legal[rng.integers(len(legal))]
        deals.lay(np.array([deals.pack.bit[card] for card in cards], np.int64))
        states = [state.play(card) for state, card in zip(states, cards, strict=True)]
    return judged


class Memory:
    """The latest decisions, each with room for eight cards."""

    def __init__(self, like: Choices) -> None:
        self.position = np.zeros((KEPT, like.position.shape[1]), np.int8)
        self.cards = np.zeros((KEPT, 8, like.cards.shape[1]), np.int8)
        self.worth = np.zeros((KEPT, 8), np.float32)
        self.counts = np.zeros(KEPT, np.int64)
        self.added = 0

    def add(self, choices: Choices, values: Floats) -> None:
        rows = (self.added + np.arange(len(choices.deals))) % KEPT
        slots = rows[choices.owner], np.arange(len(values)) - choices.starts[choices.owner]
        self.position[rows], self.counts[rows] = choices.position, np.bincount(choices.owner)
        self.cards[slots], self.worth[slots] = choices.cards, values
        self.added += len(rows)

    def draw(self, size: int, rng: np.random.Generator) -> tuple[Choices, Floats]:
        rows = rng.integers(max(self.added - KEPT, self.added // 2), self.added, size) % KEPT
        counts = self.counts[rows]
        owner, starts = np.repeat(np.arange(size), counts), counts.cumsum() - counts
        slots = rows[owner], np.arange(len(owner)) - starts[owner]
        position, cards = (x.astype(np.float32) for x in (self.position[rows], self.cards[slots]))
        return Choices(rows, owner, starts, slots[1], position, cards), self.worth[slots]


class Learner:
    """One net, trained by Adam as if its features were centred and of one size."""

    def __init__(self, like: Choices, rng: np.random.Generator) -> None:
        self.rng, self.memory, self.steps = rng, Memory(like), 0
        shapes = [(like.position.shape[1], FIRST), (like.cards.shape[1], FIRST), (FIRST,)]
        shapes += [(FIRST, SECOND), (SECOND,), (SECOND,)]
        spreads = [0.08, 0.15, 0, 0.17, 0, 0.2]
        self.weights = [
            rng.normal(0, spread, shape).astype(np.float32)
            for spread, shape in zip(spreads, shapes, strict=True)
        ]
        self.means = [np.zeros_like(each) for each in self.weights]
        self.squares = [np.zeros_like(each) for each in self.weights]
        self.centres = [np.zeros(shape[0], np.float32) for shape in shapes[:2]]
        self.sizes = [np.full((shape[0], 1), 2, np.float32) for shape in shapes[:2]]

    def measure_features(self) -> None:
        choices = self.memory.draw(20_000, self.rng)[0]
        self.centres = [x.mean(axis=0) for x in (choices.position, choices.cards)]
        self.sizes = [x.std(axis=0).clip(0.4)[:, None] for x in (choices.position, choices.cards)]

    def net(self) -> Net:
        position, card, bias, *rest = self.weights
        position, card = position / self.sizes[0], card / self.sizes[1]
        return Net(
            position, card, bias - self.centres[0] @ position - self.centres[1] @ card, *rest
        )

    def _gradient(self, heat: float) -> list[Features]:
        """Of the expected worth, with a bonus for keeping an open mind."""
        choices, values = self.memory.draw(BATCH, self.rng)
        net, owner, starts = self.net(), choices.owner, choices.starts
        first, second, scores = net.layers(choices)
        shares = choices.chances(scores) + EXPLORING * heat / HOT
        gains = values - heat * scores
        usual = np.add.reduceat(shares * gains, starts) / np.add.reduceat(shares, starts)
        at_scores = (shares * (gains - usual[owner])).astype(np.float32)
        at_second = np.outer(at_scores, net.last) * (second > 0)
        at_first = at_second @ net.middle.T * (first > 0)
        at_bias = at_first.sum(axis=0)
        inputs = [choices.position[owner], choices.cards]
        at_inputs = [
            (x.T @ at_first - np.outer(centre, at_bias)) / size
            for x, centre, size in zip(inputs, self.centres, self.sizes, strict=True)
        ]
        return [*at_inputs, at_bias, first.T @ at_second, at_second.sum(axis=0), at_scores @ second]

    def learn(self, rate: float, heat: float, reuse: int) -> None:
        while self.steps * BATCH < self.memory.added * reuse:
            self.steps += 1
            step = rate * (1 - 0.995**self.steps) ** 0.5
            every = zip(self.weights, self.means, self.squares, self._gradient(heat), strict=True)
            for weights, mean, square, gradient in every:
                mean += 0.1 * (gradient - mean)
                square += 0.005 * (gradient**2 - square)
                weights += step * mean / (np.sqrt(square) + 1e-3) - rate * DECAY * weights


def train(name: str, rounds: int, seed: int) -> Policy:
    rng = np.random.default_rng([seed, FAMILIES.index(name)])

    def new_deals() -> Playouts:
        kind, suit = CONTRACTS[name][rng.integers(len(CONTRACTS[name]))]
        return deal(Contract(kind, suit, short=rng.random() < SHORT_SHARE), rng)

    deals, learners = new_deals(), []
    for _ in Policy._fields:
        learners.append(Learner(Choices.of(deals, deals.legal()), rng))
        deals.lay(lowest(deals.legal()))
    for number in range(-WARM_UP, rounds):
        if name == "maxims":
            judged, reuse = imitation(new_deals(), rng), MAXIMS_REUSE
        else:
            policy = Policy(*(learner.net() for learner in learners))
            judged, reuse = self_play(policy, new_deals(), rng), REUSE
        for leading, choices, values in judged:
            learners[not leading].memory.add(choices, values)
        left = 1 - number / rounds
        for learner in learners:
            if number == 0:
                learner.measure_features()
            if number >= 0:
                learner.learn(RATE * left, COOL + (HOT - COOL) * left**2, reuse)
    return Policy(*(learner.net() for learner in learners))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=FAMILIES, help="the others are kept")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1, help="of the usual number of rounds")
    parser.add_argument("--to", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    for name in options.families:
        policy = train(name, round(options.share * ROUNDS[name]), options.seed)
        stored = dict(np.load(options.to)) if options.to.exists() else {}
        for turn, net in policy._asdict().items():
            for part, weights, steps in zip(Net._fields, net, STEPS, strict=True):
                stored[f"{name}.{turn}.{part}"] = np.round(weights * steps) / steps
        np.savez_compressed(options.to, **stored)
        print(f"{name}: done after {time.process_time():.0f} s of CPU time", flush=True)


if __name__ == "__main__":
    main()
