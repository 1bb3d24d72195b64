"""`steady` against random play in Ramsch, Bettel and Hochzeit, and what its doublings gain."""

from itertools import count, islice

from cardlib.games import schafkopf
from cardlib.lessons.schafkopf.tables import table_rules
from playing import played
from report import interval


def _declared(seed, rules):
    start = schafkopf.deal(seed, table_rules(rules), seed % 4)
    return played(start, lambda _: "steady", seed, until=lambda state: state.contract)[-1]


def _starts(kind, deals):
    """Deals in which four `steady` bots come to this contract."""
    starts = (_declared(seed, kind) for seed in count())
    return islice((s for s in starts if s.contract and s.contract.kind == kind), deals)


def _gain(start, seed):
    """The score that a seat gains by playing `steady`, where the three others play at random."""

    def score(seat, level):
        last = played(start, lambda s: level if s == seat else "random", seed)[-1]
        return last.result().scores[seat]

    return sum(score(seat, "steady") - score(seat, "random") for seat in range(4)) / 4


def _doublings(deals):
    """What each Kontra and each Re brought its speaker, among four `steady` bots."""
    gains = {"kontra": [], "re": []}
    for seed in count():
        last = played(_declared(seed, "kontra"), lambda _: "steady", seed)[-1]
        said, scores = last.terms.doublings, last.result().scores
        if said.kontra is not None:
            # Without the Kontra there would have been no Re either.
            plain = scores[said.kontra] / (2 if said.re is None else 4)
            gains["kontra"].append(scores[said.kontra] - plain)
        if said.re is not None:
            gains["re"].append(scores[said.re] / 2)
        if len(gains["kontra"]) == deals:
            break
    return gains


def figures(deals):
    gains = {
        f"{kind}_steady_over_random": [_gain(s, n) for n, s in enumerate(_starts(kind, deals))]
        for kind in ("ramsch", "bettel", "hochzeit")
    }
    gains |= {f"{call}_gain": some for call, some in _doublings(deals).items() if len(some) > 1}
    return {name: interval(some) for name, some in gains.items()}
