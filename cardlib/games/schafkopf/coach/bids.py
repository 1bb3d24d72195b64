"""The verdict on a bid, and on the ace or the trumps that are named: by what the tariff pays."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from cardlib.advice import Estimate, Idea, Layout, Verdict, estimate
from cardlib.cards import Card
from cardlib.game import Choice, Move
from cardlib.games.schafkopf import Bid, Contract, Naming, View, callable_aces
from cardlib.games.schafkopf.auction import PASS, RUFER, bids_in_use, bids_open_to
from cardlib.games.schafkopf.bots import bidding, ducking, talking
from cardlib.games.schafkopf.calls import PLAY
from cardlib.games.schafkopf.coach.contrast import USUALLY, hands_in, typical
from cardlib.games.schafkopf.coach.masks import Floats, pack_of
from cardlib.games.schafkopf.coach.prospects import Prospect, contract_prospect, sure_cards, tenths
from cardlib.games.schafkopf.coach.sampling import likely_deals
from cardlib.games.schafkopf.contracts import SUITLESS_KINDS
from cardlib.games.schafkopf.spoken import Asking, Duel
from cardlib.message import Message, Suit
from cardlib.tricks import TRUMPS

DEALS = 600
# Shares of the stake. A pass is priced at nothing, though a good hand that passes often earns
# as partner or defender: so a bid must bring more than nothing, unless the course teaches it.
CAUTION, TAUGHT, MISTAKE = 0.3, -0.2, 0.25
FAR = 0.45  # a chance to win
UNPRICED = ("hochzeit", "sie")


class Bidding:
    """Contracts played out on the same deals."""

    def __init__(self, view: View) -> None:
        # The deals hang on the hand alone, so that a seat keeps its mind through a spoken auction.
        rng = random.Random(" ".join(map(str, view.hand)))
        self.view, self.dealt = view, likely_deals(view, rng, DEALS)
        self._played: dict[Contract, Prospect] = {}

    def prospect(self, contract: Contract) -> Prospect:
        if contract not in self._played:
            self._played[contract] = contract_prospect(self.view, self.dealt, contract)
        return self._played[contract]

    def pays(self, contract: Contract | None) -> Floats:
        return self.prospect(contract).pays if contract else np.zeros(DEALS)

    def contract_for(self, bid: Bid) -> Contract | None:
        if bid == PASS:
            return None
        hand = self.view.hand
        suits: list[str | None] = [None]
        if bid == RUFER:
            suits = [ace.suit for ace in callable_aces(hand)]
        elif bid.kind not in (*SUITLESS_KINDS, "bettel"):
            suits = [bidding.best_suit(hand, bid.kind)]
        options = [Contract(bid.kind, suit, bid.tout, self.view.rules.short) for suit in suits]
        return max(options, key=lambda c: self.pays(c).mean())

    def best_bid(self, bids: Iterable[Bid]) -> Bid:
        def merit(bid: Bid) -> float:
            if not (contract := self.contract_for(bid)):
                return 0
            caution = TAUGHT if bidding.judge(self.view.hand, bid)[0] else CAUTION
            return float(self.pays(contract).mean()) - caution * self.prospect(contract).stake

        return max((bid for bid in bids if bid.kind not in UNPRICED), key=merit)

    def good_for(self, contract: Contract) -> Idea:
        view, prospect = self.view, self.prospect(contract)
        sure, trumps = (
            sure_cards(view, prospect, contract),
            contract.ranking.in_suit(view.hand, TRUMPS),
        )
        name = contract.kind if contract.kind in ("rufer", "bettel") else "alone"
        wording = "bid_long" if not sure and name != "bettel" else f"bid_{name}"
        facts = {
            "name": contract.name,
            "sure": sure,
            "count": len(trumps),
            "tenths": tenths(prospect),
        }
        return Idea(f"bid_{name}", Message(f"why.{wording}", sure, **facts))

    def too_weak_for(self, contract: Contract) -> Idea:
        prospect, order = self.prospect(contract), contract.ranking
        weak = self._weak_cards(contract)[:3]
        if prospect.won.mean() > FAR:
            wording = "close_bid"
        elif contract.kind == "bettel":
            wording = "high_for_bettel" if weak else "unsure"
        else:
            wording = "weak_cards" if weak else "unsure"
        count = len(order.in_suit(self.view.hand, TRUMPS))
        facts = {"name": contract.name, "count": count, "weak": weak, "tenths": tenths(prospect)}
        why = Message(f"why.{wording}", weak, **facts)
        row = typical(prospect.points.astype(float), ~prospect.won)
        if row is None or contract.kind == "bettel" or contract.tout:
            return Idea("too_weak", why)
        hands = tuple(map(order.sort, hands_in(self.view, self.dealt, row)))
        threat = Message("threat.bid", name=contract.name, points=int(prospect.points[row]))
        return Idea("too_weak", why, Layout(hands, threat))

    def _weak_cards(self, contract: Contract) -> list[Card]:
        if contract.kind == "bettel":
            return ducking.risky_cards(self.view.hand)
        ours, bit = self.prospect(contract).ours, pack_of(contract.ranking).bit
        losers = bidding.losers(self.view.hand, contract.ranking)
        return [card for card in losers if (ours & bit[card] == 0).mean() > USUALLY]

    def judged(
        self, options: Mapping[Move, Contract | None], best: Move, played: Move, taught: bool
    ) -> Verdict:
        """A move that the course accepts is never a mistake."""
        estimates: dict[Move, Estimate] = {m: estimate(self.pays(c)) for m, c in options.items()}
        chosen, own = options[best], options[played]
        cost = estimate(self.pays(chosen) - self.pays(own))
        stake = max((self.prospect(c).stake for c in (chosen, own) if c), default=0)
        mistake = not taught and played != best and cost.exceeds(MISTAKE * stake)
        if not (mistake or cost.exceeds(MISTAKE * stake)):
            best, chosen = played, own  # as good as any, so it is the one to explain
        if mistake and own and self.prospect(own).won.mean() < 0.5:
            idea = self.too_weak_for(own)
        elif chosen:
            idea = self.good_for(chosen)
        else:
            tries = [contract for contract in options.values() if contract]
            idea = self.too_weak_for(max(tries, key=lambda c: self.prospect(c).won.mean()))
        return Verdict(played, best, idea, (), mistake, cost.mean * mistake, estimates, DEALS)

    def on_bid(self, bids: Mapping[Move, Bid], move: Move | None) -> Verdict:
        """`bids` has what each move stands for."""
        wish = self.best_bid(bids.values())
        best = next(each for each, bid in bids.items() if bid == wish)
        accepted = bidding.accepted(self.view.hand, self._open_bids())
        options = {each: self.contract_for(bid) for each, bid in bids.items()}
        taught = bids[move or best] in accepted or (move == PLAY and accepted != [PASS])
        verdict = self.judged(options, best, move or best, taught)
        advised = bids[verdict.best]
        if verdict.mistake or advised in accepted:
            return self._plainly(verdict) if advised == PASS else verdict
        return replace(verdict, remarks=(Message("why.exception_bid", bid=accepted[0].name),))

    def _plainly(self, verdict: Verdict) -> Verdict:
        """A pass on a hand that is far from any bid needs only the rule of thumb."""
        chances = [prospect.won.mean() for prospect in self._played.values()]
        if verdict.mistake or max(chances) > FAR:
            return verdict
        why = bidding.judge(self.view.hand, RUFER)[1]
        if self.view.auction.winner is not None or why.key == "bidding.rufer":
            why = Message("bidding.outbid")
        return replace(verdict, idea=Idea("too_weak", why))

    def _open_bids(self) -> list[Bid]:
        view = self.view
        if not isinstance(view.talk, Asking):
            return [move for move in view.legal_moves() if isinstance(move, Bid)]
        bids = bids_open_to(view.hand, bids_in_use(view.rules))
        return [bid for bid in bids if not (view.talk.willing and bid == RUFER)]

    def on_asking(self, move: Move | None) -> Verdict:
        wish = self.best_bid(bid for bid in self._open_bids() if bid != PASS)
        return self.on_bid({PASS: PASS, PLAY: wish}, move)

    def on_naming(self, move: Move | None) -> Verdict:
        view, bid, usual = self.view, self.view.auction.standing, bidding.choose(self.view)
        options: dict[Move, Contract] = {
            each: Contract(bid.kind, each.suit, bid.tout, view.rules.short)
            for each in view.legal_moves()
            if isinstance(each, Naming)
        }

        def length(each: Move) -> int:
            order = options[each].ranking
            return len(
                order.in_suit(view.hand, (options[each].suit or "") if bid == RUFER else TRUMPS)
            )

        def merit(each: Move) -> float:
            prospect = self.prospect(options[each])
            return float(prospect.pays.mean()) + 0.15 * prospect.stake * (
                length(each) == length(usual.move)
            )

        best = max(options, key=merit)
        verdict = self.judged(
            options, best, move or best, length(move or best) == length(usual.move)
        )
        best = verdict.best
        if length(best) != length(usual.move):
            return replace(verdict, remarks=(Message("why.exception", maxim=usual.reason),))
        name, contract = "call_short" if bid == RUFER else "name_long", options[best]
        facts = {"ace": contract.called_ace, "suit": Suit(contract.suit), "count": length(best)}
        return replace(verdict, idea=Idea(name, Message(f"why.{name}", **facts)))

    def wish(self) -> tuple[Bid, Message] | None:
        """For the duel of a spoken auction."""
        bid = self.best_bid(bids_open_to(self.view.hand, bids_in_use(self.view.rules)))
        contract = self.contract_for(bid)
        return (bid, self.good_for(contract).why) if contract else None


def _by_thumb(usual: Choice, move: Move | None) -> Verdict:
    return Verdict(move or usual.move, usual.move, remarks=(usual.reason,))


def verdict(view: View, move: Move | None) -> Verdict:
    usual = talking.choose(view) if view.talk else bidding.choose(view)
    wish = talking.wish(view) if not view.auction.closed else None
    unpriced = [
        bid for bid in (move, wish and wish[0]) if isinstance(bid, Bid) and bid.kind in UNPRICED
    ]
    if unpriced or not (view.talk is None or isinstance(view.talk, Asking | Duel)):
        return _by_thumb(usual, move)
    bids: dict[Move, Bid] = {
        m: m for m in view.legal_moves() if isinstance(m, Bid) and m.kind not in UNPRICED
    }
    if isinstance(view.talk, Asking):
        return (
            Bidding(view).on_asking(move) if PLAY in view.legal_moves() else _by_thumb(usual, move)
        )
    if isinstance(view.talk, Duel) and view.talk.task != "declare":
        return _by_thumb(talking.duel(view, view.talk, Bidding(view).wish()), move)
    if view.auction.closed:
        return Bidding(view).on_naming(move)
    return Bidding(view).on_bid(bids, move) if set(bids) - {PASS} else _by_thumb(usual, move)
