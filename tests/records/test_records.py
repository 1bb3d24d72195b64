import json
import re

import pytest

from cardlib import BadInput, IllegalMove, records
from cardlib.game import files
from cardlib.games import grobhaeusern, schafkopf
from cardlib.lessons import GrobhaeusernLesson, SchafkopfLesson
from games import WITH_A_FOURTH
from places import RELEASED
from support import Driver, playout
from tiny_game import HIGH_CARD

# Version 1 as released. These files must open in every later version.
RUFER = (RELEASED / "schafkopf-1.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", WITH_A_FOURTH, ids=lambda game: game.name)
def test_every_state_comes_back_whole(game):
    for seed in range(4):
        for state in playout(game.deal(seed), seed)[::-3]:
            assert records.loads(records.dumps(state)) == state


def test_set_deals_and_matches_come_back_whole():
    tout = schafkopf.position(schafkopf.deal(1).hands, "solo", "E", declarer=2, tout=True)
    match = grobhaeusern.Match(3, held=5)
    for start in (tout, match.deal(1), grobhaeusern.position(["EA EK G7 H8", "SA SK G8 H9"])):
        state = playout(start, 1)[-1]
        assert records.loads(records.dumps(state)) == state


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("schafkopf-1", (20, -20, 20, -20)),
        ("grobhaeusern-1", (3, -3)),
        ("quodlibet-1", (100, 0, 0, 0)),
    ],
)
def test_version_1_opens(name, scores):
    assert records.loads((RELEASED / f"{name}.json").read_bytes()).result().scores == scores


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_resaved_on_windows_loads(encoding):
    assert records.loads(RUFER.replace("\n", "\r\n").encode(encoding)) == records.loads(RUFER)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("EO, H7", "EO, GK", r"Move 7 \(GK\).*must play a trump"),
        ("EO, H7", "EO, H6", r"Move 7 \(H6\).*no 6"),
        ('"EO GO', '"EO HO', "cards of this record.*appears twice"),
        ('"EO GO', '"EO', "seat 0 has 7 cards"),
        ('"HO H7', '"HO H6', "hand of seat 1.*no 6"),
        ('"version": 1', '"version": 4', "newer cardlib"),
        ('"tout": false', '"tout": "no"', "“tout”"),
        ('"tout": false', '"kontra": 1', "“kontra”"),
        ('"lone": 50', '"lone": -1', "value of lone"),
        ('"schafkopf"', '"skat"', "“skat” is not known"),
        ("{", "{" + " " * 1_000_000, "over 1 MB"),
    ],
    ids=range(11),
)
def test_a_bad_record_is_refused_with_the_place_and_the_cause(old, new, cause):
    with pytest.raises(IllegalMove if "trump" in cause else ValueError, match=cause):
        records.loads(RUFER.replace(old, new, 1))


@pytest.mark.parametrize("game", WITH_A_FOURTH, ids=lambda game: game.name)
def test_no_value_in_any_field_gets_past_a_clear_message(game):
    text = records.dumps(playout(game.deal(1), 1)[0])
    for part in (None, "deal", "rules"):
        for name in json.loads(text)[part] if part else json.loads(text):
            for value in (None, -1, 1.5, "x", [], [1, 2, 3, 4], [[]] * 3, {"a": 1}, True):
                record = json.loads(text)
                (record[part] if part else record)[name] = value
                try:
                    assert playout(records.loads(json.dumps(record)), 1)[-1].result()
                except BadInput as error:
                    assert str(error)  # noqa: PT017  (some of these values are fine)


def test_a_record_is_sent_only_on_request_and_opens_at_any_table():
    table = Driver(GrobhaeusernLesson().play(seed=1)).wait()
    while not table.activity.over:
        table.click(f"move:{table.activity.state.legal_moves()[0]}").wait()
    assert not any("download" in message for message in table.sent)
    (saved,) = (m["download"] for m in table.click("save_record").sent if "download" in m)
    viewer = Driver(SchafkopfLesson().open_record()).upload("open_record", saved["text"].encode())
    assert viewer.activity.shown.state == table.activity.state
    assert "line 1" in viewer.upload("open_record", b"oops").text
    assert viewer.click("next_seat").activity.shown.seat == 1


def test_a_hand_from_a_real_table_is_typed_as_its_tricks():
    board = Driver(SchafkopfLesson().own_deal())
    cards = json.loads(RUFER)["moves"].split(", ")[5:]
    board.set_up("take_deal", contract="Rufer Gras", tricks=" ".join(cards[:-1]))
    assert "These are 31" in board.text
    board.set_up("take_deal", tricks=" ".join(cards))
    assert "it was South, West or East. Choose the declarer" in board.text
    typed = board.set_up("take_deal", declarer=0, forehand=0).activity.shown.state
    assert typed.tricks == records.loads(RUFER).tricks
    assert "review" in board.actions


def test_the_record_of_a_game_from_outside_opens_at_a_table():
    record = records.dumps(HIGH_CARD.deal(1)).encode()
    viewer = Driver(SchafkopfLesson(language="de").open_record()).upload("open_record", record)
    while moves := [action for action in viewer.actions if action.startswith("move:")]:
        viewer.click(moves[0]).wait()
    assert re.search(r"Hohe Karte.* [012] gewonnen", viewer.text)


def test_an_unknown_rule_is_not_called_damage():
    with pytest.raises(BadInput, match="the rule “bock”, which this cardlib does not know"):
        records.loads(RUFER.replace('"tout": false', '"bock": true'))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("words", ["ü", "Grün, Schellen-König", "„Übung“ – 5 € für Jörg"])
def test_a_file_is_read_in_any_encoding_that_an_editor_offers(encoding, words):
    for text in (RUFER.replace("EO GO", words), f'{{"stars/{words}/x": 2}}'):
        assert files.decode(text.encode(encoding)) == text
