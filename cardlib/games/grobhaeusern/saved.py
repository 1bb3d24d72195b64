"""Grobhäusern in records and position codes. The tables and their order are fixed: never edit."""

from __future__ import annotations

from dataclasses import replace

from cardlib.cards import DECK, Hand, distinct
from cardlib.game.dealing import parse_hands, shuffled
from cardlib.game.saving import (
    FLAG,
    Digits,
    Fields,
    SavedForms,
    checked,
    hand_texts,
    read_rules,
    unusual_rules,
    whole_deck,
    write_rules,
)
from cardlib.games.grobhaeusern.combinations import Rules
from cardlib.games.grobhaeusern.setup import begin
from cardlib.games.grobhaeusern.state import Layout, State
from cardlib.message import BadInput, Message, check_number

LIMITS: Fields = {"min_stake": 1, "max_raise": 4, "max_raises": 3}
RULES: Fields = {"krikelkrakel": False, "wild": "none", **LIMITS}
RULES_2: Fields = {"faerbeln": False, "cards": 4}  # what version 2 adds
CARDS = (4, 5)
WILD = ("none", "jacks", "jacks_and_nines")
MOVES = ("stake", "call", "fold", "decline", *(f"raise {chips}" for chips in range(1, 101)))


class Forms(SavedForms[State]):
    coded_moves = frozenset(MOVES)
    undealt_field = "stock"

    def version(self, state: State) -> int:
        return 2 if unusual_rules(state.rules, RULES_2) else 1

    def write(self, state: State) -> tuple[Fields, Fields]:
        return write_rules(state.rules, RULES) | unusual_rules(state.rules, RULES_2), {
            "hands": hand_texts(state.layout.first),
            "promised": hand_texts(state.layout.promised),
            "stock": str(state.layout.order),
            "dealer": state.betting.dealer,
            "held": state.held,
            "balances": list(state.balances),
        }

    def read(self, rules: Fields, deal: Fields) -> State:
        checked(deal, hands=list, promised=list, stock=str, dealer=int, held=int, balances=list)
        agreed = Rules(**read_rules(rules, RULES | RULES_2))
        first, promised = parse_hands(deal["hands"]), parse_hands(deal["promised"])
        for seat, hand in enumerate(first):
            if len(hand) != 2:
                raise BadInput(Message("input.hand_size", number=seat, count=len(hand), size=2))
        if len(promised) != len(first) or any(
            len(hand) not in (0, agreed.cards - 2) for hand in promised
        ):
            raise BadInput(Message("file.bad_field", name="promised"))
        distinct(card for hand in first for card in hand)
        if len(deal["balances"]) not in (0, len(first)):
            raise BadInput(Message("file.bad_field", name="balances"))
        for balance in deal["balances"]:
            check_number("balances", balance, -(10**9), 10**9)
        layout = Layout(first, whole_deck(deal["stock"]), promised)
        state = begin(layout, deal["dealer"], agreed, deal["held"])
        return replace(state, balances=tuple(deal["balances"]))

    def write_for_code(self, state: State) -> tuple[Fields, Fields]:
        """The cards that have been drawn stand in for the undealt ones."""
        rules, deal = self.write(state)
        return rules, deal | {"promised": hand_texts(hand[2:] for hand in state.hands)}

    def undealt_needed(self, state: State) -> Hand:
        """Each fold frees cards and needs fewer, so a deal without folds reaches deepest."""
        layout = state.layout
        taken = {card for hand in (*layout.first, *layout.promised) for card in hand}
        free = [place for place, card in enumerate(layout.order, 1) if card not in taken]
        drawn = free[: (state.rules.cards - 2) * sum(not hand for hand in layout.promised)]
        return Hand(layout.order[: max(drawn, default=0)])

    def spell(self, digits: Digits, rules: Fields, deal: Fields) -> tuple[Fields, Fields]:
        table: Fields = {name: digits.rarely(n, rules.get(name)) for name, n in LIMITS.items()}
        table["krikelkrakel"] = digits.pick(FLAG, rules.get("krikelkrakel"))
        table["wild"] = digits.pick(WILD, rules.get("wild"))
        if digits.version >= 2:
            table["faerbeln"] = digits.pick(FLAG, rules.get("faerbeln", False))
            table["cards"] = digits.pick(CARDS, rules.get("cards", 4))
        more = table.get("cards", 4) - 2
        players, pool = digits.pick(range(2, 9), len(deal.get("hands", ()))), list(DECK)
        first = [digits.cards(pool, 2, hand) for hand in deal.get("hands", [None] * players)]
        later, pool = [], list(DECK)
        for hand in deal.get("promised", [None] * players):
            later.append(digits.cards(pool, more, hand) if digits.pick(FLAG, bool(hand)) else "")
        return table, {
            "hands": first,
            "promised": later,
            "stock": str(Hand(shuffled(str(first)))),
            "dealer": digits.pick(range(players), deal.get("dealer")),
            "held": digits.rarely(0, deal.get("held")),
            "balances": [],
        }


FORMS = Forms()
