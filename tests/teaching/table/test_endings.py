"""Endings say why. Every expected idea here was worked out from the cards by hand."""

import random
from dataclasses import replace

import pytest

from cardlib.cards import Card
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.lessons import QuodlibetLesson, SchafkopfLesson
from cardlib.lessons.schafkopf.endings import ideas
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.table.goal import Goal
from cardlib.text import Voice
from support import Driver, activities, play

S, Q = SchafkopfLesson("test"), QuodlibetLesson("test")
HINT, TICK = Action(Verb.HINT), Action(Verb.TICK)


def goals(name="08-tactics"):
    return [activity for activity in activities(name) if isinstance(activity, Goal)]


def after(goal, cards=""):
    """The learner plays these cards, and the others play until the learner is next."""
    cards = cards.split()
    while not goal.over and (cards or not goal.my_turn):
        goal = goal.moved(cards.pop(0)) if goal.my_turn else goal.act(TICK)
    return goal


def finished(goal, cards=""):
    goal = after(goal, cards)
    while not goal.over:
        goal = after(goal, str(goal.ending.best_move(goal.state)))
    return goal


def said(goal, language="en"):
    return " ".join(map(Voice(language, you=goal.seat), goal.feedback))


def hints(goal, language="en"):
    return [said(goal := goal.act(HINT), language) for _ in range(3)]


def swapped(text, swap):
    one, other = swap.split()
    return text.replace(one, "?").replace(other, one).replace("?", other)


# The idea: hands; contract, declarer, partner, leader; cards on the table; the right and the
# wrong card; and two cards whose exchange spoils the idea.
POSITIONS = {
    "draw_trumps": ("SO GX,GK G8,GU SK,EK E9", ("rufer E", 0, 3, 0), "", "SO GX", "SK G8"),
    "draw_high": (
        "SO GU EA EX,HA H9 S9 S7,EU HU EK E8,E9 G9 G8 SX",
        ("rufer G", 0, 3, 0),
        "",
        "SO GU",
        "EU E9",
    ),
    "top_trump": ("HO GU,G7 G8,SO SX,HA HK", ("solo E", 0, None, 0), "", "HO GU", "SO SU"),
    "partner_trump": ("SO GK,HK E7,EK SA,HA GX", ("rufer E", 0, 1, 0), "", "GK SO", "E7 G7"),
    "partner_void": ("GU EX,GO GX,E9 E8,SO HA", ("rufer G", 3, 2, 0), "", "EX GU", "GX E7"),
    "smear": ("GX G7,GK S7,EU HA,HO SX", ("rufer G", 3, 0, 2), "EU HO", "GX G7", "HO HU"),
    "catch": ("HO S9,E7 G9,HA S7,GK SX", ("rufer G", 1, 2, 1), "E7 S7 GK", "S9 HO", "HA H7"),
    "void": (
        "HO HK E9,GU E7 H9,H7 HU S9,SO GO SU",
        ("rufer S", 0, 2, 2),
        "S9 SU",
        "E9 HK",
        "HO E8",
    ),
    "middle": (
        "EA E8 G7,E9 GO HU,EK EO GU,E7 S7 S8",
        ("solo H", 1, None, 3),
        "E7",
        "EA E8",
        "EK SK",
    ),
    "hand_over": (
        "EU HK SA,SO GU SU,S9 S8 S7,EA G9 SK",
        ("solo H", 0, None, 0),
        "",
        "SA EU",
        "SU HO",
    ),
    "force": ("EA SA,SK S7,GU HK,S9 S8", ("solo E", 0, None, 0), "", "SA EA", "HK SX"),
    "lose_early": ("SO EX,HA HX,EA EK,E9 SX", ("solo G", 0, None, 0), "", "EX SO", "EA E8"),
    "cash": ("S8 E7,SK S7,GA SX,GX SA", ("rufer E", 3, 0, 0), "", "E7 S8", "SX E9"),
    "bring_home": ("S8 SA,SK HO,S9 EA,SX SU", ("rufer G", 3, 1, 1), "SK S9 SX", "SA S8", "S9 H9"),
    "spare": ("S7 SA,SO GU,G9 EU,HX HO", ("rufer G", 1, 0, 3), "HO", "S7 SA", "HX EO"),
    "take": ("EU GX,E7 GA,GU HX,GK G8", ("rufer G", 0, 1, 1), "E7 HX GK", "EU GX", "HX SO"),
    "overtake": ("H8 HO,SK SA,SU S8,S9 SX", ("rufer S", 2, 1, 3), "SX", "H8 HO", "SU EO"),
    "save_trump": ("GU HA,EK EX,GO SU,E7 S7", ("rufer S", 2, 3, 2), "GO E7", "HA GU", "SU EU"),
    "keep": ("G9 E8,EO G8,S7 SA,S9 E7", ("solo H", 1, None, 1), "EO S7 S9", "E8 G9", "G8 GX"),
    "to_partner": ("HO H9,GX G8,GO HA,GU GK", ("rufer E", 2, 1, 3), "GU", "H9 HO", "GU H8"),
}


def test_every_idea_has_a_position():
    assert {idea.__name__ for idea in ideas.IDEAS} == {*POSITIONS, "count"}


@pytest.mark.parametrize("name", POSITIONS)
def test_an_idea_holds_in_one_position_and_not_in_a_near_one(name):
    hands, terms, table, choice, swap = POSITIONS[name]
    right, wrong = map(Card, choice.split())

    def position(hands, table):
        ending = Driver(S.ending(hands.split(","), *terms)).activity.ending
        return ending, play(ending.start, table)

    ending, state = position(hands, table)
    assert ending.values(state)[right] > ending.values(state)[wrong]
    told = ending.explain(state, right, wrong)
    assert told.idea == name
    for language in ("en", "de"):
        assert all(map(Voice(language), (told.nudge, *told.why, *told.why_not)))
    ending, state = position(swapped(hands, swap), swapped(table, swap))
    lines = ending._lines(state, right, wrong, ending.played_out(state, wrong))
    assert getattr(ideas, name)(lines) is None


# The right card, the tempting one, the idea, what it is about, and the maxim that fails.
TRUMPS, HOME = "The declaring side leads trumps", "Bring aces and tens home when you can"
LESSON = [
    ("SO", "GX", "draw_trumps", "North has to give up the Unter of leaves", None),
    ("HU", "EK", "draw_trumps", "nine of hearts, and then the ace of leaves comes home", None),
    ("GU", "HX", "top_trump", "the ace of hearts falls", None),
    ("SO", "GU", "draw_high", "West has to give up the nine of hearts", None),
    ("EX", "GU", "partner_void", "West has no plain acorns", None),
    ("S8", "HO", "partner_trump", "East has no plain bells", None),
    ("S9", "HA", "partner_void", "West has no plain bells", "Cash your aces early"),
    ("GX", "G7", "smear", "East wins with the Ober of hearts", None),
    ("SX", "HX", "smear", "North wins with the ace of acorns", None),
    ("SX", "E8", "smear", "North wins with the Ober of hearts", None),
    ("S9", "HO", "catch", "catches the ace of hearts from North", None),
    ("E8", "HA", "lose_early", "now that costs 10 points", HOME),
    ("S7", "SA", "lose_early", "a later trick of 24 points", HOME),
    ("GK", "SO", "partner_trump", "trumps the King of leaves with the King of hearts", TRUMPS),
    ("S8", "EU", "partner_trump", "trumps the eight of bells with the King of hearts", TRUMPS),
    ("EK", "SO", "force", "East spends the Unter of acorns", TRUMPS),
    ("HO", "SA", "draw_trumps", "give up the Unter of leaves, and then the ace of bells", None),
    ("HO", "EU", "top_trump", "the Ober of bells falls", None),
    ("EX", "SO", "lose_early", "64 sure points win it, and 58 do not", None),
    ("SA", "EA", "force", "North spends the Unter of leaves", TRUMPS),
    ("SA", "EU", "hand_over", "West takes the ace of bells and has to lead", TRUMPS),
]


@pytest.mark.parametrize("number", range(len(LESSON)))
def test_each_ending_of_the_lesson_names_its_idea(number):
    right, wrong, idea, about, maxim = LESSON[number]
    goal = after(goals()[number])
    told = goal.ending.explain(goal.state, Card(right), Card(wrong))
    assert told.idea == idea
    nudge, rule, solution = hints(goal)
    voice = Voice(you=0)
    assert nudge == voice(told.nudge)
    assert rule.endswith(voice(told.rule))
    assert solution.lower().startswith(f"play {voice(Card(right))}".lower())
    won, lost = finished(goal, right), finished(goal, wrong)
    assert (won.solved, lost.solved) == (True, False)
    assert about in solution
    assert about in said(won)
    assert "Trick by trick: " in said(lost)
    for text in (solution, said(won), said(lost)):
        assert f"exception to the rule “{maxim}”" in text if maxim else "exception" not in text


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_two_endings_of_the_lesson_share_a_hint(language):
    given = [hint for goal in goals() for hint in hints(after(goal), language)]
    assert len(set(given)) == 3 * len(LESSON)


def test_a_failure_is_refuted_trick_by_trick():
    assert (
        "You lead the Ober of bells and win (22 points). "
        "You lead the King of leaves, and East wins with the ten of leaves (25 points)."
    ) in said(finished(goals()[13], "SO"))


def test_hints_start_again_at_each_decision_and_the_most_used_counts():
    second = after(goals()[1].act(HINT), "HU")
    nudge, _, solution = hints(second)
    assert "eight of leaves" in nudge
    assert solution.startswith("Play the King of acorns.")
    assert finished(second.act(HINT)).stars == 2


def test_a_hint_is_free_where_nothing_can_go_wrong_and_says_when_it_is_too_late():
    last = after(goals()[0], "SO").act(HINT)
    assert "no choice" in said(last)
    assert finished(last).stars == 3
    assert said(after(goals()[0], "GX").act(HINT)).startswith("It went wrong when you played")


@pytest.mark.parametrize("number", range(16, 21))
def test_hidden_cards_change_no_hint(number):
    goal = goals()[number]
    deals = list(Deduction(goal.state.view(0)).deals())
    for hands in random.Random(0).sample(deals, 4):
        state = replace(goal.state, hands=hands)
        other = replace(goal, state=state, ending=replace(goal.ending, start=state))
        assert hints(other) == hints(goal)


def test_a_lucky_card_is_not_called_the_key():
    goal = goals()[19]
    # North has to follow bells, and East can then do nothing about it.
    hands = [tuple(map(Card, hand.split())) for hand in ("EA SA", "HK S7", "GU SK", "S9 S8")]
    state = replace(goal.state, hands=tuple(hands))
    won = finished(replace(goal, state=state, ending=replace(goal.ending, start=state)), "EA")
    assert won.solved
    assert "you were lucky: after the ace of acorns, only 59 were sure" in said(won)
    assert "Suppose that North holds the Unter of leaves and the King of hearts." in said(won)


@pytest.mark.parametrize(
    ("sure", "instead", "words"),
    [(91, 58, "win it"), (100, 67, "defenders are Schneider"), (55, 22, "out of Schneider")],
)
def test_a_hidden_ending_says_what_the_points_decide(sure, instead, words):
    goal = goals()[16]  # 48 points are to be had with the right card, 15 with the wrong one

    class Ahead(type(goal.ending)):
        def worth(self, state):
            return super().worth(state) + sure - 80

    (stake,) = Ahead(goal.state).explain(goal.state, Card("HO"), Card("SA")).stakes
    assert (stake.arguments, words in str(stake)) == ({"sure": sure, "worth": instead}, True)


@pytest.mark.parametrize(
    ("idea", "contract", "hands", "leader", "table", "choice", "swap"),
    [
        ("cash", "plus", "EA E7,EX HO,EK SO,E8 G9", 0, "", "EA E7", "EK SK|EX SX|E8 G8"),
        ("wait", "quadrature", "EK SO,GA E7,GK S7,E9 HU", 1, "GA GK E9", "SO EK", "E7 EA"),
        ("exit", "minus", "SO E7,HX GO,H8 EK,EU HU", 0, "", "E7 SO", "EK GK|EU GU"),
        ("duck", "red_ruffians", "H7 H9,E9 GO,H8 SX,SO EU", 2, "H8 SO", "H7 H9", "H8 HX"),
        (
            "keep",
            "red_ruffians",
            "G7 SA SU,H8 SK S7,E9 E7 SO,GO H7 S8",
            1,
            "H8 E9 H7",
            "G7 SU",
            "SA S9",
        ),
        (
            "shed",
            "red_ruffians",
            "HK E7 G7,SA H7 H8,S7 E8 E9,S8 G8 G9",
            1,
            "SA S7 S8",
            "HK E7",
            "H7 HA|H8 SK",
        ),
        (
            "take_early",
            "no_hearts",
            "GK G9 HK,G8 HA SA,GO GX H9,SK SO SU",
            1,
            "G8 GO SK",
            "GK G9",
            "GO GA",
        ),
    ],
)
def test_a_quodlibet_idea_holds_in_one_position_and_not_in_a_near_one(
    idea, contract, hands, leader, table, choice, swap
):
    right, wrong = map(Card, choice.split())

    def explained():
        ending = Driver(Q.ending(contract, hands.split(","), leader)).activity.ending
        state = play(ending.start, table)
        values = ending.values(state)
        return ending.explain(state, right, wrong).idea if values[right] > values[wrong] else None

    assert explained() == idea
    for pair in swap.split("|"):
        hands, table = swapped(hands, pair), swapped(table, pair)
    assert explained() != idea


@pytest.mark.parametrize(("name", "rounds"), [("08-tactics", 2), ("16-quodlibet-round-two", 15)])
def test_every_wrong_card_of_a_random_ending_is_explained(name, rounds):
    rng, explained = random.Random(3), 0
    for goal in goals(name) * rounds:
        ending = goal.ending.relative(rng)
        state = ending.start
        while state.to_act is not None:
            right, values = ending.best_move(state), ending.values(state)
            for wrong in values if state.to_act == ending.seat else ():
                if values[wrong] < values[right]:
                    told = ending.explain(state, right, wrong)
                    text = " ".join(map(Voice("de"), (told.nudge, *told.why, *told.why_not)))
                    assert "None" not in text
                    explained += 1
            state = state.play(right)
    assert explained
