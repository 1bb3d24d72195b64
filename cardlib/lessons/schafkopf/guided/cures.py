"""For each slip at a guided table, the one exercise that turns on the same rule."""

from __future__ import annotations

from cardlib.cards import parse
from cardlib.games.schafkopf import Bid, Contract
from cardlib.games.schafkopf.auction import PASS, RUFER
from cardlib.lessons.schafkopf.auction_questions import CallableAces, ChooseBid, LegalBids
from cardlib.lessons.schafkopf.play_questions import AtTheTable, LegalCards, MarkTrumps
from cardlib.lessons.schafkopf.topics import SYLLABUS
from cardlib.teaching.tutor.question import Question

_RUFER, _CALLED = Contract("rufer"), Contract("rufer", "G")


def _legal(hand: str, trick: str, contract: Contract = _RUFER) -> Question:
    return LegalCards(parse(hand), parse(trick), contract)


# By the key of the message that turned the move down.
CURES: dict[str, Question] = {
    "follow.suit": _legal("H8 EA SX S7", "SK S9"),
    "follow.trumps": _legal("GU H7 EA S9", "HK H9"),
    "follow.printed_suit": _legal("GO GU GK G7", "GA G9"),
    "follow.printed_lead": _legal("SU H8 EA E7", "EO H9"),
    "duty.play_ace": _legal("HU GA GK G7", "G9 H8", _CALLED),
    "duty.keep_ace": _legal("H8 GA G7 S9", "EA E8", _CALLED),
    "duty.lead_ace": _legal("SU GA G7 S9", "", _CALLED),
    "call.trump": CallableAces(parse("EO HO GU HK H8 E9 G7 SK")),
    "call.own": CallableAces(parse("EO HO GU HK H8 EA E9 G7")),
    "call.void": CallableAces(parse("EO HO HU HK H8 EK E9 G7")),
    "call.only_trumps": CallableAces(parse("GO SO SU HK H8 EK E9 G7")),
    "auction.no_callable_ace": LegalBids(parse("EO HO GU HK H8 EA E9 SA"), (PASS,)),
    "auction.equal": LegalBids(parse("EO HO GU HK H8 E9 G7 SK"), (RUFER,)),
    "auction.lower": LegalBids(parse("EO HO GU HK H8 E9 G7 SK"), (Bid("solo"),)),
    "guide.too_bold": ChooseBid(parse("SU H8 EA EX GX GK SX S9")),
    "guide.too_modest": ChooseBid(parse("GO HO EU HK H8 EA E7 S9")),
}
# Whoever fails to follow in a lone contract has most likely counted a Rufer's trumps.
LONE_CURES: dict[str, Question] = {
    "wenz": _legal("SU GO G7 HA", "GK G9", Contract("wenz")),
    "solo": _legal("GU E8 HA H7", "EK E9", Contract("solo", "E")),
}


def cure_for(refusal: str, contract: Contract | None) -> Question | None:
    if contract and contract.kind in LONE_CURES:
        return LONE_CURES[contract.kind]
    return CURES.get(refusal)


def skill_of(question: Question) -> str:
    """By the question alone, for a lesson that touches many skills."""
    if isinstance(question, AtTheTable | MarkTrumps) and question.contract.side_size == 1:
        return "lone"
    if isinstance(question, AtTheTable):
        return "called_ace" if question.contract.called_ace in question.hand else "follow"
    alike = (t for t, models in SYLLABUS.models.items() if type(question) in map(type, models))
    return next(alike, "")
