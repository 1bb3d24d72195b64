"""The dashboards' figures, counted from the rules without cardlib. Cards are codes."""

from functools import cache
from itertools import combinations, product
from math import comb, prod

import numpy as np

PACK = [suit + rank for suit in "EGHS" for rank in "789XUOKA"]
VYING_POINTS = dict(zip("789XUOKA", (7, 8, 9, 10, 10, 10, 10, 11), strict=True))


def share_trumped(suit, hand):
    """By how many of the called suit, of trumps and of the rest each defender is dealt."""
    unseen = [card for card in PACK if card not in hand and card != suit + "A"]
    trumps = [card for card in unseen if card[0] == "H" or card[1] in "OU"]
    called = [card for card in unseen if card[0] == suit and card not in trumps]
    kinds = len(called), len(trumps), len(unseen) - len(called) - len(trumps)
    shapes = [shape for shape in product(range(9), repeat=3) if sum(shape) == 8]
    deals = trumped = 0
    for first, second in product(shapes, repeat=2):
        dealt = zip(kinds, first, second, strict=True)
        ways = prod(comb(n, a) * comb(max(n - a, 0), b) for n, a, b in dealt)
        deals += ways
        trumped += ways * any(shape[0] == 0 and shape[1] > 0 for shape in (first, second))
    return trumped / deals


def _vying_strength(hand):
    """Nothing, pair, three flush, prial, four flush, quartet; then points or rank."""
    suits, ranks = "".join(hand)[::2], "".join(hand)[1::2]
    rank = max(ranks, key=ranks.count)
    found = [100 * {3: 3, 4: 5}.get(ranks.count(rank), -1) + "789XUOKA".index(rank)]
    for suit in set(suits):
        points = [VYING_POINTS[card[1]] for card in hand if card[0] == suit]
        found.append(100 * (0, 1, 2, 4)[len(points) - 1] + sum(points))
    return max(found)


@cache
def share_won(first, second):
    """Every two more cards against every rival hand, in plain Grobhäusern. A tie counts half."""
    hands = list(combinations(PACK, 4))
    strength = np.array([_vying_strength(hand) for hand in hands])
    held = np.array([sum(1 << PACK.index(card) for card in hand) for hand in hands])
    own = [place for place, hand in enumerate(hands) if first in hand and second in hand]
    leads = (strength[place] - strength[held & held[place] == 0] for place in own)
    return np.mean([(np.sign(lead).mean() + 1) / 2 for lead in leads])
