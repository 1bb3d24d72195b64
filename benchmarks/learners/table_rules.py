"""Schafkopf's table rules as a learner with some wrong beliefs applies them."""

BIDS = ["pass", "rufer", "wenz", "solo"]


def may_double(view):
    """For somebody who lets all but the declarer say Kontra."""
    in_time = not view.tricks and view.doublings.kontra is None
    return ["kontra"] if in_time and view.seat != view.declarer else None


def challenge(view, held):
    hand = [str(card) for card in view.hand]
    suits = {card[0] for card in hand if card[0] != "H" and card[1] not in "OU"}
    promised = BIDS.index(str(view.talk.promised))
    if promised:
        return ["yield", *BIDS[promised + ("later_wins_duel" not in held) :]]
    may_call = "second_may_rufer" in held and any(suit + "A" not in hand for suit in suits)
    return BIDS[1 if may_call else 2 :]


def duel_winner(q, held):
    bids = [BIDS.index(str(wish)) for wish in q.wishes]
    places = [place for place, bid in enumerate(bids) if bid == max(bids)]
    later = "later_wins_duel" in held and max(bids) > 1  # a second Rufer never speaks up
    return (q.forehand + places[-1 if later else 0]) % 4


def tie_goes_to_declarer(q):
    """The value stays, and changes hands. So does the Stock."""
    ((score,),) = q.solutions()
    unchallenged = q.doublings.kontra is not None and q.doublings.re is None
    return [-int(score)] if unchallenged and q.base.card_points == 60 else None


def ramsch_upside_down(q):
    if len({trick.winner for trick in q.state.tricks}) == 1:
        return None
    (right,) = q.solutions()
    return set("0123") - set(right) if q.options() else [-int(right[0])]


def answers(q, held):
    """None where the learner knows the answer."""
    match type(q).__name__:
        case "MayDouble" if "partner_says_kontra" in held:
            return may_double(q.view)
        case "MaySay" if q.view.phase.task == "challenge":
            return challenge(q.view, held)
        case "DuelWinner":
            return [duel_winner(q, held)]
        case "SettleUp" if "kontra_moves_61" in held:
            return tie_goes_to_declarer(q)
        case "RamschLoser" | "RamschScore" if "most_points_win_ramsch" in held:
            return ramsch_upside_down(q)
    return None
