"""The verdict on a bid, and on the ace or the trumps that are named: by what the tariff pays."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from cardlib.game import Choice, Move
from cardlib.game.advice import Grade, Idea, Verdict
from cardlib.game.tricks import TRUMPS
from cardlib.game.weighing import Weighing, estimate
from cardlib.games.schafkopf import Bid, Contract, Naming, View, callable_aces
from cardlib.games.schafkopf.auction import PASS, RUFER, bids_in_use, bids_open_to
from cardlib.games.schafkopf.bots import bidding, talking
from cardlib.games.schafkopf.calls import PLAY
from cardlib.games.schafkopf.coach.bid_ideas import CLOSE, good_for, too_weak_for
from cardlib.games.schafkopf.coach.masks import Floats
from cardlib.games.schafkopf.coach.prospects import Prospect, contract_prospect
from cardlib.games.schafkopf.coach.sampling import likely_deals, shortfall
from cardlib.games.schafkopf.coach.scale import SCALE, as_worth, has_tariff, table_score
from cardlib.games.schafkopf.spoken import Asking, Duel
from cardlib.message import Message, Suit

DEALS = 250
# Shares of the stake. A pass is priced at nothing, though a good hand that passes often earns
# as partner or defender: so a bid must bring more than nothing, unless the course teaches it.
# A taught bid is given up only if it wins less than about 40% of the deals.
CAUTION, TAUGHT, USUAL_SUIT = 0.3, -0.2, 0.25
OUT_OF_REACH = 1.7  # a hand that falls so far short of the usual strength is not played out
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
        return max(self._contracts(bid), key=lambda c: self.pays(c).mean(), default=None)

    def _contracts(self, bid: Bid) -> list[Contract]:
        if bid == PASS:
            return []
        hand = self.view.hand
        suits: list[str | None] = [None]
        if bid == RUFER:
            suits = [ace.suit for ace in callable_aces(hand)]
        elif Contract(bid.kind).lacks_suit:
            suits = [bidding.best_suit(hand, bid.kind)]
        return [Contract(bid.kind, suit, bid.tout, self.view.rules.short) for suit in suits]

    def _within_reach(self, bids: Iterable[Bid]) -> list[Bid]:
        """A pass, the nearest bid, and those that have a chance. Playouts take time."""
        hand, priced = self.view.hand, [bid for bid in bids if bid.kind not in UNPRICED]
        short_by = {bid: shortfall(hand, self._contracts(bid)[0]) for bid in priced if bid != PASS}
        reach = max(OUT_OF_REACH, min(short_by.values(), default=0))
        return [b for b in priced if b == PASS or short_by[b] <= reach or bidding.judge(hand, b)[0]]

    def best_bid(self, bids: Iterable[Bid]) -> Bid:
        def merit(bid: Bid) -> float:
            if not (contract := self.contract_for(bid)):
                return 0
            caution = TAUGHT if bidding.judge(self.view.hand, bid)[0] else CAUTION
            return float(self.pays(contract).mean()) - caution * self.prospect(contract).stake

        return max(self._within_reach(bids), key=merit)

    def _judged(
        self, options: Mapping[Move, Contract | None], best: Move, played: Move, taught: bool
    ) -> Verdict:
        """A move that the course accepts is always sound."""
        view, chosen, own = self.view, options[best], options[played]
        score = Weighing({move: self._score(contract) for move, contract in options.items()})
        cost = max(score.gain(best, played).mean, 0)
        verdict = Verdict(played, best, cost=cost, estimates=score.estimates(), deals=DEALS)
        if played != best:
            stake = max(self.prospect(c).stake for c in (chosen, own) if c)
            loss = as_worth(estimate(self.pays(chosen) - self.pays(own)), stake)
            grade = SCALE.grade(loss)
            if grade is Grade.SOUND or taught:
                remark = SCALE.excuse(loss) if grade is Grade.SOUND else Message("why.taught_bid")
                return replace(verdict, grade=Grade.SOUND, remarks=(remark,))
            verdict = replace(verdict, grade=grade if cost else Grade.INACCURACY)
        if own and own != chosen and self._chance(own) < 0.5:
            idea = too_weak_for(view, own, self.prospect(own), self.dealt)
        elif chosen:
            idea = good_for(view, chosen, self.prospect(chosen))
        else:
            idea = self._for_a_pass(own or max(filter(None, options.values()), key=self._chance))
        return replace(verdict, idea=idea)

    def _score(self, contract: Contract | None) -> Floats:
        """On a tally, a pass is taken for an even chance."""
        if contract:
            return table_score(self.view, self.prospect(contract))
        return np.full(DEALS, 0 if has_tariff(self.view) else 0.5)

    def _chance(self, contract: Contract) -> float:
        return float(self.prospect(contract).won.mean())

    def _for_a_pass(self, best_try: Contract) -> Idea:
        """A hand that is far from any bid needs only the rule of thumb."""
        view = self.view
        if self._chance(best_try) > CLOSE:
            return too_weak_for(view, best_try, self.prospect(best_try), self.dealt)
        good, why = bidding.judge(view.hand, RUFER)
        outbid = good or view.auction.winner is not None
        return Idea("too_weak", Message("bidding.outbid") if outbid else why)

    def on_bid(self, bids: Mapping[Move, Bid], move: Move | None) -> Verdict:
        """`bids` has what each move stands for."""
        wish = self.best_bid(bids.values())
        best = next(each for each, bid in bids.items() if bid == wish)
        accepted = bidding.accepted(self.view.hand, self._open_bids())
        shown = (*self._within_reach(bids.values()), bids[move or best])
        options = {each: self.contract_for(bid) for each, bid in bids.items() if bid in shown}
        taught = bids[move or best] in accepted or (move == PLAY and accepted != [PASS])
        verdict = self._judged(options, best, move or best, taught)
        must_play = accepted == [PASS] and PASS not in bids
        if verdict.played != best or bids[best] in accepted or must_play:
            return verdict
        return replace(verdict, remarks=(Message("why.exception_bid", bid=accepted[0].name),))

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
        """The course calls the shortest suit, and makes the longest trumps."""
        view, bid, usual = self.view, self.view.auction.standing, bidding.choose(self.view)
        options: dict[Move, Contract] = {}
        lengths: dict[Move, int] = {}
        for each in view.legal_moves():
            assert isinstance(each, Naming)
            contract = options[each] = Contract(bid.kind, each.suit, bid.tout, view.rules.short)
            counted = each.suit if bid == RUFER else TRUMPS
            lengths[each] = len(contract.ranking.in_suit(view.hand, counted))
        taught = [each for each in options if lengths[each] == lengths[usual.move]]

        def merit(each: Move) -> float:
            prospect = self.prospect(options[each])
            return float(prospect.pays.mean()) + USUAL_SUIT * prospect.stake * (each in taught)

        best = max(options, key=merit)
        verdict = self._judged(options, best, move or best, (move or best) in taught)
        if verdict.grade is Grade.SOUND:
            return verdict
        if verdict.best not in taught:
            return replace(verdict, remarks=(Message("why.exception", maxim=usual.reason),))
        contract, count = options[verdict.best], lengths[verdict.best]
        name = "call_short" if bid == RUFER else "name_long"
        why = Message(f"why.{name}", ace=contract.called_ace, suit=Suit(contract.suit), count=count)
        return replace(verdict, idea=Idea(name, why))

    def wish(self) -> tuple[Bid, Message] | None:
        """For the duel of a spoken auction."""
        bid = self.best_bid(bids_open_to(self.view.hand, bids_in_use(self.view.rules)))
        if contract := self.contract_for(bid):
            return bid, good_for(self.view, contract, self.prospect(contract)).why
        return None


def _by_thumb(usual: Choice, move: Move | None) -> Verdict:
    grade = Grade.BEST if move in (None, usual.move) else Grade.SOUND
    return Verdict(move or usual.move, usual.move, grade=grade, remarks=(usual.reason,))


def _is_unpriced(move: Move | None) -> bool:
    return isinstance(move, Bid) and move.kind in UNPRICED


def verdict(view: View, move: Move | None) -> Verdict:
    talk = view.talk
    if talk is None and view.auction.closed:
        return Bidding(view).on_naming(move)
    usual = talking.choose(view) if talk else bidding.choose(view)
    wish = talking.wish(view)
    if _is_unpriced(move):
        hint = verdict(view, None)
        return _by_thumb(Choice(hint.best, hint.reasons[-1]), move)
    if not isinstance(talk, Asking | Duel | None):
        return _by_thumb(usual, move)
    if wish and _is_unpriced(wish[0]):
        return _by_thumb(usual, move)
    if isinstance(talk, Asking):
        return Bidding(view).on_asking(move)
    if talk and talk.task != "declare":
        return _by_thumb(talking.duel(view, talk, Bidding(view).wish()), move)
    legal = (each for each in view.legal_moves() if not _is_unpriced(each))
    bids: dict[Move, Bid] = {each: each for each in legal if isinstance(each, Bid)}
    return Bidding(view).on_bid(bids, move) if set(bids) - {PASS} else _by_thumb(usual, move)
