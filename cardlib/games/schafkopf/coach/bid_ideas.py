"""Why a hand is good for a contract, or too weak for it."""

from __future__ import annotations

from cardlib.cards import Card
from cardlib.game.advice import Idea, Layout
from cardlib.game.tricks import TRUMPS
from cardlib.game.weighing import typical
from cardlib.games.schafkopf import Contract, View
from cardlib.games.schafkopf.bots import bidding, ducking
from cardlib.games.schafkopf.coach.contrast import USUALLY, hands_in
from cardlib.games.schafkopf.coach.masks import Masks, pack_of
from cardlib.games.schafkopf.coach.prospects import Prospect, sure_cards, tenths
from cardlib.games.schafkopf.contracts import Aim
from cardlib.message import Message

CLOSE = 0.45  # a chance to win


def _facts(view: View, contract: Contract, prospect: Prospect) -> dict[str, object]:
    trumps = contract.ranking.in_suit(view.hand, TRUMPS)
    return {"name": contract.name, "count": len(trumps), "tenths": tenths(prospect)}


def good_for(view: View, contract: Contract, prospect: Prospect) -> Idea:
    sure = sure_cards(view, prospect, contract)
    name = "bid_rufer" if contract.side_size == 2 else "bid_alone"
    wording = name if sure else "bid_long"
    if contract.aim is Aim.NO_TRICK:
        name = wording = "bid_bettel"
    return Idea(
        name, Message(f"why.{wording}", sure, sure=sure, **_facts(view, contract, prospect))
    )


def too_weak_for(view: View, contract: Contract, prospect: Prospect, dealt: Masks) -> Idea:
    weak = _weak_cards(view, contract, prospect)[:3]
    if prospect.won.mean() > CLOSE:
        wording = "close_bid"
    elif not weak:
        wording = "unsure"
    else:
        wording = "high_for_bettel" if contract.aim is Aim.NO_TRICK else "weak_cards"
    why = Message(f"why.{wording}", weak, weak=weak, **_facts(view, contract, prospect))
    row = typical(prospect.points.astype(float), ~prospect.won)
    if row is None or contract.aim is not Aim.MOST_POINTS:
        return Idea("too_weak", why)
    hands = tuple(map(contract.ranking.sort, hands_in(view, dealt, row)))
    threat = Message("threat.bid", name=contract.name, points=int(prospect.points[row]))
    return Idea("too_weak", why, Layout(hands, threat))


def _weak_cards(view: View, contract: Contract, prospect: Prospect) -> list[Card]:
    if contract.aim is Aim.NO_TRICK:
        return ducking.risky_cards(view.hand)
    bit, losers = pack_of(contract.ranking).bit, bidding.losers(view.hand, contract.ranking)
    return [card for card in losers if (prospect.ours & bit[card] == 0).mean() > USUALLY]
