"""The hands that the betting suggests. Each rival's is drawn on its own, from the unseen cards."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from cardlib.cards import DECK, Hand
from cardlib.game.weighing import typical
from cardlib.games.grobhaeusern import Bet, Rules, View
from cardlib.games.grobhaeusern.betting import ANSWER, OPTION, Betting, open_betting
from cardlib.games.grobhaeusern.coach import players
from cardlib.games.grobhaeusern.coach.players import Floats
from cardlib.games.grobhaeusern.odds import Ints, all_hands, hands_with, hands_without, strengths


@dataclass(frozen=True)
class Tables:
    """A holding is a number: of its two cards in the first phase, of its level in the second."""

    levels: Ints  # each hand's place among the distinct strengths
    openings: Ints  # a row for each way to have held two of a hand's cards first
    raw: dict[int, Floats]  # by phase, rivals and holding: the chance against random hands


@lru_cache(maxsize=4)
def tables(rules: Rules) -> Tables:
    strength, cards = strengths(rules), all_hands(rules.cards).T.astype(np.int16)
    levels = (np.cumsum(np.bincount(strength) > 0) - 1)[strength]
    counts = np.bincount(levels)
    beats = (counts.cumsum() - counts / 2) / len(levels)
    whole = beats ** np.arange(rules.most_players)[:, None]
    openings = np.array([32 * low + high for low, high in combinations(cards, 2)])
    cells = (openings.astype(np.int64) * len(counts) + levels).ravel()
    ends = np.bincount(cells, minlength=32 * 32 * len(counts)).reshape(32 * 32, -1)
    early = np.einsum("rl,ol->ro", whole, ends) / np.maximum(1, ends.sum(axis=1))
    return Tables(levels, openings, {1: early, 2: whole})


@dataclass(frozen=True)
class Deals:
    """Sampled deals: a row for each seat, and a column for each deal."""

    hands: Ints  # rows of `all_hands`, with the cards still to come
    holdings: dict[int, Ints]  # by phase

    def showdown_order(self, betting: Betting) -> Ints:
        """The highest wins, since a tie goes to the first from eldest."""
        seats = len(self.hands)
        lateness = (np.arange(seats) - betting.eldest) % seats
        return np.asarray(self.holdings[2] * seats - lateness[:, None])

    def chance(self, view: View) -> float:
        """Of holding the best hand among those still in."""
        order = self.showdown_order(view.betting)
        return float(np.mean(order[view.seat] == order[list(view.betting.live)].max(axis=0)))

    def typical_winner(self, view: View, seat: int) -> Hand:
        """The middle one of that seat's hands that beat the viewer's; empty if none does."""
        levels = self.holdings[2]
        middle = typical(levels[seat].astype(float), levels[seat] > levels[view.seat])
        if middle is None:
            return Hand()
        places = all_hands(view.betting.rules.cards)[self.hands[seat, middle]]
        return Hand(DECK[place] for place in places)


def random_chance(view: View, rivals: int) -> float:
    """The viewer's chance if the betting said nothing."""
    rules = view.betting.rules
    known = tables(rules)
    return float(known.raw[2][rivals, known.levels[hands_with(view.hand, rules)]].mean())


def suggested(view: View, count: int, rng: np.random.Generator) -> Deals:
    betting, known = view.betting, tables(view.betting.rules)
    unseen = hands_without(view.hand, betting.rules)
    first = known.openings[rng.integers(len(known.openings), size=len(unseen)), unseen]
    levels, fits = known.levels[unseen], _fits(betting, view.held)
    hands, openings = np.zeros((2, len(view.hands), count), np.int64)
    for seat in betting.live:
        if seat == view.seat:
            hands[seat] = rng.choice(hands_with(view.hand, betting.rules), count)
            low, high = sorted(map(DECK.index, view.hand[:2]))
            openings[seat] = 32 * low + high
            continue
        weights = np.cumsum(fits[1][seat].take(first) * fits[2][seat].take(levels))
        marks = (np.arange(count) + rng.random()) / count * weights[-1]
        drawn = rng.permutation(np.searchsorted(weights, marks))
        hands[seat], openings[seat] = unseen[drawn], first[drawn]
    return Deals(hands, {1: openings, 2: known.levels[hands]})


def heard(betting: Betting, seat: int) -> float:
    """The other seats' raises, each weighed by what it says."""
    raised = (phase for phase, who, bet in betting.log if bet.action == "raise" and who != seat)
    return sum(players.WARNING[phase] for phase in raised)


def _moments(betting: Betting) -> Iterator[tuple[Betting, int, Bet]]:
    before = open_betting(len(betting.stakes), betting.dealer, betting.rules)
    for _, seat, bet in betting.log:
        yield before, seat, bet
        before = before.after(bet)


def _fits(betting: Betting, held: int) -> dict[int, Floats]:
    """By phase, seat and holding: how likely the seat's bets were."""
    raw, most = tables(betting.rules).raw, betting.rules.max_raise
    fits: dict[int, Floats] = {
        phase: np.ones((len(betting.stakes), raw[phase].shape[1])) for phase in raw
    }
    for before, seat, bet in _moments(betting):
        rivals, fit = len(before.live) - 1, fits[before.phase][seat]
        chance = players.hope(raw[before.phase][rivals], heard(before, seat))
        if before.task == ANSWER:
            owed, pot = sum(map(before.to_call, before.live)), held + sum(before.stakes)
            fit *= players.calls(
                chance, players.call_price(before.to_call(seat), pot, owed, before.phase)
            )
        elif before.task == OPTION:
            edge = players.edge(chance, rivals)
            if bet.action == "decline":
                fit *= 1 - players.raises(edge)
            else:
                telling = players.sized_by_strength(edge)
                usual = players.usual_size(edge, most) == bet.chips
                fit *= players.raises(edge) * (telling * usual + (1 - telling) / most)
        fit /= fit.max()
    return fits
