"""The pad's scores against recorded games, and against the engine on random deals."""

import json
import random
from dataclasses import replace

import pytest

from cardlib import BadInput, records
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.games.schafkopf.row import Row, settle_row
from cardlib.records import position_code
from cardlib.teaching.pad.evening import Evening, read_settings
from cardlib.teaching.pad.open_row import OpenRow
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.interview import Interview
from driving import playout
from pad_rows import entered, grobhaeusern_answers, quodlibet_answers, schafkopf_answers
from places import SHARED
from support import play

RECORDED = [SHARED / "schafkopf-games.jsonl", SHARED / "schafkopf-table-games.jsonl"]
PRICES = ("rufer", "lone", "schneider", "runner", "ramsch", "bettel")
TOURNAMENT = schafkopf.Tariff(rufer=1, lone=5, schneider=1, runner=0, tout=14)


def evening(game, players=4, **settings):
    typed = {name: "" if value is None else str(value) for name, value in settings.items()}
    return Evening(game, tuple("ABCDEFGH"[:players]), read_settings(game, typed))


def schafkopf_evening(rules):
    tariff = rules.tariff or schafkopf.Tariff()
    return evening(
        "schafkopf",
        tariff=bool(rules.tariff),
        short=rules.short,
        stock=rules.all_pass == "stock",
        runners_from=tariff.runners_from,
        wenz_runners_from=tariff.wenz_runners_from,
        **{f"{name}_price": getattr(tariff, name) for name in (*PRICES, "tout")},
    )


def next_row(pad):
    return pad.standing(len(pad.rows))


def shared_out(pad):
    return OpenRow(pad, Interview()).act(Action(Verb.FINAL), "")[0]


@pytest.mark.skipif(
    not RECORDED[0].exists(), reason="the recorded games are not beside this checkout"
)
def test_every_recorded_hand_as_a_row_gives_its_recorded_scores():
    games = [json.loads(line) for path in RECORDED for line in path.read_text("utf-8").splitlines()]
    assert len(games) == 1268
    for game in games:
        paid = {"schneider": 0, "runner": 0, "runners_from": 3, **game["tariff"]}
        base, least = paid["base"], paid["runners_from"]
        tariff = schafkopf.Tariff(base, base, paid["schneider"], paid["runner"], least, least, base)
        rules = schafkopf.Rules(tariff, short=len(game["plays"].split()) == 24)
        terms = {key: game[key] for key in ("contract", "suit", "forehand", "tout")}
        start = schafkopf.position(
            game["hands"], declarer=game["declarer"] or 0, rules=rules, **terms
        )
        end, doublings = play(start, game["plays"]), game["multiplier"].bit_length() - 1
        answers = schafkopf_answers(end, by_points=game["id"] % 2, doublings=doublings)
        scores = entered(schafkopf_evening(rules), answers).settled[0].scores
        assert list(scores) == game["scores"], game["id"]


def random_rules(rng):
    prices = {name: rng.choice((0, 1, 5, 20, 50)) for name in PRICES}
    least = {name: rng.randint(0, 4) for name in ("runners_from", "wenz_runners_from")}
    tariff = schafkopf.Tariff(**prices, **least, tout=rng.choice((None, 0, 14)))
    all_pass = rng.choice(("redeal", "ramsch", "stock"))
    switches = ("tout", "house_contracts", "short", "legen", "kontra", "hochzeit", "bettel")
    return schafkopf.Rules(
        tariff if all_pass == "stock" or rng.random() < 0.8 else None,
        all_pass=all_pass,
        **{name: rng.random() < 0.6 for name in switches},
    )


def played_out(state, rng):
    """Random bids would nearly always end in the highest."""
    while state.to_act is not None:
        moves = state.legal_moves()
        named = {str(move): move for move in moves}
        modest = [named[name] for name in ("hochzeit", "rufer") if name in named]
        if "pass" in named and rng.random() < 0.85:
            moves = modest[:1] if modest and rng.random() < 0.15 else [named["pass"]]
        state = state.play(rng.choice(moves))
    return state


def test_schafkopf_evenings_under_random_rules_score_as_the_engine_does():
    seen = set()
    for seed in range(35):
        rng = random.Random(seed)
        match = schafkopf.Match(random_rules(rng), forehand=1, deals=8)
        pad = schafkopf_evening(match.rules)
        while not match.over:
            assert (next_row(pad).dealer + 1) % 4 == match.forehand
            end = played_out(match.deal(rng.randrange(10**6)), rng)
            match, pad = match.after(end), entered(pad, schafkopf_answers(end, rng.random() < 0.5))
            result, row = end.result(), pad.settled[-1]
            assert (row.scores, row.carried) == (result.scores, result.carried), seed
            seen |= {pad.rows[-1]["contract"], "stock" if result.stock_news else "", *pad.rows[-1]}
        assert next_row(shared_out(pad)).totals == match.totals
    kinds = {"pass", "rufer", "solo", "wenz", "geier", "farbwenz", "hochzeit", "bettel", "ramsch"}
    assert seen >= kinds | {"stock", "runners", "doublings", "schwarz"}


def test_grobhaeusern_matches_under_random_rules_score_as_the_engine_does():
    seen = set()
    for seed in range(25):
        rng = random.Random(seed)
        variant = {"wild": rng.choice(("none", "jacks", "jacks_and_nines")), "krikelkrakel": True}
        variant = rng.choice((variant, {}, {"faerbeln": True})) | {"cards": rng.choice((4, 5))}
        rules = grobhaeusern.Rules(
            min_stake=rng.randint(1, 3), max_raise=rng.choice((1, 9)), **variant
        )
        match = grobhaeusern.Match(rng.randint(2, rules.most_players), rules, deals=6)
        pad = evening("grobhaeusern", match.players, **variant)
        while not match.over:
            dealer = len(pad.rows) % match.players  # the first name deals first
            assert next_row(pad).dealer == dealer
            start = grobhaeusern.deal(
                rng.randrange(10**6), match.players, rules, dealer, match.held
            )
            end = playout(start, rng.random())[-1]
            match, pad = match.after(end), entered(pad, grobhaeusern_answers(end))
            result, row = end.result(), pad.settled[-1]
            assert (row.scores, row.carried, row.said) == (
                result.scores,
                result.carried,
                result.reasons,
            )
            seen.add(end.betting.ending)
        assert next_row(shared_out(pad)).totals == match.totals
    assert seen == {"showdown", "unseen", "abeyance"}


def test_quodlibet_matches_under_random_rules_score_as_the_engine_does():
    seen = set()
    for seed in range(15, 27):
        rng = random.Random(seed)
        house = {name: rng.random() < 0.5 for name in ("austrian_plus", "costly_trousers")}
        match = quodlibet.Match(quodlibet.Rules(**house, one_pile=rng.random() < 0.5))
        pad = evening("quodlibet", **house)
        while not match.over:
            start = match.deal(rng.randrange(10**6))
            offered = {each.action.subject for each in OpenRow(pad, Interview()).scene().choices}
            assert offered == (
                {start.contract} if start.contract else set(map(str, start.legal_moves()))
            )
            assert next_row(pad).dealer == match.dealer
            states = playout(start, rng.random())
            match, pad = match.after(states[-1]), entered(pad, quodlibet_answers(states))
            assert pad.settled[-1].scores == states[-1].result().scores, seed
            seen |= {item.reason.key.removeprefix("penalty.") for item in states[-1].result().items}
        assert "The match is over" in str(OpenRow(pad, Interview()).scene().prompt)
    assert seen >= {"both_ruffians", "four_hearts", "queen_with_jack", "lowest_wins", "all_eight"}


@pytest.mark.parametrize(
    ("row", "score"),
    [
        (Row("rufer", (0, 1), won=True), 1),
        (Row("rufer", (0, 1), won=True, schneider=True), 2),
        (Row("rufer", (0, 1), won=True, schwarz=True, runners=5), 3),
        (Row("solo", (0,), points=61), 15),
        (Row("wenz", (0,), points=91), 18),
        (Row("solo", (0,), points=120, schwarz=True), 21),
        (Row("solo", (0,), won=True, tout=True, runners=4), 42),
        (Row("sie", (0,)), 60),
    ],
)
def test_a_tournaments_tariff(row, score):
    assert settle_row(row, schafkopf.Rules(TOURNAMENT)).scores[0] == score


@pytest.mark.parametrize(
    ("row", "rule"),
    [
        (Row("solo", (0,), points=121), "0 to 120, not 121"),
        (Row("solo", (0,), points=118, schwarz=True), "have 2 card points, so they took one"),
        (Row("wenz", (0,), runners=5), "a Wenz has only 4 trumps"),
        (Row("rufer", (0, 0)), "2 different players"),
        (Row("ramsch", (0,), jungfrauen=3), "two Jungfrauen at most"),
    ],
)
def test_an_impossible_row_is_refused_with_the_rule(row, rule):
    with pytest.raises(BadInput, match=rule):
        settle_row(row, schafkopf.Rules(schafkopf.Tariff()))


@pytest.mark.parametrize(("price", "version", "lost"), [(14, 3, -42), (0, 3, 0), (None, 1, -30)])
def test_a_touts_price_is_kept_in_records_and_codes(price, version, lost):
    rules = schafkopf.Rules(replace(TOURNAMENT, tout=price))
    start = schafkopf.position(schafkopf.deal(1).hands, "wenz", tout=True, rules=rules)
    end = playout(start, 1)[-1]
    text, code = records.dumps(end), position_code.encode(end, undealt=True)
    assert (json.loads(text)["version"], code[0]) == (version, str(version))
    for state in (end, records.loads(text), position_code.decode(code)[0][-1]):
        assert (state.rules, state.result().scores[0]) == (rules, lost)
