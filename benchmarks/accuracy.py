"""The accuracy that a review gives to four kinds of player, each among three `steady` bots."""

from itertools import pairwise

from cardlib import analysis
from cardlib.game.advice import Grade, accuracy
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.games.quodlibet.contracts import CONTRACTS
from playing import played
from report import arguments, report

LEVELS = ("random", "beginner", "steady", "strong")
SKILLED = [name for name in CONTRACTS if name != "open_trousers"]
DEALS = {
    "schafkopf": lambda n: schafkopf.deal(n, schafkopf.Rules(tariff=schafkopf.Tariff()), n % 4),
    "grobhaeusern": lambda n: grobhaeusern.deal(n, 4, dealer=n % 4),
    "quodlibet": lambda n: quodlibet.deal(n, dealer=n % 4, contract=SKILLED[n % len(SKILLED)]),
}


def verdicts(game, level, deals):
    """The coach's seed is not the one that `strong` has played by."""
    for number in range(deals):
        states = played(DEALS[game](number), lambda seat: "steady" if seat else level, number)
        for state, after in pairwise(states):
            if state.to_act == 0 and len(state.legal_moves()) > 1:
                yield analysis.judge(state.view(0), after.history[-1], f"review/{number}")


def main() -> None:
    options = arguments(__doc__, deals=44)
    figures: dict[str, object] = {}
    for game in DEALS:
        deals = options.deals * (5 if game == "grobhaeusern" else 1)  # it has few decisions
        judged = {level: list(verdicts(game, level, deals)) for level in LEVELS}
        percents = {level: accuracy(judged[level]) for level in LEVELS}
        figures[game] = percents
        figures[f"{game}_ranked"] = list(percents.values()) == sorted(set(percents.values()))
        figures[f"{game}_random_grades"] = {
            grade.value: sum(each.grade == grade for each in judged["random"]) for grade in Grade
        }
    report(figures, options.json)


if __name__ == "__main__":
    main()
