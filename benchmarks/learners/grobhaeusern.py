"""Grobhäusern as a learner with some wrong beliefs plays it. A card is its code, such as "EO"."""

# Beliefs that the tutor does not know, each with the topic in which it shows.
UNKNOWN = {
    "all_four_cards_count": "combinations",
    "the_later_seat_wins_ties": "combinations",
    "a_call_costs_one": "betting",
    "nines_are_never_wild": "wenzels",
}
RANKS = "789XUOKA"
LADDER = ["nothing", "pair", "three_flush", "prial", "four_flush", "quartet", "krikelkrakel"]
# From the lesson's table of frequencies, commonest first. "Nothing" is no combination.
BY_RARITY = {
    "none": [*LADDER[:5], "krikelkrakel", "quartet"],
    "jacks": LADDER,
    "jacks_and_nines": ["nothing", "pair", "prial", "three_flush", "quartet", "four_flush"],
}


def worth(rank, held):
    if "schafkopf_points" in held:
        return {"A": 11, "X": 10, "K": 4, "O": 3, "U": 2}.get(rank, 0)
    return 11 if rank == "A" else int(rank) if rank.isdigit() else 10


def combinations(hand, rules, held):
    """Each as its kind, its measure and the cards that it uses."""
    jacks = [card for card in hand if card[1] == "U" and rules.wild != "none"]
    nines_wild = rules.wild == "jacks_and_nines" and "nines_are_never_wild" not in held
    nines = [card for card in hand if card[1] == "9" and nines_wild]
    plain = [card for card in hand if card not in jacks + nines]
    for suit in "EGHS":
        own = [card for card in plain if card[0] == suit]
        wild = jacks + [card for card in nines if card[0] == suit]
        free = sorted((worth(r, held) for r in RANKS if suit + r not in own), reverse=True)
        total = sum(worth(card[1], held) for card in own) + sum(free[: len(wild)])
        if "all_four_cards_count" in held:
            total = sum(worth(card[1], held) for card in hand)
        if used := own + wild:
            yield ("nothing", "pair", "three_flush", "four_flush")[len(used) - 1], total, used
    for place, rank in enumerate(RANKS):
        own = [card for card in plain if card[1] == rank]
        used = own + jacks + [nine for nine in nines if nine[0] + rank not in own]
        if len(used) > 2:
            yield "prial" if len(used) == 3 else "quartet", place, used
        if len(own) == 2 and "pair_of_a_rank" in held:
            yield "pair", 2 * worth(rank, held), own
    ranks = "".join(sorted((card[1] for card in hand), key=RANKS.index))
    suited = len({card[0] for card in hand}) == 4 or "any_run_counts" in held
    if rules.krikelkrakel and ranks in RANKS and suited:
        yield "krikelkrakel", RANKS.index(ranks[-1]), hand


def best(cards, rules, held):
    """What the hand is compared by, its kind and its measure."""
    hand = [str(card) for card in cards]
    ladder = list(BY_RARITY[rules.wild] if "rarer_is_higher" in held else LADDER)
    if "prial_over_four_flush" in held:
        ladder.remove("prial")
        ladder.insert(ladder.index("four_flush") + 1, "prial")
    found = []
    for kind, measure, used in combinations(hand, rules, held):
        spare = sorted((worth(card[1], held) for card in hand if card not in used), reverse=True)
        found.append(((ladder.index(kind), measure, spare * ("kickers_decide" in held)), kind))
    key, kind = max(found)
    return key, kind, key[1]


def answers(q, held):
    """The choices or marks that the learner gives. None where they know the answer."""
    match type(q).__name__:
        case "NameHand":
            return [best(q.hand, q.rules, held)[1]]
        case "HandPoints":
            return [best(q.hand, q.rules, held)[2]]
        case "Showdown":
            keys = [best(hand, q.rules, held)[0] for hand in q.hands]
            seats = [seat for seat, key in enumerate(keys) if key == max(keys)]
            if len(seats) > 1 and "pots_are_split" in held:
                return ["split"]
            return [seats[-1 if "the_later_seat_wins_ties" in held else 0]]
        case "WhoMayRaise" if "anyone_may_raise" in held:
            return q.betting.live
        case "CallCost" if "call_costs_it_all" in held:
            return [max(q.betting.stakes)]
        case "CallCost" if "a_call_costs_one" in held:
            return [1]
        case "HowItEnds" if "showdown_without_raise" in held:
            return ["showdown" if len(q.betting.live) > 1 else "unseen"]
    return None
