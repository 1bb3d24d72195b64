"""Schafkopf cells. The learner sits at seat 0; West, North and East are 1, 2 and 3.

`aid=False` takes the supports away: the trump ladder, the sorted hand and the trump marks.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardlib.cards import Card, Cards, Hand, parse, parse_card
from cardlib.dealing import read_hands
from cardlib.game import replay
from cardlib.games import schafkopf
from cardlib.games.schafkopf import Bid, State, Tariff
from cardlib.games.schafkopf.auction import PASS, read_move
from cardlib.games.schafkopf.contracts import POINTS, Contract, contract_from_text
from cardlib.host import Shown
from cardlib.lessons.base import Listed, Note, hand_and_trick, kept, listed, some_cards
from cardlib.lessons.schafkopf import auction_questions as auctions
from cardlib.lessons.schafkopf import play_questions as plays
from cardlib.lessons.schafkopf import score_questions as scores
from cardlib.lessons.schafkopf.counting import WhoCanHold
from cardlib.lessons.schafkopf.endings import SchafkopfEnding, hidden_ending, last_tricks
from cardlib.lessons.schafkopf.sheet_questions import SettleUp, read_doublings
from cardlib.lessons.schafkopf.stage import STAGE, setting
from cardlib.lessons.schafkopf.table_cells import TableCells
from cardlib.lessons.schafkopf.tables import evening_settings, start_evening, table_rules
from cardlib.lessons.schafkopf.typed_forms import FINISHED_HAND, UNFINISHED_HAND
from cardlib.message import BadInput, Message, check_number, quoted
from cardlib.scene.parts import Face, Feedback, Row, Scene
from cardlib.scene.trick_table import hand_faces
from cardlib.table.goal import Goal
from cardlib.table.play import Play
from cardlib.table.record_desk import RecordDesk
from cardlib.table.what_now import WhatNow
from cardlib.tricks import TRUMPS, Trick
from cardlib.tutor.card_questions import PickWinner, SortCards
from cardlib.tutor.exercise import Exercise


def _bids(text: Listed, low: int, high: int) -> tuple[Bid, ...]:
    """From "pass, rufer, wenz tout"."""
    moves = [read_move(part) for part in listed(text)]
    bids = tuple(move for move in moves if isinstance(move, Bid))
    if len(bids) != len(moves) or not low <= len(bids) <= high:
        raise BadInput(Message("author.bids", text=quoted(text), low=low, high=high))
    if Bid("rufer", tout=True) in bids:
        raise BadInput(Message("auction.rufer_tout"))
    return bids


def _position(
    hands: Sequence[Cards],
    contract: str | None,
    declarer: int,
    forehand: int,
    rules: str | None = None,
) -> State:
    table = table_rules(rules)
    if contract is None:
        return schafkopf.position(hands, forehand=forehand, rules=table)
    named = contract_from_text(contract)
    return schafkopf.position(hands, named.kind, named.suit, declarer, forehand, named.tout, table)


def _takings(points: int, tricks: int) -> tuple[int, int]:
    check_number("points", points, 0, 120)
    check_number("tricks", tricks, 0, 8)
    if not scores.is_possible(points, tricks):
        raise BadInput(Message("author.takings", points=points, tricks=tricks))
    return points, tricks


def _side_trumps(cards: Cards, contract: Contract) -> Hand:
    """The declaring side's trumps, or all its cards."""
    dealt = 16 if contract.kind in ("rufer", "hochzeit") else 8
    held = some_cards(cards, 0, dealt)
    plain = [card for card in held if not contract.ranking.is_trump(card)]
    if plain and len(held) < dealt:
        raise BadInput(Message("author.no_trump", card=plain[0], rule=contract.trump_rule))
    return held


class SchafkopfLesson(TableCells):
    _game = "schafkopf"

    def show_points(self) -> Shown:
        """One card of each rank with its card points."""
        cards = (Face(Card("G" + rank), caption=points) for rank, points in POINTS.items())
        return self._look(Scene(context=Message("outcome.points"), blocks=(Row(tuple(cards)),)))

    def show_trumps(self, contract: str = "rufer") -> Shown:
        """All trumps of a contract in order."""
        named = contract_from_text(contract)
        cards = [Face(card, caption=place) for place, card in enumerate(named.ranking.trumps, 1)]
        return self._look(Scene(context=named.trump_rule, blocks=(Row(tuple(cards)),)))

    def compare(self, hand: Cards, contracts: Listed) -> Shown:
        """Watch one hand sort itself under each contract."""
        cards, pages = some_cards(hand, 1, 8), []
        for named in map(contract_from_text, listed(contracts)):
            row = Row(hand_faces(cards, named.ranking), style="fan")
            count = Message("compare.count", count=len(named.ranking.in_suit(cards, TRUMPS)))
            ladder = setting(named).ladder(cards)
            scene = Scene(Message("compare.prompt"), named.name, (row,), ladder)
            pages.append((named.name, replace(scene, feedback=Feedback((named.trump_rule, count)))))
        return self._tabs(pages)

    @kept
    def sort(self, cards: Cards, contract: str = "rufer", aid: bool = True) -> Exercise:
        """Put trumps, or cards of one plain suit, or both, in order."""
        named, hand = contract_from_text(contract), some_cards(cards, 2, 14)
        if len({named.ranking.suit_of[card] for card in hand} - {TRUMPS}) > 1:
            raise BadInput(Message("author.one_suit"))
        return self._ask(SortCards(hand, setting(named)), aid)

    @kept
    def winner(
        self, trick: Cards, contract: str = "rufer", leader: int = 1, aid: bool = True
    ) -> Exercise:
        """Pick the card that takes a trick."""
        check_number("leader", leader, 0, 3)
        named = contract_from_text(contract)
        played = Trick(named.ranking, leader, some_cards(trick, 4, 4))
        return self._ask(PickWinner(played, setting(named)), aid)

    @kept
    def mark_trumps(self, hand: Cards, contract: str = "rufer", aid: bool = True) -> Exercise:
        return self._ask(
            plays.MarkTrumps(some_cards(hand, 2, 8), contract_from_text(contract)), aid
        )

    @kept
    def legal_cards(
        self,
        hand: Cards,
        trick: Cards = "",
        contract: str = "rufer",
        ran_away: bool = False,
        aid: bool = True,
    ) -> Exercise:
        """Mark every card that may be played. `ran_away`: the called ace has been freed."""
        question = plays.LegalCards(
            *hand_and_trick(hand, trick), contract_from_text(contract), ran_away
        )
        return self._ask(question, aid)

    @kept
    def play_card(
        self,
        hand: Cards,
        trick: Cards = "",
        contract: str = "rufer",
        win: bool = False,
        aid: bool = True,
    ) -> Exercise:
        """Play a legal card or, with `win`, take the trick from the last seat."""
        held, played = hand_and_trick(hand, some_cards(trick, 3 if win else 0, 3))
        question = plays.PlayCard(held, played, contract_from_text(contract), win=win)
        if len(question.solutions()) == len(held):
            raise BadInput(Message("author.no_mistake"))
        return self._ask(question, aid)

    @kept
    def count_points(self, cards: Cards, aid: bool = True) -> Exercise:
        return self._ask(scores.CountPoints(some_cards(cards, 1, 16)), aid)

    @kept
    def callable_aces(self, hand: Cards, aid: bool = True) -> Exercise:
        return self._ask(auctions.CallableAces(some_cards(hand, 8, 8)), aid)

    @kept
    def best_call(self, hand: Cards, aid: bool = True) -> Exercise:
        return self._ask(auctions.BestCall(some_cards(hand, 8, 8)), aid)

    @kept
    def find_partner(
        self, hands: Sequence[Cards], contract: str, declarer: int, trick: Cards, forehand: int = 1
    ) -> Exercise:
        """Say who is on your side after the first trick. Only seat 0's hand is shown."""
        if contract_from_text(contract).kind != "rufer":
            raise BadInput(Message("author.needs_rufer"))
        start = _position(hands, contract, declarer, forehand)
        return self._ask(plays.FindPartner(replay(start, some_cards(trick, 4, 4))[-1].view(0)))

    @kept
    def who_can_hold(
        self,
        card: str,
        hands: Sequence[Cards],
        contract: str,
        played: Cards,
        declarer: int = 0,
        forehand: int = 0,
    ) -> Exercise:
        """Mark the seats that can hold an unseen card, after one to three tricks."""
        start = _position(hands, contract, declarer, forehand)
        question = WhoCanHold(
            replay(start, some_cards(played, 4, 12))[-1].view(0), parse_card(card)
        )
        if question.card not in question.known.unseen:
            raise BadInput(Message("author.not_unseen", card=question.card))
        return self._ask(question)

    @kept
    def auction_winner(self, wishes: Listed, forehand: int = 0) -> Exercise:
        """`wishes`: what each seat would like to play, from forehand on."""
        check_number("forehand", forehand, 0, 3)
        return self._ask(auctions.AuctionWinner(_bids(wishes, 4, 4), forehand))

    @kept
    def legal_bids(self, hand: Cards, earlier: Listed = "") -> Exercise:
        return self._ask(auctions.LegalBids(some_cards(hand, 8, 8), self._earlier(earlier)))

    @kept
    def choose_bid(self, hand: Cards, earlier: Listed = "", aid: bool = True) -> Exercise:
        return self._ask(auctions.ChooseBid(some_cards(hand, 8, 8), self._earlier(earlier)), aid)

    def _earlier(self, text: Listed) -> tuple[Bid, ...]:
        bids = _bids(text, 0, 3)
        heights = [bid.height for bid in bids if bid != PASS]
        if heights != sorted(set(heights)):
            raise BadInput(Message("author.rising_bids"))
        return bids

    @kept
    def who_won(self, points: int, tricks: int, margins: bool = False) -> Exercise:
        """From the declaring side's count; with `margins`, Schneider and Schwarz too."""
        return self._ask(scores.Outcome(*_takings(points, tricks), margins))

    @kept
    def count_runners(self, trumps: Cards, contract: str = "rufer", aid: bool = True) -> Exercise:
        """`trumps`: those dealt to the declaring side."""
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
        """Like `settle`, after doublings such as "legen, kontra, re" and with a Stock."""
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
        if named.kind in ("ramsch", "bettel", "sie"):
            raise BadInput(Message("author.by_points", name=named.name))
        held = _side_trumps(trumps or "", named)
        question = scores.Settle(named, *_takings(points, tricks), held, tariff)
        if tariff and not question.fits_its_runners():
            raise BadInput(Message("author.runners", points=points, tricks=tricks))
        return question

    def walkthrough(
        self,
        hands: Sequence[Cards],
        moves: Listed,
        contract: str | None = None,
        declarer: int = 0,
        forehand: int = 0,
        notes: Mapping[int, Note] | None = None,
        rules: str | None = None,
    ) -> Shown:
        """Step through cards or, without a contract, through moves parted by commas."""
        start = _position(hands, contract, declarer, forehand, rules)
        only_cards = start.contract and not start.rules.kontra
        return self._walk(
            start, parse(", ".join(listed(moves))) if only_cards else listed(moves), notes
        )

    @kept
    def ending(
        self,
        hands: Sequence[Cards],
        contract: str,
        declarer: int = 0,
        partner: int | None = None,
        leader: int = 0,
    ) -> Goal:
        """Play the last tricks, cards open, for as many points as best play gives."""
        left = read_hands(hands, None)
        return self._goal(
            SchafkopfEnding(
                last_tricks(left, contract_from_text(contract), declarer, partner, leader)
            )
        )

    @kept
    def hidden_ending(
        self, hands: Sequence[Cards], contract: str, played: Cards, forehand: int = 0
    ) -> Goal:
        """Finish a lone contract after the cards `played`, seeing only your own hand."""
        start = _position(hands, contract, 0, forehand)
        return self._goal(hidden_ending(replay(start, parse(played))[-1]))

    @kept
    def play_deal(
        self,
        hands: Sequence[Cards],
        contract: str | None = None,
        declarer: int = 0,
        forehand: int = 0,
        rules: str | None = None,
    ) -> Play:
        """Play one set deal against three bots. `rules`: switches such as "kontra, ramsch"."""
        return Play(STAGE, _position(hands, contract, declarer, forehand, rules))

    def play(self, seed: int | None = None, table: str = "beginner", aids: bool = True) -> Shown:
        """An evening against three bots, with the table, its rules and the aids to choose."""
        own = {} if table == "beginner" else {"table": table}
        return self._table(start_evening, seed, evening_settings(table, aids), **own)

    def own_deal(self) -> Shown:
        """Open a record or a log, or type in a hand from a real table, and review it."""
        return self._show(RecordDesk(), forms=[FINISHED_HAND])

    def what_now(self) -> Shown:
        """Type in your own cards and the tricks so far, and get the coach's hint."""
        return self._show(WhatNow(), forms=[UNFINISHED_HAND])
