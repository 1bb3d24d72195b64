"""The Stock: passed hands pay into it, and the next Rufer plays for it. Nothing doubles it."""

from __future__ import annotations

from dataclasses import replace

from cardlib.games.schafkopf.contracts import Contract, Rules
from cardlib.games.schafkopf.scoring import PASSED_OUT, Result
from cardlib.message import Message


def after_four_passes(rules: Rules, stock: int) -> Result:
    if rules.all_pass != "stock" or rules.tariff is None:
        return PASSED_OUT
    price = rules.tariff.rufer
    reason = Message("stock.paid_in", price=price, stock=stock + 4 * price)
    return Result((-price,) * 4, 0, reason, carried=stock + 4 * price)


def settled(result: Result, contract: Contract, stock: int) -> Result:
    if contract.kind != "rufer":
        return replace(result, carried=stock, stock_news=Message("stock.stays", stock=stock))
    share = stock // 2 if result.won else -(stock // 2)
    scores = tuple(score + share * (s in result.side) for s, score in enumerate(result.scores))
    carried = 0 if result.won else 2 * stock
    key = "stock.won" if result.won else "stock.doubled"
    news = Message(key, stock=stock, share=stock // 2, carried=carried)
    return replace(result, scores=scores, carried=carried, stock_news=news)
