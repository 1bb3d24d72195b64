"""The two betting phases. Everything here happens in the open, so views share it whole."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardlib.game import replaced
from cardlib.games.grobhaeusern.combinations import Rules
from cardlib.message import BadInput, Message, Seat, quoted
from cardlib.text.names import Names

# What the seat to act is asked to do.
STAKE, ANSWER, OPTION = "stake", "answer", "option"


@dataclass(frozen=True)
class Bet:
    """A move. Its `action` is "stake", "call", "fold", "decline", or "raise" by so many `chips`."""

    action: str  # stake, call, fold, decline or raise
    chips: int = 0  # of a raise

    def __str__(self) -> str:
        return f"raise {self.chips}" if self.action == "raise" else self.action

    @property
    def name(self) -> Message:
        """As it is said at the table."""
        return Message(f"bet.{self.action}", chips=self.chips)


_SPOKEN = {
    Bet("stake"): "setze, ich setze, Einsatz, ante",
    Bet("call"): "mit, geh mit, gehe mit, ich gehe mit, geht mit, halten, halte, I call",
    Bet("fold"): "raus, steige aus, ich steige aus, steigt aus, I fold",
    Bet("decline"): "check, pass, verzichte, ich verzichte, schieben, schiebe",
    Bet("raise", 1): "raise by 1, erhöhen 1, erhöhen um 1, erhöhe 1, erhöhe um 1, "
    "ich erhöhe um 1, erhöht um 1, 1 erhöhen",
}
_BETS = Names(
    [
        (bet, name)
        for bet in _SPOKEN
        for name in (bet.name, Message(f"did.{bet.action}", chips=bet.chips))
    ],
    _SPOKEN,
)
_BY_CODE = {str(bet): bet for bet in (*_SPOKEN, *(Bet("raise", n) for n in range(101)))}
# German players say these both when they fold and when they decline.
_EITHER = ("passe", "passen", "ich passe", "weiter")


def read_bet(text: str) -> Bet:
    if bet := _BY_CODE.get(text):
        return bet
    bet, chips = _BETS.find_numbered(text)
    if bet:
        return Bet(bet.action, chips)
    if text.strip().lower() in _EITHER:
        choices = (Bet("fold").name, Bet("decline").name)
        raise BadInput(Message("parse.which", text=quoted(text), choices=choices))
    raise BadInput(Message("betting.unknown", text=quoted(text)))


@dataclass(frozen=True)
class Betting:
    rules: Rules
    dealer: int
    stakes: tuple[int, ...]
    folded_in: tuple[int, ...]  # for each seat the phase in which it folded, or 0
    to_act: int | None
    task: str = STAKE
    phase: int = 1
    raises: int = 0  # in this phase
    opener: int = 0  # the last seat to stake or raise
    last_caller: int = 0
    declines: int = 0  # in a row
    log: tuple[tuple[int, int, Bet], ...] = ()  # phase, seat, bet

    @property
    def eldest(self) -> int:
        return (self.dealer + 1) % len(self.stakes)

    @property
    def live(self) -> tuple[int, ...]:
        """The seats that have not folded, from eldest on."""
        seats = [(self.eldest + step) % len(self.stakes) for step in range(len(self.stakes))]
        return tuple(seat for seat in seats if not self.folded_in[seat])

    @property
    def ending(self) -> str | None:
        if self.to_act is not None:
            return None
        return "unseen" if len(self.live) == 1 else "showdown" if self.raises else "abeyance"

    def to_call(self, seat: int) -> int:
        return max(self.stakes) - self.stakes[seat]

    def candidates(self) -> tuple[Bet, ...]:
        """The bets worth offering now, legal or not."""
        if self.task == STAKE:
            return (Bet("stake"),)
        raises = (Bet("raise", chips) for chips in range(1, self.rules.max_raise + 1))
        return (Bet("fold"), Bet("call"), Bet("decline"), *raises)

    def legal_moves(self) -> tuple[Bet, ...]:
        return tuple(bet for bet in self.candidates() if not self.objection(self.to_act or 0, bet))

    def objection(self, seat: int, bet: Bet) -> Message | None:
        if self.to_act is None:
            return Message("move.deal_over")
        acting = Seat(self.to_act)
        if self.task == STAKE:
            fine = seat == self.to_act and bet.action == "stake"
            return (
                None
                if fine
                else Message("betting.must_stake", seat=acting, chips=self.rules.min_stake)
            )
        if self.task == ANSWER:
            if seat == self.to_act and bet.action in ("call", "fold"):
                return None
            return Message("betting.must_answer", seat=acting, option=self._next_option())
        if seat != self.to_act or bet.action not in ("raise", "decline"):
            return Message("betting.has_option", seat=acting)
        if bet.action == "raise" and not 1 <= bet.chips <= self.rules.max_raise:
            return Message("betting.range", seat=acting, chips=bet.chips, most=self.rules.max_raise)
        return None

    def _next_option(self) -> Message:
        if self.raises == self.rules.max_raises:
            return Message("betting.no_more_raises", count=self.raises)
        if self.phase == 1:
            return Message("betting.option_to_last_caller")
        return Message("betting.option_moves_back", seat=Seat(self._neighbour(self.opener, -1)))

    def _neighbour(self, seat: int, direction: int) -> int:
        seat = (seat + direction) % len(self.stakes)
        return self._neighbour(seat, direction) if self.folded_in[seat] else seat

    def after(self, bet: Bet) -> Betting:
        """The betting after a legal bet of the seat to act."""
        seat = self.to_act
        assert seat is not None
        now = replace(self, log=(*self.log, (self.phase, seat, bet)))
        if bet.action == "decline":
            return now._declined(seat)
        if bet.action == "fold":
            return replace(
                now, folded_in=replaced(self.folded_in, seat, self.phase)
            )._round_goes_on(seat)
        stake = max(self.stakes) + (self.rules.min_stake if bet.action == "stake" else bet.chips)
        now = replace(now, stakes=replaced(self.stakes, seat, stake))
        if bet.action == "call":
            return replace(now, last_caller=seat)._round_goes_on(seat)
        raises = self.raises + (bet.action == "raise")
        return replace(now, task=ANSWER, opener=seat, raises=raises, declines=0)._round_goes_on(
            seat
        )

    def _round_goes_on(self, seat: int) -> Betting:
        """Calling or folding runs clockwise until it is back at the opener."""
        if len(self.live) == 1:
            return replace(self, to_act=None)
        if (following := self._neighbour(seat, 1)) != self.opener:
            return replace(self, to_act=following)
        if self.raises == self.rules.max_raises:
            return self._phase_ends()
        holder = self.last_caller if self.phase == 1 else self._neighbour(self.opener, -1)
        return replace(self, task=OPTION, to_act=holder)

    def _declined(self, seat: int) -> Betting:
        asked = len(self.live) - (self.raises > 0)  # the last raiser is not asked again
        if self.phase == 1 or self.declines + 1 == asked:
            return self._phase_ends()
        return replace(self, declines=self.declines + 1, to_act=self._neighbour(seat, -1))

    def _phase_ends(self) -> Betting:
        if self.phase == 2:
            return replace(self, to_act=None)
        first = self._neighbour(self.eldest + 1, -1)  # eldest, or the next live seat backwards
        return replace(self, phase=2, task=OPTION, to_act=first, raises=0, declines=0)


def open_betting(players: int, dealer: int, rules: Rules) -> Betting:
    return Betting(rules, dealer, (0,) * players, (0,) * players, (dealer + 1) % players)
