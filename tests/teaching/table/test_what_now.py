import random

import pytest

from cardlib.cards import Hand
from cardlib.games.schafkopf import Contract, Rules, position
from cardlib.games.schafkopf.contracts import contract_from_text
from cardlib.lessons import SchafkopfLesson
from cardlib.lessons.schafkopf.positions import random_start
from cardlib.lessons.schafkopf.typed_view import typed_view
from cardlib.message import BadInput
from cardlib.teaching.tutor.progress import Progress
from cardlib.text import Voice
from support import Driver, playout

HAND = "EO GO HO EU HA HX EA G7"
TRICKS = "EO H7 H8 H9\nGO SO GU HK\nHX EX E8 SU\nG8"


def typed(tricks=TRICKS, hand=HAND, contract="rufer G", declarer=0, forehand=0):
    return typed_view(contract_from_text(contract), declarer, forehand, hand, tricks)


@pytest.mark.parametrize("text", ["rufer G", "solo H", "wenz", "ramsch", "bettel"])
def test_every_real_position_gives_the_view_of_that_seat(text):
    for seed in range(12):
        start = random_start(contract_from_text(text), random.Random(seed))
        for state in playout(start, seed):
            if state.to_act == 0:
                tricks = "\n".join(str(Hand(t.cards)) for t in (*state.tricks, state.trick))
                hand = str(Hand((start if seed % 2 else state).hands[0]))
                view = typed_view(state.contract, state.declarer, None, hand, tricks)
                assert view == state.view(0)


def test_the_short_pack():
    hands = ["EU GU EA EX GA S9", "HU EK GX GK HA HX", "SU EO G9 SA SX HK", "E9 GO HO H9 SK SO"]
    rules = Rules(short=True)
    state = position(hands, "wenz", declarer=3, forehand=3, rules=rules).play("SK")
    assert typed_view(Contract("wenz"), 3, None, hands[0], "SK", rules) == state.view(0)


@pytest.mark.parametrize(
    "tricks",
    [
        "1. Ich: der Alte, Herz 7, Herz 8, h9\r\n\r\n2) go so gu hk\r\nHZ EZ E8 SU\r\nOst: Gras 8",
        TRICKS.replace("\n", " "),
        TRICKS.replace(" ", "\n"),
        TRICKS.replace("\n", " / "),
    ],
)
def test_what_players_write_gives_the_same_view(tricks):
    hand = "Gras 7, Eichel-Sau, Herz Ass, Ober Herz, eu"
    assert typed(tricks, hand, "Sauspiel auf die Blaue", forehand=None) == typed()


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"tricks": "EO S7 H8 H9\nGO SO GU HK"}, "line 1 .*West does not follow trumps.* line 2"),
        ({"tricks": "S7 S8 S9\nSA SK"}, "Line 1 .* has 3 cards"),
        ({"tricks": "EO H7 H8 H9\nGO H7"}, "in line 1 .* and again in line 2"),
        ({"tricks": "EO H7 H8 H9\nGO ??"}, "Line 2 .* cannot be read"),
        ({"tricks": "EO H7 H8 H9\nWest: GO"}, "Line 2 .* names West"),
        ({"tricks": "EO HA"}, "among your cards, but in line 1 .* falls to West"),
        ({"tricks": "SO"}, "line 1 .* not among your cards"),
        ({"tricks": "EO H7"}, "the turn of North"),
        ({"tricks": "E7 HA", "forehand": 3}, "line 1 .* though you hold the ace of acorns"),
        ({"tricks": "G7 G8 G9 GK"}, "King of leaves in line 1 .* no deal fits"),
        ({"tricks": "G7 G8 G9 GA", "declarer": 3}, "line 1 .* cannot have called it"),
        ({"tricks": "EA GA E7 E8"}, "line 1 .* may not discard"),
        ({"hand": "HO EU"}, "typed 2 cards as yours, but by the tricks you still hold 5"),
        ({"hand": "HO Kaiser"}, "Your cards cannot be read"),
        ({"hand": " "}, "own cards too"),
        ({"declarer": None}, "Choose who declared"),
        ({"contract": "rufer E"}, "hold it"),
        ({"contract": "rufer"}, "Which ace"),
        ({"hand": "GX GK G9 G8 G7 EO GO HO", "tricks": "", "declarer": 1}, "you hold them all"),
        ({"contract": "bettel", "tricks": "EA E7 E8 E9"}, "is over"),
    ],
)
def test_what_is_impossible_is_named(given, said):
    with pytest.raises(BadInput) as refusal:
        typed(**given)
    refusal.match(said)
    assert Voice("de")(refusal.value.reason) != str(refusal.value)


def test_the_form_shows_only_the_own_cards_with_a_hint_and_keeps_its_text():
    board = Driver(SchafkopfLesson("mine").what_now())
    board.set_up("what_now", contract="rufer G", declarer=0, own_cards=HAND, so_far=TRICKS).wait()
    assert "Suggestion: the seven of leaves" in board.text  # the only card that follows
    assert board.html.count("data-card=") == 6
    after = SchafkopfLesson("mine").what_now()
    Driver(after).stored(Progress().imported(board.progress.exported()))
    assert [Driver(after).fields[name] for name in ("own_cards", "so_far")] == [HAND, TRICKS]
