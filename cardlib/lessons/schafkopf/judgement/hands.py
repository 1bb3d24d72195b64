"""Lesson 6's questions on a hand, where its rules of thumb are clear and the coach agrees."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from cardlib.cards import DECK, Card
from cardlib.game.tricks import TRUMPS
from cardlib.games.schafkopf import Bid, callable_aces, position
from cardlib.games.schafkopf.auction import PASS
from cardlib.games.schafkopf.bots.bidding import judge
from cardlib.lessons.schafkopf.auction_questions import RUFER, BestCall, ChooseBid, auction_before
from cardlib.lessons.schafkopf.stage import STAGE
from cardlib.teaching.table import fallback
from cardlib.teaching.tutor.question import sift

_CALLING = Bid("rufer")


def _coachs_move(hand: tuple[Card, ...], earlier: Sequence[Bid]) -> str:
    """The coach sees one seat's view, so the other hands do not matter."""
    rest = [card for card in DECK if card not in hand]
    start = position([hand, rest[:8], rest[8:16], rest[16:]], forehand=-len(earlier) % 4)
    auction = auction_before(tuple(earlier), start.rules)
    said = tuple(enumerate(earlier, auction.forehand))
    view = replace(start.view(0), auction=auction, said=said, to_act=0)
    return str(fallback.hint(STAGE, view, "practice").best)


@dataclass(frozen=True)
class JudgeHand(ChooseBid):
    def _is_clear(self) -> bool:
        """A pass has neither the trumps for a Rufer nor the Unters for a Wenz."""
        if self.solutions() != (("pass",),):
            return not (self._borderline() or self._bold_wenz())
        unters = sum(card.rank == "U" for card in self.hand)
        return len(RUFER.in_suit(self.hand, TRUMPS)) in (2, 3) and unters < 2

    def relatives(self, rng: random.Random) -> Iterator[Self]:
        """The answer is drawn first, since most hands are a pass."""
        hands = (question.hand for question in super().relatives(rng))
        while True:
            bid = rng.choice(("pass", "rufer", "rufer", "wenz", "solo"))
            earlier = [PASS] * rng.randrange(4)
            if earlier and bid != "rufer" and rng.random() < 0.4:
                earlier[rng.randrange(len(earlier))] = _CALLING
            asked = (replace(self, hand=hand, earlier=tuple(earlier)) for hand in hands)
            question = next(q for q in asked if q.solutions()[0] == (bid,) and q._is_clear())
            if (_coachs_move(question.hand, earlier),) in question.solutions():
                yield question


@dataclass(frozen=True)
class ChooseAce(BestCall):
    def _is_clear(self) -> bool:
        """A hand worth a Rufer, with a longer suit that could be called too."""
        has_choice = len(self.solutions()) < len(callable_aces(self.hand))
        if not (has_choice and judge(self.hand, _CALLING)[0]):
            return False
        call = _coachs_move(self.hand, (_CALLING, PASS, PASS, PASS))
        return any(call == f"call {ace}" for (ace,) in self.solutions())

    def relatives(self, rng: random.Random) -> Iterator[Self]:
        return sift(super().relatives(rng), lambda question: question._is_clear())
