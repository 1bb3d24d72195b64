"""Free play at the named tables: what is shown, said, kept and paid."""

import random
import re

import pytest

from cardlib.lessons import SchafkopfLesson
from cardlib.lessons.schafkopf.bill import payments
from cardlib.lessons.schafkopf.stage import STAGE
from cardlib.lessons.schafkopf.tables import TABLES
from cardlib.teaching.table.play import Play
from cardlib.teaching.tutor.progress import Progress
from support import Driver
from table_positions import ODD_HANDS, PASSES, at, finished, rufer


def evening(language="en", **table):
    return Driver(SchafkopfLesson("evening", language).play(seed=3, **table)).wait()


def play_on(table, rng):
    while not table.activity.over:
        table.click(f"move:{rng.choice(table.activity.state.legal_moves()[:2])}").wait()


@pytest.mark.parametrize(("name", "language"), [*zip(TABLES, ["en", "de"] * 2, strict=True)])
def test_an_evening_has_eight_deals_and_ends_with_what_is_owed(name, language):
    table, rng = evening(language, table=name), random.Random(1)
    assert "Resi" in table.text
    for _ in range(7):
        play_on(table, rng)
        table.click("next_deal").wait()
    play_on(table, rng)
    assert "next_deal" not in table.actions
    assert bool(re.search("The bill|Die Abrechnung", table.text)) == (name != "beginner")
    again = evening(language, table=name).stored(table.progress)
    assert (again.activity.match, again.activity.state) == (
        (table.activity.match, table.activity.state)
    )


def test_a_game_stored_without_a_length_has_no_end():
    table = evening()
    entry = {"seed": 3, "settings": {"tariff": "True"}, "deals": [PASSES] * 12 + [""]}
    table.stored(Progress({table.activity.saved.key: entry}))
    assert (len(table.activity.match.rows), table.activity.match.length) == (12, None)


def test_the_bill_settles_every_total():
    assert payments((70, -100, 40, -10)) == [(1, 0, 70), (1, 2, 30), (3, 2, 10)]
    assert payments((0, 0, 0, 0)) == []


def test_without_aids_nothing_is_sorted_counted_or_hinted():
    table = evening(aids=False).click("move:solo").wait().click("move:trumps H").wait()
    for _ in range(2):
        table.click(f"move:{table.activity.state.legal_moves()[0]}").wait()
    scene, view = table.activity.scene(), table.activity.state.view(0)
    hand = scene.blocks[0].places[0].hand
    assert [face.card for face in hand] != list(view.hand)
    assert not any(face.trump for face in hand)
    assert scene.ladder is None
    assert "points" not in table.text
    assert not {"hint", "undo", "counting"} & set(table.actions)


def test_the_card_given_back_is_named_only_to_the_couple():
    state = at("hochzeit", "hochzeit pass pass pass decline accept", ODD_HANDS)
    pages = [Driver(Play(STAGE, state, seat).moved("GX")).html for seat in range(4)]
    assert ["Ten of leaves" in page.replace("ten", "Ten") for page in pages] == [
        True,
        False,
        False,
        False,
    ]
    assert "leaves" not in str(STAGE.narrate(state, state.play("GX"), False))


def test_kontra_is_offered_to_partner_and_defender_alike():
    for moves in ("EO", "EO H7"):
        state = rufer("kontra", moves)
        assert list(map(str, STAGE.spoken_moves(state))) == ["kontra"]
    table = Driver(Play(STAGE, rufer("kontra", "EO"), 1)).click("move:kontra")
    assert "Only a defender" in table.text
    assert table.activity.state == rufer("kontra", "EO")


def reviewed(start, moves, seat):
    game = Play(STAGE, start, seat)
    for move in moves.split():
        game = game.moved(move)
    for move in finished(game.state).history[len(game.state.history) :]:
        game = game.moved(move)
    return Driver(game).wait().click("review").wait()


def test_a_ramsch_is_reviewed_card_by_card():
    table = reviewed(at("ramsch"), "pass pass pass pass", 0)
    cards = [
        d.fair
        for d in table.activity.decisions
        if d.fair.played in table.activity.game.states[0].hands[0]
    ]
    assert len(cards) >= 3
    assert all(verdict.estimates and verdict.reasons for verdict in cards)
    assert "One thing to remember" in table.text


def test_the_review_covers_a_hochzeit_and_finds_a_hopeless_re():
    moves = "wait wait wait wait hochzeit pass pass pass decline accept GX SA kontra SU re"
    table = reviewed(at("legen, kontra, hochzeit", "", ODD_HANDS), moves, 2)
    table.click("show:all")
    for action in [action for action in table.actions if action.startswith("show:")]:
        if action in table.actions:
            table.click(action)
    played = {str(decision.fair.played): decision for decision in table.activity.decisions}
    assert not played["accept"].fair.estimates
    assert played["re"].fair.mistake
