import pytest

from cardlib import IllegalMove
from cardlib.games import schafkopf
from cardlib.games.schafkopf import Contract, Match, Rules
from support import codes, fill, play, playout

HANDS = fill("EO GO HA EA E7 G7 SU H9", "GA SA HO SO EU GU HU HX", "", "")
EVERYTHING = Rules(tout=True, house_contracts=True)


def auction(moves, rules=Rules(), forehand=0):  # noqa: B008
    return play(schafkopf.position(HANDS, forehand=forehand, rules=rules), moves)


@pytest.mark.parametrize(
    ("moves", "legal"),
    [
        ("", "pass rufer wenz solo"),
        ("pass", "pass wenz solo"),  # seat 1 can call no ace
        ("rufer pass", "pass wenz solo"),
        ("wenz", "pass solo"),
        ("pass solo", "pass"),
    ],
)
def test_only_a_higher_kind_may_be_named(moves, legal):
    assert [str(move) for move in auction(moves).legal_moves()] == legal.split()


def test_house_contracts_and_touts_rank_in_order():
    kinds = ["farbgeier", "geier", "farbwenz", "wenz", "solo"]
    ladder = ["rufer", *kinds, *(f"{kind} tout" for kind in kinds)]
    start = auction("", EVERYTHING)
    for height, bid in enumerate(ladder):
        assert codes(start.play(bid).legal_moves()) == {"pass", *ladder[height + 1 :]}


def test_the_winner_names_the_ace_afterwards_and_forehand_leads():
    state = auction("pass pass rufer pass", forehand=2)
    assert (state.to_act, codes(state.legal_moves())) == (0, {"call GA"})
    state = state.play("call Gras-Sau")
    assert (state.contract, state.declarer, state.side) == (Contract("rufer", "G"), 0, (0, 1))
    assert state.to_act == 2


def test_a_solo_may_name_any_suit_and_a_wenz_names_none():
    solo = auction("rufer solo pass pass")
    assert codes(solo.legal_moves()) == {"trumps E", "trumps G", "trumps H", "trumps S"}
    assert auction("rufer wenz pass pass").contract == Contract("wenz")


@pytest.mark.parametrize(
    ("moves", "move", "cause"),
    [
        ("wenz", "wenz", "earlier stands"),
        ("solo", "wenz", "outranks"),
        ("pass", "rufer", "either hold the ace or have no plain card"),
        ("", "geier", "not played under this table's rules"),
        ("", "solo tout", "not played"),
        ("", "EO", "auction comes first"),
        ("rufer pass pass pass", "call EA", "hold it yourself"),
        ("rufer pass pass pass", "call SA", "Unter of bells is a trump"),
        ("rufer pass pass pass", "call HA", "it is a trump"),
        ("rufer pass pass pass", "EO", "Call an ace"),
        ("wenz pass pass pass", "pass", "auction is over"),
        ("pass pass pass pass", "EO", "deal is over"),
    ],
)
def test_refusals(moves, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        auction(moves).play(move)


def test_the_sheet_adds_up_and_the_deal_moves_left_even_after_four_passes():
    match = Match(Rules(tariff=schafkopf.Tariff()))
    match = match.after(play(match.deal(1), "pass pass pass pass"))
    assert (match.totals, match.deal(2).to_act) == ((0, 0, 0, 0), 1)
    last = playout(match.deal(2).play("solo"), 2)[-1]
    assert match.after(last).after(last).totals == tuple(2 * s for s in last.result().scores)
    with pytest.raises(ValueError, match="not over"):
        match.after(match.deal(3))
