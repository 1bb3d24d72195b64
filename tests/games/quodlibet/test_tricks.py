import pytest

from cardlib import IllegalMove, bots
from cardlib.cards import DECK, parse
from cardlib.game.tricks import Trick
from cardlib.games import quodlibet
from cardlib.games.quodlibet import Rules
from cardlib.games.quodlibet.contracts import RANKING, penalties
from support import codes, fill, play

SUITS = [DECK[start : start + 8] for start in range(0, 32, 8)]


def won_by(*winners):
    return [Trick(RANKING, seat, parse("EA EK E9 E8")) for seat in winners]


SPREAD = won_by(0, 1, 1, 2, 1, 0, 0, 2)  # three, three, two and none


@pytest.mark.parametrize(
    ("contract", "rules", "scores"),
    [
        ("plus", Rules(), (-30, -30, -20, 100)),
        ("plus", Rules(austrian_plus=True), (50, 50, 60, 100)),
        ("minus", Rules(), (30, 30, 20, 0)),
        ("bad_neighbor", Rules(), (0, 30, 30, 20)),
        ("first_three_and_last", Rules(), (10, 50, 50, 0)),
        ("open_trousers", Rules(), (-30, -30, -20, 0)),
        ("open_trousers", Rules(costly_trousers=True), (30, 30, 20, 0)),
        ("good_hunting", Rules(), (30, 30, 20, 0)),
        ("quadrature", Rules(), (0, 0, -120, 0)),
    ],
)
def test_an_ordinary_deal(contract, rules, scores):
    assert penalties(contract, SPREAD, rules).scores == scores


@pytest.mark.parametrize(
    ("contract", "scores"),
    [
        ("plus", (-80, 100, 100, 100)),
        ("minus", (100, 0, 0, 0)),
        ("bad_neighbor", (0, 100, 0, 0)),
        ("red_ruffians", (80, 0, 0, 0)),
        ("first_three_and_last", (110, 0, 0, 0)),
        ("no_hearts", (120, 0, 0, 0)),
        ("queens_and_jacks", (200, 0, 0, 0)),
        ("bribe", (1200, 0, 0, 0)),  # each lead is the earliest of four equals, and wins
        ("open_trousers", (100, 0, 0, 0)),
        ("good_hunting", (100, 0, 0, 0)),
        ("quadrature", (-120, 0, 0, 0)),
    ],
)
def test_one_seat_takes_all_eight(contract, scores):
    state = quodlibet.position(SUITS, contract, dealer=3)
    while state.to_act is not None:
        state = state.play(state.legal_moves()[0])
    assert state.result().scores == scores


@pytest.mark.parametrize(
    ("contract", "cards", "scores"),
    [
        ("red_ruffians", "HX HK HA H8", (0, 0, 50, 0)),
        ("red_ruffians", "SO HO SK H8", (0, 0, 30, 0)),
        ("red_ruffians", "S8 SO HK S7", (0, 100, 0, 0)),
        ("no_hearts", "GO HA HX G7", (30, 0, 0, 0)),
        ("no_hearts", "HX HU H7 GA", (0, 50, 0, 0)),
        ("no_hearts", "H9 HO H8 HK", (0, 0, 0, 100)),
        ("queens_and_jacks", "EK EO GO E8", (60, 0, 0, 0)),
        ("queens_and_jacks", "EU EO E7 E8", (0, 150, 0, 0)),
        ("queens_and_jacks", "SO SU HO HU", (200, 0, 0, 0)),
        ("bribe", "GX GA G9 H7", (0, 30, 0, 20)),
        ("bribe", "GX GA H8 G8", (0, 30, 20, 0)),
        ("bribe", "E8 GK HX S9", (150, 0, 0, 0)),
    ],
)
def test_one_trick(contract, cards, scores):
    result = penalties(contract, [Trick(RANKING, 0, parse(cards))])
    assert result.scores == scores
    assert all(str(item.reason) for item in result.items)


HANDS = fill("GX E7 H7 S7", "GK G7 EO HU SA SK SO SU", "", "")


def test_following_knows_no_trumps():
    assert codes(quodlibet.position(HANDS, "minus").play("GX").legal_moves()) == {"GK", "G7"}


def test_open_trousers_hides_exactly_your_own_cards_and_plays_by_place():
    state = quodlibet.position(HANDS, "open_trousers")
    assert [all(hand) for hand in state.view(1).hands] == [True, False, True, True]
    assert state.view(1).hands[1] == (None,) * 8
    state = play(state, "#1 #3")
    assert state.trick.cards == parse("GX EO")
    assert codes(state.legal_moves()) == {f"#{place}" for place in range(1, 9)}
    held, not_held = (str(state.view(2).objection(card)) for card in (state.hands[2][0], "GK"))
    assert held == not_held
    with pytest.raises(IllegalMove, match="#1 to #8"):
        state.play("#9")


def test_good_hunting_shows_all():
    assert all(map(all, quodlibet.position(HANDS, "good_hunting").view(2).hands))


@pytest.mark.parametrize(
    ("contract", "card"),
    [
        ("plus", "GA"),
        ("minus", "GU"),
        ("bad_neighbor", "GA"),
        ("quadrature", "G7"),
        ("bribe", "GU"),
    ],
)
def test_each_contract_has_its_own_aim(contract, card):
    hands = fill("GA GU G7 EA EK EO EU EX", "G8", "G9", "GK")
    state = play(quodlibet.position(hands, contract, dealer=0), "G8 G9 GK")
    assert str(bots.choose(state.view(0)).move) == card
