"""One deal: the cards beside the betting, the showdown, and what each seat sees."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from cardlib.cards import Hand
from cardlib.game import BaseState, IllegalMove, Item, Move, SeatView, SeenHand, as_seen
from cardlib.games.grobhaeusern.betting import Bet, Betting, read_bet
from cardlib.games.grobhaeusern.combinations import Rules, Value, best_value, why_better
from cardlib.message import BadInput, Message, Seat


@dataclass(frozen=True)
class Result:
    """A finished deal: each seat's `scores`, the `winner` or None, the `reasons` and the `items`.

    `carried` is the pot that is held over.
    """

    scores: tuple[int, ...]  # chips won less chips paid
    carried: int  # held over to the next deal
    winner: int | None
    reasons: tuple[Message, ...]
    items: tuple[Item, ...]  # they add up to the pot


@dataclass(frozen=True)
class Layout:
    """How the cards lie before the first bet."""

    first: tuple[Hand, ...]  # two cards a seat
    # The whole deck in a second random order. Whatever no live seat holds is drawn in this
    # order, which is the same as shuffling the folded cards back among the undealt ones.
    order: Hand
    promised: tuple[Hand, ...]  # a set deal fixes a seat's later cards


@dataclass(frozen=True, repr=False)
class State(BaseState["View"]):
    """One deal of Grobhäusern, from `deal` or `position`. It never changes."""

    layout: Layout
    hands: tuple[Hand, ...]
    betting: Betting
    held: int = 0  # the pot held over from earlier deals
    balances: tuple[int, ...] = ()  # before this deal, in a match
    game = "grobhaeusern"

    @property
    def to_act(self) -> int | None:
        return self.betting.to_act

    @property
    def rules(self) -> Rules:
        """Those of its table."""
        return self.betting.rules

    @property
    def undealt(self) -> Hand:
        """The cards that no seat holds, in the order of dealing."""
        return Hand(c for c in self.layout.order if not any(c in hand for hand in self.hands))

    @property
    def history(self) -> tuple[Bet, ...]:
        return tuple(bet for _, _, bet in self.betting.log)

    def legal_moves(self) -> tuple[Bet, ...]:
        return self.betting.legal_moves()

    def play(self, move: Move | str) -> State:
        bet = read_bet(str(move))
        if objection := self.betting.objection(self.to_act or 0, bet):
            raise IllegalMove(objection)
        betting = self.betting.after(bet)
        hands = tuple(Hand() if betting.folded_in[s] == 1 else h for s, h in enumerate(self.hands))
        state = replace(self, hands=hands, betting=betting)
        return state._dealt_again() if betting.phase > self.betting.phase else state

    def _dealt_again(self) -> State:
        hands, undealt, promised = list(self.hands), list(self.undealt), self.layout.promised
        for seat in sorted(self.betting.live, key=lambda seat: not promised[seat]):
            drawn = promised[seat] or Hand(undealt[: self.rules.cards - 2])
            for card in drawn:
                if card not in undealt:
                    raise BadInput(Message("parse.twice", [card], card=card, code=card.code))
                undealt.remove(card)
            hands[seat] = Hand(hands[seat] + drawn)
        return replace(self, hands=tuple(hands))

    def _view(self, seat: int, visible: Container[int]) -> View:
        showing = self.betting.live if self.betting.ending == "showdown" else ()
        shown = [each for each in range(len(self.hands)) if each in visible or each in showing]
        return View(seat, as_seen(self.hands, shown), self.betting, self.held, self.balances)

    def result(self) -> Result | None:
        betting = self.betting
        if betting.ending is None:
            return None
        if betting.ending == "abeyance":
            return held_over(betting.stakes, self.held)
        if betting.ending == "unseen":
            return pot_taken(betting.stakes, self.held, betting.live[0])
        winner, why = showdown({s: best_value(self.hands[s], self.rules) for s in betting.live})
        return pot_taken(betting.stakes, self.held, winner, why)

    def __repr__(self) -> str:
        betting = self.betting
        return (
            f"<Grobhäusern: phase {betting.phase}, stakes {betting.stakes}, to act: {self.to_act}>"
        )


def _in_the_pot(stakes: Sequence[int], held: int) -> list[Item]:
    earlier = [Item(Message("pot.held"), held)] if held else []
    return [*earlier, Item(Message("pot.stakes"), sum(stakes))]


def held_over(stakes: Sequence[int], held: int) -> Result:
    """An abeyance: every stake is made up to the highest."""
    stake, items = max(stakes), _in_the_pot(stakes, held)
    for seat, staked in enumerate(stakes):
        if staked < stake:
            items.append(Item(Message("pot.top_up", seat=Seat(seat)), stake - staked))
    pot = sum(item.value for item in items)
    reason = Message("pot.abeyance", stake=stake, pot=pot)
    return Result((-stake,) * len(stakes), pot, None, (reason,), tuple(items))


def pot_taken(
    stakes: Sequence[int], held: int, winner: int, shown: tuple[Message, ...] | None = None
) -> Result:
    """`shown` is what a showdown has shown. Without one the pot is taken unseen."""
    pot = held + sum(stakes)
    taken = Message("pot.unseen" if shown is None else "pot.won", seat=Seat(winner), pot=pot)
    scores = tuple(pot * (seat == winner) - stake for seat, stake in enumerate(stakes))
    return Result(scores, 0, winner, (taken, *(shown or ())), tuple(_in_the_pot(stakes, held)))


def showdown(values: dict[int, Value]) -> tuple[int, tuple[Message, ...]]:
    """The winner among hands listed from eldest on, why it beats the next best, and the wenzels."""
    winner, second, *_ = ranked = sorted(values, key=values.__getitem__, reverse=True)
    wenzels = [said for seat in ranked for said in values[seat].wenzels]
    return winner, (why_better(values[winner], values[second]), *wenzels)


@dataclass(frozen=True)
class View(SeatView):
    """What one `seat` knows: its `hand`, the `pot` and the `betting` so far."""

    seat: int
    hands: tuple[SeenHand, ...]
    betting: Betting
    held: int
    balances: tuple[int, ...]
    game = "grobhaeusern"

    @property
    def to_act(self) -> int | None:
        return self.betting.to_act

    @property
    def pot(self) -> int:
        """The chips that the winner will get."""
        return self.held + sum(self.betting.stakes)

    def legal_moves(self) -> tuple[Bet, ...]:
        return self.betting.legal_moves() if self.to_act == self.seat else ()

    def objection(self, move: Move | str) -> Message | None:
        return self.betting.objection(self.seat, read_bet(str(move)))
