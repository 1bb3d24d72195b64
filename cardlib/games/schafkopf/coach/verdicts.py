"""The verdict on a card, a Kontra or a Re."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cardlib.cards import Card
from cardlib.game import Move
from cardlib.game.advice import Grade, Idea, Verdict
from cardlib.game.weighing import Weighing, estimate
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.bots import talking
from cardlib.games.schafkopf.bots.maxims import Counting
from cardlib.games.schafkopf.calls import Call, read_any_move
from cardlib.games.schafkopf.coach import bids, conventions, ducking_ideas, ideas
from cardlib.games.schafkopf.coach.options import Options
from cardlib.games.schafkopf.coach.proofs import Proof
from cardlib.games.schafkopf.coach.prospects import sure_cards, tenths
from cardlib.games.schafkopf.coach.scale import DOUBT, SCALE, as_worth, has_tariff, table_score
from cardlib.message import Message

ALIKE = 1  # in the units of `Options.worth`
# The playouts underrate a declarer, who knows more than their players do.
TO_DOUBLE = {"kontra": 0.66, "re": 0.72}


def judge(view: View, rng: random.Random, move: Move | str | None = None) -> Verdict:
    if move is not None:
        move = read_any_move(move, None if view.contract else view.auction)
    if not view.contract:
        return bids.verdict(view, move)
    options = Options(view, rng)
    if isinstance(move, Call):
        return _on_doubling(options, move)
    verdict = _on_card(options, move if isinstance(move, Card) else options.best)
    for call in view.doubles():
        if verdict.sound and (doubling := _on_doubling(options, call)).best == call:
            return _without_doubling(doubling, move) if move else doubling
    return verdict


def _on_card(options: Options, card: Card) -> Verdict:
    view, best = options.view, options.best
    score = Weighing({each: table_score(view, p) for each, p in options.prospects.items()})
    cost = max(score.gain(best, card).mean, 0)
    verdict = Verdict(card, best, cost=cost, estimates=score.estimates(), deals=options.deals)
    if card is best:
        idea, remarks = _why_best(options)
        return replace(verdict, idea=idea, remarks=remarks)
    if proof := options.proof(card):
        grade = SCALE.grade(options.worth.gain(best, card)).at_best(Grade.MISTAKE)
        idea, why = _idea(options, best, [card]), _proved(proof, card)
        if idea and proof.better is not best:  # the advised card comes first
            both = Message("why.besides", idea.why.cards, first=idea.why, second=why)
            return replace(verdict, grade=grade, idea=replace(idea, why=both))
        return replace(verdict, grade=grade, idea=idea, remarks=(why,))
    grade, maxim = _grade(options, card), conventions.broken(view, options.usual, card)
    if grade is Grade.SOUND and Counting(view).are_equals(card, best):
        return replace(verdict, grade=grade, idea=_equals(card, best))
    if grade is Grade.SOUND:
        idea = None if maxim else _idea(options, card, _rivals(options, card))
        excuse = SCALE.excuse(options.worth.gain(best, card))
        return replace(verdict, grade=grade, idea=idea, remarks=(excuse,))
    idea, remarks = _idea(options, best, [card]), () if maxim else _exception(options, best)
    if not idea:
        remarks += (maxim,) if maxim else ()
        remarks += (options.contrast(best, card).in_figures(),)
        if card is options.usual.move:  # no reproach for following the course without an idea
            grade = Grade.INACCURACY
    return replace(verdict, grade=grade, idea=idea, remarks=remarks)


def _proved(proof: Proof, card: Card) -> Message:
    key = "sampled_proof" if not proof.certain else "proof_always" if proof.least else "proof"
    figures = {"gap": round(proof.mean), "least": proof.least, "deals": proof.solved}
    return Message(f"why.{key}", (), better=proof.better, card=card, **figures)


def _grade(options: Options, card: Card) -> Grade:
    """A mistake must cost something by the tariff, since card points alone pay nothing.

    Long playouts may be biased, but an ace or ten given to a lost trick is an error however early.
    """
    view, best = options.view, options.best
    loss, gift = (
        options.worth.gain(best, card),
        options.by_points and options.contrast(best, card).is_gift,
    )
    grade = SCALE.grade(loss, 0 if gift else DOUBT.get(len(view.hand), 0))
    if gift and loss.exceeds(ALIKE):
        grade = grade.at_best(Grade.INACCURACY)
    if grade is Grade.SOUND or not options.worse_with_open_cards(card):
        return Grade.SOUND
    costs_money = options.pays.gain(best, card).exceeds(0.5)
    return grade if costs_money else Grade.INACCURACY


def _equals(*cards: Card) -> Idea:
    return Idea("equals", Message("why.equals", cards, cards=cards))


def _why_best(options: Options) -> tuple[Idea | None, tuple[Message, ...]]:
    best, usual, rivals = options.best, options.usual, _rivals(options, options.best)
    others = [card for card in options.worth.ranked() if card is not best]
    if not others:
        return None, (usual.reason,)
    if all(Counting(options.view).are_equals(best, other) for other in others):
        return _equals(best, *others), ()
    remarks = _exception(options, best)
    if idea := _idea(options, best, rivals or others):
        return idea, remarks
    if not rivals:
        return None, (Message("why.alike"),)
    maxim = None if remarks else conventions.broken(options.view, usual, rivals[0])
    return None, (*remarks, maxim or options.contrast(best, rivals[0]).in_figures())


def _rivals(options: Options, card: Card) -> list[Card]:
    """The cards that a sensible player might choose instead: the usual one, and the next best."""
    gain = {other: options.worth.gain(card, other).mean for other in options.worth.ranked()}
    usual = [other for other in gain if other is options.usual.move and gain[other] > 0]
    worse = [other for other in gain if gain[other] > ALIKE and other not in usual]
    return [other for other in usual + worse if other is not options.best][:2]


def _idea(options: Options, card: Card, rivals: Sequence[Card]) -> Idea | None:
    counting = Counting(options.view)
    contrasts = [options.contrast(card, c) for c in rivals if not counting.are_equals(card, c)]
    return ideas.find(contrasts) if options.by_points else ducking_ideas.find(contrasts)


def _exception(options: Options, card: Card) -> tuple[Message, ...]:
    maxim = conventions.broken(options.view, options.usual, card)
    return (Message("why.exception", maxim=maxim),) if maxim else ()


def _on_doubling(options: Options, call: Call) -> Verdict:
    """It pays if the speaker's side wins more often than not."""
    view, card = options.view, options.best
    prospect = options.prospects[card]
    chance, sure = prospect.won.mean(), sure_cards(view, prospect)
    score = table_score(view, prospect)
    # On a tally nobody pays, but the doubled point goes to one side or the other.
    extra = score if has_tariff(view) else np.sign(prospect.pays) * 2 ** len(view.doublings.reasons)
    pays = Weighing[Move]({call: score + extra, card: score})
    verdict = Verdict(call, call, estimates=pays.estimates(), deals=options.deals)
    facts = {"call": call.name, "sure": sure, "tenths": tenths(prospect)}
    if sure and chance > TO_DOUBLE[str(call)]:
        return replace(verdict, idea=Idea("double", Message("why.double", sure, **facts)))
    grade = SCALE.grade(as_worth(estimate(-prospect.pays), prospect.stake))
    verdict = replace(verdict, best=card, cost=max(pays.gain(card, call).mean, 0))
    if grade is Grade.SOUND or talking.doubling(view):
        return replace(verdict, grade=Grade.SOUND, remarks=(Message("why.bold_double", **facts),))
    return replace(verdict, grade=grade, idea=Idea("double", Message("why.no_double", **facts)))


def _without_doubling(doubling: Verdict, card: Move) -> Verdict:
    """A sound card, where the hint was to double first."""
    doubled, plain = doubling.estimates.values()
    estimates, cost = {doubling.best: doubled, card: plain}, max(doubled.mean - plain.mean, 0)
    return replace(doubling, played=card, grade=Grade.INACCURACY, cost=cost, estimates=estimates)
