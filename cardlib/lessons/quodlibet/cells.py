"""Quodlibet cells. The learner sits at seat 0. `aid=False` hides the contract's rule."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardlib.boards.host import Shown
from cardlib.cards import Card, Cards, parse, parse_suit
from cardlib.game import replay
from cardlib.game.dealing import read_hands
from cardlib.game.tricks import Trick
from cardlib.games import quodlibet
from cardlib.games.quodlibet import Rules
from cardlib.games.quodlibet.bots.picking import verdict
from cardlib.games.quodlibet.choosing import Pick, start_tricks
from cardlib.games.quodlibet.contracts import (
    BASE_RULES,
    CARD_PRICES,
    CONTRACTS,
    RANKING,
    SCORING,
    read_contract,
)
from cardlib.games.quodlibet.setup import draw_for_dealer
from cardlib.games.quodlibet.snack import SnackState, SnackView
from cardlib.games.quodlibet.trick_deal import BLIND, TrickView
from cardlib.lessons.base import (
    Lesson,
    Listed,
    Note,
    hand_and_trick,
    kept,
    listed,
    some_cards,
)
from cardlib.lessons.page import Bots
from cardlib.lessons.quodlibet import snack_questions as snacks
from cardlib.lessons.quodlibet.endings import QuodlibetEnding
from cardlib.lessons.quodlibet.play_questions import ChooseContract, DeduceHand, Follow
from cardlib.lessons.quodlibet.score_questions import MatchWinner, PriceDeal, PriceTrick, WhoPays
from cardlib.lessons.quodlibet.stage import NAMED, STAGE, rule_of, setting
from cardlib.lessons.quodlibet.tactics_questions import BestCard
from cardlib.message import BadInput, Message, Seat, check_number, quoted
from cardlib.teaching.scene.figures import signed
from cardlib.teaching.scene.parts import Face, Feedback, Options, Row, Scene, Setting, faces
from cardlib.teaching.scene.settings import levels
from cardlib.teaching.table.ending import MOST_CARDS
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.table.play import Opponents, Play, start_match
from cardlib.teaching.tutor.card_questions import PickWinner, SortCards
from cardlib.teaching.tutor.exercise import Exercise

TRICK_CONTRACTS = tuple(SCORING)
COUNTED_CONTRACTS = tuple(name for name, how in SCORING.items() if how.hundred_for is not None)


def _contract(text: str, among: Sequence[str] = TRICK_CONTRACTS) -> str:
    if (name := read_contract(text)) not in among:
        raise BadInput(Message("input.one_of", text=quoted(text), known=tuple(among)))
    return name


def _trick(cards: Cards, leader: int) -> Trick:
    check_number("leader", leader, 0, 3)
    return Trick(RANKING, leader, some_cards(cards, 4, 4))


def _priced(cards: Sequence[Card], contract: str) -> tuple[Face, ...]:
    prices = CARD_PRICES.get(contract, {})
    return tuple(
        Face(c, caption=signed(prices[c]) if c in prices else None) for c in RANKING.sort(cards)
    )


def _emblem(contract: str) -> Row:
    """The contract in a picture: its priced cards, its eight tricks, or a Snack row."""
    if contract == "snack":
        return Row(faces(Card("H" + rank) for rank in "789XUOKA"))
    if contract in CARD_PRICES:
        return Row(_priced(list(CARD_PRICES[contract]), contract))
    sample = _trick("EA EK E9 E7", 0)
    prices = [SCORING[contract].rule(sample, number)[:1] for number in range(1, 9)]
    backs = (Face(None, caption=signed(sum(item.value for item in items))) for items in prices)
    return Row(tuple(backs), Message("quodlibet.eight_tricks"))


class QuodlibetLesson(Lesson):
    """The Quodlibet boards of one notebook. The learner sits at seat 0.

    `name` is the key for its stars and games, so give each notebook its own. `language` is "en" or
    "de", by default that of the notebook's folder. `pack` is "french" or "bavarian".
    """

    _game = "quodlibet"

    def rule_card(self, contract: str) -> Shown:
        """Read a contract's rule, its prices and its aim."""
        name = read_contract(contract)
        aim = (Message(f"tactic.{name}"),)
        return self._look(
            Scene(
                Pick(name).name, rule_of(name, BASE_RULES), (_emblem(name),), feedback=Feedback(aim)
            )
        )

    def compare(self, hand: Cards, contracts: Listed) -> Shown:
        """See one hand under each of the `contracts`."""
        cards, pages = some_cards(hand, 8, 8), []
        for name in map(read_contract, listed(contracts)):
            row = Row(_priced(cards, name), style="fan")
            scene = Scene(
                Message("quodlibet.compare"),
                rule_of(name, BASE_RULES),
                (row,),
                feedback=Feedback((verdict(cards, name),)),
            )
            pages.append((Pick(name).name, scene))
        return self._tabs(pages)

    @kept
    def sort(self, cards: Cards) -> Exercise:
        """Put cards of one suit in order."""
        hand = some_cards(cards, 2, 8)
        if len({card.suit for card in hand}) > 1:
            raise BadInput(Message("author.one_suit"))
        return self._ask(SortCards(hand, replace(setting("plus"), name=Message("quodlibet.name"))))

    @kept
    def winner(self, trick: Cards, contract: str = "plus", leader: int = 1) -> Exercise:
        """Pick the card that takes a trick."""
        return self._ask(PickWinner(_trick(trick, leader), setting(_contract(contract))))

    @kept
    def legal_cards(self, hand: Cards, trick: Cards, contract: str = "plus") -> Exercise:
        """Mark every card that may be played."""
        return self._ask(
            Follow(_contract(contract), *hand_and_trick(hand, some_cards(trick, 1, 3)))
        )

    @kept
    def price_trick(
        self, contract: str, trick: Cards, number: int = 5, leader: int = 1, aid: bool = True
    ) -> Exercise:
        """Say what the taker of the trick with this `number` is charged."""
        check_number("number", number, 1, 8)
        return self._ask(PriceTrick(_contract(contract), _trick(trick, leader), number), aid)

    @kept
    def who_pays(self, contract: str, trick: Cards, leader: int = 1, aid: bool = True) -> Exercise:
        """Mark who is charged for a trick."""
        return self._ask(WhoPays(_contract(contract), _trick(trick, leader), 5), aid)

    @kept
    def price_deal(self, contract: str, taken: Sequence[int], aid: bool = True) -> Exercise:
        """Give the learner's penalty, from the numbers of tricks `taken` by seats 0 to 3."""
        if len(taken) != 4 or sum(taken) != 8 or min(taken) < 0:
            raise BadInput(Message("author.eight_tricks"))
        return self._ask(PriceDeal(_contract(contract, COUNTED_CONTRACTS), tuple(taken)), aid)

    @kept
    def match_winner(self, totals: Sequence[int]) -> Exercise:
        """Say who wins a match with these four `totals`."""
        check_number("len(totals)", len(totals), 4, 4)
        return self._ask(MatchWinner(tuple(totals)))

    @kept
    def choose_contract(self, hand: Cards, among: Listed) -> Exercise:
        """Choose a contract that suits a hand, `among` those that are left."""
        return self._ask(
            ChooseContract(some_cards(hand, 8, 8), tuple(map(_contract, listed(among))))
        )

    @kept
    def best_card(
        self,
        contract: str,
        hands: Sequence[Cards],
        played: Cards,
        dealer: int = 3,
        aid: bool = True,
    ) -> Exercise:
        """Choose a card after those `played`, seeing only your own hand. The coach judges it."""
        name = _contract(contract, [c for c in TRICK_CONTRACTS if c != BLIND])
        view = replay(quodlibet.position(hands, name, dealer), parse(played))[-1].view(0)
        assert isinstance(view, TrickView)
        if len(view.legal_moves()) < 2:
            raise BadInput(Message("author.wrong_moment"))
        return self._ask(BestCard(view), aid)

    @kept
    def deduce(self, hands: Sequence[Cards], suit: str) -> Exercise:
        """Open Trousers: work out your own cards of a `suit` from the other hands."""
        view = quodlibet.position(hands, BLIND).view(0)
        assert isinstance(view, TrickView)
        return self._ask(DeduceHand(view, parse_suit(suit)))

    @kept
    def ending(self, contract: str, hands: Sequence[Cards], leader: int = 0) -> Goal:
        """Play the last tricks, cards open, for as low a penalty as best play gives."""
        left = read_hands(hands, None)
        some_cards(left[0], 1, MOST_CARDS)
        check_number("leader", leader, 0, 3)
        name = _contract(contract, [c for c in TRICK_CONTRACTS if c != BLIND])
        return self._goal(QuodlibetEnding(start_tricks(left, name, (leader - 1) % 4, BASE_RULES)))

    def _rows(self, hands: Sequence[Cards], moves: Listed, piles: Cards, dealer: int) -> SnackView:
        state = replay(quodlibet.position(hands, "snack", dealer, piles=piles), listed(moves))[-1]
        if state.to_act != 0:
            raise BadInput(Message("author.wrong_moment"))
        assert isinstance(state, SnackState)
        return state.view(0)

    @kept
    def snack_fits(
        self, hands: Sequence[Cards], moves: Listed = "", piles: Cards = "", dealer: int = 0
    ) -> Exercise:
        """Mark the cards that fit a row after these moves."""
        return self._ask(snacks.SnackFits(self._rows(hands, moves, piles, dealer)))

    @kept
    def snack_turn(
        self, hands: Sequence[Cards], moves: Listed = "", piles: Cards = "", dealer: int = 0
    ) -> Exercise:
        """Make the best move in Snack after these moves."""
        return self._ask(snacks.SnackTurn(self._rows(hands, moves, piles, dealer)))

    @kept
    def snack_stages(self, held: Sequence[int], undrawn: int = 0) -> Exercise:
        """Give the learner's penalty in Snack, with so many cards left `undrawn`.

        `held`: the learner's number of cards each time another player went out.
        """
        check_number("len(held)", len(held), 1, 3)
        check_number("undrawn", undrawn, 0, 16)
        for count in held:
            check_number("held", count, 1, 20)
        return self._ask(snacks.SnackStages(tuple(held), undrawn))

    def walkthrough(
        self,
        contract: str,
        hands: Sequence[Cards],
        moves: Listed,
        dealer: int = 3,
        piles: Cards = "",
        notes: Mapping[int, Note] | None = None,
    ) -> Shown:
        """Step through a deal, move by move."""
        return self._walk(
            quodlibet.position(hands, contract, dealer, piles=piles), listed(moves), notes
        )

    @kept
    def play_deal(self, contract: str, seed: int = 1) -> Play:
        """Play one deal against three bots."""
        state = quodlibet.deal(seed, contract=_contract(contract, CONTRACTS))
        return Play(STAGE, state, seed=seed, coach_hints=True)

    def play(
        self, seed: int | None = None, rules: Rules | None = None, bots: Bots | None = None
    ) -> Shown:
        """One round or all twelve deals against bots. The learner chooses whatever is not given."""

        def start(seed: int, rounds: tuple[int, ...], level: Opponents, **house: bool) -> Play:
            dealer, draws = draw_for_dealer(seed)
            drawn = tuple(
                Message("choice.drew", seat=Seat(s), card=card) for s, card in draws[-1].items()
            )
            key = "choice.first_dealer" if len(draws) == 1 else "choice.redrawn"
            opening = Message(key, drawn=drawn, seat=Seat(dealer))
            match = quodlibet.Match(Rules(**house) if rules is None else rules, dealer, rounds)
            game = start_match(NAMED, match, seed, level)
            return replace(game, feedback=(opening,))

        lengths: Options = {
            (1, 2, 3): Message("choice.all_rounds"),
            **{(n,): Message("choice.round", number=n) for n in (1, 2, 3)},
        }
        house = map(Setting, ("austrian_plus", "costly_trousers", "one_pile"))
        settings = [Setting("rounds", lengths), levels("steady", "strong", "beginner")]
        return self._table(start, seed, [*settings, *([] if rules else house)], bots, rules=rules)
