from playwright.sync_api import expect

from cardlib import records
from pages import HURRY, click, play_to_the_end, serious_findings, use


def test_a_hand_is_played_saved_reviewed_and_tried_again(seeded, visit):
    page = visit(seeded("SchafkopfLesson", "play(seed=3)"), init_script=HURRY)
    board = page.locator(".cl-board")
    page.get_by_label("Bots").select_option(label="Strong")
    use(board, "New game with these rules")
    click(board, "move:solo")
    click(board, "move:trumps H")
    click(board, "counting")
    expect(board).to_contain_text("Who can hold what")
    play_to_the_end(board)
    with page.expect_download() as download:
        click(board, "save_record")
    assert records.loads(download.value.path().read_bytes()).contract.kind == "solo"

    click(board, "review")
    expect(board).to_contain_text("One thing to remember")
    expect(board).to_contain_text("Accuracy")
    click(board, "show:all")
    board.get_by_role("button", name="Trick 2").click()
    expect(board.get_by_text("Going by what you could know", exact=True)).to_be_hidden()
    board.get_by_text("The figures").click()
    expect(board.get_by_text("Going by what you could know", exact=True)).to_be_visible()
    expect(board.get_by_text("Hindsight")).to_be_visible()
    expect(board.get_by_role("img", name="The course of the hand")).to_be_visible()
    assert serious_findings(page) == []
    board.get_by_role("button", name="Trick 1").click()
    expect(board.locator(".cl-prompt")).to_contain_text("Trick 1")
    click(board, "redo")
    expect(board.locator('[data-action^="move:"]')).to_have_count(8)
    click(board, "hint")
    expect(board).to_contain_text("Suggestion")
