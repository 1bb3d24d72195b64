import json

import pytest

from cardlib.cards import parse
from cardlib.games import schafkopf
from cardlib.games.schafkopf import Contract, Rules, Tariff
from cardlib.games.schafkopf.scoring import settle
from places import SHARED
from support import play

RECORDED = SHARED / "schafkopf-games.jsonl"
NO_RUNNERS = parse("EO HO EU HU")
TARIFF = Tariff()


@pytest.mark.parametrize(
    ("points", "tricks", "value"),
    [
        (0, 0, -30),
        (0, 1, -20),
        (30, 2, -20),
        (31, 2, -10),
        (60, 4, -10),
        (61, 4, 10),
        (90, 6, 10),
        (91, 6, 20),
        (120, 7, 20),
        (120, 8, 30),
    ],
)
def test_the_edges_of_the_tariff(points, tricks, value):
    rufer = settle(Contract("rufer", "G"), (0, 2), points, tricks, NO_RUNNERS, TARIFF)
    assert rufer.scores == (value, -value, value, -value)
    lone = value + (40 if value > 0 else -40)
    solo = settle(Contract("solo", "G"), (1,), points, tricks, NO_RUNNERS, TARIFF)
    assert solo.scores == (-lone, 3 * lone, -lone, -lone)


@pytest.mark.parametrize(
    ("points", "scores"), [(60, (0, 1, 1, 0)), (61, (1, 0, 0, 1)), (120, (1, 0, 0, 1))]
)
def test_the_tally(points, scores):
    assert settle(Contract("rufer", "G"), (0, 3), points, 4, NO_RUNNERS, None).scores == scores


@pytest.mark.parametrize(
    ("contract", "cards", "value"),
    [
        (Contract("solo", "H"), "EO GO SO", 50),
        (Contract("solo", "H"), "EO GO HO EU", 80),
        (Contract("solo", "H"), "EU HA", 90),  # without four
        (Contract("wenz"), "EU GU", 70),
        (Contract("wenz"), "EA", 90),
        (Contract("geier"), "HO", 70),
        (Contract("farbwenz", "E"), "EU GU", 50),
        (Contract("farbgeier", "E"), "EO GO HO SO EA", 100),
    ],
)
def test_runners(contract, cards, value):
    assert settle(contract, (0,), 70, 5, parse(cards), TARIFF).value == value


@pytest.mark.parametrize(("tricks", "score"), [(8, 480), (7, -480)])
def test_a_tout_needs_every_trick_and_ignores_schneider(tricks, score):
    result = settle(Contract("solo", "H", tout=True), (0,), 120, tricks, parse("EO GO HO"), TARIFF)
    assert result.scores[0] == score


def test_a_played_hand_with_all_eight_tricks():
    hands = [
        "EO GO HO SO EU GU HU SU",
        "EA EX EK E9 E8 E7 GA GX",
        "GK G9 G8 G7 HA HX HK H9",
        "H8 H7 SA SX SK S9 S8 S7",
    ]
    state = schafkopf.position(hands, "solo", "H", rules=Rules(TARIFF))
    while state.to_act is not None:
        state = state.play(state.legal_moves()[0])
    assert (state.result().card_points, state.result().scores) == (120, (450, -150, -150, -150))


@pytest.mark.skipif(not RECORDED.exists(), reason="the recorded games are not beside this checkout")
def test_recorded_hands_replay_to_their_scores():
    games = [json.loads(line) for line in RECORDED.read_text("utf-8").splitlines()]
    assert len(games) == 1144
    for game in games:
        base, schneider, runner, least = (
            game["tariff"][key] for key in ("base", "schneider", "runner", "runners_from")
        )
        terms = {key: game[key] for key in ("contract", "suit", "declarer", "forehand", "tout")}
        rules = Rules(Tariff(base, base, schneider, runner, least, least))
        state = play(schafkopf.position(game["hands"], rules=rules, **terms), game["plays"])
        result = state.result()
        assert [trick.leader for trick in state.tricks] == game["leaders"], game["id"]
        assert game["card_points"] in (None, result.card_points), game["id"]
        assert [score * game["multiplier"] for score in result.scores] == game["scores"], game["id"]
