"""Betting by the pot and the odds against random hands. Only `strong` reads the betting."""

from __future__ import annotations

import random
from dataclasses import dataclass

from cardlib.game import Bot, Choice, Move
from cardlib.game.advice import Verdict
from cardlib.games.grobhaeusern import Bet, View
from cardlib.games.grobhaeusern.betting import ANSWER, STAKE
from cardlib.message import Message

TRIALS = 2000


@dataclass(frozen=True)
class Temperament:
    respect: float  # how much each raise by another seat lowers the bot's hopes
    optimism: float  # it calls as if its chance were this many times higher
    bluffs: float  # the share of weak options that it raises anyway

    def __call__(self, view: View, rng: random.Random) -> Choice:
        from cardlib.games.grobhaeusern.odds import win_chance  # numpy, only once a bot plays

        betting = view.betting
        if betting.task == STAKE:
            return Choice(Bet("stake"), Message("wager.must_stake"))
        rivals = len(betting.live) - 1
        raw = win_chance(view.hand, rivals, betting.rules, TRIALS, rng.getrandbits(32)).value
        raised = sum(bet.action == "raise" and seat != view.seat for _, seat, bet in betting.log)
        chance = raw ** (1 + self.respect * raised)
        odds = Message(
            "wager.wary" if chance < raw else "wager.odds", raw=raw, chance=chance, rivals=rivals
        )
        if betting.task == ANSWER:
            cost = betting.to_call(view.seat)
            # In the first phase those behind are likely to call too, and a fold may cost a top-up.
            behind = sum(map(betting.to_call, betting.live)) - cost if betting.phase == 1 else 0
            price = cost / (view.pot + cost + behind)
            action = "call" if chance * self.optimism >= price else "fold"
            key = "hopeful" if action == "call" and chance < price else action
            return Choice(Bet(action), Message(f"wager.{key}", odds=odds, cost=cost, price=price))
        fair = 1 / (rivals + 1)
        edge = (chance - fair) / (1 - fair)
        most = betting.rules.max_raise
        if edge > 0.25:
            return Choice(
                Bet("raise", max(1, round(edge * most))), Message("wager.value", odds=odds)
            )
        if rng.random() < self.bluffs:
            return Choice(Bet("raise", rng.randint(1, most)), Message("wager.bluff", odds=odds))
        return Choice(Bet("decline"), Message("wager.decline", odds=odds))


def judge(view: View, rng: random.Random, move: Move | str | None = None) -> Verdict:
    from cardlib.games.grobhaeusern.coach import verdicts  # numpy, which rule lessons do without

    return verdicts.judge(view, rng, move)


LEVELS: dict[str, Bot[View]] = {
    "beginner": Temperament(respect=0.0, optimism=2.5, bluffs=0.04),
    "steady": Temperament(respect=0.4, optimism=1.15, bluffs=0.1),
    "strong": lambda view, rng: judge(view, rng).choice,
}
