import json
import re

import pytest

from cardlib import records
from cardlib.cards import Card, parse
from cardlib.game.advice import Estimate, Grade, Idea, Verdict
from cardlib.lessons import SchafkopfLesson
from cardlib.lessons.schafkopf.coach import COACH
from cardlib.message import BadInput, Message
from cardlib.teaching.table.review import Review
from cardlib.text import note
from own_hands import LOG
from places import SHARED
from support import Driver

needs_samples = pytest.mark.skipif(
    not (SHARED / "netschafkopf").exists(), reason="the sample logs are not beside this checkout"
)


def test_a_log_gives_its_hands_with_their_scores_and_names_the_rest():
    log = records.read_log(LOG)
    assert [deal.result().scores for deal in log.deals] == [
        (100, 100, -100, -100),
        (135, -45, -45, -45),
    ]
    assert list(map(str, log.skipped)) == ["Hand 2: “Schieber” cannot be played here."]
    assert [records.loads(records.dumps(deal)) for deal in log.deals] == list(log.deals)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_log_reads_the_same_however_it_was_saved(encoding, line_end):
    assert records.read_log(LOG.replace("\n", line_end).encode(encoding)) == records.read_log(LOG)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("EO H7 H8 H9", "EO H7 H8", "trick in line 10 does not have four"),
        ("EO H7 H8 H9", "EO H7 H8 ??", "Line 10 cannot be read"),
        ("EO H7 H8 H9", "EO S7 H8 H9", "line 10, Max Huber plays the seven of bells, which"),
        ("EO H7 H8 H9", "EO H8 H7 H9", "line 10, Max Huber plays the eight of hearts without"),
        ("<b>Sepp spielt aus: G8", "Resi spielt aus: G8", "line 13, Resi leads"),
        ("        Resi spielt aus: EU S8 GK SK\n", "", "stops after 7 tricks"),
        ("Resi spielt Mit der Grün-Ass", "Resi spielt Hochzeit", "A Hochzeit"),
        ("Resi spielt Mit der Grün-Ass", "Resi spielt Habicht", "“Habicht” cannot be played here"),
        ("Resi spielt Mit der Grün-Ass", "", "who played what"),
        ("Jörg hat: GU H8", "Resi hat: GU H8", "four different players"),
    ],
)
def test_a_damaged_hand_is_named_and_the_rest_load(old, new, said):
    log = records.read_log(LOG.replace(old, new))
    assert [each.number for each in log.skipped] == [1, 2]
    assert said in str(log.skipped[0])
    assert [deal.contract.kind for deal in log.deals] == ["wenz"]


def test_a_log_may_break_off_anywhere_or_lose_a_dealer():
    whole = records.read_log(LOG)
    for end in range(LOG.index("Geber: Max") + 6, LOG.rindex("+55          +35"), 7):
        log = records.read_log(LOG[:end])
        assert [each.number for each in log.skipped] == [2, 3]
        assert [deal.result() for deal in log.deals] == [whole.deals[0].result()]
    assert records.read_log(re.sub("Geber.*", "", LOG)) == whole


def test_a_hand_that_was_thrown_in_is_four_passes():
    log = records.read_log(LOG.replace("Spielart: Schieber", "").replace("DU DU", "EO GO"))
    assert list(map(str, log.deals[1].history)) == ["pass"] * 4


@pytest.mark.parametrize(
    ("data", "said"), [(b"", "empty"), ("Dear diary", "no NetSchafkopf log"), (7, "neither text")]
)
def test_what_is_no_log_is_refused(data, said):
    with pytest.raises(BadInput, match=said):
        records.read_log(data)


@needs_samples
@pytest.mark.parametrize(
    ("name", "count", "skipped"),
    [
        ("doubled", 40, []),
        ("long-evening", 99, []),
        ("short-pack", 4, []),
        ("with-schieber", 28, [18, 19, 20, 21]),
    ],
)
def test_real_logs_come_to_their_own_score_sheets(name, count, skipped):
    data = (SHARED / "netschafkopf" / f"{name}.txt").read_bytes()
    log = records.read_log(data)
    assert (len(log.deals), [each.number for each in log.skipped]) == (count, skipped)
    rows = re.findall(r"Preis(.*)Stock\s+(\d+) +\d+(.*)", data.decode("latin-1"))
    totals = {0: dict.fromkeys(log.players, 0)}
    for names, number, row in rows:
        totals[int(number)] = dict(zip(names.split(), map(int, row.split()), strict=False))
    for deal in log.played:
        before, after = totals[deal.number - 1], totals[deal.number]
        assert deal.states[-1].result().scores == tuple(after[n] - before[n] for n in deal.names)


@needs_samples
def test_a_real_log_gives_the_recorded_hands():
    lines = (SHARED / "schafkopf-games.jsonl").read_text("utf-8").splitlines()
    recorded = {tuple(parse(game["plays"])): game for game in map(json.loads, lines)}
    deals = records.read_log((SHARED / "netschafkopf" / "doubled.txt").read_bytes()).deals
    rufers = [deal for deal in deals if deal.contract.kind == "rufer"]
    assert rufers
    for deal in rufers:
        game = recorded[deal.history]
        assert (deal.declarer, list(deal.result().scores)) == (game["declarer"], game["scores"])


def opened(text=LOG):
    return Driver(SchafkopfLesson().open_record()).upload("open_record", text.encode("cp1252"))


@pytest.fixture
def judged(monkeypatch):
    """A coach that objects to two of Resi's cards. Returns the moves that it has judged."""
    moves, costs = [], {Card("HX"): 4, Card("SA"): 9}

    def judge(_, view, move, seed):
        moves.append(move)
        best = next(card for card in view.legal_moves() if card != move)
        worth = {move: Estimate(0, 0), best: Estimate(costs.get(move, 0), 0)}
        idea = Idea("test", note("Because."))
        return Verdict(
            move,
            best,
            idea=idea,
            grade=Grade.MISTAKE if move in costs else Grade.SOUND,
            cost=costs.get(move, 0),
            estimates=worth,
            deals=1,
        )

    monkeypatch.setattr(type(COACH), "judge", judge)
    monkeypatch.setattr(
        type(COACH), "price", lambda _, view, v: Message("ui.signed", number=-v.cost)
    )
    monkeypatch.setattr(Idea, "lesson", note("Keep it in mind."))
    return moves


def test_the_list_grows_tick_by_tick_and_leads_into_the_review_and_back(judged):
    viewer = opened()
    assert "2 hands read, 1 skipped" in viewer.text
    assert "“Schieber” cannot be played here" in viewer.text
    assert "<b>Sepp" in viewer.text
    assert "<b>" not in viewer.html
    viewer.click("choose:3").click("tick").click("tick").click("tick")
    assert judged == list(parse("EO GO HX"))
    assert "3 of 8 decisions judged: 1 mistake." in viewer.text
    assert "Trick 3 You chose the ten of hearts" in viewer.text
    assert "Keep it in mind. −4" in viewer.text
    viewer.click("review:2")
    assert "Trick 3 · You chose: the ten of hearts" in viewer.text
    assert "Max Huber" in viewer.text
    assert "<b>" not in viewer.html
    viewer.click("redo").click("close").click("close").wait()
    assert [a for a in viewer.actions if a.startswith("review")] == ["review:6", "review:2"]
    assert len(judged) == 8
    assert viewer.click("review:6").activity.shown.shown.game.seat == 2
    assert "8 of 8" in viewer.click("close").click("choose:0").click("choose:3").text


def test_the_list_and_a_fresh_review_agree():
    viewer = opened(LOG[LOG.index("Geber: Max") :]).click("choose:3").wait().activity.shown
    review = Driver(Review(viewer.moments[0].game)).click("tick").click("tick").activity
    assert tuple(each.fair for each in review.decisions) == viewer.verdicts["Resi"]


def test_another_file_leaves_the_log_open():
    viewer = opened().upload("open_record", b"Dear diary")
    assert "neither a NetSchafkopf log nor a record" in viewer.text
    assert "choose:3" in viewer.actions
