"""The playable site's page runs its cells one at a time. Here it runs without a browser."""

import json
import sys

import pytest

from cardlib.boards.host import HOST
from cardlib.lessons.cell_ids import cell_id
from cardlib.publish.live.page import Page
from cardlib.teaching.tutor.progress import Progress

CELLS = {
    "1": "from cardlib.lessons import SchafkopfLesson\nlesson = SchafkopfLesson('own')",
    "2": "lesson.find('EO', 'EO GO')",
    "9": "lesson.find('HA', 'HA SA')",
    "10": "lesson.legal_cards('EA EX H7', 'E7')",
}


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Opens a page with the pictures that an export took."""
    monkeypatch.chdir(tmp_path)
    for name in ("ipywidgets", "IPython", "IPython.display"):
        monkeypatch.setitem(sys.modules, name, None)  # so that the page's stand-ins go again

    def open_page(cells):
        described = {"folder": str(tmp_path), "cells": cells, "modules": {}}
        pictures = json.loads(Page(json.dumps(described)).describe())["pictures"]
        return Page(json.dumps(described | {"pictures": pictures}))

    before = HOST.set(None)
    yield open_page
    HOST.reset(before)


def send(page, name, **message):
    return json.loads(page.receive(json.dumps([name, message])))


def the_rest(page):
    return [reply for replies in iter(page.advance, None) for reply in json.loads(replies)]


def test_the_first_board_answers_before_later_cells_have_run(opened):
    page = opened(CELLS)
    loading = send(page, "2-0", stored={}, whole=True)
    assert loading == [["2-0", {"made": True}], ["2-0", {"loaded": True}]]
    assert "★★★" in send(page, "2-0", action="choose:EO", turn=0)[-1][1]["frame"]["html"]
    made = [name for name, message in the_rest(page) if message == {"made": True}]
    assert made == ["9-0", "10-0"]


def test_a_later_board_gets_its_stars_and_a_click_on_its_picture_still_counts(opened):
    page = opened(CELLS)
    key = f"stars/own/{cell_id('find', {'card': 'HA', 'among': 'HA SA'})}"
    send(page, "2-0", stored={key: "2"}, whole=True)
    (frame,) = (message["frame"] for _, message in the_rest(page) if "frame" in message)
    assert (frame["place"], frame["turn"]) == (1, 0)
    assert "★★☆" in frame["html"]
    replies = send(page, "9-0", action="choose:HA", turn=0)
    assert Progress.from_stored(replies[0][1]["store"]).get(f"attempt/{key[6:]}")["solved"]
    assert "cl-right" in replies[-1][1]["frame"]["html"]


def test_a_later_board_moves_its_stars_from_a_released_id(opened):
    page = opened(CELLS)
    asked = {"hand": "EA EX H7", "trick": "E7"}
    ids = (cell_id("legal_cards", each) for each in (asked, asked | {"contract": "rufer"}))
    key, released = (f"stars/own/{each}" for each in ids)
    send(page, "2-0", stored={released: "3"}, whole=True)
    (stored,) = (message["store"] for _, message in the_rest(page) if "store" in message)
    assert Progress.from_stored({released: "3"} | stored).entries == {key: 3}


def test_other_cards_than_the_pictured_ones_come_before_the_board_goes_live(opened):
    page = opened(CELLS | {"11": "lesson.play()"})
    send(page, "2-0", stored={}, whole=True)
    first, second, *_ = (message for name, message in the_rest(page) if name == "11-0")
    assert (first["frame"]["turn"], second) == (1, {"made": True})
