"""One decision judged twice: on what the seat could know, and with all cards open."""

from __future__ import annotations

import random
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from cardlib import bots
from cardlib.cards import Card
from cardlib.game import Move
from cardlib.games.schafkopf import Contract, State, View
from cardlib.games.schafkopf.analysis import engines, outlook
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.games.schafkopf.analysis.outlook import Prospect
from cardlib.games.schafkopf.analysis.solver import OpenDeal, OutOfWork
from cardlib.games.schafkopf.auction import PASS, Bid
from cardlib.games.schafkopf.bots import search
from cardlib.games.schafkopf.calls import WAIT, Call, OwnMove, Said
from cardlib.games.schafkopf.contracts import POINTS, TABLE_KINDS
from cardlib.games.schafkopf.setup import declared
from cardlib.message import Message, Seat
from cardlib.tricks import TRUMPS

WORK, HINDSIGHT_WORK = 22_000_000, 60_000_000  # nodes
# A mistake loses more than one of these, and more than this many standard errors.
POINTS_GAP, CHANCE_GAP, ERRORS = 4, 0.15, 2.5

Alternative = Card | Contract | Said | None  # None stands for passing


@dataclass(frozen=True)
class Verdict:
    """The fair one."""

    played: Alternative
    best: Alternative
    prospects: Mapping[Alternative, Prospect]  # empty if the budget paid for too few deals
    mistake: bool = False
    reasons: tuple[Message, ...] = ()
    by_thumb: bool = False  # `best` is only what a steady bot would do


def fair_verdict(view: View, move: Move, seed: str) -> Verdict:
    rng = random.Random(seed)
    if view.talk or (isinstance(move, Bid) and move.kind in TABLE_KINDS):
        return _by_rule_of_thumb(view, move)
    if isinstance(move, Call):
        return _doubling_verdict(view, move, rng)
    if isinstance(move, Card):
        return _card_verdict(view, move, rng)
    return _bid_verdict(view, move, rng)


def _by_rule_of_thumb(view: View, move: Move) -> Verdict:
    """For the words that no solver can price. It never finds a mistake."""
    advice = bots.choose(view, "steady", seed=0)
    assert isinstance(move, OwnMove)
    assert isinstance(advice.move, OwnMove)
    return Verdict(move, advice.move, {}, reasons=(advice.reason,), by_thumb=True)


def _doubling_verdict(view: View, call: Call, rng: random.Random) -> Verdict:
    """A doubling pays if the speaker's side wins more often than not."""
    prospects = outlook.card_outlook(view, rng, WORK)
    if not prospects:
        return Verdict(call, call, {})
    best = max(prospects.values(), key=lambda prospect: prospect.wins.mean())
    chance = best.wins.mean()
    mistake = bool(0.5 - chance > max(CHANCE_GAP, ERRORS * outlook.chance_error(best.wins)))
    reason = Message("evening.doubling_pays", call=call.name, chance=chance)
    return Verdict(call, WAIT if mistake else call, {call: best}, mistake, (reason,))


def _beyond(gaps: outlook.Floats, threshold: float) -> bool:
    return bool(gaps.mean() > max(threshold, ERRORS * outlook.error(gaps)))


def _card_verdict(view: View, card: Card, rng: random.Random) -> Verdict:
    prospects = outlook.card_outlook(view, rng, WORK)
    if not prospects:
        return Verdict(card, card, {})
    best = max(prospects, key=lambda each: (prospects[each].worth.mean(), each is card))
    good, own = prospects[best], prospects[card]
    assert good.points is not None
    assert own.points is not None
    gaps = good.points - own.points
    mistake = _beyond(gaps, POINTS_GAP) or _beyond(good.wins - own.wins, CHANCE_GAP)
    counts = {"better": int((gaps > 0).sum()), "worse": int((gaps < 0).sum()), "deals": len(gaps)}
    tally = Message("why.deals", [best], best=best, card=card, **counts)
    return Verdict(card, best, dict(prospects.items()), mistake, (*_facts(view, card, best), tally))


def _facts(view: View, card: Card, best: Card) -> list[Message]:
    """What sets the two cards apart that the view proves."""
    order, trick, known = view.trick.ranking, view.trick, Deduction(view)
    behind = [(trick.leader + place) % 4 for place in range(len(trick.cards) + 1, 4)]

    def is_safe(top: Card, led: Card) -> bool:
        """No seat still to play, a known ally apart, can hold a card that would beat it."""
        rivals = [seat for seat in behind if not view.is_ally(seat)]
        higher = [c for c in known.unseen if order.best((led, top, c)) is c]
        return not any(seat in known.chances[c] for c in higher for seat in rivals)

    def fate(played: Card) -> bool | None:
        """Whether the trick is certain to be ours, certain not to be, or open."""
        cards = (*trick.cards, played)
        top = order.best(cards)
        ours = view.is_ally(view.seat if top is played else trick.winner)
        return ours if (is_safe(top, cards[0]) if ours else not behind) else None

    names = {"card": card, "best": best, "gap": abs(POINTS[best.rank] - POINTS[card.rank])}
    richer = POINTS[best.rank] - POINTS[card.rank]
    match fate(best), fate(card):
        case True, True if richer > 0:
            return [Message("why.smear", **names)]
        case False, False if richer < 0:
            return [Message("why.gift", **names)]
        case True, False:
            return [Message("why.takes", **names)]
        case True, None:
            return [Message("why.secures", **names)]
    if not trick.cards and not order.is_trump(card):
        trumps = order.in_suit(known.unseen, TRUMPS)
        for seat in (seat for seat in behind if view.is_ally(seat) is False):
            proofs = [known.proofs.get((c, seat)) for c in order.in_suit(known.unseen, card.suit)]
            shown = proofs and all(proof and proof.key == "proof.void" for proof in proofs)
            if shown and proofs[0] and any(seat in known.chances[trump] for trump in trumps):
                return [Message("why.void", seat=Seat(seat), card=card, **proofs[0].arguments)]
    return []


def _bid_verdict(view: View, move: Move, rng: random.Random) -> Verdict:
    options = search.contracts(view, also=move)
    prospects = outlook.contract_outlook(view, list(options), rng, search.BID_WORK)
    if not prospects:
        hopeless = move == PASS and not options
        return Verdict(None, None, {}, reasons=(Message("why.no_bid"),) * hopeless)

    def contract_of(made: Move) -> Contract | None:
        own = [contract for contract in options if options[contract] == made]
        return max(own, key=lambda contract: prospects[contract].wins.mean(), default=None)

    played, best = contract_of(move), contract_of(search.best_bid(view, options, prospects).move)
    judged = played or best or next(iter(options))
    wins, needed = prospects[judged].wins, search.needed_share(judged)
    gap = needed - wins.mean() if played else wins.mean() - needed
    mistake = bool(gap > max(CHANCE_GAP, ERRORS * outlook.chance_error(wins)))
    if view.auction.closed and best:
        mistake = _beyond(prospects[best].wins - wins, CHANCE_GAP)
    reason = Message("why.bid", name=judged.name, chance=wins.mean(), needed=needed)
    return Verdict(played, best, dict(prospects.items()), mistake and played != best, (reason,))


def open_value(state: State, seat: int) -> int | None:
    """The final points of the seat's side under best open play; None if that is too much work."""
    nodes = outlook.budget(HINDSIGHT_WORK)
    with suppress(OutOfWork):
        value = OpenDeal(state, state.hands, state.side, engines.fastest(), nodes).value()
        return value if seat in state.side else 120 - value
    return None


def hindsight(state: State, verdict: Verdict) -> dict[Alternative, int]:
    """What each option was worth on the cards as they really lay."""
    seat, forehand = state.to_act or 0, state.terms.auction.forehand
    after: dict[Alternative, State] = {}
    if isinstance(verdict.played, Call):
        return {}
    for option in state.legal_moves() if state.contract else verdict.prospects:
        if isinstance(option, Card):
            after[option] = state.play(option)
        elif isinstance(option, Contract):
            after[option] = declared(state.terms.dealt, option, seat, forehand, state.rules)
    values = {option: open_value(reached, seat) for option, reached in after.items()}
    known = {option: value for option, value in values.items() if value is not None}
    return known if len(known) == len(values) else {}
