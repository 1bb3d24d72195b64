"""The verdict on a card, a Kontra or a Re."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace

from cardlib.cards import Card
from cardlib.game import Move
from cardlib.game.advice import Idea, Verdict
from cardlib.game.weighing import Weighing
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.bots import talking
from cardlib.games.schafkopf.bots.maxims import Counting
from cardlib.games.schafkopf.calls import WAIT, Call
from cardlib.games.schafkopf.coach import bids, conventions, ducking_ideas, ideas
from cardlib.games.schafkopf.coach.options import DEALS, Options
from cardlib.games.schafkopf.coach.prospects import sure_cards, tenths
from cardlib.message import Message

ALIKE, MISTAKE = 1, 6  # in the units of `Options.worth`
# The playouts underrate a declarer, who knows more than the maxims do.
TO_DOUBLE, NOT_TO_DOUBLE = {"kontra": 0.66, "re": 0.72}, 0.42


def judge(view: View, rng: random.Random, move: Move | None = None) -> Verdict:
    if not view.contract:
        return bids.verdict(view, move)
    options = Options(view, rng)
    if isinstance(move, Card):
        return _on_card(options, move)
    for call in view.doubles():
        doubling = _on_doubling(options, call)
        if move == call or doubling.best == call:
            return doubling
    return _sound(options, options.best, options.best)


def _idea(options: Options, card: Card, rivals: Sequence[Card]) -> Idea | None:
    equals = [rival for rival in rivals if Counting(options.view).are_equals(card, rival)]
    contrasts = [options.contrast(card, rival) for rival in rivals if rival not in equals]
    if equals and not contrasts:
        return Idea("equals", Message("why.equals", (card, *equals), cards=(card, *equals)))
    return ideas.find(contrasts) if options.by_points else ducking_ideas.find(contrasts)


def _rivals(options: Options, card: Card, played: Card) -> list[Card]:
    """The card played, the usual one, and then the most tempting of those that are worse."""

    def temptation(other: Card) -> tuple[bool, bool, bool, float]:
        gap = options.worth.gain(card, other).mean
        return other is played, other is options.usual.move and gap > 0, gap > ALIKE, -abs(gap)

    return sorted((c for c in options.cards if c is not card), key=temptation, reverse=True)


def _exception(options: Options, card: Card) -> tuple[Message, ...]:
    maxim = conventions.broken(options.view, options.usual, card)
    return (Message("why.exception", maxim=maxim),) if maxim else ()


def _sound(options: Options, played: Card, best: Card) -> Verdict:
    idea, remarks = _idea(options, best, _rivals(options, best, played)), _exception(options, best)
    ranked, usual = options.worth.ranked(), options.usual
    if not idea and len(ranked) > 1 and options.worth.gain(ranked[0], ranked[-1]).mean < ALIKE:
        remarks = (Message("why.alike"),)
    elif not idea:
        remarks += (usual.reason if best is usual.move else Message("why.no_idea", best=best),)
    estimates = options.pays.estimates()
    return Verdict(played, best, idea=idea, remarks=remarks, estimates=estimates, deals=DEALS)


def _on_card(options: Options, card: Card) -> Verdict:
    best, maxim = options.best, conventions.broken(options.view, options.usual, card)
    gap, cost = options.worth.gain(best, card), options.pays.gain(best, card)
    if gap.mean < ALIKE and not maxim:
        return _sound(options, card, card)
    if not (gap.exceeds(MISTAKE) and cost.exceeds(0.5) and options.worse_with_open_cards(card)):
        return _sound(options, card, best)
    idea, remarks = _idea(options, best, [card]), _exception(options, best)
    if maxim:
        remarks = () if idea else (maxim,)
    elif not idea:  # nothing that a learner could have seen speaks against it
        return _sound(options, card, best)
    verdict = Verdict(card, best, estimates=options.pays.estimates(), deals=DEALS)
    return replace(verdict, idea=idea, remarks=remarks, mistake=True, cost=cost.mean)


def _on_doubling(options: Options, call: Call) -> Verdict:
    """It pays if the speaker's side wins more often than not."""
    prospect = options.prospects[options.best]
    chance, sure = prospect.won.mean(), sure_cards(options.view, prospect)
    pays = Weighing({call: 2 * prospect.pays, WAIT: prospect.pays})
    verdict = Verdict(call, call, estimates=pays.estimates(), deals=DEALS)
    facts = {"call": call.name, "sure": sure, "tenths": tenths(prospect)}
    if sure and chance > TO_DOUBLE[str(call)]:
        return replace(verdict, idea=Idea("double", Message("why.double", sure, **facts)))
    idea, cost = Idea("double", Message("why.no_double", **facts)), pays.gain(WAIT, call).mean
    mistake = bool(chance < NOT_TO_DOUBLE and cost > 0 and not talking.doubling(options.view))
    return replace(verdict, best=WAIT, idea=idea, mistake=mistake, cost=cost if mistake else 0)
