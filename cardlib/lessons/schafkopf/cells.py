"""Schafkopf cells about cards, tricks and whole deals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from cardlib.boards.host import Shown
from cardlib.cards import Card, Cards, parse, parse_card
from cardlib.game import replay
from cardlib.game.dealing import read_hands
from cardlib.game.tricks import TRUMPS, Trick
from cardlib.games import schafkopf
from cardlib.games.schafkopf import Rules, State
from cardlib.games.schafkopf.contracts import POINTS, contract_from_text
from cardlib.lessons.base import Listed, Note, hand_and_trick, kept, listed, some_cards
from cardlib.lessons.page import Bots
from cardlib.lessons.schafkopf import play_questions as plays
from cardlib.lessons.schafkopf.auction_cells import AuctionCells
from cardlib.lessons.schafkopf.counting import WhoCanHold
from cardlib.lessons.schafkopf.endings import SchafkopfEnding, hidden_ending, last_tricks
from cardlib.lessons.schafkopf.guided.cells import GuidedCells
from cardlib.lessons.schafkopf.may_i_play import MayIPlay
from cardlib.lessons.schafkopf.own_hand import OwnHand
from cardlib.lessons.schafkopf.score_cells import ScoreCells
from cardlib.lessons.schafkopf.stage import STAGE, setting
from cardlib.lessons.schafkopf.table_cells import TableCells
from cardlib.lessons.schafkopf.tables import (
    evening_seed,
    evening_settings,
    start_evening,
    start_with_rules,
    table_rules,
    without_rules,
)
from cardlib.lessons.schafkopf.typed_forms import FINISHED_HAND, SHARED_HAND, UNFINISHED_HAND
from cardlib.message import BadInput, Message, check_number
from cardlib.teaching.scene.parts import Face, Feedback, Row, Scene
from cardlib.teaching.scene.settings import SettingsForm
from cardlib.teaching.scene.trick_table import hand_faces
from cardlib.teaching.table.goal import Goal
from cardlib.teaching.table.play import Play
from cardlib.teaching.table.record_viewer import RecordViewer
from cardlib.teaching.table.sharing import OPENING_PAGE
from cardlib.teaching.table.what_now import WhatNow
from cardlib.teaching.tutor.card_questions import PickWinner, SortCards
from cardlib.teaching.tutor.exercise import Exercise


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


class SchafkopfLesson(AuctionCells, GuidedCells, ScoreCells, TableCells):
    """The Schafkopf boards of one notebook. The learner sits at seat 0.

    `name` is the key for its stars and games, so give each notebook its own. `language` is "en" or
    "de", by default that of the notebook's folder. `pack` is "bavarian" or "french".
    """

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
        """Watch one hand sort itself under each of the `contracts`."""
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
        """Pick the card that takes a trick.

        >>> lesson.winner("GA H7 GX SU", contract="wenz")
        [1] Which card takes this trick? | Wenz | Trick: GA H7 GX SU
        """
        check_number("leader", leader, 0, 3)
        named = contract_from_text(contract)
        played = Trick(named.ranking, leader, some_cards(trick, 4, 4))
        return self._ask(PickWinner(played, setting(named)), aid)

    @kept
    def mark_trumps(self, hand: Cards, contract: str = "rufer", aid: bool = True) -> Exercise:
        """Mark every trump in a hand."""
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
        """Mark every card that may be played. `ran_away`: the called ace has been freed.

        >>> lesson.legal_cards(hand="EO HU GA", trick="GK", contract="wenz")
        [1] Mark every card that you may play. | Wenz | Trick: GK | Hand: HU EO GA
        """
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
        """Mark the seats that can hold an unseen `card`, with one to three tricks `played`."""
        start = _position(hands, contract, declarer, forehand)
        question = WhoCanHold(
            replay(start, some_cards(played, 4, 12))[-1].view(0), parse_card(card)
        )
        if question.card not in question.known.unseen:
            raise BadInput(Message("author.not_unseen", card=question.card))
        return self._ask(question)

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
        """Step through cards or, without a contract, through moves parted by commas.

        `rules`: switches such as "kontra, ramsch".
        """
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
        """Play the last tricks, cards open, for as many points as best play gives.

        `partner`: the seat of the declarer's partner in a Rufer.
        """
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

    def play(
        self,
        seed: int | None = None,
        table: str = "beginner",
        aids: bool = True,
        rules: Rules | str | None = None,
        bots: Bots | None = None,
    ) -> Shown:
        """An evening against three bots, at a `table`: "beginner", "pub", "tournament" or "short".

        Without `aids` the learner starts as at a real table. `rules` take the place of a table:
        `Rules(…)`, or switches such as "kontra, ramsch". The learner chooses whatever is not given.

        >>> def last_move(view, rng):
        ...     return view.legal_moves()[-1]
        >>> table = lesson.play(rules="kontra", bots=[last_move, "steady", "beginner"])
        >>> table.state is None
        True
        """
        settings = evening_settings(table, aids)
        if rules is None:
            own = None if table == "beginner" else table
            return self._table(start_evening, seed, settings, bots, evening_seed, table=own)
        if table != "beginner":
            raise BadInput(Message("own_code.table_or_rules"))
        fixed = table_rules(rules) if isinstance(rules, str) else rules
        start = partial(start_with_rules, fixed)
        return self._table(start, seed, without_rules(settings), bots, rules=fixed)

    def tap_deal(self) -> Shown:
        """Tap in a hand from a real table and review it, or open the link to a shared deal."""
        return self._show(OwnHand(f"form/{self._name}/tap_deal"))

    def may_i_play(self) -> Shown:
        """Tap the contract, the lead and your own cards, and see which you may play."""
        return self._show(MayIPlay())

    def own_deal(self) -> Shown:
        """Open a record or a log, or type in a hand from a real table, and review it."""
        return self._show(RecordViewer(), forms=[self._moved(FINISHED_HAND), SHARED_HAND])

    def what_now(self) -> Shown:
        """Type in your own cards and the tricks so far, and get the coach's hint."""
        return self._show(WhatNow(), forms=[self._moved(UNFINISHED_HAND)])

    def _moved(self, form: SettingsForm) -> SettingsForm:
        """What was typed while the form stood in lesson 9 comes along."""
        if self._name == OPENING_PAGE:
            former, key = (
                f"form/{name}/{form.button}" for name in ("09-play-schafkopf", self._name)
            )
            self._session.renamed[former] = key
        return form
