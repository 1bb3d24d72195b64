"""Practice in judgement: what a hand is worth, and the maxims of play where they clearly hold."""

from cardlib.games.schafkopf import deal
from cardlib.lessons.schafkopf.judgement.hands import ChooseAce, JudgeHand
from cardlib.lessons.schafkopf.judgement.seats import FirstRound, ShutOut, SmearAhead
from cardlib.lessons.schafkopf.judgement.tactics import LeadByRole, Overtake, SmearOrSave
from cardlib.teaching.tutor.question import Question

_ANY = deal(0).view(0)  # only a model's kind matters

MODELS: dict[str, tuple[Question, ...]] = {
    "hand_strength": (JudgeHand(()), JudgeHand(()), ChooseAce(())),
    "tactics": (LeadByRole(_ANY), SmearOrSave(_ANY), Overtake(_ANY)),
    "middle_seats": (SmearAhead(_ANY), SmearAhead(_ANY), FirstRound(_ANY), ShutOut(_ANY)),
}
