"""What there is to practise in Grobhäusern. Only a model's kind and size matter, not its cards."""

from cardlib.cards import DECK
from cardlib.game import replay, split_moves
from cardlib.games.grobhaeusern import Rules, deal
from cardlib.lessons.grobhaeusern import betting_questions as bets
from cardlib.lessons.grobhaeusern import hand_questions as hands
from cardlib.lessons.grobhaeusern import odds_questions as odds
from cardlib.lessons.grobhaeusern.beliefs import BELIEFS
from cardlib.lessons.grobhaeusern.raising_questions import BestBet
from cardlib.teaching.tutor.syllabus import Syllabus

PLAIN, RUNS, JACKS, NINES = Rules(), Rules(True), Rules(wild="jacks"), Rules(wild="jacks_and_nines")
_BETTING = (bets.WhoActs, bets.WhoMayRaise, bets.CallCost, bets.HowItEnds, bets.HeldOver)


def _best_bet(moves: str, players: int = 4) -> BestBet:
    return BestBet(replay(deal(0, players), split_moves(moves))[-1].view(0))


SYLLABUS = Syllabus(
    {
        "combinations": (
            hands.NameHand((), PLAIN),
            hands.HandPoints((), PLAIN),
            hands.Showdown(((), ()), PLAIN),
            hands.Showdown(((), (), ()), PLAIN),
        ),
        "betting": tuple(kind(deal(0).view(0)) for kind in _BETTING),
        "odds": (
            odds.GuessKind("pair", DECK[:2], PLAIN),
            odds.GuessWin(DECK[:4], 1, PLAIN),
            odds.CallOrFold((), 0, 0, 0, PLAIN),
        ),
        "wenzels": (
            *(hands.NameHand((), rules) for rules in (RUNS, JACKS, NINES)),
            *(hands.Showdown(((), ()), rules) for rules in (JACKS, NINES)),
        ),
        "raising": (
            _best_bet("stake, call, call, call, decline"),
            _best_bet("stake, call, decline", players=2),
            _best_bet("stake, call, call, decline", players=3),
            _best_bet("stake, call, call, call, decline, decline, raise 1"),
        ),
    },
    tuple(BELIEFS),
)
