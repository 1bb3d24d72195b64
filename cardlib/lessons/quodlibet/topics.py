"""What there is to practise in Quodlibet. Only a model's kind and size matter, not its cards."""

from cardlib.cards import DECK, parse
from cardlib.game.tricks import Trick
from cardlib.games.quodlibet.choosing import start_snack
from cardlib.games.quodlibet.contracts import BASE_RULES, RANKING, ROUNDS
from cardlib.games.quodlibet.trick_deal import BLIND, TrickView
from cardlib.lessons.quodlibet import snack_questions as snacks
from cardlib.lessons.quodlibet.beliefs import BELIEFS
from cardlib.lessons.quodlibet.endings.levels import fresh_ending
from cardlib.lessons.quodlibet.play_questions import ChooseContract, Follow
from cardlib.lessons.quodlibet.score_questions import MatchWinner, PriceDeal, PriceTrick, WhoPays
from cardlib.lessons.quodlibet.stage import setting
from cardlib.lessons.quodlibet.tactics_questions import BestCard
from cardlib.teaching.tutor.card_questions import PickWinner, SortCards
from cardlib.teaching.tutor.syllabus import Syllabus

_TRICK = Trick(RANKING, 0)
_ROWS = start_snack((DECK,) * 4, (), 0, BASE_RULES).view(0)


def _best_card(contract: str, led: str) -> BestCard:
    """In the second trick, with only spades: on lead, following them, or void in clubs."""
    hands, trick = (parse("G7 G8"),) * 4, Trick(RANKING, 0, parse(led))
    return BestCard(TrickView(0, contract, BASE_RULES, 0, hands, (_TRICK,), trick, 0, 1))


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
        "quodlibet_tactics": (
            _best_card("minus", "GA GK"),
            _best_card("no_hearts", "GA GK"),
            _best_card("no_hearts", "EA EK"),
            _best_card("queens_and_jacks", "EA EK"),
            _best_card("red_ruffians", ""),
            _best_card("bribe", "GA GK"),
            ChooseContract((), ROUNDS[0]),
            ChooseContract((), ROUNDS[1]),
        ),
    },
    tuple(BELIEFS),
    {"quodlibet_endings": fresh_ending},
)
