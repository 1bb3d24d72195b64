"""Search over sampled deals. The maxims stand unless the search clearly beats them."""

from __future__ import annotations

import random

from cardlib.cards import SUITS, Card
from cardlib.game import Choice
from cardlib.games.schafkopf import Bid, Contract, Naming, View, callable_aces
from cardlib.games.schafkopf.analysis import outlook
from cardlib.games.schafkopf.analysis.outlook import Prospect
from cardlib.games.schafkopf.auction import PASS
from cardlib.games.schafkopf.bots import bidding, maxims
from cardlib.games.schafkopf.contracts import KINDS, SUITLESS_KINDS, TABLE_KINDS
from cardlib.message import Message

CARD_WORK, BID_WORK = 14_000_000, 8_000_000  # nodes
NEAR_EQUAL = 0.5  # card points


def choose(view: View, rng: random.Random) -> Choice:
    if view.contract is None:
        options = contracts(view)
        return best_bid(view, options, outlook.contract_outlook(view, list(options), rng, BID_WORK))
    usual = maxims.choose(view)
    cards = [move for move in view.legal_moves() if isinstance(move, Card)]
    prospects = outlook.card_outlook(view, rng, CARD_WORK) if len(cards) > 1 else {}
    if not prospects or not isinstance(usual.move, Card):
        return usual
    card = best_card(prospects, usual.move)
    if card is usual.move:
        return usual
    best, other = prospects[card], prospects[usual.move]
    assert best.points is not None
    assert other.points is not None
    facts = {"chance": best.wins.mean(), "points": best.points.mean(), "deals": len(best.wins)}
    rival = {
        "usual": usual.move,
        "its_chance": other.wins.mean(),
        "its_points": other.points.mean(),
    }
    return Choice(card, Message("strong.card", [card], **facts, **rival))


def best_card(prospects: dict[Card, Prospect], usual: Card) -> Card:
    """A partner reads the usual card, so another must gain more than the noise."""

    def sure_gain(card: Card) -> float:
        gains = prospects[card].worth - prospects[usual].worth
        return NEAR_EQUAL if card is usual else float(gains.mean()) - 0.6 * outlook.error(gains)

    return max(prospects, key=sure_gain)


def needed_share(contract: Contract) -> float:
    """Of open-card wins. Defenders who cannot see do worse, most of all against a Wenz."""
    if contract.tout:
        return 0.95
    return 0.62 if contract.kind == "rufer" else 0.55 if contract.kind in SUITLESS_KINDS else 0.6


def contracts(view: View, also: object = None) -> dict[Contract, Bid | Naming]:
    """The contracts worth a search, each with the move that leads to it. `also` always is."""
    standing, short = view.auction.standing, view.rules.short
    found: dict[Contract, Bid | Naming] = {}
    for move in view.legal_moves():
        if isinstance(move, Naming):
            found[Contract(standing.kind, move.suit, standing.tout, short)] = move
        if not isinstance(move, Bid) or move.kind not in KINDS:
            continue
        suits: list[str | None] = [None] if move.kind in SUITLESS_KINDS else list(SUITS)
        if move.kind == "rufer":
            suits = [ace.suit for ace in callable_aces(view.hand)]
        margins = {
            c: _margin(view, c) for c in (Contract(move.kind, s, move.tout, short) for s in suits)
        }
        plausible = bidding.judge(view.hand, move)[0] or not move.tout
        for contract, margin in margins.items():
            if margin == max(margins.values()) and (move == also or (plausible and margin > -1.1)):
                found[contract] = move
    return found


def _margin(view: View, contract: Contract) -> float:
    strength = sum(outlook.card_strength(card, contract) for card in view.hand)
    return round(strength - outlook.usual_strength(contract), 2)


def best_bid(
    view: View, options: dict[Contract, Bid | Naming], prospects: dict[Contract, Prospect]
) -> Choice:
    usual = bidding.choose(view)
    if not prospects or (isinstance(usual.move, Bid) and usual.move.kind in TABLE_KINDS):
        return usual
    share = {contract: float(prospect.wins.mean()) for contract, prospect in prospects.items()}
    if view.auction.closed:
        best = max(share, key=lambda c: share[c] + 0.08 * (options[c] == usual.move))
        sound = True
    else:
        good = [contract for contract in share if share[contract] >= needed_share(contract)]
        # A lone contract pays far more than a Rufer, so any that is good enough comes first.
        best = max(good or share, key=lambda c: (bool(good) and c.kind != "rufer", share[c]))
        sound = bool(good)
    facts = {"name": best.name, "chance": share[best], "deals": len(prospects[best].wins)}
    reason = Message("strong.bid" if sound else "strong.no_bid", **facts)
    return Choice(options[best] if sound else PASS, reason)
