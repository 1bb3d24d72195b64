"""What each coach says of some seeded moves. A notebook of test_live_site.py imports this."""

import random

from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.games.grobhaeusern.coach.verdicts import judge as judge_bet
from cardlib.games.quodlibet.coach.verdicts import judge as judge_quodlibet
from cardlib.games.schafkopf.coach.verdicts import judge

HANDS = [
    "EO GO HU HX H9 H7 EA G7",
    "HO S8 EK EU SO GU HA SK",
    "GA GX SU E9 E8 SA S9 S7",
    "HK H8 GK G9 G8 EX E7 SX",
]


def of_a_deal(coach, state, turns):
    rng = random.Random(2)
    for turn in range(max(turns) + 1):
        move = rng.choice(state.legal_moves())
        if turn in turns:
            verdict = coach(state.view(state.to_act), random.Random(1), move)
            yield [str(verdict.best), *(round(e.mean, 3) for e in verdict.estimates.values())]
        state = state.play(move)


def verdicts():
    rules = schafkopf.Rules(bettel=True, all_pass="ramsch")
    deals = [
        (judge, schafkopf.deal(3, rules), [0]),
        (judge, schafkopf.position(HANDS, "ramsch", rules=rules), [0, 6]),
        (judge_bet, grobhaeusern.deal(3), [1, 2]),
    ]
    for contract in ("rufer G", "wenz", "bettel"):
        deals.append((judge, schafkopf.position(HANDS, contract, declarer=0, rules=rules), [1, 4]))
    for contract in ("minus", "snack"):
        deals.append((judge_quodlibet, quodlibet.deal(3, contract=contract), [5, 11]))
    return [list(of_a_deal(*each)) for each in deals]
