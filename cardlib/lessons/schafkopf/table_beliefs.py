"""What newcomers get wrong about the table rules."""

from __future__ import annotations

from dataclasses import replace

from cardlib.cards import Card
from cardlib.game.tricks import TRUMPS, Ranking
from cardlib.games.schafkopf.auction import PASS, RUFER
from cardlib.games.schafkopf.calls import KONTRA
from cardlib.games.schafkopf.contracts import PLAIN_ORDER, hand_objection, points, ranking
from cardlib.games.schafkopf.duties import duty
from cardlib.games.schafkopf.spoken import Duel
from cardlib.lessons.schafkopf.play_questions import LegalCards, MarkTrumps
from cardlib.lessons.schafkopf.sheet_questions import AboutRamsch, RamschScore, SettleUp
from cardlib.lessons.schafkopf.talk_questions import DuelWinner, MayDouble, MaySay
from cardlib.message import Seat, Suit
from cardlib.teaching.tutor.beliefs import Beliefs, Prediction, misranked, predict
from cardlib.teaching.tutor.card_questions import PickWinner, SortCards
from cardlib.teaching.tutor.question import Answer, answer_of, marked

BELIEFS = Beliefs()
BETTEL = ranking("bettel")
OfCards = MarkTrumps | LegalCards | PickWinner | SortCards


@BELIEFS.about("kontra_moves_61", "doubling", SettleUp)
def kontra_moves_61(q: SettleUp) -> Prediction | None:
    if q.base.card_points != 60 or q.doublings.kontra is None or q.doublings.re is not None:
        return None
    return predict(*replace(q, base=replace(q.base, card_points=61)).solutions())


@BELIEFS.about("partner_says_kontra", "doubling", MayDouble)
def partner_says_kontra(q: MayDouble) -> Prediction | None:
    view, ace = q.view, q.contract.called_ace
    if q.role != "partner" or ace is None or view.tricks or view.doublings.kontra is not None:
        return None
    return predict(marked(KONTRA), ace=ace)


@BELIEFS.about("most_points_win_ramsch", "table_contracts", AboutRamsch)
def most_points_win_ramsch(q: AboutRamsch) -> Prediction | None:
    scores = q.result.scores
    if q.result.reason.key == "ramsch.durchmarsch":
        return None
    most = scores.index(min(scores))
    fewest = min(range(4), key=lambda seat: points(q.taken(seat)))
    # Either the other three lose, or only the poorest of them.
    answers = [marked(*(seat for seat in range(4) if seat != most)), marked(fewest)]
    if isinstance(q, RamschScore):
        answers = [answer_of(-scores[0])]
    return predict(*answers, seat=Seat(most), points=q.result.card_points)


def _under(q: OfCards, order: Ranking) -> Answer:
    """The answer if the cards ranked like this."""
    if isinstance(q, PickWinner):
        return answer_of(order.best(q.trick.cards))
    if isinstance(q, SortCards):
        return answer_of(*order.sort(q.cards))
    if isinstance(q, MarkTrumps):
        return marked(*order.in_suit(q.hand, TRUMPS))
    return marked(*duty(q.hand, replace(q.trick, ranking=order), None)[1])


def _telling(q: OfCards) -> tuple[Card, ...]:
    """The cards that decide the answer, if the question is about a Bettel."""
    if isinstance(q, PickWinner | SortCards):
        cards = q.trick.cards if isinstance(q, PickWinner) else q.cards
        return cards if q.setting.ranking == BETTEL else ()
    led = q.played[:1] if isinstance(q, LegalCards) else ()
    cards = (*led, *sorted(q.hand, key=lambda card: all(card.suit != c.suit for c in led)))
    return cards if q.contract.ranking == BETTEL else ()


# The Obers alone, with the Unters, or with the hearts as well.
_WITH_TRUMPS = [Ranking(BETTEL.plain, ranking("rufer").trumps[:count]) for count in (4, 8, 14)]


@BELIEFS.about(
    "bettel_keeps_obers", "table_contracts", MarkTrumps, LegalCards, PickWinner, SortCards
)
def bettel_keeps_obers(q: OfCards) -> Prediction | None:
    obers = [card for card in _telling(q) if card.rank == "O"]
    if not obers:
        return None
    answers = dict.fromkeys(_under(q, order) for order in _WITH_TRUMPS)
    card = _WITH_TRUMPS[0].best(obers) if isinstance(q, PickWinner) else obers[0]
    return predict(*answers, card=card, suit=Suit(card.suit))


@BELIEFS.about("bettel_keeps_ten", "table_contracts", PickWinner, SortCards)
def bettel_keeps_ten(q: PickWinner | SortCards) -> Prediction | None:
    return misranked(q, Ranking(PLAIN_ORDER)) if _telling(q) else None


def _challenge(q: MaySay) -> Duel | None:
    talk = q.view.talk
    return talk if isinstance(talk, Duel) and talk.task == "challenge" else None


@BELIEFS.about("second_may_rufer", "evening", MaySay)
def second_may_rufer(q: MaySay) -> Prediction | None:
    duel = _challenge(q)
    if duel is None or duel.promised != PASS or hand_objection(q.view.hand, "rufer"):
        return None
    return predict(marked(*q.allowed(), RUFER), first=Seat(duel.left[0]))


@BELIEFS.about("later_wins_duel", "evening", DuelWinner, MaySay)
def later_wins_duel(q: DuelWinner | MaySay) -> Prediction | None:
    if isinstance(q, MaySay):
        duel = _challenge(q)
        if duel is None or duel.promised == PASS:
            return None
        bid = duel.promised
        return predict(marked(*q.allowed(), bid), first=Seat(duel.left[0]), bid=bid.name)
    bid = q.wish(q.winner)
    if bid == RUFER:  # two Rufers never meet in a duel
        return None
    last = max(place for place, wish in enumerate(q.wishes) if wish == bid)
    return predict(answer_of((q.forehand + last) % 4), first=Seat(q.winner), bid=bid.name)
