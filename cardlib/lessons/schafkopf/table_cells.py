"""The cells about table rules and customs. `rules` is a text of switches, as in `play_deal`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from cardlib.boards.host import Shown
from cardlib.cards import Cards, parse
from cardlib.game import replay
from cardlib.game.dealing import shuffled
from cardlib.games.schafkopf import Rules, State, View, position
from cardlib.games.schafkopf.auction import bids_in_use
from cardlib.games.schafkopf.calls import read_any_move
from cardlib.lessons.base import Lesson, Listed, kept, listed, some_cards
from cardlib.lessons.schafkopf import sheet_questions as sheets
from cardlib.lessons.schafkopf import talk_questions as talks
from cardlib.lessons.schafkopf.custom_questions import JOBS, NICKNAMES, Nickname, WhoseJob
from cardlib.lessons.schafkopf.pocket_card import PocketCard
from cardlib.lessons.schafkopf.tables import table_rules
from cardlib.message import BadInput, Message, check_number, quoted
from cardlib.teaching.tutor.exercise import Exercise

MOST_DEALS = 300


def _check_known(text: str, known: Sequence[str]) -> None:
    if text not in known:
        raise BadInput(Message("input.one_of", text=quoted(text), known=tuple(known)))


def _around(hand: Cards, seed: int = 0) -> list[Cards]:
    """A deal in which seat 0's hand begins with these cards, for when no others are ever seen."""
    own = parse(hand)
    cards = [*own, *(card for card in shuffled(seed) if card not in own)]
    return [cards[start : start + 8] for start in range(0, 32, 8)]


def _after(hand: Cards, said: Sequence[str], forehand: int, rules: Rules) -> State:
    """The unseen hands are dealt again until they could have bid what they did."""

    def attempt(seed: int) -> State:
        return replay(position(_around(hand, seed), forehand=forehand, rules=rules), said)[-1]

    for seed in range(1, MOST_DEALS):
        with suppress(BadInput):
            return attempt(seed)
    return attempt(0)


def _on_turn(view: View) -> View:
    if view.to_act != view.seat:
        raise BadInput(Message("author.wrong_moment"))
    return view


class TableCells(Lesson):
    @kept
    def may_say(
        self,
        hand: Cards,
        said: Listed = "",
        forehand: int = 0,
        rules: str = "spoken_auction",
        aid: bool = True,
    ) -> Exercise:
        """Mark all that may be said in the auction, after what was `said` from forehand on.

        `rules`: switches such as "spoken_auction, hochzeit".
        """
        state = _after(some_cards(hand, 8, 8), listed(said), forehand, table_rules(rules))
        view = _on_turn(state.view(0))
        if view.contract or view.phase.task not in talks.TASKS:
            raise BadInput(Message("author.wrong_moment"))
        return self._ask(talks.MaySay(view), aid)

    @kept
    def may_double(
        self,
        hands: Sequence[Cards],
        contract: str,
        moves: Listed = "",
        declarer: int = 0,
        forehand: int = 0,
        aid: bool = True,
    ) -> Exercise:
        """Mark whether Kontra or Re may be said. `moves`: cards and calls, parted by commas."""
        start = position(hands, contract, None, declarer, forehand, rules=Rules(kontra=True))
        view = _on_turn(replay(start, listed(moves))[-1].view(0))
        if view.contract is None or len(view.tricks) > 1:
            raise BadInput(Message("author.wrong_moment"))
        return self._ask(talks.MayDouble(view), aid)

    @kept
    def choose_legen(self, packet: Cards, aid: bool = True) -> Exercise:
        """Double on the first `packet` of four cards, or wait."""
        start = position(_around(some_cards(packet, 4, 4)), rules=Rules(legen=True))
        return self._ask(talks.ChooseLegen(start.view(0)), aid)

    @kept
    def give_back(self, hand: Cards, aid: bool = True) -> Exercise:
        """Mark what may be given back. `hand`: the nine cards of a Hochzeit's partner."""
        return self._ask(talks.GiveBack(some_cards(hand, 9, 9)), aid)

    @kept
    def duel_winner(self, wishes: Listed, forehand: int = 0) -> Exercise:
        """Say who is left. `wishes`: the most that each seat would play, from forehand on."""
        check_number("forehand", forehand, 0, 3)
        moves = [read_any_move(part, None) for part in listed(wishes)]
        bids = tuple(bid for move in moves for bid in bids_in_use(Rules()) if bid == move)
        if not len(bids) == len(moves) == 4:
            raise BadInput(Message("author.duel", text=quoted(wishes)))
        return self._ask(talks.DuelWinner(bids, forehand))

    @kept
    def ramsch(
        self,
        hands: Sequence[Cards],
        played: Cards,
        forehand: int = 0,
        score: bool = False,
        aid: bool = True,
    ) -> Exercise:
        """Mark who loses a Ramsch once all is `played`; with `score`, say what seat 0 writes."""
        start = position(hands, "ramsch", forehand=forehand, rules=sheets.RAMSCH_RULES)
        end = replay(start, some_cards(played, 32, 32))[-1]
        return self._ask(sheets.RamschScore(end) if score else sheets.RamschLoser(end), aid)

    @kept
    def nickname(self, name: str) -> Exercise:
        """Pick the card that players call by a `name`, such as "die Blaue"."""
        _check_known(name, NICKNAMES)
        return self._ask(Nickname(name))

    @kept
    def whose_job(self, job: str, dealer: int) -> Exercise:
        """Say who has a `job`: "cuts", "speaks_first", "deals_next" or "leads_next"."""
        _check_known(job, tuple(JOBS))
        check_number("dealer", dealer, 0, 3)
        return self._ask(WhoseJob(job, dealer))

    def pocket_card(self) -> Shown:
        """Questions for a strange table, the phrases heard there and the rules, also to print."""
        return self._show(PocketCard())
