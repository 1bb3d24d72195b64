"""Schafkopf's table rules. Every expected value is worked out from the rules."""

import json
import random

import pytest

from cardlib import BadInput, IllegalMove, bots, records
from cardlib.games import schafkopf
from cardlib.games.schafkopf import Match, Rules, Tariff, card_points
from cardlib.lessons.schafkopf.tables import table_rules
from cardlib.records import position_code
from cardlib.text import Voice
from games import any_table
from places import SHARED
from support import codes, play, playout
from table_positions import HANDS, ODD_HANDS, PASSES, at, finished, rufer

RECORDED = SHARED / "schafkopf-table-games.jsonl"


def legal(state):
    return codes(state.legal_moves())


def refusal(state, move):
    with pytest.raises(IllegalMove) as refused:
        state.play(move)
    return str(refused.value)


@pytest.mark.skipif(not RECORDED.exists(), reason="the recorded games are not beside this checkout")
def test_recorded_table_games_replay_to_their_scores():
    games = [json.loads(line) for line in RECORDED.read_text("utf-8").splitlines()]
    assert len(games) == 124
    for game in games:
        paid = {"schneider": 0, "runner": 0, "runners_from": 3, **game["tariff"]}
        base, least = paid["base"], paid["runners_from"]
        tariff = Tariff(base, base, paid["schneider"], paid["runner"], least, least, ramsch=base)
        rules = Rules(tariff, short=len(game["plays"].split()) == 24)
        terms = {key: game[key] for key in ("contract", "suit", "forehand", "tout")}
        start = schafkopf.position(
            game["hands"], declarer=game["declarer"] or 0, rules=rules, **terms
        )
        scores = play(start, game["plays"]).result().scores
        assert [score * game["multiplier"] for score in scores] == game["scores"], game["id"]


def test_the_short_pack_has_six_cards_each_and_all_the_points():
    state = schafkopf.deal(1, Rules(short=True))
    cards = [card for hand in state.hands for card in hand]
    assert [len(hand) for hand in state.hands] == [6] * 4
    assert codes(cards) == {suit + rank for suit in "EGHS" for rank in "9XUOKA"}
    assert card_points(cards) == 120
    assert len(finished(play(state, "wenz, pass, pass, pass")).tricks) == 6
    hands = [["E7", *state.hands[0][1:]], *state.hands[1:]]
    with pytest.raises(BadInput, match="no sevens or eights"):
        schafkopf.position(hands, rules=Rules(short=True))


def test_legen_is_decided_on_the_first_packet_and_each_doubles():
    state = at("legen", forehand=2)
    for seat, word in zip((2, 3, 0, 1), ("legen", "wait", "legen", "wait"), strict=True):
        assert (state.to_act, legal(state)) == (seat, {"legen", "wait"})
        assert codes(state.view(seat).hand) == set(HANDS[seat].split()[:4])
        assert "first packet" in refusal(state, "wenz")
        state = state.play(word)
    assert len(state.view(0).hand) == 8
    auction = "wenz, pass, pass, pass"
    plain, doubled = (finished(play(s, auction)).result() for s in (at("", forehand=2), state))
    assert doubled.scores == tuple(4 * score for score in plain.scores)
    assert [item.value for item in doubled.items[-2:]] == [plain.value, 2 * plain.value]


def test_only_a_defender_says_kontra_and_only_in_the_first_trick():
    assert legal(rufer("kontra")) == set(HANDS[0].split())
    partner = rufer("kontra", "EO")
    assert legal(partner) == {"HO", "H7"}
    assert "Only a defender" in refusal(partner, "kontra")
    assert legal(rufer("kontra", "EO H7")) == {"SO", "GU", "HK", "kontra"}
    assert legal(rufer("kontra", "EO H7 kontra")) == {"SO", "GU", "HK"}
    assert legal(rufer("kontra", "EO H7 kontra HK")) == {"HU", "SU", "HX", "H8"}
    assert "too late" in refusal(rufer("kontra", "EO H7 HK H8 GO HO"), "kontra")
    assert "kontra" not in legal(rufer("", "EO H7"))
    assert all("kontra" not in legal(s) for s in playout(at("kontra", contract="ramsch"), 1))


def test_re_comes_on_the_first_turn_after_the_kontra():
    assert "there has been none" in refusal(rufer("kontra"), "re")
    moves = "EO H7 kontra HK H8"
    assert "re" in legal(rufer("kontra", moves))
    assert legal(rufer("kontra", f"{moves} GO")) == {"HO", "re"}
    assert legal(rufer("kontra", f"{moves} re GO")) == {"HO"}
    assert "too late" in refusal(rufer("kontra", f"{moves} GO HO GU SU"), "re")
    # With the Kontra first, both turns lie in the first trick.
    assert "re" in legal(rufer("kontra", "kontra HK H8", forehand=2))
    assert "re" not in legal(rufer("kontra", "kontra HK H8 EO H7", forehand=2))


def test_kontra_and_re_double_the_same_result_and_show_a_side():
    plain = finished(rufer("", "EO H7 HK H8 GO")).result()
    state = rufer("kontra", "EO H7 kontra HK H8 GO re")
    assert finished(state).result().scores == tuple(4 * score for score in plain.scores)
    assert state.spectate().partner == 1
    assert [rufer("kontra", "EO H7 kontra").view(s).partner for s in range(4)] == [None, 1, None, 1]


def test_a_ramsch_is_lost_by_the_most_points_and_of_equals_by_the_higher_trump():
    trumps, seen = [suit + rank for rank in "OU" for suit in "EGHS"], set()
    trumps += ["H" + rank for rank in "AXK987"]
    for seed in range(150):
        start = play(schafkopf.deal(seed, table_rules("ramsch")), PASSES)
        last = playout(start, seed)[-1]
        taken = [[c for t in last.tricks if t.winner == s for c in t.cards] for s in range(4)]
        most = [s for s in range(4) if card_points(taken[s]) == max(map(card_points, taken))]
        loser = next(s for trump in trumps for s in most if trump in codes(start.hands[s]))
        price = 10 * 2 ** taken.count([])
        assert last.result().scores == tuple(-3 * price if s == loser else price for s in range(4))
        seen |= {price, len(most) > 1}
    assert seen >= {10, 20, 40, True}


def test_a_durchmarsch_wins_the_plain_price():
    assert finished(at("ramsch", PASSES, ODD_HANDS)).result().scores == (-10, 30, -10, -10)
    by_tally = schafkopf.position(ODD_HANDS, "ramsch")
    assert finished(by_tally).result().scores == (0, 1, 0, 0)


def test_the_stock_is_paid_in_played_for_and_shared_out():
    match = Match(table_rules("stock"), deals=2)
    match = match.after(play(match.deal(1), PASSES))
    assert (match.totals, match.stock) == ((-10,) * 4, 40)
    match = match.after(play(match.deal(2), PASSES))
    assert (match.over, match.totals, match.stock) == (True, (0,) * 4, 0)
    outcomes = set()
    for seed in range(12):
        plain = playout(rufer("kontra"), seed)[-1]
        result = play(rufer("kontra, stock", stock=40), " ".join(map(str, plain.history))).result()
        share = 20 if result.won else -20
        extra = [a - b for a, b in zip(result.scores, plain.result().scores, strict=True)]
        assert (extra, result.carried) == ([share, share, 0, 0], 0 if result.won else 80)
        outcomes.add(result.won)
    assert outcomes == {True, False}
    assert finished(at("stock", contract="wenz", stock=40)).result().carried == 40
    with pytest.raises(BadInput, match="needs a tariff"):
        Rules(all_pass="stock")


def test_a_hochzeit_needs_one_trump_and_a_plain_card_comes_back():
    assert "this hand has 2" in refusal(at("hochzeit", "pass"), "hochzeit")
    assert legal(at("hochzeit", "", ODD_HANDS)) == {"pass", "hochzeit", "wenz", "solo"}
    state = at("hochzeit", "hochzeit pass pass pass", ODD_HANDS)
    assert (state.to_act, legal(state)) == (1, {"decline"})
    state = state.play("decline")
    assert legal(state) == {"accept", "decline"}
    state = state.play("accept")
    assert legal(state) == {"EK", "E8", "GX", "G8"}
    assert "only a plain card" in refusal(state, "H7")
    state = state.play("GX")
    assert codes(state.hands[0]) == {"GX", *ODD_HANDS[0].split()[1:]}
    assert [state.view(seat).partner for seat in range(4)] == [2] * 4
    assert [len(state.view(seat).couple.swapped) for seat in range(4)] == [2, 0, 2, 0]
    # The Sie takes every trick: 10, Schneider, Schwarz and eight runners.
    assert finished(state).result().scores == (-110, 110, -110, 110)


def test_a_hochzeit_that_nobody_accepts_counts_as_four_passes():
    moves = "hochzeit pass pass pass decline decline decline"
    assert at("hochzeit", moves, ODD_HANDS).result().scores == (0, 0, 0, 0)
    assert at("hochzeit, ramsch", moves, ODD_HANDS).contract.kind == "ramsch"


def test_a_bettel_has_no_trumps_and_ends_with_the_declarers_first_trick():
    state = at("bettel", "bettel pass pass pass EX", ODD_HANDS)
    assert legal(state) == {"EO", "EU"}
    assert play(state, "EU E8 E7").to_act == 1
    assert at("bettel", "bettel pass pass pass EA EO EK E7", ODD_HANDS).result().scores == (
        (-90, 30, 30, 30)
    )
    lowest = ["E7 E8 G7 G8 H7 H8 S7 S8", "E9 EX EU EO EK EA G9 GX", "GU GO GK GA H9 HX HU HO"]
    hands = [*lowest, "HK HA S9 SX SU SO SK SA"]
    assert finished(at("", hands=hands, contract="bettel")).result().scores == (90, -30, -30, -30)


def test_a_sie_outbids_everything_and_is_laid_down():
    state = at("tout", "", ODD_HANDS).play("solo tout")
    assert legal(state) == {"pass", "sie"}
    value = (50 + 8 * 10) * 4
    assert play(state, "sie pass pass").result().scores == (-value, 3 * value, -value, -value)
    assert "highest trumps" in refusal(at("tout"), "sie")


@pytest.mark.parametrize(
    ("duel", "declarer", "kind"),
    [
        (
            """0 play: pass play; 1 pass: pass play; 2 play: pass play; 3 pass: pass play;
            2 wenz: wenz solo; 0 hold: hold yield; 2 yield: solo yield; 0 wenz: wenz solo""",
            0,
            "wenz",
        ),
        (
            """0 pass: pass play; 1 play: pass play; 2 play: pass play; 3 play: pass play;
            2 wenz: wenz solo; 1 yield: hold yield; 3 solo: solo yield; 2 hold: hold yield;
            3 yield: yield; 2 solo: solo; 2 H: trumps""",
            2,
            "solo",
        ),
        (
            """0 play: pass play; 1 play: pass play; 2 play: pass play; 3 play: pass play;
            1 wenz: wenz solo; 0 yield: hold yield; 2 yield: solo yield; 3 solo: solo yield;
            1 yield: hold yield; 3 solo: solo; 3 E: trumps""",
            3,
            "solo",
        ),
        (
            """0 play: pass play; 1 pass: pass play; 2 pass: pass play; 3 pass: pass play;
            0 rufer: rufer wenz solo; 0 S: call""",
            0,
            "rufer",
        ),
    ],
    ids=["two", "three", "four", "alone"],
)
def test_a_spoken_auction(duel, declarer, kind):
    state = at("spoken_auction")
    for step in duel.split(";"):
        turn, offered = step.split(":")
        seat, word = turn.split()
        assert state.to_act == int(seat)
        assert {move.split()[0] for move in legal(state)} == set(offered.split())
        state = state.play(word)
    assert (state.declarer, state.contract.kind) == (declarer, kind)


def test_nobody_promises_less_than_they_said_or_more_than_they_can_bid():
    state = at("spoken_auction, hochzeit", "play play pass pass", ODD_HANDS)
    assert "more than a Rufer" in refusal(state, "rufer")
    assert "more than a Rufer" in refusal(state, "yield")
    assert "exactly one trump" in refusal(state, "hochzeit")
    assert "break a promise" in refusal(play(state, "solo yield"), "wenz")


@pytest.mark.parametrize("chunk", range(4))
def test_any_mix_of_rules_ends_sums_to_zero_and_can_be_saved(chunk):
    for seed in range(40 * chunk, 40 * chunk + 40):
        states, rng = [any_table(seed)], random.Random(seed)
        while (state := states[-1]).to_act is not None:
            choice = bots.choose(state.view(state.to_act), rng.choice(["beginner", "steady"]), seed)
            assert Voice("de")(choice.reason) != str(choice.reason)
            states.append(state.play(choice.move if seed % 2 else _modest(state, rng)))
        result = state.result()
        if state.rules.tariff:
            assert sum(result.scores) + result.carried - state.terms.stock == 0
        for each in (*rng.sample(states, 2), state):
            assert records.loads(records.dumps(each)) == each
            decoded = position_code.decode(position_code.encode(each))[0][-1]
            # A code forgets the order within a hand, where no rule needs it.
            assert [decoded.view(s) for s in range(4)] == [each.view(s) for s in range(4)]


def _modest(state, rng):
    """At random, but passing often enough for a Ramsch or a Hochzeit to come about."""
    modest = legal(state) & {"pass", "hochzeit"}
    return min(modest) if modest and rng.random() < 0.75 else rng.choice(state.legal_moves())
