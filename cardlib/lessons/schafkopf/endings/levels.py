"""Schafkopf endings for practice, from deals that `steady` bots have played."""

from __future__ import annotations

import random
from dataclasses import replace
from pathlib import Path

from cardlib.cards import SUITS, Card, Hand
from cardlib.games.schafkopf import Contract, State, deal
from cardlib.games.schafkopf.bots import steady
from cardlib.games.schafkopf.contracts import KINDS
from cardlib.games.schafkopf.setup import declared
from cardlib.lessons.schafkopf.endings import HiddenEnding, SchafkopfEnding
from cardlib.lessons.schafkopf.stage import STAGE
from cardlib.teaching.table.goal import Goal, set_goal
from cardlib.teaching.table.puzzles import Level, stored_for

LEVELS = {
    1: Level(cards=2, chance=(0.5, 0.5), by_thumb=1),
    2: Level(cards=3, chance=(0.33, 0.67), by_thumb=0.75),
    3: Level(cards=4, chance=(0.22, 0.5), by_thumb=0.5),
    4: Level(cards=4, chance=(0, 0.34), by_thumb=0.25, hidden=True),
    5: Level(cards=5, chance=(0, 0.25), by_thumb=0, hidden=True),
}
UNCOUNTED = 5  # the level at which the learner does the counting
FOUND = Path(__file__).with_name("found.toml")


def played_endings(seed: int, cards: int) -> dict[str, SchafkopfEnding]:
    """The four turns of one trick, by their short forms. Earlier tricks are off the score."""
    state, rng, endings = deal(seed, forehand=seed % 4), random.Random(seed), {}
    while (seat := state.to_act) is not None and len(state.tricks) <= 8 - cards:
        if len(state.tricks) == 8 - cards:
            endings[f"{seed}/{seat}"] = SchafkopfEnding(replace(state, tricks=()), seat)
        state = state.play(steady(state.view(seat), rng).move)
    return endings


def hidden_form(state: State, sure: int) -> str:
    """The contract, its suit, forehand, how many cards are played, the sure points, and the hands.

    A hand begins with its played cards, in their order.
    """
    assert state.contract is not None
    tricks = (*state.tricks, state.trick)
    gone = [[card for trick in tricks if (card := trick.card_of(seat))] for seat in range(4)]
    hands = ("".join(map(str, (*gone[seat], *state.hands[seat]))) for seat in range(4))
    terms = (state.contract.kind, state.contract.suit or "", state.terms.auction.forehand)
    return "/".join(map(str, (*terms, sum(map(len, gone)), sure, *hands)))


def read_hidden(form: str, suits: str = "".join(SUITS)) -> tuple[State, int]:
    """The position and its sure points. Other `suits` change nothing in the play."""
    kind, suit, forehand, played, sure, *written = form.split("/")
    new_suit = dict(zip(SUITS, suits, strict=True))

    def card(code: str) -> Card:
        return Card(code if code[1] in KINDS[kind].trump_ranks else new_suit[code[0]] + code[1])

    hands = [[card(hand[n : n + 2]) for n in range(0, len(hand), 2)] for hand in written]
    state = declared(tuple(map(Hand, hands)), Contract(kind, new_suit.get(suit)), 0, int(forehand))
    for _ in range(int(played)):
        state = state.play(hands[state.to_act or 0].pop(0))
    return state, int(sure)


def fresh_ending(level: int, seed: int, *, one_try: bool = False, position: str = "") -> Goal:
    form = stored_for(FOUND, level, seed)
    if LEVELS[level].hidden:
        # The goal is stored, since proving it takes longer than a learner should wait for cards.
        state, sure = read_hidden(form, "".join(random.Random(seed).sample(SUITS, 4)))
        goal = Goal(
            STAGE, state, ending=HiddenEnding(state, counted=level != UNCOUNTED), target=sure
        )
    else:
        endings = played_endings(int(form.partition("/")[0]), LEVELS[level].cards)
        goal = set_goal(STAGE, endings[form], seed)
    return replace(goal, topic="endings", level=level, one_try=one_try, position=position)
