"""An idea in words: its hints, the maxim that it breaks, and the refutation of the wrong card."""

from __future__ import annotations

from cardlib.cards import Card
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf import State
from cardlib.games.schafkopf.contracts import POINTS, points
from cardlib.lessons.schafkopf.endings.ideas import FAT, find, prize
from cardlib.lessons.schafkopf.endings.lines import Lines, trick_with, trumped
from cardlib.message import Message, Seat
from cardlib.teaching.table.ending import Explanation

SHORT_HAND = 3
# What goes wrong without these is told by the card that changes sides.
PLAIN_FAULT = ("partner_void", "overtake", "save_trump", "keep", "to_partner", "count")


def maxim_for(wrong: Card, right: Card, state: State, allies: tuple[int, ...]) -> str | None:
    """The taught maxim that speaks for the wrong card and against the right one."""
    trick, order = state.trick, state.trick.ranking
    if not trick.cards:
        return _lead_maxim(wrong, right, state, allies)
    fatter = POINTS[wrong.rank] >= FAT > POINTS[right.rank]
    if trick.winner in allies:
        return "smear" if fatter and not order.is_trump(wrong) else None
    if not order.beats(wrong, trick.best):
        dearer = POINTS[right.rank] > POINTS[wrong.rank]
        return "cheap" if dearer and not order.beats(right, trick.best) else None
    if fatter:
        return "bring_home"
    return "overtake" if order.beats(right, wrong) and POINTS[right.rank] < FAT else None


def _lead_maxim(wrong: Card, right: Card, state: State, allies: tuple[int, ...]) -> str | None:
    is_trump, ace = state.trick.ranking.is_trump, state.bound_ace
    theirs = [card for seat in range(4) if seat not in allies for card in state.hands[seat]]
    if state.declarer in allies:
        if is_trump(wrong) and not is_trump(right) and any(map(is_trump, theirs)):
            return "draw_trumps"
    elif ace and state.trick.ranking.in_suit((wrong, right), ace.suit) == (wrong,):
        return "search"
    elif is_trump(right) and not is_trump(wrong):
        return "plain_lead"
    plain = not is_trump(wrong) and not is_trump(right)
    return "cash" if plain and wrong.rank == "A" != right.rank else None


def _exception(lines: Lines) -> tuple[Message, ...]:
    maxim = maxim_for(lines.wrong, lines.right, lines.before, lines.allies)
    # The maxims for following speak only of tricks that are safe, or that are lost anyway.
    if maxim in ("smear", "bring_home", "overtake") and not lines.ours(lines.bad[0]):
        return ()
    if maxim is None or (maxim == "cheap" and lines.ours(lines.good[0])):
        return ()
    return (Message("ending.exception", maxim=Message(f"ending_maxim.{maxim}")),)


def _plain_fault(lines: Lines) -> Message:
    first, card = lines.bad[0], prize(lines)
    if lines.leading and not lines.ours(first) and (trumped(first) or lines.gained(lines.wrong)):
        key, trick = "trumped" if trumped(first) else "beaten", first
    else:
        trick = trick_with(card, lines.bad)
        key = "escapes" if trick.best == card else "lost"
    facts = {"wrong": lines.wrong, "rival": Seat(trick.winner), "card": trick.best, "prize": card}
    return Message(f"ending_fault.{key}", **facts)


def _told(trick: Trick) -> Message:
    key = "holds" if trick.winner == trick.leader else "trumped" if trumped(trick) else "beaten"
    return Message(
        f"ending_trick.{key}",
        leader=Seat(trick.leader),
        led=trick.cards[0],
        seat=Seat(trick.winner),
        card=trick.best,
        points=points(trick.cards),
    )


def _refutation(lines: Lines) -> tuple[Message, ...]:
    """The wrong card's line, up to the last trick that is lost."""
    last = max(place for place, trick in enumerate(lines.bad) if not lines.ours(trick))
    return (Message("ending_trick.opening"), *map(_told, lines.bad[: last + 1]))


def _supposition(lines: Lines, rival: object) -> Message:
    """The hand that matters, or else all three, if they are short enough to read."""
    if rival is None and len(lines.hand) > SHORT_HAND:
        rival = next(trick.winner for trick in lines.bad if not lines.ours(trick))
    hands = [
        Message("blind_ending.holds", seat=Seat(seat), cards=hand)
        for seat, hand in enumerate(lines.before.hands)
        if seat != lines.seat and rival in (seat, None)
    ]
    if len(hands) == 1:
        return Message("blind_ending.suppose", hand=hands[0])
    return Message("blind_ending.suppose_all", first=hands[0], second=hands[1], third=hands[2])


def explanation(lines: Lines, supposed: bool = False) -> Explanation:
    name, facts = find(lines)

    def say(part: str) -> Message:
        return Message(f"ending_{part}.{name}", right=lines.right, wrong=lines.wrong, **facts)

    # An idea about the wrong card itself would name that card twice.
    its_own_victim = lines.leading and lines.wrong in (facts.get("victim"), facts.get("card"))
    return Explanation(
        name,
        nudge=say("nudge"),
        rule=say("rule"),
        gain=say("gain"),
        fault=_plain_fault(lines) if name in PLAIN_FAULT or its_own_victim else say("fault"),
        exception=_exception(lines),
        layout=(_supposition(lines, facts.get("rival")),) if supposed else (),
        refutation=_refutation(lines),
    )
