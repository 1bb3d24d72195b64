"""One row for each way of dealing. The conformance and hidden-information tests run over all."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from cardlib import IllegalMove
from cardlib.cards import DECK, Hand
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.lessons.grobhaeusern.stage import STAGE as GROBHAEUSERN
from cardlib.lessons.quodlibet.stage import STAGE as QUODLIBET
from cardlib.lessons.schafkopf.stage import STAGE as SCHAFKOPF
from cardlib.lessons.schafkopf.tables import SWITCHES
from driving import playout
from tiny_game import HIGH_CARD, TinyStage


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


def any_table(seed, short=None):
    """A deal under a random mix of the table rules."""
    rng = random.Random(seed)
    switches = {name: rng.random() < 0.6 for name in SWITCHES}
    switches |= {} if short is None else {"short": short}
    all_pass = rng.choice(["redeal", "ramsch", "ramsch", "stock"])
    tariff = schafkopf.Tariff() if all_pass == "stock" or rng.random() < 0.8 else None
    rules = schafkopf.Rules(tariff, all_pass=all_pass, **switches)
    return schafkopf.deal(seed, rules, seed % 4, 40 * (all_pass == "stock"))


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


def grobhaeusern_game(players, rules, variant=""):
    return Game(
        f"grobhaeusern-{players}{variant}",
        lambda seed: grobhaeusern.deal(seed, players, rules),
        GROBHAEUSERN,
        lambda state: [*state.undealt, *(card for hand in state.hands for card in hand)],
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
    schafkopf_game("schafkopf-tables", partial(any_table, short=False)),
    grobhaeusern_game(3, grobhaeusern.Rules()),
    grobhaeusern_game(8, grobhaeusern.Rules(krikelkrakel=True, wild="jacks_and_nines")),
    grobhaeusern_game(4, grobhaeusern.Rules(faerbeln=True), "-faerbeln"),
    grobhaeusern_game(6, grobhaeusern.Rules(wild="jacks", cards=5), "-five"),
    *map(quodlibet_game, (None, "bribe", "open_trousers", "good_hunting", "snack")),
]
# It has no projector, and too few cards to hide any.
WITH_A_FOURTH = [
    *GAMES,
    Game("high_card", HIGH_CARD.deal, TinyStage(), lambda state: state.pack, None),
]


def tabled(state):
    tricks = (*state.tricks, state.trick) if hasattr(state, "trick") else ()
    return [card for trick in tricks for card in trick.cards]


def seen_by(seat, states):
    """The cards that the seat has held or seen on the table."""
    shown = {card for state in states for hand in state.view(seat).hands for card in hand if card}
    return (
        shown
        | set(getattr(states[-1], "laid", ()))
        | {card for state in states for card in tabled(state)}
    )


def twins(game, seed):
    """A state, and another reached by the same moves with the unseen cards shuffled."""
    rng, states = random.Random(seed), playout(game.deal(seed), seed)
    states = states[: rng.randrange(1, len(states))]
    seat, moves = states[-1].to_act, states[-1].history[len(states[0].history) :]
    pack = game.all_cards(states[0])
    unseen = [card for card in DECK if card in pack and card not in seen_by(seat, states)]
    for _ in range(60):
        some = rng.sample(unseen, rng.randint(min(2, len(unseen)), min(6, len(unseen))))
        twin = game.redeal(states[0], dict(zip(some, some[1:] + some[:1], strict=True)))
        try:
            for move in moves:
                twin = twin.play(move)
        except IllegalMove:
            continue
        if twin != states[-1]:
            return states[-1], twin
    return None
