"""What there is to practise of the table rules. Only a model's kind matters, not its cards."""

from cardlib.cards import DECK, parse
from cardlib.game import replay
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf import Contract, Rules, Tariff, deal, position
from cardlib.games.schafkopf.auction import RUFER
from cardlib.games.schafkopf.doubling import NO_DOUBLINGS
from cardlib.lessons.schafkopf import sheet_questions as sheets
from cardlib.lessons.schafkopf import talk_questions as talks
from cardlib.lessons.schafkopf.custom_questions import Nickname, WhoseJob
from cardlib.lessons.schafkopf.play_questions import LegalCards
from cardlib.lessons.schafkopf.score_questions import Settle
from cardlib.lessons.schafkopf.stage import setting
from cardlib.teaching.tutor.card_questions import PickWinner, SortCards
from cardlib.teaching.tutor.question import Question

_BETTEL = Contract("bettel")
_HANDS = (
    "EO GO HO SO EU GU HU G7",
    "HA HX HK H9 H8 H7 SU GA",
    "EA EX EK E9 E8 E7 GX GK",
    "SA SX SK S9 S8 S7 G9 G8",
)
_RAMSCH = position(_HANDS, "ramsch")


def _spoken(*moves: str) -> talks.MaySay:
    state = replay(deal(0, Rules(spoken_auction=True)), moves)[-1]
    return talks.MaySay(state.view(state.to_act or 0))


def _settling(contract: Contract, stock: int = 0, seat: int = 0) -> sheets.SettleUp:
    return sheets.SettleUp(Settle(contract, 61, 4, (), Tariff()), NO_DOUBLINGS, stock, seat)


MODELS: dict[str, tuple[Question, ...]] = {
    "doubling": (
        talks.MayDouble(position(_HANDS, "rufer G").view(0)),
        talks.ChooseLegen(deal(0, Rules(legen=True)).view(0)),
        _settling(Contract("rufer", "G")),
        _settling(Contract("wenz"), seat=1),
    ),
    "table_contracts": (
        sheets.RamschLoser(_RAMSCH),
        sheets.RamschScore(_RAMSCH),
        talks.MaySay(deal(0, Rules(hochzeit=True, bettel=True)).view(0)),
        talks.GiveBack(DECK[:9]),
        PickWinner(Trick(_BETTEL.ranking, 0), setting(_BETTEL)),
        SortCards(parse("GK GO GU GX G9"), setting(_BETTEL)),
        LegalCards(DECK[:7], (), _BETTEL),
    ),
    "evening": (
        _spoken("play", "play", "pass", "pass"),
        _spoken("play", "pass", "pass", "pass"),
        talks.DuelWinner((RUFER,) * 4),
        Nickname("die Alte"),
        WhoseJob("cuts", 0),
        _settling(Contract("rufer", "E"), stock=40),
    ),
}
