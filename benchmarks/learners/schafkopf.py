"""Schafkopf as a learner with some wrong beliefs plays it. A card is its code, such as "EO"."""

from learners import table_rules

# Beliefs that the tutor does not know, each with the topic in which it shows.
UNKNOWN = {
    "last_card_of_the_suit_wins": "cards",
    "courts_count_ten": "cards",
    "bells_are_the_top_suit": "trumps",
    "ten_over_ace": "trumps",
    "may_always_trump": "follow",
    "void_may_not_trump": "follow",
    "any_ace_not_held": "calling",
    "never_run_away": "called_ace",
    "solo_has_no_unters": "lone",
    "first_bid_wins": "bidding",
    "schneider_below_40": "scoring",
}
BIDS = ["pass", "rufer", "wenz", "solo"]


def codes(cards):
    return [str(card) for card in cards]


def seen(card, held):
    """The card that the learner takes it for."""
    swap = {"O": "U", "U": "O"} if "ober_for_unter" in held else {}
    return card[0] + swap.get(card[1], card[1])


def points(cards, held):
    worth = {"A": 11, "X": 10, "K": 4, "O": 3, "U": 2}
    if "low_cards_score" in held:
        worth |= {"7": 7, "8": 8, "9": 9}
    if "courts_count_ten" in held:
        worth |= dict.fromkeys("KOU", 10)
    return sum(worth.get(seen(card, held)[1], 0) for card in cards)


class Table:
    """The trumps and the order of the cards under one contract."""

    def __init__(self, kind, suit, held):
        self.held, self.plain = held, "AXKOU987"
        if "king_over_ten" in held:
            self.plain = "AKXOU987"
        if "ten_over_ace" in held:
            self.plain = "XA" + self.plain.replace("A", "").replace("X", "")
        courts = "U" if kind == "wenz" and "wenz_keeps_obers" not in held else "OU"
        if kind == "solo" and "solo_has_no_unters" in held:
            courts = "O"
        if "unters_over_obers" in held:
            courts = courts[::-1]
        self.suits = {"rufer": "H", "wenz": "", "solo": suit}[kind]
        if f"{kind}_keeps_hearts" in held and "H" not in self.suits:
            self.suits += "H"
        order = "SHGE" if "bells_are_the_top_suit" in held else "EGHS"
        trumps = [s + rank for rank in courts for s in order]
        trumps += [s + rank for rank in self.plain if rank not in courts for s in self.suits]
        if "strength_is_points" in held:
            trumps.sort(key=lambda card: -points([card], ()))
        if "trump_ace_highest" in held:
            trumps.sort(key=lambda card: card[1] != "A")
        self.trumps = [seen(card, held) for card in trumps]

    def suit(self, card):
        return "trumps" if card in self.trumps else card[0]

    def height(self, card):
        if card in self.trumps:
            return 100 - self.trumps.index(card)
        return -self.plain.index(seen(card, self.held)[1])

    def winner(self, cards):
        live = [card for card in cards if self.suit(card) in ("trumps", self.suit(cards[0]))]
        if "last_card_of_the_suit_wins" in self.held and not set(cards) & set(self.trumps):
            return live[-1]
        return max(cards if "any_suit_wins" in self.held else live, key=self.height)

    def legal(self, hand, played, called, bound):
        held = self.held

        def suit(card):
            as_called = "ober_supports_call" in held and called and card[0] == called[0]
            return card[0] if "printed_suit" in held or as_called else self.suit(card)

        ace = called if bound and called in hand else None
        if not played:
            others = [card for card in hand if ace and suit(card) == ace[0] and card != ace]
            needed = 2 if "three_to_run" in held else 8 if "never_run_away" in held else 3
            barred = [card for card in others if card not in self.trumps]
            return hand if len(others) >= needed else [c for c in hand if c not in barred]
        led = played[0]
        if ace and suit(led) == ace[0] and "ace_held_back" not in held:
            return [ace]
        legal = [card for card in hand if suit(card) == suit(led)]
        if "only_hearts_answer" in held and led[0] == "H" and "H" in self.suits:
            legal = [card for card in hand if card[0] == "H"]
        trumps = [card for card in hand if card in self.trumps]
        if not legal:
            legal = [card for card in hand if card != ace or "ace_discarded" in held] or hand
            if "void_must_trump" in held:
                legal = trumps or legal
            if "void_may_not_trump" in held:
                legal = [card for card in legal if card not in trumps] or legal
        if "may_always_trump" in held:
            legal = list({*legal, *trumps})
        if "must_overtake" in held:
            legal = [card for card in legal if self.winner([*played, card]) == card] or legal
        return legal

    def run(self, cards):
        """The number of runners, and whether these cards hold them."""
        ours, count = self.trumps[0] in cards, 0
        while count < len(self.trumps) and (self.trumps[count] in cards) == ours:
            count += 1
        return count, ours


class Bettel(Table):
    def __init__(self, held):
        self.held, self.suits = held, ""
        self.plain = "AXKOU987" if "bettel_keeps_ten" in held else "AKOUX987"
        self.trumps = [suit + "O" for suit in "EGHS"] if "bettel_keeps_obers" in held else []


def table_of(question, held):
    if not (getattr(question, "contract", None) or question.setting).ranking.trumps:
        return Bettel(held)
    if hasattr(question, "contract"):
        return Table(question.contract.kind, question.contract.suit, held)
    trumps = codes(question.setting.ranking.trumps)
    if len(trumps) == 4:
        return Table("wenz", None, held)
    return Table("rufer" if trumps[-1] == "H7" else "solo", trumps[-1][0], held)


def calls(hand, held):
    """The aces that may be called, each with the length of its suit."""
    found = {}
    for suit in "EGHS" if "heart_ace_callable" in held else "EGS":
        by_sign = "printed_suit" in held or "ober_supports_call" in held
        length = sum(card[0] == suit and (by_sign or card[1] not in "OU") for card in hand)
        supported = length or "void_callable" in held or "any_ace_not_held" in held
        if supported and (suit + "A" not in hand or "own_ace_callable" in held):
            found[suit + "A"] = length
    if "any_ace_not_held" in held and "HA" not in hand:
        found["HA"] = sum(card[0] == "H" for card in hand)
    return found


def outcome(question, held):
    """Whether the declaring side has won, and 0, 1 or 2 for plain, Schneider or Schwarz."""
    ours, theirs = question.card_points, 120 - question.card_points
    won = ours >= (60 if "sixty_is_enough" in held else 61)
    we_need, they_need = 30 if "both_safe_at_30" in held else 31, 30 + ("both_need_31" in held)
    if "schneider_below_40" in held:
        we_need = they_need = 40
    if question.tricks in (0, 8) or ("no_points_is_schwarz" in held and 0 in (ours, theirs)):
        return won, 2
    return won, int(ours < we_need or theirs < they_need)


def score(question, held):
    won, margin = outcome(question, held)
    kind = question.contract.kind
    count, ours = table_of(question, held).run(codes(question.side_trumps))
    if count < (2 if kind == "wenz" else 3) or ("only_winners_run" in held and ours != won):
        count = 0
    value = (10 if kind == "rufer" else 50) + 10 * margin + 10 * count
    return value * (1 if won else -1) * (1 if kind == "rufer" else 3)


def auction_winner(question, held):
    bids = [BIDS.index(str(wish)) for wish in question.wishes]
    if not any(bids):
        return "nobody"
    places = [place for place, bid in enumerate(bids) if bid == max(bids)]
    if "first_bid_wins" in held:
        places = [place for place, bid in enumerate(bids) if bid]
    return (question.forehand + places[-1 if "later_bid_wins" in held else 0]) % 4


def legal_bids(question, held):
    standing = max((BIDS.index(str(bid)) for bid in question.earlier), default=0)
    if "first_bid_wins" in held and standing:
        return ["pass"]
    bids = BIDS[max(standing + ("later_bid_wins" not in held), 1) :]
    return ["pass", *(bid for bid in bids if bid != "rufer" or calls(codes(question.hand), held))]


def answers(q, held):
    """The choices, marks or order that the learner gives. None where they know the answer."""
    hand = codes(getattr(q, "hand", ()))
    match type(q).__name__:
        case "FindCard":
            return [card for card in codes(q.cards) if seen(card, held) == str(q.target)] or None
        case "CountPoints":
            return [points(codes(q.cards), held)]
        case "SortCards":
            return sorted(codes(q.cards), key=table_of(q, held).height, reverse=True)
        case "PickWinner":
            return [table_of(q, held).winner(codes(q.trick.cards))]
        case "MarkTrumps":
            return set(hand) & set(table_of(q, held).trumps)
        case "LegalCards" | "AceDuties":
            called = q.contract.called_ace and str(q.contract.called_ace)
            return table_of(q, held).legal(hand, codes(q.played), called, not q.suit_was_led)
        case "CallableAces":
            return list(calls(hand, held))
        case "BestCall":
            aces = calls(hand, held)
            return [ace for ace in aces if aces[ace] == min(aces.values())]
        case "AuctionWinner":
            return [auction_winner(q, held)]
        case "LegalBids":
            return legal_bids(q, held)
        case "ChooseBid" if "points_make_strong" in held and points(hand, held) >= 40:
            return legal_bids(q, held)[1:] or None
        case "ChooseBid" if "ober_for_unter" in held:
            taken = tuple(type(card)(seen(str(card), held)) for card in q.hand)
            return [bid for (bid,) in type(q)(taken, q.earlier).solutions()]
        case "Outcome":
            won, margin = outcome(q, held)
            return [("won" if won else "lost") + ("", "_schneider", "_schwarz")[margin * q.margins]]
        case "CountRunners":
            return [table_of(q, held).run(codes(q.side_trumps))[0]]
        case "Settle":
            return [score(q, held)]
    return table_rules.answers(q, held)
