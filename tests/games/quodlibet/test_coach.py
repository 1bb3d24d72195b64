import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from cardlib import bots
from cardlib.cards import Card, parse
from cardlib.games import quodlibet
from cardlib.games.quodlibet.choosing import ChoiceState, Pick, round_of
from cardlib.games.quodlibet.coach import options
from cardlib.games.quodlibet.coach.ideas import idea_for, indifference
from cardlib.games.quodlibet.coach.players import Players
from cardlib.games.quodlibet.coach.playouts import play_snack, play_tricks
from cardlib.games.quodlibet.coach.sampling import PLACE, UNDEALT, hands_of, holders, sample
from cardlib.games.quodlibet.contracts import CONTRACTS, ROUNDS, Rules
from cardlib.lessons import QuodlibetLesson
from cardlib.lessons.quodlibet.coach import COACH
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.text import Voice, catalogue
from support import fill, play, playout

HOUSE = Rules(austrian_plus=True, one_pile=True)
SKILLED = [name for name in CONTRACTS if name != "open_trousers"]


@pytest.fixture(autouse=True)
def fewer_playouts(monkeypatch):
    monkeypatch.setattr(options, "PLAYOUTS", 1200)


def at_trick(contract, hand, trick="", number=1):
    """Seat 0 is to play, after the cards of the trick."""
    cards = trick.split()
    hands = fill(hand, *[""] * (3 - len(cards)), *cards)
    state = play(quodlibet.position(hands, contract, dealer=3 - len(cards)), trick)
    return replace(state, first_trick=number).view(0)


def at_snack(hand, laid):
    view = quodlibet.deal(0, contract="snack").view(0)
    return replace(view, hands=(parse(hand), *view.hands[1:]), laid=parse(laid))


def at_choice(hand, contract):
    left = ROUNDS[round_of(contract) - 1]
    return ChoiceState(Rules(), 0, tuple(fill(hand, "", "", "")), left, ()).view(0)


def decisions(state, seed):
    return [each for each in playout(state, seed) if len(each.legal_moves()) > 1]


def named(idea):
    """Its name, once it has been put into words in both languages."""
    for voice in (Voice("en"), Voice("de")) if idea else ():
        assert voice(idea.why).endswith(".")
        assert voice(idea.lesson).endswith(".")
    return idea and idea.name.removeprefix("q_")


@pytest.mark.parametrize("contract", SKILLED)
def test_playouts_end_as_the_engine_does_with_players_who_see_only_their_view(contract):
    for seed in range(6):
        start = quodlibet.deal(seed, HOUSE if seed % 2 else Rules(), seed % 4, contract)
        for state in decisions(start, seed)[seed::7]:
            view, moves, deal = state.view(state.to_act), state.legal_moves(), holders(state.hands)
            if contract == "snack":
                piles = np.array([[PLACE[card] for pile in state.piles for card in pile]], int)
                scores = play_snack(view, deal[None], piles, moves, Players(view.seat, 1))
            else:
                scores = play_tricks(view, deal[None], moves, Players(view.seat, 1)).scores
            ends = [COACH.line(state, move)[-1].result().scores for move in moves]
            assert list(map(tuple, scores[:, 0])) == ends


@pytest.mark.parametrize("contract", ["plus", "minus", "bad_neighbor", "good_hunting"])
def test_playouts_charge_the_hundred_for_all_tricks_or_none(contract):
    state = quodlibet.position(fill("", "", "", ""), contract)  # a suit each
    deal = holders(state.hands)[None]
    scores = play_tricks(state.view(0), deal, [Card("E7")], Players(0, 1)).scores
    assert tuple(scores[0, 0]) == COACH.line(state, Card("E7"))[-1].result().scores
    assert 100 in scores


def west_is_void_in_acorns(contract, hand="EA E9 E8 G9 G8 HA HK SA", discard="S7"):
    west = f"GA GK GO H9 H8 H7 S8 {discard}"
    state = quodlibet.position(fill(hand, west, "EK", "EO"), contract)
    return play(state, f"EA {discard} EK EO").view(0)


def test_sampled_deals_keep_the_voids_and_are_otherwise_even():
    view = west_is_void_in_acorns("minus")
    deals = [hands_of(deal) for deal in sample(view, 900, np.random.default_rng(1))]
    assert all(hands[0] == view.hand and {*map(len, hands)} == {7} for hands in deals)
    assert not any(card.suit == "E" for hands in deals for card in hands[1])
    # West has 7 of the 18 cards that are no acorns, and the other two share the rest.
    seats = Counter(seat for hands in deals for seat in range(4) if Card("GA") in hands[seat])
    assert [seats[s] / 900 for s in (1, 2, 3)] == pytest.approx(
        [7 / 18, 11 / 36, 11 / 36], abs=0.05
    )


def test_open_hands_are_sampled_as_they_lie():
    state = quodlibet.deal(1, contract="good_hunting")
    assert (sample(state.view(0), 5, np.random.default_rng(1)) == holders(state.hands)).all()


def test_whoever_has_drawn_in_snack_is_dealt_no_jack():
    hands = ["HU H9 EA S7", "GA GK E8 SK", "HX G7 EK S8", "HO G8 SA H7"]
    state = play(quodlibet.position(hands, "snack", piles="GU E9 S9"), "HU draw HX HO")
    deals = sample(state.view(0), 200, np.random.default_rng(1))
    assert set(deals[:, PLACE[Card("EU")]]) == {2, 3, UNDEALT}
    assert ((deals == UNDEALT).sum(axis=1) == 13).all()


MIXED, LOW = "EK E9 E7 GA G8 HO HX S9", "EX E9 E7 GA G8 HO HX S9"
NO_ACORNS, TOPS = "GA GX G7 HK H9 H7 SO S8", "EA EK E7 GK G8 HX H9 S7"
NOW, LATER = True, False
# The idea, when it gains, the better and the worse card, the position, and a change that undoes it.
TRICK_IDEAS = [
    ("give_away", LATER, "HK GA", ("red_ruffians", NO_ACORNS, "E9"), {0: "minus"}),
    ("duck", NOW, "E9 EK", ("minus", MIXED, "EO"), {2: "E8"}),
    ("not_lowest", NOW, "E9 E7", ("bribe", MIXED, "EO E8"), {2: "EO G7"}),
    ("own_costly", NOW, "HX HO", ("queens_and_jacks", MIXED, "H9"), {2: "HK"}),
    ("safe_lead", NOW, "E7 GA", ("minus", MIXED, ""), {"and": "E9 GA"}),
    ("catches", NOW, "E9 EK", ("queens_and_jacks", MIXED, "E8"), {0: "no_hearts"}),
    ("sure_loser", NOW, "G8 GA", ("minus", MIXED, "G7"), {1: TOPS, "and": "G8 GK"}),
    ("stay_low", NOW, "E9 EK", ("minus", MIXED, "E8"), {2: "E8 G7 G9"}),
    ("hard_to_duck", NOW, "G9 HX", ("minus", "GA G9 G8 HX EA EK SA SK", ""),
        {1: "GA G9 HX H9 H8 EK SA SK"}),
    ("low_for_free", LATER, "E7 E9", ("bribe", MIXED, "EO G7"), {2: "EO G9"}),
    ("low_early", LATER, "E7 E9", ("bribe", MIXED, "EO"), {0: "minus"}),
    ("duck_high", LATER, "EK E7", ("minus", MIXED, "EA"), {2: "EO"}),
    ("free_trick", LATER, "EK E7", ("first_three_and_last", MIXED, "EO", 4), {3: 3}),
    ("take_early", LATER, "EK E7", ("no_hearts", MIXED, "EO E8"), {2: "EO H8"}),
    ("stuck", LATER, "EK E9", ("minus", MIXED, "E8 G7 G9"), {2: "E8 G7"}),
    ("discard", LATER, "GA G7", ("minus", NO_ACORNS, "E9"), {2: "G9"}),
    ("void", LATER, "S9 HX", ("minus", MIXED, ""), {1: "EK E9 S7 GA G8 HO HX S9"}),
    ("guard", LATER, "HX G8", ("minus", MIXED, ""), {1: "EK E9 E7 G9 G8 HO HX S9"}),
    ("exit", LATER, "HO S8", ("minus", "EK E9 E7 GA G8 HO HX S8", ""),
        {1: "EK E9 E7 GA HA HO S8 SA"}),
    ("high_early", LATER, "HO HX", ("minus", MIXED, ""), {2: "HK"}),
    ("shorten", LATER, "G8 E9", ("minus", "EX E9 E8 G9 G8 HO HX S9", ""),
        {1: "EX E9 E8 G9 G8 GX HX S9"}),
    ("block", NOW, "EK E7", ("bad_neighbor", MIXED, "E8 EO"), {2: "EO E8"}),
    ("past_right", NOW, "GA HX", ("bad_neighbor", MIXED, ""), {0: "plus"}),
    ("sure_trick", NOW, "EK E7", ("plus", MIXED, "E8 EO EX"), {2: "E8 EO"}),
    ("go_high", NOW, "EK E7", ("plus", MIXED, "E8 EO"), {2: "E8 EA"}),
    ("on_lead", LATER, "EK E7", ("quadrature", MIXED, "EO", 3), {3: 2}),
    ("win_cheaply", LATER, "E9 EK", ("plus", MIXED, "E8 G7 G9"), {2: "E8 G7"}),
    ("drive_out", LATER, "E9 GA", ("plus", MIXED, ""), {1: LOW}),
    ("save_winner", LATER, "G8 GA", ("quadrature", MIXED, "G9"), {1: TOPS, "and": "G8 GK"}),
    ("take_lead", LATER, "EK E7", ("quadrature", MIXED, "EO", 2), {2: "EA"}),
    ("keep_cover", LATER, "S7 G8", ("plus", "GK G8 HX H9 H8 S9 S8 S7", "E9"),
        {1: "GU G8 HX H9 H8 S9 S8 S7"}),
    ("save_high", LATER, "HX HO", ("plus", MIXED, "HA"), {2: "HA HK"}),
    ("keep_stopper", LATER, "H7 GX", ("plus", "GA GX HA HK HO HU H7 G7", "E9"),
        {1: "GA GX G9 G8 G7 HK HO H7"}),
    ("keep_lead", LATER, "GA E7", ("plus", LOW, ""), {1: TOPS, "and": "GK E7"}),
]  # fmt: skip


@pytest.mark.parametrize(("name", "at_once", "cards", "position", "change"), TRICK_IDEAS)
def test_an_idea_in_a_trick_holds_here_but_not_nearby(name, at_once, cards, position, change):
    assert named(idea_for(at_trick(*position), *parse(cards), at_once)) == name
    near = at_trick(*(change.get(n, part) for n, part in enumerate(position)))
    assert named(idea_for(near, *parse(change.get("and", cards)), at_once)) != name


def test_a_void_counts_only_once_it_has_been_shown():
    hand, cards = "EA E9 E8 G9 G8 HA HK SA", parse("G9 E9")
    assert named(idea_for(west_is_void_in_acorns("minus"), *cards, NOW)) == "void_behind"
    assert named(idea_for(at_trick("minus", hand), *cards, NOW)) != "void_behind"


SNACK_IDEAS = [
    ("own_way", "HX EO", "HX H8 EO S7", "HX S8 EO S7"),
    ("block_row", "EO HX", "HX EO S8 S7", "HX EO H8 H7"),
    ("long_way", "HX EO", "HX H7 EO EK", "HX H9 EO EK"),
    ("next_card", "HX EO", "HX H9 EO EA", "HX H9 EO EK"),
    ("more_own", "HX EO", "HX H9 H8 EO EK", "HX H9 S8 EO EK"),
]


@pytest.mark.parametrize(("name", "cards", "hand", "near"), SNACK_IDEAS)
def test_an_idea_in_snack_holds_here_but_not_nearby(name, cards, hand, near):
    assert named(idea_for(at_snack(hand, "HU EU"), *parse(cards))) == name
    assert named(idea_for(at_snack(near, "HU EU"), *parse(cards))) != name


CHOICE_IDEAS = [
    ("fits", "plus minus", "EA EK GA GK HA HO SU S9", "EO EU GO GU HO HU SU S9"),
    ("misfits", "plus minus", "EO EU GO GU HO HU SU S9", "EX EU GX GU HX HU SU S9"),
    ("afresh", "open_trousers good_hunting", "EO EU GO GU HO HU SU S9", "EX EU GX GU HX HU SU S9"),
]


@pytest.mark.parametrize(("name", "contracts", "hand", "near"), CHOICE_IDEAS)
def test_an_idea_for_the_dealer_holds_here_but_not_nearby(name, contracts, hand, near):
    picks = [Pick(each) for each in contracts.split()]
    assert named(idea_for(at_choice(hand, picks[0].contract), *picks)) == name
    assert named(idea_for(at_choice(near, picks[0].contract), *picks)) != name


def test_a_choice_is_called_indifferent_only_if_the_cards_prove_it():
    assert named(indifference(at_trick("minus", "E9 E8 GA GK GO HA HK SA", "EO"))) == "touching"
    assert indifference(at_trick("minus", "E9 E7 GA GK GO HA HK SA", "EO")) is None
    assert named(indifference(at_snack("HO HK HA EO EK EA", "HU EU"))) == "closed_rows"
    assert indifference(at_snack("HO HK HA EO EK", "HU EU")) is None
    hands = fill("EA", "GA GK GO GU GX G9 G8 HK", "SO H7 H8 H9 HX HU HO HA", "E7")
    state = quodlibet.position(hands, "red_ruffians")
    assert named(indifference(play(state, "EA HK SO E7").view(0))) == "all_gone"
    assert indifference(play(state, "EA HK H7 E7").view(0)) is None


def test_no_skill_counts_in_open_trousers_alone():
    view = quodlibet.deal(1, contract="open_trousers").view(0)
    for move in view.legal_moves():
        verdict = COACH.judge(view, move, "1")
        assert (named(verdict.idea), verdict.sound, verdict.cost) == ("no_skill", True, 0)
    assert named(COACH.judge(at_trick("plus", MIXED), None, "1").idea) != "no_skill"


def test_every_idea_has_its_positions():
    tested = {row[0] for row in (*TRICK_IDEAS, *SNACK_IDEAS, *CHOICE_IDEAS)}
    tested |= {"void_behind", "touching", "closed_rows", "all_gone", "no_skill"}
    assert {key[7:] for key in catalogue("en") if key.startswith("idea.q_")} == tested


def test_catching_a_ruffian_is_a_mistake_with_its_price_and_a_layout():
    view = at_trick("red_ruffians", "HA H7 EX E9 E7 G9 G8 S7", "H9 HK H8")
    verdict = COACH.judge(view, Card("HA"), "1")
    assert (verdict.mistake, verdict.best, named(verdict.idea)) == (True, Card("H7"), "duck")
    assert 35 < verdict.cost <= 50
    layout = verdict.idea.layout
    assert [len(hand) for hand in layout.hands] == [0, 7, 7, 7]
    assert str(layout.threat).startswith("Here the ace of hearts takes the trick, for +50.")


def test_the_dealer_is_told_to_play_plus_with_top_cards():
    verdict = COACH.judge(at_choice("EA EK GA GK HA HK SA SK", "plus"), Pick("minus"), "1")
    assert (verdict.mistake, verdict.best, named(verdict.idea)) == (True, Pick("plus"), "fits")


def test_a_mistake_that_the_course_teaches_names_its_maxim():
    view = at_trick("queens_and_jacks", "EA E7 GX G9 G8 H8 H7 S7", "E9 E8 EX")
    verdict = COACH.judge(view, Card("E7"), "1")
    assert (verdict.mistake, named(verdict.idea)) == (True, "free_trick")
    assert "Lose the trick with the highest card you can" in str(verdict.remarks[0])


def swapped(state, rng):
    """Another deal that looks the same to the seat to act."""
    others = [seat for seat in range(4) if seat != state.to_act]
    piles = getattr(state, "piles", ())
    pool = [card for cards in (*(state.hands[s] for s in others), *piles) for card in cards]
    rng.shuffle(pool)
    hands = [tuple(pool.pop() for _ in h) if s in others else h for s, h in enumerate(state.hands)]
    more = {"piles": tuple(tuple(pool.pop() for _ in pile) for pile in piles)} if piles else {}
    return replace(state, hands=tuple(hands), **more)


@pytest.mark.parametrize("contract", [None, *(c for c in SKILLED if c != "good_hunting")])
def test_hints_and_verdicts_agree_and_ignore_hidden_cards(contract):
    for state in decisions(quodlibet.deal(5, contract=contract), 5)[:9:8]:
        twin, move = swapped(state, random.Random(1)), state.legal_moves()[-1]
        assert twin.hands != state.hands
        view, twin_view = state.view(state.to_act), twin.view(state.to_act)
        hint, verdict = COACH.judge(view, None, "7"), COACH.judge(view, move, "7")
        assert verdict == COACH.judge(twin_view, move, "7")
        assert hint == COACH.judge(twin_view, hint.best, "7")
        assert not hint.mistake
        assert verdict.best == hint.best == bots.choose(twin_view, "strong", "7").move
        for each in (hint, verdict):
            threat = [each.idea.layout.threat] if each.idea and each.idea.layout else []
            assert all(Voice(lang)(m) for lang in ("en", "de") for m in (*each.reasons, *threat))


def test_a_set_deal_played_by_its_hints_has_no_mistake():
    game = QuodlibetLesson("test").play_deal("no_hearts", seed=22).source.activity
    while not game.over:
        if game.my_turn:
            game = game.act(Action(Verb.HINT)).act(Action(Verb.TICK))
            game = game.act(Action(Verb.MOVE, str(game.advice.best)))
        else:
            game = game.act(Action(Verb.TICK))
    review = game.act(Action(Verb.REVIEW))
    while review.overview is None:
        review = review.act(Action(Verb.TICK))
    assert {decision.fair.played == decision.fair.best for decision in review.decisions} == {True}


def test_numpy_waits_for_the_coach():
    program = """
import sys
from cardlib import bots
from cardlib.games import quodlibet
import cardlib.lessons.quodlibet.stage
view = quodlibet.deal(1, contract="minus").view(0)
bots.choose(view, "steady")
assert "numpy" not in sys.modules
bots.choose(view, "strong")
assert "numpy" in sys.modules and "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)
