"""Grobhäusern's strong level, hints and review."""

import random
from dataclasses import replace

import numpy as np
import pytest

from cardlib import bots
from cardlib.cards import DECK
from cardlib.game import replay
from cardlib.game.dealing import seeded
from cardlib.games.grobhaeusern import Bet, Match, Rules, deal, evaluate, position
from cardlib.games.grobhaeusern.betting import read_bet
from cardlib.games.grobhaeusern.coach import ideas, playouts, sampling
from cardlib.games.grobhaeusern.coach.options import Facts, compared, often
from cardlib.games.grobhaeusern.coach.players import Players
from cardlib.games.grobhaeusern.coach.verdicts import judge
from cardlib.games.grobhaeusern.odds import all_hands, win_chance
from cardlib.lessons.grobhaeusern.stage import STAGE
from cardlib.message.catalogues import catalogue
from cardlib.teaching.classroom.projector import Projector
from cardlib.teaching.table.play import Play
from cardlib.text import Voice
from games import GAMES, twins
from support import Driver, play

TWO = "stake, call, decline"  # each of these ends the first phase
FOUR = "stake, call, call, call, decline"
SIX = "stake, call, call, call, call, call, decline"
VARIANTS = [
    (2, Rules()),
    (8, Rules()),
    (5, Rules(krikelkrakel=True, wild="jacks_and_nines")),
    (3, Rules(wild="jacks", min_stake=2, max_raise=9, max_raises=2)),
    (4, Rules(faerbeln=True)),
    (6, Rules(cards=5)),
]


def view_of(hand, players, bets, held=0):
    """The seat to act after these bets holds the hand."""
    seat, own = play(deal(0, players), bets).to_act, hand.split()
    rest = [card.code for card in DECK if card.code not in own]
    hands = [own * (each == seat) for each in range(players)]
    hands = [" ".join(cards + [rest.pop() for _ in range(4 - len(cards))]) for cards in hands]
    return play(position(hands, held=held), bets).view(seat)


def facts_of(view):
    rng = np.random.default_rng(1)
    deals = sampling.suggested(view, 1500, rng)
    return Facts(
        view, deals, playouts.prospects(view, deals, view.legal_moves(), Players(4, 1500, rng))
    )


def moments(players, rules, seed):
    """A deal of loose bets, in which nobody folds at once."""
    state, rng = deal(seed, players, rules, seed % players, held=seed % 2 * 8), random.Random(seed)
    while state.to_act is not None:
        yield state
        moves = state.legal_moves()
        state = state.play(rng.choice([*moves, *[m for m in moves if m.action == "call"] * 3]))


# The idea, a position with the bet played, and what changes in a near one where it does not hold.
IDEAS = [
    ("held_pot", "H9 EO", 6, "stake", 12, "fold", {"held": 0}),
    ("draw", "EU GU", 3, "stake", 0, "fold", {"hand": "EU G8"}),
    ("price", "EA EK G7 H8", 2, f"{TWO}, raise 1", 0, "fold", {"hand": "E8 E7 G7 H8"}),
    ("pot_grows", "EO SA", 4, "stake", 0, None, {"bets": "stake, fold, fold"}),
    ("cheap_look", "GO EA", 2, "stake", 0, None, {"bets": "stake, call, raise 4"}),
    ("staked", "H9 H8 SO E9", 2, "stake, call, raise 4, call, decline, raise 2", 0, "call",
     {"bets": f"{TWO}, raise 2"}),
    ("raise_tells", "SX GX H9 GK", 2, f"{TWO}, raise 4", 0, "call", {"hand": "GA GX H9 GK"}),
    ("crowd", "HO HU EK E9", 6, f"{SIX}, raise 2", 0, "call",
     {"players": 2, "bets": f"{TWO}, raise 2"}),
    ("no_draw", "E7 HO", 6, "stake, fold, call, call", 0, "call", {"hand": "H7 HO"}),
    ("too_dear", "G8 G7 S9 H8", 2, f"{TWO}, raise 2", 0, "call", {"hand": "G8 G7 G9 H8"}),
    ("more_to_pay", "SK S9 S7 EA", 6, f"{SIX}, raise 2, call", 12, "call", {"hand": "SK S9 S7 SA"}),
    ("raise_more", "GX EX HX G7", 2, TWO, 0, "raise 1", {"hand": "GX E9 H8 G7"}),
    ("raise_less", "S7 GU GK E8", 4, FOUR, 12, "raise 4", {"hand": "SA GA HA EA"}),
    ("raise_or_nothing", "GA GK GU E7", 2, TWO, 0, "decline", {"bets": f"{TWO}, raise 1, call"}),
    ("value", "GA GK GU G7", 2, f"{TWO}, raise 1, call", 0, "decline", {"hand": "G8 EK HU G7"}),
    ("build_the_pot", "SU SA", 4, "stake, fold, fold, call", 0, "decline", {"hand": "EU SA"}),
    ("pressure", "G8 G7", 2, "stake, call", 0, "raise 3", {"held": 60}),
    ("cheap_shot", "G8 GK EO SU", 2, TWO, 12, "decline", {"held": 0}),
    ("cap", "G7 GX S8 GO", 4,
     f"{FOUR}, raise 1, call, call, call, decline, raise 3, call, call, call",
     0, "raise 3", {"bets": f"{FOUR}, raise 3, call, call, call"}),
    ("wait", "HU S7", 3, "stake, call, call", 0, "raise 4", {"hand": "HU HA"}),
    ("weak", "EU G8 SO HX", 2, TWO, 0, "raise 3", {"hand": "GU G8 GO HX"}),
    ("better_hands_call", "E9 GA G8 S7", 2, f"{TWO}, decline", 0, "raise 3",
     {"hand": "G9 GA G8 S7"}),
]  # fmt: skip


@pytest.mark.parametrize(("name", "hand", "players", "bets", "held", "bet", "change"), IDEAS)
def test_an_idea_holds_here_and_not_next_door(name, hand, players, bets, held, bet, change):
    here = {"hand": hand, "players": players, "bets": bets, "held": held}
    played = bet and read_bet(bet)
    verdict = judge(view_of(**here), seeded(1), played)
    if name == "pressure":  # the bluff is only as good as declining, so the verdict says no more
        idea = ideas.explain(facts_of(view_of(**here)), played, verdict.best)
        verdict = replace(verdict, best=played, idea=idea)
    assert verdict.idea.name == f"g_{name}"
    for language in ("en", "de"):
        assert all(map(Voice(language), (*verdict.reasons, verdict.idea.lesson)))
    near, other = facts_of(view_of(**here | change)), played or Bet("fold")
    assert f"g_{name}" not in [idea.name for idea in ideas.findings(near, verdict.best, other)]


def test_every_idea_is_tested():
    named = {key.removeprefix("idea.g_") for key in catalogue("en") if key.startswith("idea.g_")}
    assert named == {name for name, *_ in IDEAS}


@pytest.mark.parametrize(
    ("hand", "players", "bets", "held", "bet", "maxim"),
    [
        ("SX GX H9 GK", 2, f"{TWO}, raise 4", 0, "call", "cost ÷ (pot + cost)"),
        ("SK S9 S7 EA", 6, f"{SIX}, raise 2, call", 12, "call", "cost ÷ (pot + cost)"),
        ("EU GU", 3, "stake", 0, "fold", "cost ÷ (pot + cost)"),
        ("H8 SU SX HO", 2, f"{TWO}, raise 3, call", 0, "raise 4", "to raise with a good hand"),
    ],
)
def test_a_taught_bet_is_a_mistake_only_with_its_maxim_named(hand, players, bets, held, bet, maxim):
    verdict = judge(view_of(hand, players, bets, held), seeded(1), read_bet(bet))
    assert verdict.mistake
    assert verdict.idea
    assert maxim in str(verdict.reasons[0])


def test_a_mistake_against_the_course_needs_no_excuse():
    verdict = judge(view_of("G8 G7 S9 H8", 2, f"{TWO}, raise 4"), seeded(1), Bet("call"))
    assert verdict.mistake
    assert not verdict.remarks


@pytest.mark.parametrize(("players", "rules"), VARIANTS)
def test_strong_plays_the_hint_and_a_hint_is_never_a_mistake(players, rules):
    for state in list(moments(players, rules, 1))[::3]:
        view = state.view(state.to_act)
        hint = STAGE.coach().judge(view, None, "7")
        assert bots.choose(view, "strong", "7").move == hint.best in view.legal_moves()
        assert STAGE.coach().judge(view, hint.best, "7") == hint
        assert not hint.mistake
        assert all(map(Voice("de"), STAGE.coach().judge(view, view.legal_moves()[-1], "7").reasons))


@pytest.mark.parametrize(("players", "rules"), VARIANTS)
def test_the_playout_keeps_the_rules_of_the_engine(players, rules, monkeypatch):
    """With bets that hang only on the seat and its cards, both must move the same chips."""

    class ByCards:
        def calls(self, key, price):
            return key % 4 > 0

        def raises(self, key):
            return np.maximum(0, key % 5 - 2)

    def key_of(table, phase, seat, at):
        return table.deals.hands[seat][table.deal[at]] + table.top[at]

    monkeypatch.setattr(playouts._Table, "_turn", key_of)
    for start in list(moments(players, rules, 3))[1::2]:
        view, rng = start.view(start.to_act), np.random.default_rng(0)
        deals = sampling.suggested(view, 4, rng)
        for bet, prospect in playouts.prospects(
            view, deals, view.legal_moves()[:3], ByCards()
        ).items():
            for rows, chips in zip(deals.hands.T, prospect.chips, strict=True):
                betting = view.betting.after(bet)
                while betting.to_act is not None:
                    key = int(rows[betting.to_act]) + max(betting.stakes)
                    answer = Bet("call" if key % 4 else "fold")
                    option = Bet("raise", key % 5 - 2) if key % 5 > 2 else Bet("decline")
                    betting = betting.after(answer if betting.task == "answer" else option)
                hands = tuple(tuple(DECK[c] for c in all_hands(rules.cards)[row]) for row in rows)
                result = replace(start, betting=betting, hands=hands).result()
                score = result.scores[view.seat] + result.carried / players
                assert chips == pytest.approx(score + view.betting.stakes[view.seat])


def test_the_chance_is_the_counted_one_until_a_raise_lowers_it():
    hand = "GA GK H9 S7"
    quiet, raised = (facts_of(view_of(hand, 2, bets)) for bets in (TWO, f"{TWO}, raise 4"))
    assert quiet.against_random == pytest.approx(win_chance(hand).value, abs=0.03)
    assert 0.1 < raised.chance < quiet.chance - 0.2


def test_the_layout_is_a_hand_that_beats_ours_and_shares_no_card_with_it():
    view = view_of("SX GX H9 GK", 2, f"{TWO}, raise 4")
    theirs, ours = judge(view, seeded(1)).idea.layout.hands
    assert not ours
    assert not set(theirs) & set(view.hand)
    assert evaluate(theirs) > evaluate(view.hand)


def test_two_chances_that_differ_never_read_the_same():
    assert str(often(0.26)) == "About 1 time in 4"
    assert str(compared(0.24, 0.26)) == "A little less often"
    assert str(compared(0.03, 0.02)) == "About 1 time in 33"


@pytest.mark.parametrize(
    "game", [game for game in GAMES if "grob" in game.name], ids=lambda g: g.name
)
def test_no_hint_verdict_or_move_changes_with_the_hidden_cards(game):
    pairs = [pair for pair in (twins(game, seed) for seed in range(6)) if pair]
    assert pairs
    for pair in pairs:
        said = []
        for state in pair:
            view = state.view(state.to_act)
            table = Driver(Play(STAGE, state, view.seat, match=Match(len(state.hands))))
            verdict = STAGE.coach().judge(view, view.legal_moves()[-1], "1")
            said.append((bots.choose(view, "strong", 1), verdict, table.click("hint").wait().html))
        assert said[0] == said[1]


def test_a_strong_bots_reason_keeps_its_hand_secret():
    reason = bots.choose(view_of("GA GK GU E7", 2, TWO), "strong", 1).reason
    assert not reason.cards
    assert "flush" not in str(reason)


def review(own, other, bet):
    bets = ["stake", "call", "decline", "decline", "raise 4", bet, "decline"]
    states = replay(position([own, other]), bets[: 7 if bet == "call" else 6])
    return Driver(Play.after(STAGE, states)).click("review").wait()


def test_a_good_call_that_lost_is_bad_luck():
    text = review("GA GK GU E7", "H7 H8 H9 HX", "call").click("show:1").text
    assert "Bad luck, not a mistake" in text
    assert "4 chips better off" in text


def test_a_bad_call_that_won_is_a_mistake_and_has_a_better_line():
    board = review("G8 G7 S9 H8", "E7 GK SO HX", "call")
    assert "Better: Fold" in board.text
    assert "you got away with it" in board.text
    assert "One thing to remember" in board.text
    assert "One way the cards may lie" in board.text
    assert board.activity.shown.hindsight == {Bet("call"): 2 + 4, Bet("fold"): 0}
    assert board.click("line").activity.states[-1].result().winner == 1


def test_a_good_fold_to_a_better_hand_is_simply_sound():
    text = review("G8 G7 S9 H8", "EA EK EO E7", "fold").click("show:1").text
    assert "The best choice." in text
    assert "luck" not in text


def test_a_slip_says_when_a_later_card_comes_from_a_folded_hand():
    """Seven players draw fourteen of the eighteen cards left, so folded ones come back."""
    bets = ["stake", "fold", *["call"] * 6, "decline"]
    states = replay(deal(0, 8), bets)
    rows = Projector(tuple(states))._slip().blocks
    folded = {face.card for face in rows[1].faces}
    later = [face for row in rows for face in row.faces[2:]]
    assert folded & {face.card for face in later}
    for face in later:
        assert ("from" in str(face.caption)) == (face.card in folded)
