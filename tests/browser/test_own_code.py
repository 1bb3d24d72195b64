"""A lecturer's notebook, written with the manual's names alone, is served and exported."""

import subprocess
import sys

import nbformat
from playwright.sync_api import expect

from pages import HURRY, click, play_to_the_end
from servers import Server

CELLS = """
import ipywidgets
from cardlib import bots
from cardlib.games import schafkopf
from cardlib.lessons import QuestionKind, SchafkopfLesson

lesson = SchafkopfLesson("mine")

def timid(view, rng):
    return view.legal_moves()[0]

print(len(bots.compare(timid, "steady", deals=3)), "rows")
---
aces = QuestionKind(
    "aces",
    "Mark the aces.",
    answer=lambda cards: [card for card in cards if card.rank == "A"],
    explain=lambda cards: "Each is worth eleven.",
)
own = lesson.ask(aces, "EA EX GA S7")
options = [("Ten", "Yes, ten."), ("King", "Only four.")]
choice = lesson.multiple_choice("more", "Which is worth more?", options, 0, "EX EK")
verdict = ipywidgets.Label("No answer")
own.observe(lambda _: setattr(verdict, "value", f"{own.answer} {own.right} {own.stars}"), "answer")
ipywidgets.VBox([ipywidgets.HBox([own, choice]), verdict])
---
table = lesson.play(seed=1, rules=schafkopf.Rules(short=True, all_pass="ramsch"), bots=timid)
tricks = ipywidgets.Label("Not over")
table.observe(lambda _: setattr(tricks, "value", f"Over: {len(table.state.tricks)}"), "state")
ipywidgets.VBox([table, tricks])
"""


def write_course(folder):
    folder.mkdir()
    cells = [nbformat.v4.new_code_cell(source.strip()) for source in CELLS.split("---")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "mine.ipynb")
    return folder


def test_it_is_served(tmp_path, visit):
    with Server(["serve", str(write_course(tmp_path / "course"))], tmp_path) as server:
        page = visit(server.lesson("mine"), init_script=HURRY)
        expect(page.get_by_text("No answer")).to_be_visible()
        expect(page.get_by_text("Not over")).to_be_visible()
        assert "3 rows" in page.inner_text("main")
        assert "image/svg+xml" not in page.inner_html("main")
        own, choice, table = page.locator(".cl-board:visible").all()
        left, right = own.bounding_box(), choice.bounding_box()
        assert left["y"] == right["y"]
        assert min(left["width"], right["width"]) > 300

        for action in ("choose:EA", "check"):
            click(own, action)
        expect(page.get_by_text("('EA',) False None")).to_be_visible()
        for action in ("choose:GA", "check"):
            click(own, action)
        expect(page.get_by_text("('EA', 'GA') True 2")).to_be_visible()
        click(choice, "choose:1")
        expect(choice).to_contain_text("Only four.")
        play_to_the_end(table)
        expect(page.get_by_text("Over: 6")).to_be_visible()

        page.set_viewport_size({"width": 375, "height": 800})
        assert choice.bounding_box()["y"] > own.bounding_box()["y"]
        assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_it_is_exported_with_a_worksheet_and_a_key(tmp_path):
    course, site = write_course(tmp_path / "course"), tmp_path / "site"
    command = [sys.executable, "-m", "cardlib", "export", site, "--folder", course]
    subprocess.run(command, check=True, capture_output=True)
    page, sheet, key = (
        (site / f"mine{kind}.html").read_text("utf-8") for kind in ("", "-worksheet", "-key")
    )
    assert page.count('class="cl-board"') == 3
    for prompt in ("Mark the aces.", "Which is worth more?"):
        assert prompt in sheet
    for why in ("the ace of leaves.</strong> Each is worth eleven.", "Ten.</strong> Yes, ten."):
        assert why in key
    assert "eleven" not in sheet
