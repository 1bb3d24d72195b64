"""What there is to practise in Quodlibet. Only a model's kind and size matter, not its cards."""

from cardlib.cards import DECK
from cardlib.game.tricks import Trick
from cardlib.games.quodlibet.choosing import start_snack
from cardlib.games.quodlibet.contracts import BASE_RULES, RANKING
from cardlib.games.quodlibet.trick_deal import BLIND
from cardlib.lessons.quodlibet import snack_questions as snacks
from cardlib.lessons.quodlibet.beliefs import BELIEFS
from cardlib.lessons.quodlibet.play_questions import Follow
from cardlib.lessons.quodlibet.score_questions import MatchWinner, PriceDeal, PriceTrick, WhoPays
from cardlib.lessons.quodlibet.stage import setting
from cardlib.teaching.tutor.card_questions import PickWinner, SortCards
from cardlib.teaching.tutor.syllabus import Syllabus

_TRICK = Trick(RANKING, 0)
_ROWS = start_snack((DECK,) * 4, (), 0, BASE_RULES).view(0)

SYLLABUS = Syllabus(
    {
        "round_one": (
            PickWinner(_TRICK, setting("minus")),
            SortCards(DECK[:5], setting("minus")),
            MatchWinner(()),
            WhoPays("bad_neighbor", _TRICK, 5),
            PriceTrick("red_ruffians", _TRICK, 5),
            PriceDeal("plus", ()),
        ),
        "round_two": (
            *(
                PriceTrick(contract, _TRICK, 5)
                for contract in ("first_three_and_last", "no_hearts", "queens_and_jacks", "bribe")
            ),
            WhoPays("bribe", _TRICK, 5),
        ),
        "round_three": (
            Follow(BLIND, DECK[:5], ()),
            PriceTrick("quadrature", _TRICK, 5),
            snacks.SnackFits(_ROWS),
            snacks.SnackTurn(_ROWS),
            snacks.SnackStages(()),
        ),
    },
    tuple(BELIEFS),
)
