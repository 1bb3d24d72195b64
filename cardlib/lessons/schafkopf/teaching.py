"""The parts of this game's teaching that shared code asks for."""

from cardlib.lessons.schafkopf.classroom import EXAMPLES, contest, questions, set_up
from cardlib.lessons.schafkopf.judgement.hands import ChooseAce, JudgeHand
from cardlib.lessons.schafkopf.judgement.seats import FirstRound, ShutOut, SmearAhead
from cardlib.lessons.schafkopf.judgement.tactics import LeadByRole, Overtake, SmearOrSave
from cardlib.lessons.schafkopf.scorer import SchafkopfScorer
from cardlib.lessons.schafkopf.stage import STAGE
from cardlib.lessons.schafkopf.topics import SYLLABUS
from cardlib.teaching.subjects import Teaching
from cardlib.teaching.tutor.question import Question

# The coach's ideas, by the kind of question that turns on them.
_ASKED_IN: dict[type[Question], tuple[str, ...]] = {
    JudgeHand: ("bid_alone", "bid_rufer", "too_weak", "name_long"),
    ChooseAce: ("call_short",),
    LeadByRole: ("search", "shield_ace", "draw_trumps", "draw_low", "leave_trumps"),
    SmearOrSave: ("smear", "spare"),
    Overtake: ("enough", "take"),
    SmearAhead: ("gamble",),
    FirstRound: ("bring_home", "cash"),
    ShutOut: ("secure", "push"),
}
_DUCKING = ("duck", "shed", "take_cheaply", "unload", "get_free", "keep_low", "press")


def practice_for(idea: str) -> tuple[str, Question | None]:
    """The ideas that no question asks about take counting, as endings do."""
    for topic, models in SYLLABUS.models.items():
        for model in models:
            if idea in _ASKED_IN.get(type(model), ()):
                return topic, model
    if idea in (*_DUCKING, "durchmarsch", "bid_bettel"):
        return "table_contracts", None
    return "doubling" if idea == "double" else "endings", None


TEACHING = Teaching(
    STAGE, SYLLABUS, EXAMPLES, questions, set_up, contest, SchafkopfScorer, practice_for
)
