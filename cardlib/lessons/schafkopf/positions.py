"""Random positions, reached by dealing and playing, so that each could happen at a table."""

from __future__ import annotations

import random
from collections.abc import Iterator

from cardlib.cards import DECK, SUITS
from cardlib.game.dealing import deal_packets
from cardlib.games.schafkopf import Contract, State
from cardlib.games.schafkopf.contracts import call_objection
from cardlib.games.schafkopf.setup import declared


def random_start(like: Contract, rng: random.Random) -> State:
    """A deal of this kind of contract, before the first card."""
    while True:
        hands = deal_packets(rng.sample(DECK, 32), 0)
        suits = "EGS" if like.kind == "rufer" else SUITS
        contract = Contract(like.kind, rng.choice(suits) if like.suit or like.lacks_suit else None)
        declarer = rng.randrange(4)
        if not (contract.called_ace and call_objection(hands[declarer], contract.called_ace)):
            return declared(hands, contract, declarer, rng.randrange(4))


def random_positions(like: Contract, cards: int, rng: random.Random) -> Iterator[State]:
    """Endless states in which the seat to act holds this many cards."""
    if like.kind == "hochzeit":  # few hands can bid one, and its cards are played as in a Ramsch
        like = Contract("ramsch")
    while True:
        state = random_start(like, rng)
        while state.to_act is not None and len(state.hands[state.to_act]) >= cards:
            if len(state.hands[state.to_act]) == cards:
                yield state
            state = state.play(rng.choice(state.legal_moves()))
