"""The Schafkopf coach's verdicts on the cards of people, held against the real deals."""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from cardlib import analysis
from cardlib.cards import parse
from cardlib.games import schafkopf
from cardlib.games.schafkopf.analysis.solver import card_values
from late_errors import is_large_error
from report import arguments, interval, report

RECORDED = Path(__file__).parents[2] / "shared" / "schafkopf-games.jsonl"
LATE, EARLY = 4, 2  # cards in hand; tricks


def hands_of_people():
    """Without the Touts, which are not played for card points."""
    games = map(json.loads, RECORDED.read_text(encoding="utf-8").splitlines())
    return [game for game in games if game["origin"] == "sauspiel" and not game["tout"]]


def decisions(game):
    """Each state in which there was a choice, with the card that was played."""
    terms = game["contract"], game["suit"], game["declarer"], game["forehand"]
    rules = schafkopf.Rules(tariff=schafkopf.Tariff())
    state = schafkopf.position(game["hands"], *terms, rules=rules)
    for card in game["plays"].split():
        if len(state.legal_moves()) > 1:
            yield state, parse(card)[0]
        state = state.play(card)


def one_hand(game):
    gains, found, hints_wrong = [], [], []
    for state, card in decisions(game):
        view = state.view(state.to_act)
        verdict = analysis.judge(view, card)
        condemned = verdict.grade in ("mistake", "blunder")
        if condemned:
            values = card_values(state)
            sign = 1 if view.seat in state.side else -1
            gains.append((len(state.tricks), sign * (values[verdict.best] - values[card])))
        if len(view.hand) <= LATE:
            if is_large_error(view, card):
                found.append(condemned)
            hints_wrong.append(is_large_error(view, analysis.judge(view).best))
    return gains, found, any(hints_wrong)


def main() -> None:
    options = arguments(__doc__, hands=1000, processes=2)
    if not RECORDED.exists():
        sys.exit(f"Skipped: the recorded games are not at {RECORDED}")
    games = hands_of_people()[: options.hands]
    with ProcessPoolExecutor(options.processes) as pool:
        gains, found, hints_wrong = zip(*pool.map(one_hand, games), strict=True)
    gains, found = ([each for some in lists for each in some] for lists in (gains, found))
    early = [gain for trick, gain in gains if trick < EARLY]
    figures = {
        "hands": len(games),
        "mistakes_a_hand": round(len(gains) / len(games), 2),
        "better_card_gain": interval([gain for _, gain in gains]),
        "early_mistakes": len(early),
        "early_gain": interval(early),
        "large_late_errors": len(found),
        "missed_rate": round(found.count(False) / len(found), 3),
        "strong_error_rate": round(sum(hints_wrong) / len(games), 3),
    }
    report(figures, options.json)


if __name__ == "__main__":
    main()
