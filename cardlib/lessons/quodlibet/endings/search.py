"""The lowest penalty that one seat can keep to with open cards, if all others try to raise it."""

from __future__ import annotations

from cardlib.cards import DECK, SUITS
from cardlib.game.tricks import Trick
from cardlib.games.quodlibet.contracts import CARD_PRICES, RANKING, SCORING
from cardlib.games.quodlibet.trick_deal import TrickState

# A card is a number: eight for each suit, from its lowest card up. A hand has a bit for each.
CARDS = sorted(DECK, key=lambda card: (SUITS.index(card.suit), RANKING.strength[card]))
NUMBER = {card: number for number, card in enumerate(CARDS)}
UNBOUNDED = 10_000
Played = tuple[int, ...]


class Search:
    """Alpha-beta, which remembers what it has found out about the start of each trick.

    Prices come from the contract's own rule. An ending has no charge for all eight tricks or none.
    """

    def __init__(self, contract: str, seat: int) -> None:
        self._rule, self._seat = SCORING[contract].rule, seat
        prices = CARD_PRICES.get(contract, {})
        # Two cards are alike if they cost the same. In Bribe, rank counts across suits.
        self._kind = [
            RANKING.strength[card] if contract == "bribe" else prices.get(card, 0) for card in CARDS
        ]
        self._hands = [0, 0, 0, 0]
        self._tricks: dict[tuple[int, Played, int], tuple[int, int]] = {}
        self._bounds: dict[tuple[int, int], tuple[int, int]] = {}

    def penalty(self, state: TrickState) -> int:
        """From the open trick on. All states must be of one deal."""
        left = 0
        for seat, hand in enumerate(state.hands):
            held = sum(1 << NUMBER[card] for card in hand)
            self._hands[seat] |= held
            left |= held
        played = tuple(NUMBER[card] for card in state.trick.cards)
        return self._best(left, state.trick.leader, played, -UNBOUNDED, UNBOUNDED) if left else 0

    def _best(self, left: int, leader: int, played: Played, floor: int, ceiling: int) -> int:
        """Exact between the two limits; beyond one, only as far beyond it as is proved."""
        seat = (leader + len(played)) % 4
        ours = seat == self._seat
        result = UNBOUNDED if ours else -UNBOUNDED
        onward = self._after_trick if len(played) == 3 else self._best
        for card in self._choices(left, seat, played):
            value = onward(left ^ 1 << card, leader, (*played, card), floor, ceiling)
            if ours and value < result:
                result, ceiling = value, min(ceiling, value)
            elif not ours and value > result:
                result, floor = value, max(floor, value)
            if floor >= ceiling:
                break
        return result

    def _choices(self, left: int, seat: int, played: Played) -> list[int]:
        """Of two like cards with none between them, one stands for both."""
        hand = self._hands[seat] & left
        if played:
            hand = hand & 0xFF << played[0] // 8 * 8 or hand
            left |= sum(1 << card for card in played)
        choices, last = [], -8
        while hand:
            card = hand.bit_length() - 1
            hand ^= 1 << card
            alike = card // 8 == last // 8 and self._kind[card] == self._kind[last]
            if not alike or left & (1 << last) - (2 << card):
                choices.append(card)
            last = card
        return choices

    def _after_trick(self, left: int, leader: int, played: Played, floor: int, ceiling: int) -> int:
        winner, cost = self._priced(leader, played, 8 - left.bit_count() // 4)
        if not left:
            return cost
        floor, ceiling = floor - cost, ceiling - cost
        low, high = self._bounds.get((left, winner), (-UNBOUNDED, UNBOUNDED))
        if low == high or low >= ceiling:
            return cost + low
        if high <= floor:
            return cost + high
        if left.bit_count() == 4:  # nobody has a choice, so the value is exact
            floor, ceiling = -UNBOUNDED, UNBOUNDED
        value = self._best(left, winner, (), floor, ceiling)
        low, high = value if value > floor else low, value if value < ceiling else high
        self._bounds[left, winner] = low, high
        return cost + value

    def _priced(self, leader: int, played: Played, number: int) -> tuple[int, int]:
        """Who takes a trick, and what it costs the seat."""
        if (key := (leader, played, number)) not in self._tricks:
            trick = Trick(RANKING, leader, tuple(CARDS[card] for card in played))
            charges = self._rule(trick, number)
            cost = sum(charge.value for charge in charges if charge.seat == self._seat)
            self._tricks[key] = trick.winner, cost
        return self._tricks[key]
