"""Why one card is better than another where tricks do harm: in a Ramsch, and in a Bettel."""

from __future__ import annotations

from collections.abc import Sequence

from cardlib.game.advice import Idea
from cardlib.games.schafkopf.coach.contrast import CLEARLY, OFTEN, USUALLY, Contrast
from cardlib.games.schafkopf.coach.prospects import Prospect
from cardlib.message import Seat, Suit


def durchmarsch(c: Contrast) -> Idea | None:
    swept = (c.good.ours == c.dealt.sum(axis=0)).mean()
    return c.idea("durchmarsch") if swept > OFTEN and c.mine(c.good) > USUALLY else None


def duck(c: Contrast) -> Idea | None:
    if c.mine(c.bad) - c.mine(c.good) > CLEARLY:
        return c.idea("duck", "duck_lead" if c.leading else "duck")
    return None


def shed(c: Contrast) -> Idea | None:
    return c.idea("shed", gap=c.richer) if c.richer > 1 and c.mine(c.good) < OFTEN else None


def take_cheaply(c: Contrast) -> Idea | None:
    if c.mine(c.good) < USUALLY:
        return None
    if c.richer < -1 and c.mine(c.bad) > USUALLY:
        return c.idea("take_cheaply", gap=-c.richer)
    dangerous = c.takes_later(c.bad, c.best).mean() > OFTEN
    return c.idea("take_cheaply", "take_early") if dangerous else None


def unload(c: Contrast) -> Idea | None:
    danger = c.takes_later(c.bad, c.best).mean() - c.takes_later(c.good, c.other).mean()
    return c.idea("unload") if danger > CLEARLY / 2 else None


def get_free(c: Contrast) -> Idea | None:
    last = not c.is_trump(c.best) and c.seat.length(c.best) == 1 < c.seat.length(c.other)
    return c.idea("get_free", suit=Suit(c.best.suit)) if last else None


def keep_low(c: Contrast) -> Idea | None:
    order = c.pack.order
    lower = order.strength[c.other] < order.strength[c.best]
    harmless = c.takes_later(c.good, c.other).mean() < OFTEN
    return c.idea("keep_low") if lower and harmless else None


def press(c: Contrast) -> Idea | None:
    def caught(prospect: Prospect) -> float:
        return float((prospect.tricks[c.now].winner == c.view.declarer).mean())

    if caught(c.good) - caught(c.bad) > CLEARLY / 3:
        return c.idea("press", seat=Seat(c.view.declarer or 0))
    return None


def clear_the_way(c: Contrast) -> Idea | None:
    idea = unload(c)
    return idea and c.idea("press", "clear_the_way", seat=Seat(c.view.declarer or 0))


def find(contrasts: Sequence[Contrast]) -> Idea | None:
    for c in contrasts:
        if c.view.declarer is None:
            ideas = [durchmarsch, duck, shed, take_cheaply, unload, get_free, keep_low]
        elif c.view.declarer == c.view.seat:
            ideas = [duck, unload, get_free, keep_low]
        else:
            ideas = [press, clear_the_way, get_free, keep_low]
        for check in ideas:
            if idea := check(c):
                return idea
    return None
