import os
import random
import subprocess
import sys
from functools import cache

import pytest

from cardlib import analysis
from cardlib.games import quodlibet, schafkopf
from cardlib.games.schafkopf import Contract
from cardlib.games.schafkopf.analysis import engines
from cardlib.games.schafkopf.contracts import KINDS
from cardlib.lessons.schafkopf.positions import random_start
from cardlib.lessons.schafkopf.stage import STAGE
from cardlib.teaching.table.play import Play
from support import Driver, fill, play, playout

CONTRACTS = [Contract(kind, None if kind in ("wenz", "geier") else "G") for kind in KINDS]


def brute_force(state):
    if state.to_act is None:
        return state.result().card_points
    values = [brute_force(state.play(card)) for card in state.legal_moves()]
    return max(values) if state.to_act in state.side else min(values)


def assert_exact(state):
    expected = {card: brute_force(state.play(card)) for card in state.legal_moves()}
    for engine in (engines.PLAIN, engines.fastest()):
        assert analysis.card_values(state, engine) == expected
        assert analysis.solve(state, engine) == (max if state.to_act in state.side else min)(
            expected.values()
        )


@pytest.mark.slow
@pytest.mark.parametrize("contract", CONTRACTS, ids=lambda contract: contract.kind)
def test_endings_equal_brute_force(contract):
    assert engines.fastest().compiled
    for seed in range(24):
        states = playout(random_start(contract, random.Random(seed)), seed)
        for played in (19, 20 + seed % 4, 24 + seed % 8):
            assert_exact(states[played])
        assert analysis.solve(states[-1]) == states[-1].result().card_points


def test_endings_with_the_ace_still_bound_equal_brute_force():
    deals = (playout(random_start(CONTRACTS[0], random.Random(n)), n) for n in range(400))
    bound = [states[19 + n % 4] for n, states in enumerate(deals) if states[22].bound_ace]
    assert len(bound) >= 30
    for state in bound[:60]:
        assert_exact(state)


def test_running_away_is_searched_only_where_it_is_allowed():
    for held, leads in (("EA EK E9 E8", 8), ("EA EK E9 HK", 6)):
        hands = fill(f"{held} EO GO HO SO", "E7 EX EU GU HU SU HA HX", "", "")
        state = schafkopf.position(hands, "rufer", "E", declarer=1)
        values = analysis.card_values(state)
        assert len(values) == leads
        assert analysis.solve(state) == max(values.values())


def test_whole_deals_are_consistent_along_the_best_line():
    for contract in CONTRACTS:
        state = random_start(contract, random.Random(3))
        value = analysis.solve(state)
        while state.to_act is not None:
            state = state.play(
                next(c for c, v in analysis.card_values(state).items() if v == value)
            )
        assert state.result().card_points == value


TOP_TRUMPS = """
import sys
from cardlib import analysis, bots
from cardlib.games.schafkopf.analysis import engines
from cardlib.games import schafkopf
assert "numba" not in sys.modules
others = [[suit + rank for suit in "EGHS" for rank in ranks] for ranks in ("AX", "K9", "87")]
state = schafkopf.position(["EO GO HO SO EU GU HU SU", *others], "solo", "H")
move = bots.choose(state.view(0), "strong", 1).move
print(analysis.solve(state), engines.fastest().compiled, move in state.hands[0])
"""


@pytest.mark.slow
def test_a_second_process_starts_from_the_cache(tmp_path):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    for _ in range(2):
        said = subprocess.check_output(
            [sys.executable, "-c", TOP_TRUMPS], env=environment, text=True
        )
        assert said.split() == ["120", "True", "True"]
        assert list(tmp_path.rglob("*.nbi"))


@pytest.mark.slow
def test_an_emptied_cache_file_is_made_again(tmp_path):
    code = "from cardlib.games.schafkopf.analysis import engines, search; import numba;"
    code += "print(engines._compiled(numba.njit, 'i8(i8)', search.slot)(1))"
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    for suffix in ("nbi", "nbc", "none"):
        assert (
            subprocess.check_output([sys.executable, "-c", code], env=environment).strip() == b"0"
        )
        assert all(path.stat().st_size for path in tmp_path.rglob("*.nb?"))
        for path in tmp_path.rglob(f"*.{suffix}"):
            path.write_bytes(b"")


@pytest.mark.slow
def test_it_works_without_numba():
    code = TOP_TRUMPS.replace('assert "numba" not in sys.modules', 'sys.modules["numba"] = None')
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert said.split() == ["120", "False", "True"]


@pytest.mark.parametrize(
    ("thing", "cause"),
    [
        (schafkopf.deal(1), "finish the auction"),
        (play(schafkopf.deal(1), "wenz pass pass pass").view(0), "not a view"),
        (quodlibet.deal(1), "another game"),
    ],
)
def test_what_cannot_be_solved_says_why(thing, cause):
    with pytest.raises(ValueError, match=cause):
        analysis.solve(thing)


CLOSE_DEAL = [
    "EO GO EU HA H9 EA G7 S8",
    "HO H7 GK G9 G8 SA SK S9",
    "SO GU HK GA E9 E8 SX S7",
    "HU SU HX H8 EX EK E7 GX",
]


def test_without_numba_a_review_judges_every_card_and_solves_the_last(monkeypatch):
    monkeypatch.setattr(engines, "fastest", cache(lambda: engines.PLAIN))
    start = schafkopf.position(CLOSE_DEAL, "rufer", "G")
    table = Driver(Play.after(STAGE, playout(start, 1))).click("review").wait()
    first, *_, last = table.activity.decisions
    assert first.fair.estimates
    assert not first.hindsight
    assert last.hindsight
