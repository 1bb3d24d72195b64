"""Quodlibet in records and position codes. The tables and their order are version 1: never edit."""

from __future__ import annotations

from collections.abc import Sequence

from cardlib.cards import DECK, Hand, parse
from cardlib.game import Move
from cardlib.game.dealing import read_hands, shuffled
from cardlib.game.saving import (
    FLAG,
    Digits,
    Fields,
    SavedForms,
    checked,
    hand_texts,
    read_rules,
    whole_deck,
    write_rules,
)
from cardlib.games.quodlibet.choosing import ChoiceState, Pick, round_of
from cardlib.games.quodlibet.contracts import DEALT_AFRESH, Rules, read_contract
from cardlib.games.quodlibet.setup import State, position
from cardlib.games.quodlibet.snack import SnackState
from cardlib.games.quodlibet.trick_deal import BLIND, Blind, TrickState, read_move
from cardlib.message import BadInput, Message, check_number

RULES: Fields = {"austrian_plus": False, "costly_trousers": False, "one_pile": False}
CONTRACTS = (
    *("plus", "minus", "bad_neighbor", "red_ruffians"),
    *("first_three_and_last", "no_hearts", "queens_and_jacks", "bribe"),
    *("open_trousers", "good_hunting", "quadrature", "snack"),
)


class Forms(SavedForms[State]):
    """A record starts after the choice of contract, and names the cards of Open Trousers."""

    coded_moves = frozenset(("draw", "pass", *map(str, DECK)))
    undealt_field = "reshuffled"

    def write(self, state: State) -> tuple[Fields, Fields]:
        rules = write_rules(state.rules, RULES)
        if isinstance(state, ChoiceState):
            choice = {"choose_from": list(state.left), "reshuffled": str(state.reshuffled)}
            return rules, {"dealer": state.dealer, "hands": hand_texts(state.hands), **choice}
        deal: Fields = {"dealer": state.dealer, "contract": state.contract}
        if isinstance(state, SnackState):
            start = state.origin or state
            piles = " ".join(hand_texts(start.piles))
            return rules, deal | {"hands": hand_texts(start.hands), "piles": piles}
        if state.first_trick != 1:
            raise BadInput(Message("record.needs_whole_deal"))
        hands = []
        for seat, held in enumerate(state.hands):
            played = [trick.card_of(seat) for trick in (*state.tricks, state.trick)]
            hands.append([*filter(None, played), *held])
        return rules, deal | {"hands": hand_texts(hands)}

    def read(self, rules: Fields, deal: Fields) -> State:
        house = Rules(**read_rules(rules, RULES))
        if "choose_from" not in deal:
            piles = {"piles": str} if deal.get("contract") == "snack" else {}
            return position(
                **checked(deal, dealer=int, contract=str, hands=list, **piles), rules=house
            )
        checked(deal, dealer=int, hands=list, choose_from=list, reshuffled=str)
        check_number("dealer", deal["dealer"], 0, 3)
        left = tuple(map(read_contract, deal["choose_from"]))
        if len(set(map(round_of, left))) != 1 or len(set(left)) != len(left):
            raise BadInput(Message("file.bad_field", name="choose_from"))
        hands, deck = read_hands(deal["hands"], 8), whole_deck(deal["reshuffled"])
        return ChoiceState(house, deal["dealer"], hands, left, deck)

    def moves(self, state: State) -> Sequence[Move]:
        if isinstance(state, TrickState):
            return [card for trick in (*state.tricks, state.trick) for card in trick.cards]
        return [move for move in state.history if not isinstance(move, Pick)]

    def read_move(self, state: State, text: str) -> str:
        if state.contract != BLIND or state.to_act is None:
            return text
        card, hand = read_move(text), state.hands[state.to_act]
        if isinstance(card, Blind):
            return text
        if card not in hand:
            raise BadInput(Message("move.not_held", card=card))
        return f"#{hand.index(card) + 1}"

    def options(self, state: State) -> Sequence[Move]:
        if state.contract == BLIND and state.to_act is not None:
            return state.hands[state.to_act]
        return state.legal_moves()

    def undealt_needed(self, state: State) -> Hand | None:
        if isinstance(state, ChoiceState) and set(DEALT_AFRESH) & set(state.left):
            return state.reshuffled
        return None

    def spell(self, digits: Digits, rules: Fields, deal: Fields) -> tuple[Fields, Fields]:
        table = {name: digits.pick(FLAG, rules.get(name)) for name in RULES}
        contract = digits.pick((None, *CONTRACTS), deal.get("contract"))
        hands = digits.hands(deal.get("hands"), 5 if contract == "snack" else 4)
        dealt: Fields = {"dealer": digits.pick(range(4), deal.get("dealer")), "hands": hands[:4]}
        if contract is None:
            left = [c for c in CONTRACTS if digits.pick(FLAG, c in deal.get("choose_from", ()))]
            return table, dealt | {
                "choose_from": left,
                "reshuffled": str(Hand(shuffled(str(hands)))),
            }
        if contract == "snack":
            rest = list(parse(hands[4]))
            dealt["piles"] = digits.cards(rest, len(rest), deal.get("piles"))
        return table, dealt | {"contract": contract}


FORMS = Forms()
