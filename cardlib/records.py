"""A deal of any game as readable text: its rules, its cards and its moves."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import asdict, fields, replace
from typing import Any

from cardlib import files
from cardlib.cards import Hand, distinct, parse
from cardlib.game import check_number, game_of, parse_hands, read_hands, replay, split_moves
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.games.grobhaeusern.setup import begin
from cardlib.games.grobhaeusern.state import Layout
from cardlib.games.quodlibet.choosing import ChoiceState, round_of
from cardlib.games.quodlibet.contracts import read_contract
from cardlib.games.quodlibet.snack import SnackState
from cardlib.games.quodlibet.trick_deal import BLIND
from cardlib.games.schafkopf.auction import Naming
from cardlib.message import BadInput, Message, quoted

__all__ = ["dumps", "loads"]

VERSION = 1
Deal = dict[str, Any]


def dumps(state: Any) -> str:
    """The record of a deal, finished or not. It holds every card, the hidden ones too."""
    return files.write("record", VERSION, written(state))


def loads(text: str | bytes) -> Any:
    """Replay a record through the engine. What is wrong with it raises a ValueError."""
    return history(text)[-1]


def history(text: str | bytes) -> tuple[Any, ...]:
    """Every state of a record, from before its first move."""
    return replayed(files.read(text, "record", VERSION))


def written(state: Any) -> dict[str, Any]:
    game = game_of(state)
    if game not in _GAMES or not hasattr(state, "view"):
        raise BadInput(Message("record.needs_state"))
    deal, moves = _GAMES[game][0](state)
    rules = asdict(state.rules)
    return {"game": game, "rules": rules, "deal": deal, "moves": ", ".join(map(str, moves))}


def replayed(record: Mapping[str, Any]) -> tuple[Any, ...]:
    body = _checked(record, game=str, rules=dict, deal=dict, moves=str)
    if body["game"] not in _GAMES:
        raise BadInput(Message("input.one_of", text=quoted(body["game"]), known=tuple(_GAMES)))
    try:
        start = _GAMES[body["game"]][1](body["deal"], body["rules"])
    except BadInput as error:
        raise BadInput(Message("record.bad_deal", why=error.reason)) from None
    return replay(start, split_moves(body["moves"]), by_place)


def by_place(state: Any, move: str) -> str:
    """A record names the cards of Open Trousers, which the engine takes only by place."""
    if getattr(state, "contract", None) != BLIND or state.to_act is None or move[0] == "#":
        return move
    (card, *_), hand = parse([move]), state.hands[state.to_act]
    if card not in hand:
        raise BadInput(Message("move.not_held", card=card))
    return f"#{hand.index(card) + 1}"


def _checked(found: Mapping[str, Any], **kinds: type | tuple[type, ...]) -> dict[str, Any]:
    """Exactly these fields, of these types; one that may be None may be left out."""
    for name in (*kinds, *found):
        allowed = kinds.get(name, ())
        if type(found.get(name)) not in (allowed if isinstance(allowed, tuple) else (allowed,)):
            raise BadInput(Message("file.bad_field", name=quoted(name)))
    return {name: found.get(name) for name in kinds}


def _rules(kind: Any, found: Mapping[str, Any]) -> Any:
    """A rule that is left out has its usual value."""
    usual = {field.name: field.default for field in fields(kind)}
    return kind(**_checked({**usual, **found}, **{n: type(value) for n, value in usual.items()}))


def _texts(hands: Any) -> list[str]:
    return [str(Hand(hand)) for hand in hands]


def _played(state: Any) -> list[Any]:
    return [card for trick in (*state.tricks, state.trick) for card in trick.cards]


def _write_schafkopf(state: schafkopf.State) -> tuple[Deal, list[Any]]:
    auction, contract = state.terms.auction, state.contract
    if len(_played(state)) + sum(map(len, state.hands)) != 32:
        raise BadInput(Message("record.needs_whole_deal"))
    deal: Deal = {"hands": _texts(state.terms.dealt), "forehand": auction.forehand}
    moves: list[Any] = list(auction.bids)
    if contract and not auction.bids:
        deal.update(
            contract=contract.kind, suit=contract.suit, tout=contract.tout, declarer=state.declarer
        )
    elif contract and contract.suit:
        moves.append(Naming(contract.suit, call=contract.kind == "rufer"))
    return deal, moves + _played(state)


def _read_schafkopf(deal: Deal, rules: Deal) -> schafkopf.State:
    tariff = rules.get("tariff")
    table = _rules(schafkopf.Rules, {**rules, "tariff": None} if type(tariff) is dict else rules)
    table = replace(table, tariff=None if tariff is None else _rules(schafkopf.Tariff, tariff))
    declared = {
        "contract": str,
        "declarer": int,
        "suit": (str, type(None)),
        "tout": (bool, type(None)),
    }
    given = _checked(deal, hands=list, forehand=int, **(declared if "contract" in deal else {}))  # type: ignore[arg-type]
    return schafkopf.position(**given, rules=table)


def _write_grobhaeusern(state: grobhaeusern.State) -> tuple[Deal, list[Any]]:
    layout = state.layout
    deal = {
        "hands": _texts(layout.first),
        "promised": _texts(layout.promised),
        "stock": str(layout.order),
        "dealer": state.betting.dealer,
        "held": state.held,
        "balances": list(state.balances),
    }
    return deal, [bet for _, _, bet in state.betting.log]


def _read_grobhaeusern(deal: Deal, rules: Deal) -> grobhaeusern.State:
    _checked(deal, hands=list, promised=list, stock=str, dealer=int, held=int, balances=list)
    first, promised = (parse_hands(deal[name]) for name in ("hands", "promised"))
    for seat, hand in enumerate(first):
        if len(hand) != 2:
            raise BadInput(Message("input.hand_size", number=seat, count=len(hand), size=2))
    if len(promised) != len(first) or any(len(hand) not in (0, 2) for hand in promised):
        raise BadInput(Message("file.bad_field", name="promised"))
    distinct(card for hand in first for card in hand)
    if len(deal["balances"]) not in (0, len(first)):
        raise BadInput(Message("file.bad_field", name="balances"))
    for balance in deal["balances"]:
        check_number("balances", balance, -(10**9), 10**9)
    layout = Layout(first, _whole_pack(deal["stock"]), promised)
    state = begin(layout, deal["dealer"], _rules(grobhaeusern.Rules, rules), deal["held"])
    return replace(state, balances=tuple(deal["balances"]))


def _whole_pack(text: str) -> Hand:
    if len(cards := parse(text)) != 32:
        raise BadInput(Message("input.exact_count", size=32, count=len(cards)))
    return cards


def _write_quodlibet(state: Any) -> tuple[Deal, list[Any]]:
    deal: Deal = {"dealer": state.dealer}
    if isinstance(state, ChoiceState):
        more = {"choose_from": list(state.left), "reshuffled": str(state.reshuffled)}
        return {**deal, "hands": _texts(state.hands), **more}, []
    deal["contract"] = state.contract
    if isinstance(state, SnackState):
        start = state.origin or state
        piles = " ".join(_texts(start.piles))
        return {**deal, "hands": _texts(start.hands), "piles": piles}, list(state.log)
    if state.first_trick != 1:
        raise BadInput(Message("record.needs_whole_deal"))
    gone = [[trick.card_of(seat) for trick in (*state.tricks, state.trick)] for seat in range(4)]
    hands = [[*filter(None, gone[seat]), *state.hands[seat]] for seat in range(4)]
    return {**deal, "hands": _texts(hands)}, _played(state)


def _read_quodlibet(deal: Deal, rules: Deal) -> Any:
    house = _rules(quodlibet.Rules, rules)
    if "choose_from" not in deal:
        piles = {"piles": str} if deal.get("contract") == "snack" else {}
        given = _checked(deal, dealer=int, contract=str, hands=list, **piles)
        return quodlibet.position(**given, rules=house)
    _checked(deal, dealer=int, hands=list, choose_from=list, reshuffled=str)
    check_number("dealer", deal["dealer"], 0, 3)
    left = tuple(map(read_contract, deal["choose_from"]))
    if len(set(map(round_of, left))) != 1 or len(set(left)) != len(left):
        raise BadInput(Message("file.bad_field", name="choose_from"))
    hands, pack = read_hands(deal["hands"], 8), _whole_pack(deal["reshuffled"])
    return ChoiceState(house, deal["dealer"], hands, left, pack)


_GAMES: dict[str, tuple[Callable[[Any], tuple[Deal, list[Any]]], Callable[[Deal, Deal], Any]]] = {
    "schafkopf": (_write_schafkopf, _read_schafkopf),
    "grobhaeusern": (_write_grobhaeusern, _read_grobhaeusern),
    "quodlibet": (_write_quodlibet, _read_quodlibet),
}
