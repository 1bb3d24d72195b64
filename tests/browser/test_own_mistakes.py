from playwright.sync_api import expect

from cardlib import records
from cardlib.games import schafkopf
from pages import click, serious_findings, settle
from support import play, playout

HANDS = (
    "HO H7 GK G9 G8 SA SK S9",
    "SO GU HK GA E9 E8 SX S7",
    "HU SU HX H8 EX EK E7 GX",
    "EO GO EU HA H9 EA G7 S8",
)


def test_a_reviews_mistake_comes_back_after_a_reload(seeded, visit, tmp_path):
    # South could trump the declarer's ace and 21 points, and throws an ace on it instead.
    blunder = play(schafkopf.position(HANDS, "rufer G", declarer=3, forehand=1), "E9 EX EA SA")
    record = tmp_path / "deal.json"
    record.write_text(records.dumps(playout(blunder, 0)[-1]))
    page = visit(seeded("SchafkopfLesson", "open_record()"))
    board = page.locator(".cl-board")
    with page.expect_file_chooser() as chooser:
        board.get_by_role("button", name="Open a record").click()
    chooser.value.set_files(record)
    click(board, "review")
    expect(board).to_contain_text("will come back in practice")
    page.wait_for_function("Object.keys(localStorage).some(key => key.includes('drill/'))")

    page.goto(seeded("PracticeLesson", "own_mistakes()"))
    expect(board).to_contain_text("You once went wrong here")
    page.reload()
    click(board, "move:SA")
    settle(board)
    expect(board.locator(".cl-feedback.cl-wrong")).to_contain_text("Better: ")
    assert serious_findings(page) == []
    click(board, "retry")
    click(board, "move:H7")
    expect(board.locator(".cl-feedback.cl-right")).to_be_visible()
