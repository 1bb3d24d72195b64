"""Why one card is better than another where card points win. Each idea checks that it holds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from cardlib.cards import Card
from cardlib.game.advice import Idea
from cardlib.game.tricks import TRUMPS
from cardlib.games.schafkopf.bots.maxims import FAT
from cardlib.games.schafkopf.coach.contrast import (
    CLEARLY,
    OFTEN,
    SURE,
    USUALLY,
    Contrast,
    is_ruffed,
)
from cardlib.games.schafkopf.coach.prospects import Prospect
from cardlib.games.schafkopf.contracts import POINTS, points
from cardlib.games.schafkopf.scoring import SCHNEIDER_LOST, SCHNEIDER_WON
from cardlib.message import Message, Seat, Suit


def _declares(c: Contrast) -> bool:
    return c.view.is_ally(c.view.declarer or 0) is True


def _lone_player_is_next(c: Contrast) -> bool:
    view = c.view
    lone = view.contract is not None and not (view.contract.called_ace or view.couple)
    return lone and view.declarer == (view.seat + 1) % 4


def _in_called_suit(c: Contrast) -> tuple[bool, bool]:
    ace, suit_of = c.view.bound_ace, c.pack.order.suit_of
    called = ace.suit if ace and c.leading else None
    return suit_of[c.best] == called, suit_of[c.other] == called


def search(c: Contrast) -> Idea | None:
    if _in_called_suit(c) == (True, False) and not _declares(c):
        return c.idea("search", card=c.view.bound_ace)
    return None


def shield_ace(c: Contrast) -> Idea | None:
    """The declaring side runs away, or leaves the called suit alone."""
    ace, (best, other) = c.view.bound_ace, _in_called_suit(c)
    if not (ace and _declares(c) and (best or other) and c.gained(ace) > CLEARLY):
        return None
    if best and ace in c.view.hand and c.best is not ace:
        return c.idea("shield_ace", "run_away", ace)
    wording = "ace_waits" if c.other is ace else "shield_ace"
    return None if best else c.idea("shield_ace", wording, ace)


def draw_trumps(c: Contrast) -> Idea | None:
    if not (c.leading and c.is_trump(c.best)) or c.is_trump(c.other):
        return None
    return _drawing(c)


def _drawing(c: Contrast) -> Idea | None:
    out = c.pack.mask(c.seat.trumps_out)
    theirs = np.bitwise_count((c.dealt * ~c.good.allies).sum(axis=0) & out)
    can_draw = _declares(c) or c.seat.is_top(c.best)
    for card in c.fat(c.view.hand if can_draw else ()):
        threatened = c.trumped(c.bad, card).mean() - c.trumped(c.good, card).mean()
        if not c.is_trump(card) and min(threatened, c.gained(card)) > CLEARLY:
            return c.idea("draw_trumps", "draw_first", card)
    held = len(c.pack.order.in_suit(c.view.hand, TRUMPS))
    ours = out.bit_count() + held - theirs if _declares(c) else held
    ahead = (ours >= theirs).mean() > 0.5
    if (theirs > 0).mean() > USUALLY and (ahead or (_declares(c) and c.now < 3)):
        wording = "draw_top" if c.mine(c.good) > SURE else "draw_trumps"
        return c.idea("draw_trumps", wording, count=out.bit_count())
    return None


def keep_drawing(c: Contrast) -> Idea | None:
    """Where nothing tells two trumps apart."""
    return _drawing(c) if c.leading and c.is_trump(c.best) and c.gaps.mean() < 2 else None


def smear(c: Contrast) -> Idea | None:
    ours = c.ours(c.good)
    if (
        c.richer <= 0
        or c.mine(c.good) > OFTEN
        or ours < USUALLY
        or c.leading
        or not c.points_decide
    ):
        return None
    if ours > SURE:
        return c.idea("smear", gap=c.richer)
    ahead = c.good.allies[c.view.trick.winner].mean() > USUALLY
    if ahead and c.view.is_ally(c.view.trick.winner) is None:
        return c.idea("smear", "smear_read", seat=Seat(c.view.trick.winner), gap=c.richer)
    return c.idea("smear", "smear_likely" if ahead else "smear_ahead", gap=c.richer)


def gamble(c: Contrast) -> Idea | None:
    """Points go on a trick that the other side may very well take."""
    ours, trick = c.ours(c.good), c.view.trick
    if c.leading or c.richer < 6 or c.overtakes(c.best) or not CLEARLY < ours < USUALLY:
        return None
    needed = [card for card in c.seat.unseen if c.pack.order.beats(card, trick.best)]
    named = c.view.is_ally(trick.winner) is False and len(needed) == 1
    wording = "gamble_on" if named else "gamble"
    return c.idea("gamble", wording, c.best, needed=tuple(needed), count=round(10 * ours))


def cash_for_smear(c: Contrast) -> Idea | None:
    if not c.leading or c.is_trump(c.best) or not c.seat.is_top(c.best) or c.mine(c.good) < OFTEN:
        return None
    suit_of = c.pack.order.suit_of
    for trick in (each for each in c.view.tricks if suit_of[each.cards[0]] == c.best.suit):
        for card in trick.cards:
            seat = trick.seat_of(card)
            if suit_of[card] != c.best.suit and seat != c.view.seat and c.view.is_ally(seat):
                return c.idea("cash", "cash_smear", seat=Seat(seat), suit=Suit(c.best.suit))
    return None


def _can_catch(c: Contrast, hunter: Card, prey: Card) -> bool:
    """A trump catches a plain card only from a void."""
    if c.is_trump(hunter) and not c.is_trump(prey):
        return not c.seat.length(prey)
    order = c.pack.order
    return order.suit_of[hunter] == order.suit_of[prey] and order.beats(hunter, prey)


def catch(c: Contrast) -> Idea | None:
    """No card in the hand but `other` can do it."""
    prey = [
        card
        for card in c.seat.unseen
        if [own for own in c.view.hand if _can_catch(c, own, card)] == [c.other]
    ]
    for card in c.fat(prey)[:1]:
        caught = c.takes_later(c.good, c.other, card) & ~c.home(c.bad, card)
        if min(caught.mean(), c.gained(card)) > (CLEARLY if c.is_trump(card) else OFTEN):
            return c.idea("catch", card=card)
    return None


def secure(c: Contrast) -> Idea | None:
    higher = c.overtakes(c.other) and c.pack.order.beats(c.best, c.other)
    if c.leading and not (c.is_trump(c.best) and c.is_trump(c.other)):
        return None
    if higher and c.mine(c.good) > USUALLY and c.ours(c.good) - c.ours(c.bad) > CLEARLY:
        drawing = _drawing(c) if c.leading and _declares(c) else None
        return drawing or c.idea("secure", "secure" if c.mine(c.good) > SURE else "secure_likely")
    return None


def bring_home(c: Contrast) -> Idea | None:
    if POINTS[c.best.rank] < FAT or not c.overtakes(c.best) or c.gained(c.best) < CLEARLY / 2:
        return None
    if c.mine(c.good) < 0.5:
        return c.idea("bring_home", "best_chance", c.best) if c.mine(c.good) > OFTEN else None
    return c.idea("cash" if c.leading else "bring_home", card=c.best)


def middle(c: Contrast) -> Idea | None:
    if not _lone_player_is_next(c) or c.now > len(c.good.tricks) - 2:
        return None
    seat = Seat(c.view.declarer or 0)
    if c.leading:
        longer = c.seat.length(c.best) > c.seat.length(c.other) or c.is_trump(c.other)
        plain = not c.is_trump(c.best) and POINTS[c.best.rank] < FAT
        return c.idea("middle", seat=seat) if plain and longer else None
    from_partner = c.mine(c.good) - c.mine(c.bad) > USUALLY and c.ours(c.bad) > USUALLY
    return c.idea("middle", "middle_next", seat=seat) if from_partner else None


def take(c: Contrast) -> Idea | None:
    if c.leading or not c.overtakes(c.best) or c.overtakes(c.other):
        return None
    pot, gain = points(c.view.trick.cards), c.ours(c.good) - c.ours(c.bad)
    if c.mine(c.good) < 0.5:
        return c.idea("push") if c.ours(c.good) >= c.ours(c.bad) else None
    if gain > CLEARLY and pot >= 4:
        return c.idea("take", "take" if c.ours(c.bad) > 1 - SURE else "take_or_lose", points=pot)
    return c.idea("take_lead") if c.now < len(c.good.tricks) - 2 else None


def feed(c: Contrast) -> Idea | None:
    if not c.leading or c.is_trump(c.best):
        return None

    def share(prospect: Prospect) -> float:
        trick = prospect.tricks[c.now]
        return float((is_ruffed(trick, c.pack.trumps) & prospect.is_ours(trick)).mean())

    same_suit = c.best.suit == c.other.suit and not c.is_trump(c.other)
    if same_suit and c.richer > 0 and share(c.good) > 0.4:
        return c.idea("feed", "feed_points", suit=Suit(c.best.suit))
    if share(c.good) > OFTEN and share(c.good) - share(c.bad) > CLEARLY:
        return c.idea("feed", suit=Suit(c.best.suit))
    return None


def spare(c: Contrast) -> Idea | None:
    ours = c.ours(c.bad)
    if c.leading:
        lost = POINTS[c.best.rank] < FAT <= POINTS[c.other.rank] and c.gained(c.other) > CLEARLY
        return c.idea("spare", "hold_back", c.other) if lost else None
    if c.richer > -4 and keep(c):  # an Unter is not kept for its two points
        return None
    if c.richer < -1 and ours < USUALLY and c.points_decide and not c.overtakes(c.best):
        return c.idea("spare", "spare" if ours < 1 - SURE else "spare_likely", gap=-c.richer)
    return None


def enough(c: Contrast) -> Idea | None:
    if c.leading or not (c.overtakes(c.best) and c.pack.order.beats(c.other, c.best)):
        return None
    is_last = len(c.view.trick.cards) == 3
    if c.mine(c.good) > USUALLY and (is_last or c.takes_later(c.good, c.other).mean() > OFTEN):
        return c.idea("enough", "enough" if c.mine(c.good) > SURE else "enough_likely")
    return None


def void(c: Contrast) -> Idea | None:
    plain = [card for card in c.view.hand if not c.is_trump(card)]
    if c.is_trump(c.best) or c.seat.length(c.best) > 1 or (c.leading and len(plain) == 1):
        return None
    suit = c.pack.mask(c.pack.order.in_suit(c.pack.bit, c.best.suit))

    def share(prospect: Prospect) -> float:
        later = prospect.tricks[c.now + 1 :]
        ruffs = [
            (t.lead & suit != 0) & is_ruffed(t, c.pack.trumps) & (t.winner == c.view.seat)
            for t in later
        ]
        return float(np.any(ruffs, axis=0).mean())

    clear = share(c.good) > CLEARLY and share(c.good) - share(c.bad) > CLEARLY / 3
    return c.idea("void", suit=Suit(c.best.suit)) if clear else None


def guard(c: Contrast) -> Idea | None:
    suit = c.pack.order.in_suit(c.view.hand, c.pack.order.suit_of[c.other])
    for card in c.fat(suit):
        guards = c.best not in suit and card is not c.other and POINTS[c.other.rank] < FAT
        if (
            guards
            and not c.leading
            and not c.seat.is_top(card)
            and len(suit) <= 3
            and c.gained(card) > CLEARLY
        ):
            return c.idea("guard", card=card)
    return None


def leave_to_ally(c: Contrast) -> Idea | None:
    ours_anyway = min(c.ours(c.good), c.ours(c.bad)) > USUALLY
    if not (ours_anyway and c.overtakes(c.other)) or c.overtakes(c.best):
        return None
    useful = c.is_trump(c.other) or c.takes_later(c.good, c.other).mean() > OFTEN
    return c.idea("keep", "keep_ours") if useful else None


def keep(c: Contrast) -> Idea | None:
    """`other` takes a trick later, as `best` would not, and that is where the gain comes from."""
    later = c.takes_later(c.good, c.other)
    if later.mean() < OFTEN:
        return None
    if c.leading and c.is_trump(c.best) and c.pack.order.beats(c.other, c.best):
        return c.idea("draw_low") if c.seat.trumps_out and c.richer < 7 else None
    edge = later.mean() - c.takes_later(c.bad, c.best).mean()
    if edge < CLEARLY or c.gaps[later].sum() < c.gaps.sum() / 2:
        return None
    if not c.leading and c.ours(c.good) > USUALLY and c.overtakes(c.other):
        return None
    return _wasted_now(c, float(later.mean()))


def _wasted_now(c: Contrast, later: float) -> Idea | None:
    name = "save_trump" if c.is_trump(c.other) else "keep"
    if c.richer >= 6:
        doomed = c.home(c.bad, c.best).mean() < OFTEN
        return c.idea(name, "lost_anyway") if doomed and c.mine(c.good) < OFTEN else None
    if later - c.mine(c.bad) > OFTEN:
        return c.idea(name, "wasted_sure" if later > 0.95 else "wasted", count=round(10 * later))
    now, then = round(c.haul(c.bad, c.other)), round(c.haul(c.good, c.other))
    fatter = c.mine(c.bad) > USUALLY and later > 0.5 and now < FAT and then - now >= 4
    return c.idea(name, "too_small", now=now, then=then) if fatter else None


def force(c: Contrast) -> Idea | None:
    trick = c.good.tricks[c.now]
    forced = is_ruffed(trick, c.pack.trumps) & ~c.good.is_ours(trick)
    if c.leading and POINTS[c.best.rank] < FAT and forced.mean() > USUALLY:
        return c.idea("force", suit=Suit(c.best.suit))
    return None


def cash(c: Contrast) -> Idea | None:
    top = c.leading and not c.is_trump(c.best) and c.seat.is_top(c.best)
    return c.idea("cash", "cash_top") if top and c.mine(c.good) > 0.5 else None


def push_higher(c: Contrast) -> Idea | None:
    """Both cards go over, and neither is likely to hold."""
    higher = c.overtakes(c.other) and c.pack.order.beats(c.best, c.other)
    cheap = POINTS[c.best.rank] < FAT
    return c.idea("push") if higher and cheap and not c.leading and c.mine(c.good) < 0.5 else None


def play_for(c: Contrast) -> Idea | None:
    """No rule fits, but one ace or ten makes the difference, and it can be seen how."""
    order = c.pack.order
    for card in c.fat((*c.view.hand, *c.seat.unseen))[:1]:
        if c.gained(card) < CLEARLY or card is c.best:
            return None
        if card in c.view.hand:
            return c.idea("play_for", "protect", card)
        if c.overtakes(c.best) and order.beats(c.best, card) and not order.beats(c.other, card):
            alike = order.suit_of[card] == order.suit_of[c.best]
            wording = "draw_out" if c.leading else "shut_out"
            return c.idea("play_for", wording, card) if alike else None
    return None


def leave_trumps(c: Contrast) -> Idea | None:
    defends = c.view.is_ally(c.view.declarer or 0) is False
    plain_instead = c.leading and c.is_trump(c.other) and not c.is_trump(c.best)
    return c.idea("leave_trumps") if defends and plain_instead else None


def risk_little(c: Contrast) -> Idea | None:
    cheaper = c.leading and c.richer < -1 and c.ours(c.bad) < USUALLY
    return c.idea("spare", "spare_likely", gap=-c.richer) if cheaper else None


def discard(c: Contrast) -> Idea | None:
    """`best` is worth next to nothing, now or later."""
    idle = POINTS[c.best.rank] <= min(2, POINTS[c.other.rank]) and c.mine(c.good) < OFTEN
    if idle and c.takes_later(c.bad, c.best).mean() < OFTEN and c.gaps.mean() < 3:
        return c.idea("spare", "wait" if c.leading else "discard")
    return None


CLEAR_IDEAS = (
    *(search, shield_ace, draw_trumps, smear, gamble, cash_for_smear, bring_home, secure, feed),
    *(middle, take, enough, leave_to_ally, catch, spare, guard, force, cash, keep, void),
    keep_drawing,
)
LAST_RESORTS = (leave_trumps, push_higher, play_for, discard, risk_little)


def _schneider(c: Contrast) -> Message | None:
    """Where the hand is as good as decided, and the line at 30 or 90 is what is played for."""
    assert c.view.contract is not None
    if c.view.contract.tout or c.now < 3 or abs(c.good.won.mean() - 0.5) < 0.4:
        return None
    winning = c.good.won.mean() > 0.5
    line = (SCHNEIDER_WON if winning else SCHNEIDER_LOST + 1) - (not _declares(c))
    gain = (c.good.points >= line).mean() - (c.bad.points >= line).mean()
    if gain < max(CLEARLY, 2 * (c.good.won.mean() - c.bad.won.mean())):
        return None
    return Message("why.make_schneider" if winning else "why.save_schneider", line=line)


def find(contrasts: Sequence[Contrast]) -> Idea | None:
    """The first idea that holds against the first of the rival cards that has one."""
    for checks in (CLEAR_IDEAS, LAST_RESORTS):
        for c, check in product(contrasts, checks):
            if not (idea := check(c)):
                continue
            if aim := _schneider(c):
                why = Message("why.both", idea.why.cards, first=aim, second=idea.why)
                return replace(idea, name="schneider", why=why)
            return idea
    return None
