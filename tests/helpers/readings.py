"""What must come out the same on CPython and in Pyodide. Each reading is plain JSON."""

from functools import partial

from cardlib import bots
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.games.grobhaeusern import odds
from cardlib.lessons.schafkopf.tables import TABLES, table_rules
from cardlib.teaching.classroom import tournament
from cardlib.teaching.classroom.assignment import Assignment
from cardlib.teaching.table.stage import stage_of
from positions import GROBHAEUSERN, QUODLIBET, SCHAFKOPF, played

FIVE_WILD = grobhaeusern.Rules(krikelkrakel=True, wild="jacks_and_nines", cards=5)
MATCHES = {
    **{f"schafkopf-{name}": schafkopf.Match(rules, deals=8) for name, rules in TABLES.items()},
    "schafkopf-house": schafkopf.Match(table_rules("house_contracts, bettel, tout"), deals=8),
    "grobhaeusern-2": grobhaeusern.Match(2),
    "grobhaeusern-4": grobhaeusern.Match(4),
    "grobhaeusern-five-wild": grobhaeusern.Match(5, FIVE_WILD),
    "quodlibet": quodlibet.Match(),
}


def moves_of(states):
    return ", ".join(map(str, states[-1].history))


def whole_match(match, level):
    deals = []
    while not match.over:
        states = played(match.deal(f"1/{len(deals)}"), level, len(deals))
        deals.append(moves_of(states))
        match = match.after(states[-1])
    return [*deals, list(match.totals)]


def tournament_deals(game):
    """The cards, and the moves and score of a pupil who plays as the bots do."""
    task, found = Assignment("tournament", (game,), "7b"), []
    for number in range(tournament.DEALS):
        start = state = tournament.deal(task, number)
        moves = []
        while state.to_act is not None:
            moves.append(str(bots.choose(state.view(state.to_act), seed=f"0/{len(moves)}").move))
            state = state.play(moves[-1])
        line = ", ".join(moves)
        found.append([list(map(str, start.hands)), line, tournament.score(task, number, line)])
    return found


def coachs_figures(deal):
    """An overflow need not raise an error, but it shows in what the coach thinks moves pay."""
    state = max(played(deal()), key=lambda state: len(state.legal_moves()))
    verdict = stage_of(state).coach().judge(state.view(state.to_act), None, "figures")
    means = {str(move): round(each.mean, 6) for move, each in verdict.estimates.items()}
    return [str(verdict.best), means]


def counted_odds(rules):
    return [odds.frequencies(rules), odds.win_chance("SA S7", 1, rules).value]


DEALS = {"schafkopf": SCHAFKOPF, "grobhaeusern": GROBHAEUSERN, "quodlibet": QUODLIBET}
READINGS = {
    **{
        f"{level}-{name}": partial(whole_match, match, level)
        for name, match in MATCHES.items()
        for level in ("beginner", "steady")
    },
    **{f"tournament-{game}": partial(tournament_deals, game) for game in DEALS},
    **{
        f"figures-{game}-{name}": partial(coachs_figures, deal)
        for game, deals in DEALS.items()
        for name, deal in deals.items()
    },
    "odds-of-four": partial(counted_odds, grobhaeusern.Rules()),
    "odds-of-five": partial(counted_odds, FIVE_WILD),
}
