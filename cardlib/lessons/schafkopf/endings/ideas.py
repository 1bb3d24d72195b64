"""What the right card achieves. Each idea gives the facts that show it, if it holds."""

from __future__ import annotations

from collections.abc import Callable

from cardlib.cards import Card
from cardlib.game.tricks import Trick
from cardlib.games.schafkopf.contracts import POINTS, points
from cardlib.lessons.schafkopf.endings.lines import Lines, trick_with, trumped, wins
from cardlib.message import Seat, Suit

Facts = dict[str, object]
FAT = 10  # aces and tens


def _taken(trick: Trick) -> Facts:
    return {"seat": Seat(trick.winner), "card": trick.best, "points": points(trick.cards)}


def _best_without(card: Card, trick: Trick) -> Card:
    return trick.ranking.best([other for other in trick.cards if other != card])


def draw_trumps(lines: Lines) -> Facts | None:
    """A trump that would take a winner of ours falls to our trump leads first."""
    if not lines.leading or not lines.order.is_trump(lines.right):
        return None
    for trick in lines.bad:
        if lines.ours(trick) or not trumped(trick):
            continue
        victim = lines.order.best([c for c in trick.cards if not lines.order.is_trump(c)])
        if victim in lines.their_cards(trick) or not lines.gained(victim):
            continue
        drawn = trick_with(trick.best, lines.good)
        in_time = lines.good.index(drawn) < lines.good.index(trick_with(victim, lines.good))
        if in_time and drawn.leader in lines.allies and lines.order.is_trump(drawn.cards[0]):
            return {"rival": Seat(trick.winner), "trump": trick.best, "victim": victim}
    return None


def draw_high(lines: Lines) -> Facts | None:
    """Trumps have to be drawn, and a lower one would lose the lead too soon."""
    too_low = lines.order.is_trump(lines.wrong) and lines.order.beats(lines.right, lines.wrong)
    keeps_lead = lines.good[0].best == lines.right and not lines.ours(lines.bad[0])
    return draw_trumps(lines) if too_low and keeps_lead else None


def top_trump(lines: Lines) -> Facts | None:
    """A trump that would take a trick falls under the one that is led."""
    first = lines.good[0]
    if lines.leading and lines.order.is_trump(lines.right) and first.best == lines.right:
        for card in lines.their_cards(first):
            if lines.order.is_trump(card) and wins(card, lines.bad):
                return {"rival": Seat(first.seat_of(card)), "trump": card}
    return None


def partner_void(lines: Lines) -> Facts | None:
    first = lines.good[0]
    if lines.leading and trumped(first) and lines.partners(first):
        return _taken(first) | {"suit": Suit(lines.right.suit)}
    return None


def partner_trump(lines: Lines) -> Facts | None:
    """A trump lead would draw the very trump with which the partner can take a trick."""
    trump, instead = lines.good[0].best, lines.bad[0]
    wasted = lines.order.is_trump(lines.wrong) and trump in instead.cards and trump != instead.best
    return partner_void(lines) if wasted else None


def catch(lines: Lines) -> Facts | None:
    """The card that is kept beats an ace or ten that would otherwise take a trick."""
    later = trick_with(lines.wrong, lines.good)
    if later.best != lines.wrong:
        return None
    for victim in lines.their_cards(later):
        beaten = victim == _best_without(lines.wrong, later) or lines.order.is_trump(victim)
        if beaten and POINTS[victim.rank] >= FAT and wins(victim, lines.bad):
            return {"rival": Seat(later.seat_of(victim)), "victim": victim}
    return None


def smear(lines: Lines) -> Facts | None:
    worth = POINTS[lines.right.rank]
    if lines.leading or not lines.partners(lines.good[0]) or not lines.gained(lines.right):
        return None
    if worth < max(POINTS[lines.wrong.rank], POINTS["K"]):
        return None
    return _taken(lines.good[0]) | {"rival": Seat(trick_with(lines.right, lines.bad).winner)}


def void(lines: Lines) -> Facts | None:
    """The last card of a suit is thrown away, and that suit is then trumped."""
    suit_of, suit = lines.order.suit_of, lines.right.suit
    if lines.order.in_suit(lines.hand, suit) != (lines.right,) or lines.leading:
        return None
    followed = trick_with(lines.right, lines.bad)
    if suit_of[lines.good[0].cards[0]] == suit or suit_of[followed.cards[0]] != suit:
        return None
    for trick in lines.good[1:]:
        if suit_of[trick.cards[0]] == suit and trick.winner == lines.seat:
            facts = _taken(trick) | {"suit": Suit(suit), "rival": Seat(followed.winner)}
            return None if lines.ours(followed) else facts
    return None


def middle(lines: Lines) -> Facts | None:
    """Either way the defenders take this trick, but only one way gets one behind the declarer."""
    good, bad, side = lines.good, lines.bad, lines.before.side
    if len(side) > 1 or lines.seat in side or not (lines.ours(good[0]) and lines.ours(bad[0])):
        return None
    lone = side[0]
    behind = (good[1].winner - good[1].leader) % 4 > (lone - good[1].leader) % 4
    took = [trick.best for trick in bad if trick.winner == lone and not wins(trick.best, good)]
    if behind and bad[1].leader == (lone + 1) % 4 and took:
        seats = {"rival": Seat(lone), "leader": Seat(good[1].leader)}
        return _taken(good[1]) | seats | {"winner": took[0]}
    return None


def hand_over(lines: Lines) -> Facts | None:
    """The opponent on the left gets the lead, so that the learner plays last."""
    rival = lines.good[0].winner
    if lines.ours(lines.good[0]) or rival != (lines.seat + 1) % 4 or not lines.leading:
        return None
    for card in lines.promoted():
        trick = trick_with(card, lines.good)
        if trick.leader == rival and not trumped(trick):
            return {"rival": Seat(rival), "card": card}
    return None


def force(lines: Lines) -> Facts | None:
    """An opponent spends on a plain suit the trump that would have beaten one of the learner's."""
    first = lines.good[0]
    if lines.leading and trumped(first) and not lines.ours(first):
        for card in lines.promoted():
            if lines.order.is_trump(card) and trick_with(card, lines.bad).best == first.best:
                return {"rival": Seat(first.winner), "trump": first.best, "card": card}
    return None


def lose_early(lines: Lines) -> Facts | None:
    """A card that loses either way goes while the trick is thinner."""
    now, later = lines.good[0], trick_with(lines.right, lines.bad)
    if lines.ours(now) or lines.ours(later) or not lines.ours(lines.bad[0]):
        return None
    thin, rich = points(now.cards), points(later.cards)
    return {"thin": thin, "rich": rich} if thin < rich else None


def _wins_only_now(lines: Lines) -> Facts | None:
    if lines.good[0].best != lines.right or not lines.gained(lines.right):
        return None
    return _taken(lines.good[0]) | {"rival": Seat(trick_with(lines.right, lines.bad).winner)}


def cash(lines: Lines) -> Facts | None:
    plain = not lines.order.is_trump(lines.right)
    return _wins_only_now(lines) if lines.leading and plain else None


def bring_home(lines: Lines) -> Facts | None:
    return _wins_only_now(lines) if POINTS[lines.right.rank] >= FAT else None


def spare(lines: Lines) -> Facts | None:
    """Points are kept out of a trick that goes to the others."""
    if POINTS[lines.wrong.rank] > POINTS[lines.right.rank] and lines.gained(lines.wrong):
        later = Seat(trick_with(lines.wrong, lines.good).winner)
        facts: Facts = {"rival": Seat(lines.bad[0].winner), "seat": later}
        return None if lines.ours(lines.good[0]) else facts
    return None


def take(lines: Lines) -> Facts | None:
    if lines.good[0].best == lines.right and not lines.ours(lines.bad[0]):
        return _taken(lines.good[0]) | {"rival": Seat(lines.bad[0].winner)}
    return None


def overtake(lines: Lines) -> Facts | None:
    """The lower of two winners does the job, and the higher one takes another trick."""
    both_win = lines.good[0].best == lines.right and lines.bad[0].best == lines.wrong
    later = trick_with(lines.wrong, lines.good)
    cheaper = lines.order.beats(lines.wrong, lines.right)
    if both_win and cheaper and later.best == lines.wrong and not lines.leading:
        return _taken(later)
    return None


def keep(lines: Lines) -> Facts | None:
    """The card that is kept takes a richer trick later than it would now."""
    later, now = trick_with(lines.wrong, lines.good), lines.bad[0]
    at_once = points(now.cards) if now.best == lines.wrong else 0
    return _taken(later) if later.best == lines.wrong and points(later.cards) > at_once else None


def save_trump(lines: Lines) -> Facts | None:
    return keep(lines) if lines.order.is_trump(lines.wrong) else None


def to_partner(lines: Lines) -> Facts | None:
    """The partner gets a trick that would have gone elsewhere."""
    first = lines.good[0]
    return _taken(first) if lines.partners(first) and not lines.partners(lines.bad[0]) else None


def prize(lines: Lines) -> Card:
    """The richest card that changes sides. There is one, since the lines differ in points."""
    cards = [card for trick in lines.good for card in trick.cards if lines.gained(card)]
    return max(cards, key=lambda card: POINTS[card.rank])


def count(lines: Lines) -> Facts:
    return _taken(trick_with(prize(lines), lines.good)) | {"prize": prize(lines)}


# The more telling ideas come first, and the last one always holds.
IDEAS: tuple[Callable[[Lines], Facts | None], ...] = (
    draw_high,
    draw_trumps,
    top_trump,
    partner_trump,
    partner_void,
    smear,
    catch,
    void,
    middle,
    hand_over,
    force,
    lose_early,
    cash,
    bring_home,
    spare,
    take,
    overtake,
    save_trump,
    keep,
    to_partner,
    count,
)


def find(lines: Lines) -> tuple[str, Facts]:
    return next((idea.__name__, facts) for idea in IDEAS if (facts := idea(lines)))
