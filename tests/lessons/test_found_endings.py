"""The stored endings, and the searches that prove them, against plain play of the rules."""

import random
from dataclasses import replace

import pytest

from cardlib.games.schafkopf import Contract
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.games.schafkopf.contracts import points
from cardlib.lessons.quodlibet.endings import QuodlibetEnding, random_ending
from cardlib.lessons.quodlibet.endings import levels as quodlibet
from cardlib.lessons.schafkopf.endings import HiddenEnding, SchafkopfEnding
from cardlib.lessons.schafkopf.endings import levels as schafkopf
from cardlib.lessons.schafkopf.positions import random_positions
from cardlib.teaching.table.puzzles import puzzle_idea, stored, wrong_moves
from cardlib.text import Voice

each_game = pytest.mark.parametrize("game", [schafkopf, quodlibet], ids=["schafkopf", "quodlibet"])
each_level = pytest.mark.parametrize("level", range(1, 6))


def minimax(worlds, seat, worth):
    """What the seat is sure of in all these states, which it cannot tell apart."""
    if worlds[0].to_act is None:
        return worth(worlds[0])
    moves = {move for world in worlds for move in world.legal_moves()}
    afters = ([w.play(move) for w in worlds if move in w.legal_moves()] for move in moves)
    return (max if worlds[0].to_act == seat else min)(minimax(a, seat, worth) for a in afters)


@pytest.mark.parametrize("contract", [Contract("wenz"), Contract("solo", "G")], ids=str)
@pytest.mark.parametrize(("cards", "most_deals", "positions"), [(2, 90, 12), (3, 6, 4)])
def test_the_sure_points_are_those_of_playing_every_deal_out(
    contract, cards, most_deals, positions
):
    for state in random_positions(contract, cards, random.Random(0)):
        seat = state.declarer
        known = Deduction(state.view(seat))
        if state.to_act != seat or not 1 < known.count <= most_deals:
            continue

        def taken(end, seat=seat):
            return sum(points(trick.cards) for trick in end.tricks if trick.winner == seat)

        worlds = [replace(state, hands=hands) for hands in known.deals()]
        for card, sure in HiddenEnding(state, seat).values(state).items():
            assert sure == minimax([world.play(card) for world in worlds], seat, taken)
        if not (positions := positions - 1):
            break


@pytest.mark.parametrize("contract", [*quodlibet.CONTRACTS, "bad_neighbor"])
def test_quodlibets_search_gives_what_playing_every_card_out_does(contract):
    rng = random.Random(contract)
    for seat in range(3):
        state = random_ending(contract, 3, rng)
        ending = QuodlibetEnding(state, seat)
        for card, value in ending.values(state).items():
            after = state.play(card)
            assert value == minimax([after], seat, lambda end, s=seat: -end.result().scores[s])


@each_game
@each_level
def test_200_in_a_row_do_not_repeat(game, level):
    forms = stored(game.FOUND, level)
    assert len(set(forms)) == len(forms) >= 200


@each_game
@each_level
def test_a_sample_is_still_proved_and_explained(game, level):
    """If this fails after a change to the bots or ideas, run tools/find_endings.py."""
    for seed in range(0, 200, 100 if level == 5 else 40):
        goal = game.fresh_ending(level, seed)
        ending, state = goal.ending, goal.state
        assert goal.my_turn
        assert len(state.hands[goal.seat]) == game.LEVELS[level].cards
        assert goal.target == max(ending.values(state).values())
        assert puzzle_idea(ending, game.LEVELS[level])
        right = ending.best_move(state)
        told = ending.explain(state, right, ending.tempting(state, right, wrong_moves(ending)))
        for language in ("en", "de"):
            assert "None" not in " ".join(
                map(Voice(language), (told.nudge, *told.why, *told.why_not))
            )
        if ending.hidden:  # no luck saves an unsafe first card
            real = SchafkopfEnding(state).values(state)
            assert all(real[card] < goal.target for card in wrong_moves(ending))
