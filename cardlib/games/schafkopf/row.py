"""A hand as a score pad knows it: what was played and how it ended, but none of its cards."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardlib.games.schafkopf import ramsch, stock
from cardlib.games.schafkopf.contracts import ALL_KINDS, Aim, Contract, Rules
from cardlib.games.schafkopf.scoring import TO_WIN, Result, price_items, seat_scores, why_schneider
from cardlib.message import BadInput, Message

MOST_DOUBLINGS = 10  # Legen, Kontra and Re make six, and some tables go on


@dataclass(frozen=True)
class Row:
    kind: str  # of contract, or "pass" for four passes
    side: tuple[int, ...] = ()  # the declaring seats; in a Ramsch, the one with most card points
    won: bool = False  # a Ramsch is won by a Durchmarsch
    schneider: bool = False
    schwarz: bool = False
    points: int | None = None  # of the side; they take the place of `won` and `schneider`
    tout: bool = False
    runners: int = 0
    jungfrauen: int = 0
    doublings: int = 0


def contract_of(row: Row, rules: Rules) -> Contract:
    """The suit bears on no price, so any will do."""
    suit = "E" if ALL_KINDS[row.kind].names_suit else None
    return Contract(row.kind, suit, row.tout, rules.short)


def check_points(points: int) -> None:
    if not 0 <= points <= 120:
        raise BadInput(Message("row.points", points=points))


def settle_row(row: Row, rules: Rules, in_stock: int = 0) -> Result:
    """What `State.result` gives for a hand that ends like this. An impossible one is refused."""
    if row.kind == "pass":
        return stock.after_four_passes(rules, in_stock)
    contract = contract_of(row, rules)
    _check(row, contract)
    if contract.aim is Aim.FEW_POINTS:
        reason = Message("row.durchmarsch" if row.won else "row.ramsch")
        jungfrauen = [Message("row.jungfrau")] * row.jungfrauen
        result = ramsch.priced(row.side[0], row.won, jungfrauen, reason, rules.tariff)
    else:
        result = _declared(row, contract, rules)
    for _ in range(row.doublings):
        result = result.doubled(Message("row.doubled"))
    return stock.settled(result, contract, in_stock) if in_stock else result


def _check(row: Row, contract: Contract) -> None:
    name, trumps = Message(f"kind.{row.kind}"), len(contract.ranking.trumps)
    players = max(contract.side_size, 1)
    if len(set(row.side) & {0, 1, 2, 3}) != players or len(row.side) != players:
        raise BadInput(Message("row.side", name=name, count=players))
    if row.points is not None:
        check_points(row.points)
        if row.schwarz and 0 < row.points < 120:
            raise BadInput(Message("row.not_schwarz", points=min(row.points, 120 - row.points)))
    if not 0 <= row.runners <= trumps:
        raise BadInput(Message("row.too_many_runners", name=name, trumps=trumps))
    if not 0 <= row.jungfrauen <= (0 if row.won else 2):
        raise BadInput(Message("row.too_many_jungfrauen"))
    if not 0 <= row.doublings <= MOST_DOUBLINGS:
        raise BadInput(Message("row.too_many_doublings", most=MOST_DOUBLINGS))


def _declared(row: Row, contract: Contract, rules: Rules) -> Result:
    if contract.aim is Aim.SHOWN:
        row = replace(row, won=True, runners=contract.tricks)
    if row.points is None or contract.aim is not Aim.MOST_POINTS:
        won, reason = row.won, Message("row.won" if row.won else "row.lost")
        schneider = Message("row.schneider") if row.schneider or row.schwarz else None
    else:
        won, schneider = row.points >= TO_WIN, why_schneider(row.points)
        key = "score.won" if won else "score.lost"
        reason = Message(key, points=row.points, rest=120 - row.points)
    margins = [each for each in (schneider, row.schwarz and Message("score.schwarz")) if each]
    why_runners = Message("row.runners", count=row.runners)
    items = price_items(contract, margins, row.runners, why_runners, rules.tariff)
    scores = seat_scores(items, row.side, won, rules.tariff)
    return Result(scores, row.points or 0, reason, won, row.side, items)
