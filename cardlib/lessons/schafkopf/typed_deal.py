"""A hand from a real table. Its eight tricks tell who held which card, and often who declared."""

from __future__ import annotations

from collections.abc import Sequence

from cardlib.cards import Card
from cardlib.game import IllegalMove, replay
from cardlib.game.tricks import TRUMPS
from cardlib.games.schafkopf import Contract, Rules, State
from cardlib.games.schafkopf.auction import Auction
from cardlib.games.schafkopf.contracts import call_objection
from cardlib.games.schafkopf.played import Hands, hands_of, players
from cardlib.games.schafkopf.setup import BASE_RULES, declared
from cardlib.games.schafkopf.state import begin
from cardlib.games.schafkopf.terms import Terms
from cardlib.lessons.schafkopf.typed_tricks import Typed, read_tricks
from cardlib.message import BadInput, Message, Seat
from cardlib.text import from_outside, said_of

CLEAR_LEAD = 2  # a seat with this many trumps more than any other played the lone contract


def typed_deal(
    contract: Contract,
    declarer: int | None,
    forehand: int | None,
    tricks: str,
    rules: Rules = BASE_RULES,
) -> tuple[State, ...]:
    """Every state of the hand, from its 32 cards in the order of play. None is worked out."""
    check_contract(contract)
    typed = read_tricks(tricks)
    cards = [each.card for each in typed]
    if forehand is None:
        forehand = _forehand(contract, declarer, typed)
    hands = _hands(contract, forehand, cards)
    # A slip in the tricks also garbles the hands, so it is looked for before the declarer.
    check_play(begin(Terms(hands, Auction(rules, forehand), contract)), typed)
    declarer = _declarer(contract, hands, declarer, forehand)
    return replay(declared(hands, contract, declarer, forehand, rules), cards)


def check_contract(contract: Contract) -> None:
    if contract.lacks_suit:
        raise BadInput(Message("typed.which_ace"))
    if contract.kind in ("hochzeit", "sie"):
        raise BadInput(Message("played.not_by_tricks", name=contract.name))


def refusal(key: str, **facts: object) -> BadInput:
    return BadInput(from_outside(Message(f"typed.{key}", **facts)))


def _hands(contract: Contract, forehand: int, cards: Sequence[Card]) -> Hands:
    return hands_of(cards, players(contract, forehand, cards))


def _possible(contract: Contract, hands: Hands) -> list[Seat]:
    """The seats that the rules allow as declarer."""
    ace = contract.called_ace
    seats = [Seat(s) for s, hand in enumerate(hands) if not (ace and call_objection(hand, ace))]
    if not seats:
        raise refusal("no_caller", ace=ace)
    return seats


def _likely(contract: Contract, hands: Hands) -> list[Seat]:
    """Anybody may play alone, but nobody does with far fewer trumps than another seat."""
    if contract.called_ace:
        return _possible(contract, hands)
    trumps = [len(contract.ranking.in_suit(hand, TRUMPS)) for hand in hands]
    return [Seat(seat) for seat in range(4) if trumps[seat] > max(trumps) - CLEAR_LEAD]


def named_forehand(contract: Contract, typed: Sequence[Typed]) -> int | None:
    """The cards fix the seats only relative to each other. One known seat fixes them all."""
    cards = [each.card for each in typed]
    for each, after_forehand in zip(typed, players(contract, 0, cards), strict=False):
        if each.seat is not None:
            return (each.seat - after_forehand) % 4
    return None


def _forehand(contract: Contract, declarer: int | None, typed: Sequence[Typed]) -> int:
    if (named := named_forehand(contract, typed)) is not None:
        return named
    if declarer is None:
        return 0  # no seat has a name yet, so any will do
    places = _likely(contract, _hands(contract, 0, [each.card for each in typed]))
    seats = sorted(Seat((declarer - place) % 4) for place in places)
    if len(seats) > 1:
        raise refusal("which_forehand", declarer=Seat(declarer), seats=seats)
    return int(seats[0])


def _declarer(contract: Contract, hands: Hands, named: int | None, forehand: int) -> int:
    if not contract.side_size:
        return 0  # it has none
    if named is None:
        seats = _likely(contract, hands)
        if len(seats) > 1:
            raise refusal("which_declarer", forehand=Seat(forehand), seats=seats)
        return int(seats[0])
    if contract.called_ace and (objection := call_objection(hands[named], contract.called_ace)):
        why, seats = said_of(objection, named), _possible(contract, hands)
        raise refusal("wrong_declarer", forehand=Seat(forehand), why=why, seats=seats)
    return named


def check_named_seat(each: Typed, seat: int, place: int) -> None:
    if each.seat not in (None, seat):
        key = "wrong_leader" if place else "wrong_forehand"
        raise refusal(key, line=each.line, named=Seat(each.seat or 0), seat=Seat(seat))


def check_play(state: State, typed: Sequence[Typed]) -> None:
    for place, each in enumerate(typed):
        seat, trick = Seat(state.to_act or 0), place // 4 + 1
        check_named_seat(each, seat, place)
        try:
            state = state.play(each.card)
        except IllegalMove as error:
            why = said_of(error.reason, seat)
            revoke = refusal(
                "revoke", trick=trick, line=each.line, seat=seat, card=each.card, why=why
            )
            raise IllegalMove(revoke.reason) from None
