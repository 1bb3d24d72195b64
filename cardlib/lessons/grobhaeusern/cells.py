"""Grobhäusern cells. The learner sits at seat 0. Bets are text: "stake, call, fold, raise 2"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeVar

from cardlib.cards import Cards, distinct
from cardlib.dealing import fresh_seed
from cardlib.game import replay
from cardlib.games import grobhaeusern
from cardlib.games.grobhaeusern import Rules
from cardlib.games.grobhaeusern.combinations import BASE_RULES, WILD_RANKS, best_value
from cardlib.host import Shown
from cardlib.lessons.base import Lesson, Listed, Note, kept, listed, some_cards
from cardlib.lessons.grobhaeusern import betting_questions as bets
from cardlib.lessons.grobhaeusern import hand_questions as hands
from cardlib.lessons.grobhaeusern import odds_questions as guesses
from cardlib.lessons.grobhaeusern.explorers import HandBuilder, Simulation
from cardlib.lessons.grobhaeusern.stage import STAGE, ladder, read_faces, variant_name
from cardlib.message import BadInput, Message, check_kind, check_number, quoted
from cardlib.scene.parts import Feedback, Row, Scene
from cardlib.scene.settings import Setting, levels
from cardlib.table.play import Play, start_match
from cardlib.tutor.exercise import Exercise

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
    _game = "grobhaeusern"

    def show_hands(self, *examples: Cards, rules: Rules = BASE_RULES) -> Shown:
        """Hands with their names, one behind each tab."""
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
        """Pick any hand; see the combination, how rare it is and how often it wins."""
        offered = _variants([variants] if isinstance(variants, Rules) else variants)
        return self._show(
            HandBuilder(offered, some_cards(hand, 0, offered[0].cards)),
            label=Message("builder.prompt"),
        )

    @kept
    def name_hand(self, hand: Cards, rules: Rules = BASE_RULES, aid: bool = True) -> Exercise:
        check_kind("rules", rules, Rules)
        return self._ask(hands.NameHand(_hand(hand, rules), rules), aid)

    @kept
    def hand_points(self, hand: Cards, rules: Rules = BASE_RULES, aid: bool = True) -> Exercise:
        check_kind("rules", rules, Rules)
        return self._ask(hands.HandPoints(_hand(hand, rules), rules), aid)

    @kept
    def showdown(self, *shown: Cards, rules: Rules = BASE_RULES, aid: bool = True) -> Exercise:
        """Judge hands that are listed from eldest on."""
        check_kind("rules", rules, Rules)
        check_number("hands", len(shown), 2, 4)
        read = tuple(_hand(hand, rules) for hand in shown)
        distinct(card for hand in read for card in hand)
        return self._ask(hands.Showdown(read, rules), aid)

    @kept
    def beat(
        self, rival: Cards, among: Cards, rules: Rules = BASE_RULES, aid: bool = True
    ) -> Exercise:
        """Build a hand that beats eldest's."""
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
        return self._after(bets.WhoActs, moves, players, dealer, rules)

    @kept
    def who_may_raise(
        self, moves: Listed, players: int = 4, dealer: int | None = None, rules: Rules = BASE_RULES
    ) -> Exercise:
        return self._after(bets.WhoMayRaise, moves, players, dealer, rules)

    @kept
    def call_cost(
        self, moves: Listed, players: int = 4, dealer: int | None = None, rules: Rules = BASE_RULES
    ) -> Exercise:
        return self._after(bets.CallCost, moves, players, dealer, rules)

    @kept
    def how_it_ends(
        self, moves: Listed, players: int = 4, dealer: int | None = None, rules: Rules = BASE_RULES
    ) -> Exercise:
        return self._after(bets.HowItEnds, moves, players, dealer, rules)

    @kept
    def who_tops_up(
        self, moves: Listed, players: int = 4, dealer: int | None = None, rules: Rules = BASE_RULES
    ) -> Exercise:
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
        return self._after(bets.HeldOver, moves, players, dealer, rules, held)

    def walkthrough(
        self,
        hands: Sequence[Cards],
        moves: Listed,
        dealer: int | None = None,
        notes: Mapping[int, Note] | None = None,
        rules: Rules = BASE_RULES,
    ) -> Shown:
        return self._walk(grobhaeusern.position(hands, dealer, rules), listed(moves), notes)

    @kept
    def guess_kind(self, kind: str, holding: Cards = "", rules: Rules = BASE_RULES) -> Exercise:
        """Guess how often a hand ends as this kind."""
        check_kind("rules", rules, Rules)
        return self._ask(
            guesses.GuessKind(_kind(kind, rules), some_cards(holding, 0, rules.cards - 1), rules)
        )

    @kept
    def guess_win(self, hand: Cards, opponents: int = 1, rules: Rules = BASE_RULES) -> Exercise:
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
        check_kind("rules", rules, Rules)
        check_number("cost", cost, 1, 100)
        check_number("staked", staked, 0, 1000)
        check_number("pot", pot, 2 * staked + cost, 10_000)
        return self._ask(guesses.CallOrFold(_hand(hand, rules), pot, cost, staked, rules), aid)

    def frequencies(self, *variants: Rules) -> Shown:
        """The exact share of each kind, with a tab for each variant."""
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
        check_kind("rules", rules, Rules)
        return self._show(Simulation(rules, fresh_seed(), _kind(kind, rules)))

    def simulate_win(self, hand: Cards, opponents: int = 1, rules: Rules = BASE_RULES) -> Shown:
        check_kind("rules", rules, Rules)
        check_number("opponents", opponents, 1, rules.most_players - 1)
        cards = _hand(hand, rules)
        return self._show(Simulation(rules, fresh_seed(), hand=cards, opponents=opponents))

    @kept
    def play_deal(
        self, hands: Sequence[Cards], dealer: int | None = None, rules: Rules = BASE_RULES
    ) -> Play:
        return Play(STAGE, grobhaeusern.position(hands, dealer, rules))

    def play(self, seed: int | None = None) -> Shown:
        """A match against bots, with the table's size and rules to choose."""

        def start(
            seed: int,
            players: int,
            deals: int,
            wild: str,
            krikelkrakel: bool,
            faerbeln: bool,
            cards: int,
            level: str,
        ) -> Play:
            rules = Rules(krikelkrakel, wild, faerbeln=faerbeln, cards=cards)
            match = grobhaeusern.Match(players, rules, deals)
            return start_match(STAGE, match, seed, level)

        settings = [
            Setting("players", {count: str(count) for count in range(2, 9)}, default=4),
            Setting("deals", {count: str(count) for count in (4, 8, 16)}, default=8),
            Setting("wild", {wild: Message(f"variant.{wild}") for wild in WILD_RANKS}),
            Setting("krikelkrakel"),
            Setting("faerbeln"),
            Setting("cards", {count: str(count) for count in (4, 5)}),
            levels("steady", "beginner", "strong"),
        ]
        return self._table(start, seed, settings)
