"""A score pad driven by taps, and a finished deal told to it as its players would."""

from cardlib.boards.host import Host, hosting
from cardlib.games.schafkopf.contracts import points
from cardlib.lessons import PracticeLesson
from cardlib.teaching.pad.open_row import OpenRow
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.interview import AskCards, Interview
from driving import PlainDriver

FIVE = "Anna, Ben, Cilli, Dora, Emil"
FOUR = "Anna, Ben, Cilli, Dora"


def blank_pad(language="en"):
    with hosting(Host(language)):
        return PlainDriver(PracticeLesson("23-score-pad").score_pad())


def pad(names=FOUR, game="schafkopf", language="en", **settings):
    return (
        blank_pad(language).click(f"variant:{game}").set_up("keep_score", names=names, **settings)
    )


def tap(board, taps):
    """Options are parted by spaces. =75 is typed, and a word with a colon or a ! is an action."""
    for each in taps.split():
        if each.startswith("="):
            board.send({"action": "enter", "turn": board.source.turn, "value": each[1:]})
        else:
            action = each.strip("!") if ":" in each or "!" in each else f"choose:{each}"
            assert action in board.actions, (action, board.actions)
            board.send({"action": action, "turn": board.source.turn})
    return board


def entered(evening, answers):
    """Only by what each screen offers. It is not drawn, since there are thousands."""
    draft = Interview()

    def act(verb, subject="", typed=""):
        row, action = OpenRow(evening, draft), Action(verb, str(subject))
        assert action in row.scene().actions(), (action, answers)
        return row.act(action, typed)

    while ask := draft.follow(OpenRow(evening, draft).questions)[1]:
        answer = str(answers[ask.name])
        if isinstance(ask, AskCards):
            for card in answer.split():
                _, draft = act(Verb.CARD, card)
        elif answer in ask.options:
            _, draft = act(Verb.CHOOSE, answer)
        else:
            _, draft = act(Verb.ENTER, typed=answer)
    given, _ = draft.follow(OpenRow(evening, draft).questions)
    for extra in evening.scorer.extras(given):
        wanted = answers.get(extra.name, 0)
        while wanted >= extra.first and int(draft.answers.get(extra.name, 0)) < wanted:
            _, draft = act(Verb.MORE, extra.name)
    return act(Verb.WRITE)[0]


def schafkopf_answers(state, by_points, doublings=0):
    """From the tricks on the table, without the engine's scoring."""
    contract, dealt = state.contract, state.terms.dealt
    if contract is None:
        return {"contract": "pass"}
    said = state.terms.doublings
    doublings += len(said.legen) + (said.kontra is not None) + (said.re is not None)
    answers = {"contract": contract.kind, "doublings": doublings}
    taken = [[trick for trick in state.tricks if trick.winner == seat] for seat in range(4)]
    counted = [sum(points(trick.cards) for trick in own) for own in taken]
    trumps = contract.ranking.trumps
    holders = [next(s for s in range(4) if card in dealt[s]) for card in trumps]
    if contract.kind == "ramsch":
        level = [seat for seat in range(4) if counted[seat] == max(counted)]
        trickless = taken.count([])
        most = next((seat for seat in holders if seat in level), level[0])
        return answers | {
            "player": most,
            "jungfrauen": "durchmarsch" if trickless == 3 else trickless,
        }
    side = state.side
    eyes, tricks = sum(counted[seat] for seat in side), sum(len(taken[seat]) for seat in side)
    ours = [seat in side for seat in holders]
    runners = next((n for n, each in enumerate(ours) if each != ours[0]), len(ours))
    schwarz = tricks in (0, contract.tricks)
    if contract.tout:
        outcome = "won_tout" if tricks == contract.tricks else "lost_tout"
    elif contract.kind == "bettel":
        outcome = "lost" if tricks else "won"
    elif by_points:
        outcome = eyes
    else:
        margin = "_schwarz" if schwarz else "" if 30 < eyes < 91 else "_schneider"
        outcome = ("won" if eyes > 60 else "lost") + margin
    players = {"player": side[0], "partner": side[-1]}
    return answers | players | {"outcome": outcome, "runners": runners, "schwarz": int(schwarz)}


def grobhaeusern_answers(state):
    betting = state.betting
    answers = {"ending": "abeyance" if betting.ending == "abeyance" else "taken", "winner": "cards"}
    for seat, stake in enumerate(betting.stakes):
        answers |= {f"stake_{seat}": stake, f"hand_{seat}": state.hands[seat]}
    return answers | {"stake": max(betting.stakes)}


def quodlibet_answers(states):
    end = states[-1]
    if end.contract == "snack":
        return {"contract": "snack", **_snack_answers(states)}
    answers = {f"trick_{number}": trick.winner for number, trick in enumerate(end.tricks, 1)}
    for seat in range(4):
        own = [trick for trick in end.tricks if trick.winner == seat]
        codes = [[card.code for card in trick.cards] for trick in own]
        cards = [card for trick in codes for card in trick]
        fours = [trick for trick in codes if all(card[0] == "H" for card in trick)]
        low = ("H7", "H8", "H9", "HX")
        counts = {
            "tricks": len(own),
            "both_ruffians": sum({"HK", "SO"} <= set(trick) for trick in codes),
            "low_hearts": sum(card in low for card in cards),
            "high_hearts": sum(card in ("HU", "HO", "HK", "HA") for card in cards),
            "four_hearts": len(fours),
            "low_among_four": sum(card in low for trick in fours for card in trick),
            "queens": sum(card[1] == "O" for card in cards),
            "jacks": sum(card[1] == "U" for card in cards),
            "queen_with_jack": sum({"O", "U"} <= {card[1] for card in trick} for trick in codes),
            "lowest": sum(_lowest(trick) == seat for trick in end.tricks),
            "lowest_wins": sum(_lowest(trick) == seat for trick in own),
        }
        answers |= {f"{name}_{seat}": count for name, count in counts.items()}
        answers |= {name: seat for name, card in (("king", "HK"), ("queen", "SO")) if card in cards}
    return {"contract": end.contract, **answers}


def _lowest(trick):
    return trick.seat_of(min(trick.cards, key=lambda card: "789XUOKA".index(card.rank)))


def _snack_answers(states):
    answers = {}
    for stage in (1, 2, 3):
        then = next(each for each in states if len(getattr(each, "gone_out", ())) == stage)
        answers[f"out_{stage}"] = then.gone_out[-1]
        answers |= {f"held_{stage}_{seat}": len(hand) for seat, hand in enumerate(then.hands)}
    return answers
