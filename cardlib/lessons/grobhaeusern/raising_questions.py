"""What to bet, as the coach judges it from the hand and the others' bets."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from cardlib.game import Move
from cardlib.game.advice import Verdict
from cardlib.games.grobhaeusern import Bet, View, deal
from cardlib.games.grobhaeusern.betting import OPTION
from cardlib.games.grobhaeusern.bots import LEVELS
from cardlib.lessons.grobhaeusern.stage import STAGE
from cardlib.message import Message
from cardlib.teaching.scene.parts import Scene, Text
from cardlib.teaching.table.judged import Judged
from cardlib.teaching.tutor.question import Answer


@dataclass(frozen=True)
class BestBet(Judged[View]):
    skill = "best_bet"

    def judge_each(self, rng: random.Random) -> Mapping[Move, Verdict]:
        from cardlib.games.grobhaeusern.coach.verdicts import judge_each  # numpy

        return judge_each(self.view, rng)

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        view, scene = self.view, STAGE.scene(self.view)
        prompt = self.say(view.betting.task, cost=view.betting.to_call(view.seat))
        return replace(scene, prompt=prompt, ladder=scene.ladder if aid else None)

    def options(self) -> dict[str, Text]:
        return {str(bet): bet.name for bet in self.view.legal_moves()}

    def nudge(self) -> Message:
        betting = self.view.betting
        if betting.task != OPTION:
            return self.say("nudge_answer")
        return self.say("nudge_early" if betting.phase == 1 else "nudge_option")

    def rule(self) -> Message:
        """Against the costliest error, which may be the size of a raise."""
        worst = max(self.verdicts.values(), key=lambda verdict: verdict.cost)
        return worst.idea.lesson if worst.idea and not worst.sound else super().rule()

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        more = () if self.rule() == super().rule() else (self.rule(),)
        return (*super().why_right(answer), *more)

    def fallacy(self, verdict: Verdict) -> Message | None:
        played, best, betting = verdict.played, verdict.best, self.view.betting
        assert isinstance(played, Bet)
        assert isinstance(best, Bet)
        if played.chips == betting.rules.max_raise and best.chips:
            return self.say("not_the_most")
        return self.say("no_proof") if played.action == "fold" and betting.raises else None

    def similar_views(self, rng: random.Random) -> Iterator[View]:
        like = self.view.betting
        while True:
            seats = len(like.stakes)
            state = deal(
                rng.getrandbits(32), seats, dealer=rng.randrange(seats), held=self.view.held
            )
            views = []
            while state.to_act is not None and state.betting.phase <= like.phase:
                view = state.view(state.to_act)
                if (view.seat, view.betting.phase, view.betting.task) == (0, like.phase, like.task):
                    views.append(view)
                state = state.play(LEVELS["steady"](view, rng).move)
            yield from rng.sample(views, min(len(views), 1))
