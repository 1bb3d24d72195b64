"""Grobhäusern cells. The learner sits at seat 0. Bets are text: "stake, call, fold, raise 2"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from cardlib.boards.host import Shown
from cardlib.cards import DECK, Cards, distinct
from cardlib.game import replay
from cardlib.game.dealing import fresh_seed
from cardlib.games import grobhaeusern
from cardlib.games.grobhaeusern import Rules
from cardlib.games.grobhaeusern.combinations import BASE_RULES, best_value
from cardlib.lessons.base import Lesson, Listed, Note, kept, listed, some_cards
from cardlib.lessons.grobhaeusern import betting_questions as bets
from cardlib.lessons.grobhaeusern import hand_questions as hands
from cardlib.lessons.grobhaeusern import odds_questions as guesses
from cardlib.lessons.grobhaeusern.explorers import HandBuilder, Simulation
from cardlib.lessons.grobhaeusern.raising_questions import BestBet
from cardlib.lessons.grobhaeusern.scorer import VARIANTS
from cardlib.lessons.grobhaeusern.stage import NAMED, STAGE, ladder, read_faces, variant_name
from cardlib.lessons.page import Bots
from cardlib.message import BadInput, Message, check_kind, check_number, quoted
from cardlib.teaching.scene.parts import Feedback, Row, Scene, Setting
from cardlib.teaching.scene.settings import levels
from cardlib.teaching.table.play import Opponents, Play, start_match
from cardlib.teaching.tutor.exercise import Exercise

_Betting = TypeVar("_Betting", bound=bets.AboutBetting)


def _kind(kind: str, rules: Rules) -> str:
    if kind not in rules.kinds:
        raise BadInput(Message("input.one_of", text=quoted(kind), known=rules.kinds))
    return kind


def _hand(cards: Cards, rules: Rules) -> hands.Hand:
    return some_cards(cards, rules.cards, rules.cards)


def _variants(variants: Sequence[Rules]) -> tuple[Rules, ...]:
    for rules in variants:
        check_kind("rules", rules, Rules)
    return tuple(variants) or (BASE_RULES,)


class GrobhaeusernLesson(Lesson):
    """The Grobhäusern boards of one notebook. The learner sits at seat 0.

    `name` is the key for its stars and games, so give each notebook its own. `language` is "en" or
    "de", by default that of the notebook's folder. `pack` is "bavarian" or "french".
    """

    _game = "grobhaeusern"

    def show_hands(self, *examples: Cards, rules: Rules = BASE_RULES) -> Shown:
        """Hands with their names, each of the `examples` behind a tab."""
        check_kind("rules", rules, Rules)
        pages = []
        for hand in (_hand(example, rules) for example in examples):
            value = best_value(hand, rules)
            said = (Message(f"needs.{value.kind}", value.cards), *value.wenzels)
            row = Row(read_faces(hand, value), value.name)
            scene = Scene(
                Message("vying.tabs"),
                variant_name(rules),
                (row,),
                ladder(rules, value),
                feedback=Feedback(said),
            )
            pages.append((Message(f"kinds.{value.kind}"), scene))
        return self._tabs(pages)

    def builder(self, hand: Cards = "", variants: Rules | Sequence[Rules] = (BASE_RULES,)) -> Shown:
        """Pick any hand; see its combination, rarity and chances under each of the `variants`."""
        offered = _variants([variants] if isinstance(variants, Rules) else variants)
        return self._show(
            HandBuilder(offered, some_cards(hand, 0, offered[0].cards)),
            label=Message("builder.prompt"),
        )

    @kept
    def name_hand(self, hand: Cards, rules: Rules = BASE_RULES, aid: bool = True) -> Exercise:
        """Name a hand's best combination."""
        check_kind("rules", rules, Rules)
        return self._ask(hands.NameHand(_hand(hand, rules), rules), aid)

    @kept
    def hand_points(self, hand: Cards, rules: Rules = BASE_RULES, aid: bool = True) -> Exercise:
        """Count the points of a hand's best combination."""
        check_kind("rules", rules, Rules)
        return self._ask(hands.HandPoints(_hand(hand, rules), rules), aid)

    @kept
    def showdown(self, *shown: Cards, rules: Rules = BASE_RULES, aid: bool = True) -> Exercise:
        """Judge two to four hands that are `shown`, from eldest on."""
        check_kind("rules", rules, Rules)
        check_number("hands", len(shown), 2, 4)
        read = tuple(_hand(hand, rules) for hand in shown)
        distinct(card for hand in read for card in hand)
        return self._ask(hands.Showdown(read, rules), aid)

    @kept
    def beat(
        self, rival: Cards, among: Cards, rules: Rules = BASE_RULES, aid: bool = True
    ) -> Exercise:
        """Build a hand that beats eldest's `rival` hand, choosing `among` up to eight cards."""
        check_kind("rules", rules, Rules)
        target, offer = _hand(rival, rules), some_cards(among, rules.cards + 1, 8)
        distinct(target + offer)
        return self._ask(hands.BeatHand(target, offer, rules), aid)

    def _after(
        self,
        kind: type[_Betting],
        moves: Listed,
        players: int,
        dealer: int | None,
        rules: Rules,
        held: int = 0,
    ) -> Exercise:
        seed = moves if isinstance(moves, str) else ", ".join(listed(moves))
        start = grobhaeusern.deal(seed, players, rules, dealer, held)
        question = kind(replay(start, listed(moves))[-1].view(0))
        if not question.betting.log or not question.applies():
            raise BadInput(Message("author.wrong_moment"))
        return self._ask(question)

    @kept
    def who_acts(
        self, moves: Listed, players: int = 4, dealer: int | None = None, rules: Rules = BASE_RULES
    ) -> Exercise:
        """Say whose turn it is after some bets."""
        return self._after(bets.WhoActs, moves, players, dealer, rules)

    @kept
    def who_may_raise(
        self, moves: Listed, players: int = 4, dealer: int | None = None, rules: Rules = BASE_RULES
    ) -> Exercise:
        """Mark the seats that may raise after some bets."""
        return self._after(bets.WhoMayRaise, moves, players, dealer, rules)

    @kept
    def call_cost(
        self, moves: Listed, players: int = 4, dealer: int | None = None, rules: Rules = BASE_RULES
    ) -> Exercise:
        """Say what a call costs after some bets."""
        return self._after(bets.CallCost, moves, players, dealer, rules)

    @kept
    def how_it_ends(
        self, moves: Listed, players: int = 4, dealer: int | None = None, rules: Rules = BASE_RULES
    ) -> Exercise:
        """Say how a deal ends after its bets."""
        return self._after(bets.HowItEnds, moves, players, dealer, rules)

    @kept
    def who_tops_up(
        self, moves: Listed, players: int = 4, dealer: int | None = None, rules: Rules = BASE_RULES
    ) -> Exercise:
        """Mark the seats that top up the pot when it is held over."""
        return self._after(bets.WhoTopsUp, moves, players, dealer, rules)

    @kept
    def held_over(
        self,
        moves: Listed,
        players: int = 4,
        dealer: int | None = None,
        held: int = 0,
        rules: Rules = BASE_RULES,
    ) -> Exercise:
        """Say how many chips are held over, with those `held` from the deal before."""
        return self._after(bets.HeldOver, moves, players, dealer, rules, held)

    def walkthrough(
        self,
        hands: Sequence[Cards],
        moves: Listed,
        dealer: int | None = None,
        notes: Mapping[int, Note] | None = None,
        rules: Rules = BASE_RULES,
    ) -> Shown:
        """Step through a deal, bet by bet."""
        return self._walk(grobhaeusern.position(hands, dealer, rules), listed(moves), notes)

    @kept
    def guess_kind(self, kind: str, holding: Cards = "", rules: Rules = BASE_RULES) -> Exercise:
        """Guess how often a hand `holding` some cards ends as a `kind`, such as "prial"."""
        check_kind("rules", rules, Rules)
        return self._ask(
            guesses.GuessKind(_kind(kind, rules), some_cards(holding, 0, rules.cards - 1), rules)
        )

    @kept
    def guess_win(self, hand: Cards, opponents: int = 1, rules: Rules = BASE_RULES) -> Exercise:
        """Guess how often a hand beats so many `opponents`."""
        check_kind("rules", rules, Rules)
        return self._ask(guesses.GuessWin(some_cards(hand, 2, rules.cards), opponents, rules))

    @kept
    def call_or_fold(
        self,
        hand: Cards,
        pot: int,
        cost: int,
        staked: int = 1,
        aid: bool = True,
        rules: Rules = BASE_RULES,
    ) -> Exercise:
        """Decide on a last call at this `cost` for this `pot`, having `staked` some of it."""
        check_kind("rules", rules, Rules)
        check_number("cost", cost, 1, 100)
        check_number("staked", staked, 0, 1000)
        check_number("pot", pot, 2 * staked + cost, 10_000)
        return self._ask(guesses.CallOrFold(_hand(hand, rules), pot, cost, staked, rules), aid)

    @kept
    def best_bet(
        self,
        hand: Cards,
        moves: Listed,
        players: int = 4,
        dealer: int | None = None,
        held: int = 0,
        aid: bool = True,
    ) -> Exercise:
        """Choose a bet after some `moves`, with a pot `held` over. The coach judges it.

        In the first phase only the first two cards of the `hand` are seen.
        """
        check_number("players", players, 2, BASE_RULES.most_players)
        own = _hand(hand, BASE_RULES)
        rest = [card for card in DECK if card not in own]
        dealt = [own, *(rest[4 * seat : 4 * seat + 4] for seat in range(players - 1))]
        view = replay(grobhaeusern.position(dealt, dealer, held=held), listed(moves))[-1].view(0)
        if len(view.legal_moves()) < 2:
            raise BadInput(Message("author.wrong_moment"))
        return self._ask(BestBet(view), aid)

    def frequencies(self, *variants: Rules) -> Shown:
        """The exact share of each kind, with a tab for the rules of each of the `variants`."""
        return self._tabs(
            [
                (
                    variant_name(rules),
                    Scene(context=variant_name(rules), blocks=(guesses.kinds_chart(rules),)),
                )
                for rules in _variants(variants)
            ]
        )

    def simulate_kind(self, kind: str, rules: Rules = BASE_RULES) -> Shown:
        """Watch the share of a `kind`, such as "prial", settle as more hands are dealt."""
        check_kind("rules", rules, Rules)
        return self._show(Simulation(rules, fresh_seed(), _kind(kind, rules)))

    def simulate_win(self, hand: Cards, opponents: int = 1, rules: Rules = BASE_RULES) -> Shown:
        """Watch a hand's share of wins against so many `opponents` settle."""
        check_kind("rules", rules, Rules)
        check_number("opponents", opponents, 1, rules.most_players - 1)
        cards = _hand(hand, rules)
        return self._show(Simulation(rules, fresh_seed(), hand=cards, opponents=opponents))

    @kept
    def play_deal(
        self, hands: Sequence[Cards], dealer: int | None = None, rules: Rules = BASE_RULES
    ) -> Play:
        """Play one set deal against bots."""
        return Play(STAGE, grobhaeusern.position(hands, dealer, rules))

    def play(
        self, seed: int | None = None, rules: Rules | None = None, bots: Bots | None = None
    ) -> Shown:
        """A match against bots. The learner chooses the table's size, and whatever is not given."""

        def start(seed: int, players: int, deals: int, level: Opponents, **variant: Any) -> Play:
            match = grobhaeusern.Match(players, rules or Rules(**variant), deals)
            return start_match(NAMED, match, seed, level)

        most = 8 if rules is None else _variants([rules])[0].most_players
        settings = [
            Setting("players", {count: str(count) for count in range(2, most + 1)}, default=4),
            Setting("deals", {count: str(count) for count in (4, 8, 16)}, default=8),
            *(() if rules else VARIANTS),
            levels("steady", "beginner", "strong"),
        ]
        return self._table(start, seed, settings, bots, rules=rules)
