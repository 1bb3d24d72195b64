"""Quodlibet as a learner with some wrong beliefs plays it. A card is its code, such as "EO"."""

# Beliefs that the tutor does not know, each with the topic in which it shows.
UNKNOWN = {
    "aces_are_low": "round_one",
    "the_right_neighbor_pays": "round_one",
    "every_heart_costs_ten": "round_two",
    "there_is_no_hundred": "round_two",
    "every_stage_costs_ten": "round_three",
}
TRUMPS = [suit + rank for rank in "OU" for suit in "EGHS"] + ["H" + rank for rank in "AXK987"]


def codes(cards):
    return [str(card) for card in cards]


def ranks(held):
    """Lowest first."""
    order = "789UOKXA" if "ten_over_king" in held else "789XUOKA"
    return "A" + order[:-1] if "aces_are_low" in held else order


def suit(card, held):
    return "trumps" if "there_are_trumps" in held and card in TRUMPS else card[0]


def height(card, held):
    return 100 - TRUMPS.index(card) if suit(card, held) == "trumps" else ranks(held).index(card[1])


def winner(cards, held):
    live = [card for card in cards if suit(card, held) in ("trumps", suit(cards[0], held))]
    return max(live, key=lambda card: height(card, held))


def with_hundred(usual, on_top, held):
    if "there_is_no_hundred" in held:
        return usual
    on_top = "extra_for_instead" in held or (on_top and "instead_for_extra" not in held)
    return 100 + usual * on_top


def charges(q, held):
    """What each seat pays for the trick."""
    cards = codes(q.trick.cards)
    best = winner(cards, held)
    seats = {card: (q.trick.leader + place) % 4 for place, card in enumerate(cards)}
    taker = seats[best]
    match q.contract:
        case "bad_neighbor":
            step = 0 if "taker_pays_neighbor" in held else 1
            return {(taker + (-1 if "the_right_neighbor_pays" in held else step)) % 4: 10}
        case "red_ruffians":
            cost = 50 * ("HK" in cards) + 30 * ("SO" in cards)
            return {taker: with_hundred(cost, False, held) if cost == 80 else cost}
        case "no_hearts":
            dear = "UOKA" if "high_hearts_cost_more" in held else "789X"
            dear = "" if "every_heart_costs_ten" in held else dear
            each = [20 if card[1] in dear else 10 for card in cards if card[0] == "H"]
            return {taker: with_hundred(sum(each), False, held) if len(each) == 4 else sum(each)}
        case "queens_and_jacks":
            queens, jacks = (sum(card[1] == rank for card in cards) for rank in "OU")
            cost = 30 * queens + 20 * jacks
            return {taker: with_hundred(cost, True, held) if queens and jacks else cost}
        case "bribe":
            lowest = min(cards, key=lambda card: ranks(held).index(card[1]))
            if "lowest_card_is_safe" in held:
                return {taker: 30}
            if lowest == best:
                return {taker: with_hundred(50, True, held)}
            return {taker: 30, seats[lowest]: 20}
    return None


def fitting(view, held):
    order, found = ranks(held), []
    for card in codes(view.hand):
        row = [order.index(laid[1]) for laid in codes(view.laid) if laid[0] == card[0]]
        starts = not row and card[1] == ("7" if "rows_start_at_seven" in held else "U")
        if starts or {order.index(card[1]) - 1, order.index(card[1]) + 1} & set(row):
            found.append(card)
    return found


def stages(q, held):
    counts = [count + q.undrawn * (stage == 2) for stage, count in enumerate(q.held)]
    prices = (10, 10, 10) if "every_stage_costs_ten" in held else (10, 20, 30)
    costs = [count * price for count, price in zip(counts, prices, strict=False)]
    # Once: when the first player goes out, or at the end.
    return [costs[0], costs[-1]] if "snack_charges_once" in held else [sum(costs)]


def answers(q, held):
    """The choices, marks or order that the learner gives. None where they know the answer."""
    match type(q).__name__:
        case "MatchWinner":
            return [q.totals.index((max if "high_score_wins" in held else min)(q.totals))]
        case "SortCards":
            return sorted(codes(q.cards), key=lambda card: -height(card, held))
        case "PickWinner":
            return [winner(codes(q.trick.cards), held)]
        case "WhoPays":
            return list(charges(q, held))
        case "PriceTrick" if paid := charges(q, held):
            return [next(iter(paid.values()))]
        case "Follow" if "follow_in_trousers" in held:
            hand, led = codes(q.hand), suit(str(q.played[0]), held)
            return [card for card in hand if suit(card, held) == led] or hand
        case "SnackFits":
            return fitting(q.view, held)
        case "SnackTurn" if (fits := fitting(q.view, held)) != fitting(q.view, ()):
            return fits or ["draw"]
        case "SnackStages":
            return stages(q, held)
    return None
