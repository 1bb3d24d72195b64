"""One row for each way of dealing. The conformance and hidden-information tests run over all."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from cardlib.cards import Hand
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.teach.grobhaeusern.stage import STAGE as GROBHAEUSERN
from cardlib.teach.quodlibet.stage import STAGE as QUODLIBET
from cardlib.teach.schafkopf.stage import STAGE as SCHAFKOPF


@dataclass
class Game:
    name: str
    deal: Callable
    stage: object
    all_cards: Callable  # every card of a state, wherever it lies
    redeal: Callable  # a fresh deal with its cards exchanged by a mapping


def trick_cards(state):
    played = [card for trick in (*state.tricks, state.trick) for card in trick.cards]
    return played + [card for hand in state.hands for card in hand]


def exchanged(hands, swap):
    return tuple(Hand(swap.get(card, card) for card in hand) for hand in hands)


def redeal_schafkopf(start, swap):
    hands = exchanged(start.hands, swap)
    return replace(start, terms=replace(start.terms, dealt=hands), hands=hands)


def schafkopf_game(name, deal):
    return Game(name, deal, SCHAFKOPF, trick_cards, redeal_schafkopf)


def rufer(seed):
    state = schafkopf.deal(seed, forehand=seed % 4)
    while state.contract is None:
        moves = state.legal_moves()
        state = state.play(next((move for move in moves if str(move) == "rufer"), moves[0]))
    return state


def redeal_grobhaeusern(start, swap):
    first, (order,) = exchanged(start.hands, swap), exchanged([start.layout.order], swap)
    return replace(start, layout=replace(start.layout, first=first, order=order), hands=first)


def grobhaeusern_game(players, rules):
    return Game(
        f"grobhaeusern-{players}",
        lambda seed: grobhaeusern.deal(seed, players, rules),
        GROBHAEUSERN,
        lambda state: [*state.stock, *(card for hand in state.hands for card in hand)],
        redeal_grobhaeusern,
    )


def quodlibet_cards(state):
    if hasattr(state, "trick"):
        return trick_cards(state)
    groups = (*state.hands, *getattr(state, "piles", ()), getattr(state, "laid", ()))
    return [card for group in groups for card in group]


def redeal_quodlibet(start, swap):
    piles = {"piles": exchanged(start.piles, swap)} if start.contract == "snack" else {}
    return replace(start, hands=exchanged(start.hands, swap), **piles)


def quodlibet_game(contract):
    deal = partial(quodlibet.deal, contract=contract)
    return Game(f"quodlibet-{contract}", deal, QUODLIBET, quodlibet_cards, redeal_quodlibet)


HOUSE = schafkopf.Rules(schafkopf.Tariff(), tout=True, house_contracts=True)
GAMES = [
    schafkopf_game("schafkopf", schafkopf.deal),
    schafkopf_game("schafkopf-rufer", rufer),
    schafkopf_game("schafkopf-house", lambda seed: schafkopf.deal(seed, HOUSE)),
    grobhaeusern_game(3, grobhaeusern.Rules()),
    grobhaeusern_game(8, grobhaeusern.Rules(krikelkrakel=True, wild="jacks_and_nines")),
    *map(quodlibet_game, (None, "bribe", "open_trousers", "good_hunting", "snack")),
]
