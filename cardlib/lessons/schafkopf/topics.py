"""What there is to practise in Schafkopf. Only a model's kind and size matter, not its cards."""

from cardlib.cards import DECK, parse
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf import Contract, Tariff
from cardlib.games.schafkopf.auction import PASS
from cardlib.lessons.schafkopf import auction_questions as auctions
from cardlib.lessons.schafkopf import judgement, table_beliefs, table_topics
from cardlib.lessons.schafkopf import play_questions as plays
from cardlib.lessons.schafkopf import score_questions as scores
from cardlib.lessons.schafkopf.beliefs import BELIEFS
from cardlib.lessons.schafkopf.endings.levels import fresh_ending
from cardlib.lessons.schafkopf.stage import setting
from cardlib.teaching.tutor.card_questions import FindCard, PickWinner, SortCards
from cardlib.teaching.tutor.syllabus import Syllabus

RUFER, CALLED = Contract("rufer"), Contract("rufer", "G")
LONE = (Contract("wenz"), Contract("solo", "E"), Contract("solo", "G"))


def _winner(contract: Contract) -> PickWinner:
    return PickWinner(Trick(contract.ranking, 0), setting(contract))


SYLLABUS = Syllabus(
    {
        "cards": (
            FindCard(DECK[0], DECK[:6]),
            _winner(RUFER),
            scores.CountPoints(DECK[:4]),
            scores.Outcome(61, 4),
        ),
        "trumps": (
            SortCards(parse("EO GO EU HA HX"), setting(RUFER)),
            SortCards(parse("GA GX GK G9"), setting(RUFER)),
            _winner(RUFER),
            plays.MarkTrumps(DECK[:8], RUFER),
        ),
        "follow": tuple(plays.LegalCards(DECK[:size], (), RUFER) for size in (8, 7, 6)),
        "calling": (auctions.CallableAces(()), auctions.BestCall(())),
        "called_ace": tuple(plays.AceDuties(DECK[:size], (), CALLED) for size in (8, 7)),
        "lone": (
            *(plays.MarkTrumps(DECK[:8], contract) for contract in LONE),
            *(plays.LegalCards(DECK[:7], (), contract) for contract in LONE[:2]),
            *map(_winner, LONE[:2]),
        ),
        "bidding": (
            auctions.AuctionWinner((PASS,) * 4),
            auctions.LegalBids(()),
            auctions.ChooseBid(()),
        ),
        "scoring": (
            scores.Outcome(61, 4, margins=True),
            scores.CountRunners((), RUFER),
            *(scores.Settle(contract, 61, 4, (), Tariff()) for contract in (CALLED, LONE[0])),
        ),
        **table_topics.MODELS,
        **judgement.MODELS,
    },
    (*BELIEFS, *table_beliefs.BELIEFS),
    {"endings": fresh_ending},
)
