"""Each idea of the Schafkopf coach: a position where it holds, and a near one where it does not."""

import random
import tomllib
from pathlib import Path
from typing import NamedTuple

import pytest

from cardlib.cards import Card
from cardlib.games import schafkopf
from cardlib.games.schafkopf.coach import ducking_ideas, ideas
from cardlib.games.schafkopf.coach.options import Options
from cardlib.games.schafkopf.coach.verdicts import judge
from cardlib.games.schafkopf.contracts import contract_from_text
from cardlib.lessons.schafkopf.stage import STAGE
from cardlib.lessons.schafkopf.tables import table_rules
from cardlib.lessons.schafkopf.typed_view import typed_view
from cardlib.teaching.table.evidence import judgement
from cardlib.text import Voice
from support import fill, play

WEST, EAST = 1, 3


class At(NamedTuple):
    """South is to play. `cards` are the better one and its rival."""

    hand: str
    tricks: str
    cards: str
    contract: str = "solo H"
    declarer: int | None = WEST

    def view(self, rules=""):
        contract = contract_from_text(self.contract)
        return typed_view(contract, self.declarer, None, self.hand, self.tricks, table_rules(rules))

    def contrast(self):
        return Options(self.view(), random.Random(1)).contrast(*map(Card, self.cards.split()))


def ramsch(hand, tricks, cards):
    return At(hand, tricks, cards, "ramsch", None)


def find(contrast):
    return ideas.find([contrast])


NO_TRUMPS = "EA E7 GK G8 G9 S7 S8 S9"
HIGH_AND_LOW = "EO SU E7 E8 G7 G8 S7 S8"
VOID_IN_ACORNS = "H7 G7 G8 G9 GK S7 S8 S9"
LATE = "EO H7 H8 S7\nGO H9 HK S8\nHO HX HU S9\nSO SU E9 E8\nEU SK {} G7\nGU {} SX G8\n{} GA {}"
# The idea, its check, where it holds, and what differs where it does not.
CASES = [
    (
        "search",
        ideas.search,
        At("SU H7 G7 EA E9 E8 SK S8", "", "G7 S8", "rufer GA"),
        {"declarer": 0},
    ),
    (
        "shield_ace",
        ideas.shield_ace,
        At("EO GO HO SO EU G7 G8 G9", "", "EO G7", "rufer GA", 0),
        {"cards": "EO GO"},
    ),
    (
        "draw_trumps",
        ideas.draw_trumps,
        At("EO GO HO EU HA H9 EA EX", "", "EO EA", declarer=0),
        {"hand": "HU H7 EA EX G7 G8 S9 S8", "cards": "H7 EA", "declarer": WEST},
    ),
    (
        "draw_low",
        ideas.keep,
        At("GO HO EU GU HA H9 H7 EA", "", "H7 GO", declarer=0),
        {"cards": "HA GO"},
    ),
    ("smear", ideas.smear, At(NO_TRUMPS, "H7 EO H8", "EA E7"), {"tricks": "EO H7 H8"}),
    ("spare", ideas.spare, At(NO_TRUMPS, "EO H7 H8", "E7 EA"), {"tricks": "H7 EO H8"}),
    ("spare", ideas.discard, At(NO_TRUMPS, "EO H7 H8", "S7 S9"), {"cards": "GK S9"}),
    (
        "leave_trumps",
        ideas.leave_trumps,
        At(HIGH_AND_LOW, "", "E7 SU"),
        {"declarer": 0},
    ),
    (
        "gamble",
        ideas.gamble,
        At("HA H9 H8 EX E8 G7 G8 S7", "GO", "HA H8", declarer=EAST),
        {"tricks": "EO"},
    ),
    (
        "catch",
        ideas.catch,
        At("HO H9 H8 EX E7 GX G9 S7", "EO", "H8 HO", "rufer SA", EAST),
        {"hand": "HO HA HX H8 E7 GX G9 S7"},
    ),
    ("secure", ideas.secure, At(HIGH_AND_LOW, "HA HX", "EO SU"), {"tricks": "H7 HA HX"}),
    ("enough", ideas.enough, At(HIGH_AND_LOW, "HA H7 HX", "SU EO"), {"tricks": "HA HX"}),
    (
        "bring_home",
        ideas.bring_home,
        At("SU HA E7 E8 G7 G8 S7 S8", "H9 H7 H8", "HA SU"),
        {"tricks": "HU H7 H8"},
    ),
    (
        "feed",
        ideas.feed,
        At("GX GK G9 G8 E7 E8 S7 H7", "", "GX G8", "rufer GA"),
        {"hand": "GX G8 E9 EK E7 E8 S7 H7"},
    ),
    ("middle", ideas.middle, At("EK E9 E8 E7 G7 S8 S9 H7", "", "E7 G7"), {"declarer": EAST}),
    ("take", ideas.take, At(VOID_IN_ACORNS, "EA EK EX", "H7 G7"), {"tricks": "E9 E7 E8"}),
    ("take_lead", ideas.take, At(VOID_IN_ACORNS, "E9 E7 E8", "H7 G7"), {"tricks": "E9 HU E8"}),
    ("push", ideas.take, At("HU H7 E7 E8 G7 G8 S7 S8", "H8 H9", "HU H7"), {"tricks": "H8 H9 HK"}),
    (
        "void",
        ideas.void,
        At("HA HX HK H7 G7 S7 S8 S9", "EA EK E7", "G7 S7", declarer=EAST),
        {"hand": "HA HX HK G8 G7 S7 S8 S9"},
    ),
    (
        "guard",
        ideas.guard,
        At("EX E7 G7 G8 G9 S7 S8 S9", "EU HU SU", "G7 E7", "wenz"),
        {"hand": "EA E7 G7 G8 G9 S7 S8 S9"},
    ),
    (
        "save_trump",
        ideas.keep,
        At("GO H7 E7 E8 G7 G8 S7 S8", "EO HU SU", "H7 GO"),
        {"hand": "H8 H7 E7 E8 G7 G8 S7 S8", "cards": "H7 H8"},
    ),
    (
        "keep",
        ideas.keep,
        At("EA GA GK G7 S7 S8 S9 H7", "EU HU SU", "H7 EA", "wenz", EAST),
        {"cards": "H7 S7"},
    ),
    (
        "force",
        ideas.force,
        At("EA EX EK E9 E8 E7 G7 S7", "", "E7 G7", declarer=EAST),
        {"cards": "G7 E7"},
    ),
    (
        "cash",
        ideas.cash,
        At(NO_TRUMPS, "", "EA E7", "wenz"),
        {"hand": "EK E7 GK G8 G9 S7 S8 S9", "cards": "EK E7"},
    ),
    (
        "play_for",
        ideas.play_for,
        At("EX E7 G7 G8 G9 S7 S8 S9", "EU HU SU", "G7 E7", "wenz"),
        {"cards": "G7 G8"},
    ),
    (
        "schneider",
        find,
        At("EA E7", LATE.format("G9", "EK", "GK", "GX"), "EA E7"),
        {"tricks": LATE.format("GK", "GX", "G9", "EK")},
    ),
    (
        "duck",
        ducking_ideas.duck,
        ramsch("EX E7 G7 G8 G9 S7 S8 H7", "E8 E9 EK", "E7 EX"),
        {"tricks": "E8 EA EK"},
    ),
    (
        "shed",
        ducking_ideas.shed,
        ramsch("EX E7 G7 G8 G9 S7 S8 H7", "E8 EA EK", "EX E7"),
        {"tricks": "E8 E9 EK"},
    ),
    (
        "take_cheaply",
        ducking_ideas.take_cheaply,
        ramsch("EA EK G7 G8 G9 S7 S8 H7", "E7 E8 E9", "EK EA"),
        {"tricks": "E7 EX E9"},
    ),
    (
        "unload",
        ducking_ideas.unload,
        ramsch("GO H7 G7 G8 G9 S7 S8 E7", "EO H8 H9", "GO H7"),
        {"cards": "H7 GO"},
    ),
    (
        "get_free",
        ducking_ideas.get_free,
        ramsch("G7 S7 S8 S9 SK H7 H8 H9", "EA E8 E9", "G7 S7"),
        {"hand": "G7 G8 S7 S8 S9 H7 H8 H9"},
    ),
    (
        "keep_low",
        ducking_ideas.keep_low,
        ramsch("EK E7 G7 G8 G9 S7 S8 H7", "EA E8 E9", "EK E7"),
        {"cards": "E7 EK"},
    ),
    (
        "durchmarsch",
        ducking_ideas.durchmarsch,
        ramsch("EO GO HO SO EU GU EA GA", "", "EO EA"),
        {"hand": "EO H7 H8 H9 EA G7 S7 S8"},
    ),
    (
        "press",
        ducking_ideas.press,
        At("EA E7 GA GK HA HK SA SK", "E8", "E7 EA", "bettel"),
        {"tricks": "E8 EK E9"},
    ),
]
TESTED_BELOW = {
    "equals",
    "bid_alone",
    "bid_rufer",
    "bid_bettel",
    "too_weak",
    "call_short",
    "name_long",
    "double",
}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "check", "at", "near"), CASES, ids=[case[0] for case in CASES])
def test_an_idea_holds_only_where_the_cards_bear_it_out(name, check, at, near):
    idea, other = check(at.contrast()), check(at._replace(**near).contrast())
    assert idea.name == name
    assert other is None or other.name != name
    for voice in (Voice("en"), Voice("de", "french")):
        said = voice(idea.why).lower()
        assert any(voice(Card(code), "bare").lower() in said for code in at.cards.split())
        assert voice(idea.lesson)


def test_every_idea_has_its_case():
    path = Path(ideas.__file__).with_name("en.toml")
    names = tomllib.loads(path.read_text(encoding="utf-8"))["idea"]
    assert set(names) == {case[0] for case in CASES} | TESTED_BELOW


def hint(view):
    return judge(view, random.Random(1))


def test_cards_are_equals_only_with_nothing_between_them():
    assert hint(At("EU GU E7 E8 G7 G8 S7 S8", "EO", "", declarer=EAST).view()).idea.name == "equals"
    apart = hint(At("EU SU E7 E8 G7 G8 S7 S8", "EO", "", declarer=EAST).view())
    assert apart.best == Card("SU")
    assert apart.idea.name != "equals"


def test_a_hint_for_the_ober_says_why_the_unter_will_not_do():
    advice = hint(At(HIGH_AND_LOW, "HA HX", "").view())
    assert str(advice.idea.why) == (
        "The Ober of acorns makes sure of the trick; "
        "the Unter of bells could be overtaken behind you."
    )
    # On the layout that shows it, the lone player can beat the Unter.
    assert {card.rank for card in advice.idea.layout.hands[WEST]} & set("OU")


@pytest.mark.parametrize(
    ("at", "wording"),
    [
        (At("EO EU HA H9 H7 EA G7 S7", "GO", "H7 EO", "rufer GA", 0), "keep_ours"),
        (At("HU SU HA H9 S7 S8 S9 E7", "GA G7", "S7 SU", declarer=EAST), "keep_ours"),
        (At("EU HU SU GA G7 E7 SA SX", "", "GA G7", "wenz", 0), "cash"),
        (At("HU H8 GK G7 SX SK S9", "G8 G9 E9 GA\nEX", "HU H8", declarer=2), "push"),
    ],
)
def test_a_reason_is_the_one_that_a_player_would_give(at, wording):
    assert find(at.contrast()).why.key == f"why.{wording}"


def test_a_card_is_not_kept_to_catch_what_another_would_catch_too():
    at = At("EO EU HA H9 H7 EA G7 S7", "GO", "H7 EO", "rufer GA", 0)
    assert ideas.catch(at.contrast()) is None


def test_a_card_is_not_set_against_its_equal():
    view = At("EO GO HO HU SU HX HK E7", "", "", declarer=0).view()
    verdicts = [judge(view, random.Random(1), card) for card in ("EO", "GO")]
    other = next(each for each in verdicts if each.played != each.best)
    said = " ".join(map(str, judgement(STAGE, view, other)))
    assert "are equals" in said
    assert "choice" not in said


def bidding(hand, said="", rules=""):
    return play(schafkopf.position(fill(hand, "", "", ""), rules=table_rules(rules)), said).view(0)


@pytest.mark.parametrize(
    ("hand", "rules", "move", "name"),
    [
        ("EO GO SO EU HA HX H9 S7", "", "solo", "bid_alone"),
        ("EO SO EU HA H9 EA G7 S7", "", "rufer", "bid_rufer"),
        ("SU H7 H8 H9 EA G7 G8 S7", "", "pass", "too_weak"),
        ("E7 E8 G7 G9 H7 H8 S7 S9", "bettel", "bettel", "bid_bettel"),
        ("EA EK G7 G9 HA HK S7 S9", "bettel", "pass", "too_weak"),
    ],
)
def test_a_bid_has_its_idea(hand, rules, move, name):
    advice = hint(bidding(hand, rules=rules))
    assert (str(advice.best), advice.idea.name) == (move, name)


@pytest.mark.parametrize(
    ("hand", "bid", "move", "name"),
    [
        ("EO SO EU HA H9 G7 S7 S8", "rufer", "call GA", "call_short"),
        ("EO SO EU HA H9 G7 G8 S8", "rufer", "call SA", "call_short"),
        ("EO GO EU GA GX G9 G8 S7", "solo", "trumps G", "name_long"),
        ("EO GO EU SA SX S9 G8 S7", "solo", "trumps S", "name_long"),
    ],
)
def test_a_suit_is_named_by_its_length(hand, bid, move, name):
    advice = hint(bidding(hand, f"{bid} pass pass pass"))
    assert (str(advice.best), advice.idea.name) == (move, name)


def test_kontra_needs_the_trumps():
    strong = hint(At("EO GO HO SO EU HA EA GA", "", "").view("kontra"))
    assert (str(strong.best), strong.idea.name) == ("kontra", "double")
    view = At("E7 E8 E9 G7 G8 S7 S8 S9", "EO HA HX", "").view("kontra")
    assert isinstance(hint(view).best, Card)
    assert judge(view, random.Random(1), view.doubles()[0]).mistake
