"""A deal of every contract, and the states that bots take it through."""

import random
from functools import partial

from cardlib import bots
from cardlib.cards import DECK
from cardlib.game.dealing import deal_packets
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.games.quodlibet.contracts import CONTRACTS
from cardlib.games.schafkopf.contracts import ALL_KINDS, SHORT_DECK
from cardlib.message import BadInput

SUITS = {"rufer": "G", "solo": "H", "farbwenz": "E", "farbgeier": "S"}


def schafkopf_deal(kind, short, tout=False, forehand=0):
    """Seat 0 declares, with the first shuffle that allows it."""
    rng, pack = random.Random(f"{kind}/{forehand}"), SHORT_DECK if short else DECK
    rules = schafkopf.Rules(schafkopf.Tariff(), short=short, kontra=True)
    for _ in range(10_000):
        hands = deal_packets(rng.sample(pack, len(pack)), 0, rules.hand_size)
        try:
            return schafkopf.position(hands, kind, SUITS.get(kind), 0, forehand, tout, rules)
        except BadInput:
            continue
    raise AssertionError(f"no hand can play a {kind}")


def grobhaeusern_deal(players, **rules):
    return grobhaeusern.deal(1, players, grobhaeusern.Rules(**rules))


def played(state, level="steady", seed=0):
    """Every state of the deal."""
    states = [state]
    while (seat := states[-1].to_act) is not None:
        choice = bots.choose(states[-1].view(seat), level, f"{seed}/{len(states)}")
        states.append(states[-1].play(choice.move))
    return states


PLAYED_KINDS = [kind for kind in ALL_KINDS if kind != "sie"]  # which is only shown
SCHAFKOPF = {
    f"{kind}{'-tout' * tout}{'-short' * short}": partial(schafkopf_deal, kind, short, tout)
    for kind, tout in [*((kind, False) for kind in PLAYED_KINDS), ("solo", True), ("wenz", True)]
    for short in (False, True)
}
QUODLIBET = {name: partial(quodlibet.deal, 1, contract=name) for name in CONTRACTS}
GROBHAEUSERN = {
    "two": partial(grobhaeusern_deal, 2),
    "four": partial(grobhaeusern_deal, 4),
    "eight-wild": partial(grobhaeusern_deal, 8, krikelkrakel=True, wild="jacks_and_nines"),
    "faerbeln": partial(grobhaeusern_deal, 3, faerbeln=True),
    "five-cards": partial(grobhaeusern_deal, 3, cards=5),
}
