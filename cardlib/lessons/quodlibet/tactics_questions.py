"""Which card to play, as the coach judges it from one seat's own cards and the tricks so far."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from cardlib.cards import Card
from cardlib.game import Move, replaced
from cardlib.game.advice import Verdict
from cardlib.games import quodlibet
from cardlib.games.quodlibet.bots import aims
from cardlib.games.quodlibet.choosing import Pick
from cardlib.games.quodlibet.contracts import RANKING, WANTS_TRICKS
from cardlib.games.quodlibet.trick_deal import TrickState, TrickView, allowed
from cardlib.lessons.quodlibet.stage import rule_card, table
from cardlib.message import Message
from cardlib.teaching.scene.parts import Audience, Scene
from cardlib.teaching.scene.trick_table import tricks_so_far
from cardlib.teaching.table.judged import Judged
from cardlib.teaching.tutor.question import ANSWER, Answer


def situation(view: TrickView) -> str:
    if not view.trick.cards:
        return "lead"
    return "follow" if RANKING.in_suit(view.hand, view.trick.cards[0].suit) else "discard"


def played_views(contract: str, tricks: int, rng: random.Random) -> Iterator[TrickView]:
    """Endless turns with a choice, after so many tricks of `steady` bots."""
    while True:
        state = quodlibet.deal(rng.getrandbits(32), dealer=rng.randrange(4), contract=contract)
        assert isinstance(state, TrickState)
        while state.to_act is not None and len(state.tricks) <= tricks:
            view = state.view(state.to_act)
            if len(state.tricks) == tricks and len(view.legal_moves()) > 1:
                yield view
            state = state.play(aims.steady(view).move)


@dataclass(frozen=True)
class BestCard(Judged[TrickView]):
    skill = "best_card"

    def judge_each(self, rng: random.Random) -> Mapping[Move, Verdict]:
        from cardlib.games.quodlibet.coach.verdicts import judge_each  # numpy

        return judge_each(self.view, rng)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        view = shown = self.view
        if solved:
            card = Card(solved[0])
            hands = replaced(view.hands, view.seat, tuple(c for c in view.hand if c != card))
            trick = replace(view.trick, cards=(*view.trick.cards, card))
            shown = replace(view, hands=hands, trick=trick)
        return Scene(
            self.say("prompt" if view.trick.cards else "prompt_lead", number=view.number),
            rule_card(view.contract, view.rules) if aid else Pick(view.contract).name,
            (table(shown, ANSWER),),
            beside=(tricks_so_far(view.tricks),) if view.tricks else (),
            audience=Audience(view.seat),
        )

    def nudge(self) -> Message:
        wanted = self.view.contract in WANTS_TRICKS
        return self.say("nudge_wanted" if wanted else f"nudge_{situation(self.view)}")

    def fallacy(self, verdict: Verdict) -> Message | None:
        view, strength = self.view, RANKING.strength
        assert isinstance(verdict.played, Card)
        assert isinstance(verdict.best, Card)
        lowest = min(strength[card] for card in allowed(view.contract, view.hand, view.trick))
        too_low = strength[verdict.played] == lowest < strength[verdict.best]
        return self.say("not_lowest") if too_low and view.contract not in WANTS_TRICKS else None

    def similar_views(self, rng: random.Random) -> Iterator[TrickView]:
        views = played_views(self.view.contract, len(self.view.tricks), rng)
        for view in views:
            if situation(view) == situation(self.view):
                yield view
