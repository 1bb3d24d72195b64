"""The cells about counting and scoring."""

from __future__ import annotations

from cardlib.cards import Cards, Hand
from cardlib.games.schafkopf import Tariff
from cardlib.games.schafkopf.contracts import Contract, contract_from_text
from cardlib.lessons.base import (
    Lesson,
    Listed,
    kept,
    listed,
    some_cards,
)
from cardlib.lessons.schafkopf import score_questions as scores
from cardlib.lessons.schafkopf.sheet_questions import SettleUp, read_doublings
from cardlib.message import BadInput, Message, check_number
from cardlib.teaching.tutor.exercise import Exercise


def _takings(points: int, tricks: int) -> tuple[int, int]:
    check_number("points", points, 0, 120)
    check_number("tricks", tricks, 0, 8)
    if not scores.is_possible(points, tricks):
        raise BadInput(Message("author.takings", points=points, tricks=tricks))
    return points, tricks


def _side_trumps(cards: Cards, contract: Contract) -> Hand:
    """The declaring side's trumps, or all its cards."""
    dealt = 8 * contract.side_size
    held = some_cards(cards, 0, dealt)
    plain = [card for card in held if not contract.ranking.is_trump(card)]
    if plain and len(held) < dealt:
        raise BadInput(Message("author.no_trump", card=plain[0], rule=contract.trump_rule))
    return held


class ScoreCells(Lesson):
    @kept
    def count_points(self, cards: Cards, aid: bool = True) -> Exercise:
        """Add up the card points."""
        return self._ask(scores.CountPoints(some_cards(cards, 1, 16)), aid)

    @kept
    def who_won(self, points: int, tricks: int, margins: bool = False) -> Exercise:
        """Say who won, from the declarers' count; with `margins`, Schneider and Schwarz too."""
        return self._ask(scores.Outcome(*_takings(points, tricks), margins))

    @kept
    def count_runners(self, trumps: Cards, contract: str = "rufer", aid: bool = True) -> Exercise:
        """Count the runners. `trumps`: those dealt to the declaring side."""
        named = contract_from_text(contract)
        return self._ask(scores.CountRunners(_side_trumps(trumps, named), named), aid)

    @kept
    def settle(
        self, contract: str, points: int, tricks: int, trumps: Cards | None = None, aid: bool = True
    ) -> Exercise:
        """The declarer's score: by tariff if the side's `trumps` are given, otherwise by tally."""
        return self._ask(self._settling(contract, points, tricks, trumps), aid)

    @kept
    def settle_up(
        self,
        contract: str,
        points: int,
        tricks: int,
        trumps: Cards,
        doubled: Listed = "",
        stock: int = 0,
        defending: bool = False,
        aid: bool = True,
    ) -> Exercise:
        """Like `settle` with the side's `trumps`, after it was `doubled`, as in "legen, kontra".

        `stock` lies in the Stock. With `defending`, a defender's score is asked for.
        """
        check_number("stock", stock, 0, 100_000)
        if stock % 4:
            raise BadInput(Message("stock.impossible", stock=stock))
        hand, said = self._settling(contract, points, tricks, trumps), listed(doubled)
        return self._ask(SettleUp(hand, read_doublings(said), stock, 1 if defending else 0), aid)

    def _settling(
        self, contract: str, points: int, tricks: int, trumps: Cards | None
    ) -> scores.Settle:
        tariff = None if trumps is None else Tariff()
        named = contract_from_text(contract)
        if not named.for_points:
            raise BadInput(Message("author.by_points", name=named.name))
        held = _side_trumps(trumps or "", named)
        question = scores.Settle(named, *_takings(points, tricks), held, tariff)
        if tariff and not question.fits_its_runners():
            raise BadInput(Message("author.runners", points=points, tricks=tricks))
        return question
