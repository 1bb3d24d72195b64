"""The rest of the betting, played out for every option on all sampled deals at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from cardlib.games.grobhaeusern import Bet, View
from cardlib.games.grobhaeusern.betting import ANSWER, Betting
from cardlib.games.grobhaeusern.coach.players import WARNING, Floats, Players, Turn, call_price
from cardlib.games.grobhaeusern.coach.sampling import Deals, heard, tables
from cardlib.games.grobhaeusern.odds import Ints


@dataclass(frozen=True)
class Prospect:
    chips: Floats  # won from here on, in each deal; a held-over pot counts as shared equally
    unseen: float  # the share of deals in which all the others fold
    abeyance: float
    showdowns_won: float  # of those that the seat reaches


def prospects(
    view: View, deals: Deals, options: Sequence[Bet], players: Players
) -> dict[Bet, Prospect]:
    table = _Table(view, deals, [view.betting.after(bet) for bet in options], players)
    if view.betting.phase == 1:
        table.bet(1)
        table.deal_again()
    table.bet(2)
    return dict(zip(options, table.settle(), strict=True))


class _Table:
    """The rules of `Betting` on arrays, with a column for each option and deal."""

    def __init__(
        self, view: View, deals: Deals, starts: Sequence[Betting], players: Players
    ) -> None:
        self.view, self.deals, self.players, self.rules = view, deals, players, view.betting.rules
        self.seats, self.size = deals.hands.shape
        self.deal = np.tile(np.arange(self.size), len(starts))

        def spread(part: Callable[[Betting], ArrayLike]) -> Ints:
            return np.repeat(np.array([part(start) for start in starts]).T, self.size, axis=-1)

        self.stakes = spread(lambda b: b.stakes)
        self.live = spread(lambda b: [not phase for phase in b.folded_in])
        self.heard = spread(lambda b: [heard(b, s) for s in range(self.seats)]).astype(np.float64)
        self.top, self.pot = self.stakes.max(axis=0), self.stakes.sum(axis=0) + view.held
        self.rivals = spread(lambda b: len(b.live) - 1)
        self.crowd = spread(lambda b: sum(phase != 1 for phase in b.folded_in) - 1)
        self.phase = spread(lambda b: b.phase)
        self.raises = spread(lambda b: b.raises)
        self.declines = spread(lambda b: b.declines)
        self.going = spread(lambda b: b.to_act is not None)
        # Answers run clockwise from this seat, and then the option backwards from the one before.
        self.opener = spread(lambda b: b.opener if b.task == ANSWER else (b.to_act or 0) + 1)

    def bet(self, phase: int) -> None:
        while (self.going & (self.phase == phase)).any():
            self._answer(phase)
            self._offer(phase)

    def deal_again(self) -> None:
        early = self.phase == 1
        self.crowd[early] = self.rivals[early]
        self.going[early], self.raises[early], self.declines[early] = True, 0, 0
        self.opener[early], self.phase[early] = self.view.betting.eldest + 1, 2

    def _turn(self, phase: int, seat: int, at: Ints) -> Turn:
        own, deal = seat == self.view.seat, self.deal[at]
        # Those who fold were beaten anyway, so the coached seat goes on counting them.
        counted = (self.crowd if own and phase == 2 else self.rivals)[at]
        raw = tables(self.rules).raw[phase][counted, self.deals.holdings[phase][seat][deal]]
        return Turn(own, deal, raw, counted, self.rivals[at], self.heard[seat][at])

    def _answer(self, phase: int) -> None:
        owing = self.live & (self.stakes < self.top)
        owed = ((self.top - self.stakes) * owing).sum(axis=0)
        after_opener = np.arange(self.seats)[:, None] > self.opener
        for lap in (owing & after_opener, owing & ~after_opener):
            for seat in np.flatnonzero(lap.any(axis=1)).tolist():
                at = np.flatnonzero(lap[seat])
                cost = self.top[at] - self.stakes[seat][at]
                price = call_price(cost, self.pot[at], owed[at], phase)
                calls = self.players.calls(self._turn(phase, seat, at), price)
                self.stakes[seat][at] += cost * calls
                self.pot[at] += cost * calls
                self.live[seat][at] = calls
                self.rivals[at] -= ~calls
                owed[at] -= cost

    def _offer(self, phase: int) -> None:
        here = self.going & (self.phase == phase)
        self.going[here] = False
        asked = 1 if phase == 1 else self.rivals + (self.raises == 0) - self.declines
        to_ask = asked * (here & (self.rivals > 0) & (self.raises < self.rules.max_raises))
        before_opener = np.arange(self.seats)[:, None] < self.opener
        for lap in (self.live & before_opener, self.live & ~before_opener):
            for seat in reversed(range(self.seats)):
                at = np.flatnonzero(lap[seat] & (to_ask > 0))
                if len(at):
                    to_ask[at] -= 1
                    chips = self.players.raises(self._turn(phase, seat, at))
                    at, chips = at[chips > 0], chips[chips > 0]
                    to_ask[at] = 0
                    self._raised(phase, seat, at, chips)

    def _raised(self, phase: int, seat: int, at: Ints, chips: Ints) -> None:
        for total in (self.top, self.pot, self.stakes[seat]):
            total[at] += chips
        self.heard[:, at] += WARNING[phase] * (np.arange(self.seats) != seat)[:, None]
        self.raises[at] += 1
        self.opener[at], self.declines[at], self.going[at] = seat, 0, True

    def settle(self) -> list[Prospect]:
        view, seat = self.view, self.view.seat
        order = self.deals.showdown_order(view.betting)[:, self.deal]
        won = np.where(self.live, order, -self.seats).argmax(axis=0) == seat
        abeyance = (self.rivals > 0) & (self.raises == 0)
        # In an abeyance all pay alike, so an equal share of the pot gives each their stake back.
        score = np.where(abeyance, view.held / self.seats, won * self.pot - self.stakes[seat])
        shown = self.live[seat] & (self.rivals > 0) & ~abeyance
        parts = score + view.betting.stakes[seat], won & (self.rivals == 0), abeyance, shown, won
        return [
            Prospect(chips, unseen.mean(), held.mean(), (shows & wins).sum() / max(1, shows.sum()))
            for chips, unseen, held, shows, wins in zip(
                *(part.reshape(-1, self.size) for part in parts), strict=True
            )
        ]
