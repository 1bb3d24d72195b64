from playwright.sync_api import expect

from cardlib.games import quodlibet
from cardlib.text import Voice
from pages import HURRY, MOVING, click, play_to_the_end, serious_findings, settle


def test_open_trousers_leaves_no_trace_of_your_own_cards(seeded, visit):
    own = list(quodlibet.deal(31, contract="open_trousers").hands[0])
    page = visit("about:blank", init_script=HURRY, **MOVING)
    traffic = []
    page.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda frame: traffic.append(str(frame))),
    )
    page.goto(seeded("QuodlibetLesson", "play_deal('open_trousers', seed=31)"))
    board = page.locator(".cl-board")
    expect(board.locator("[data-card]")).to_have_count(24)
    while own:
        settle(board)
        seen = (page.content() + "".join(traffic)).replace("\\", "")
        for card in own:
            assert f'"{card}"' not in seen
            assert Voice(pack="french")(card, "bare").lower() not in seen.lower()
        click(board, "move:#1")
        played = own.pop(0)
    expect(board).to_contain_text("You write down")
    assert f'"{played}"' in "".join(traffic).replace("\\", "")  # so a leak would have shown


def test_a_snack_is_played_to_its_end(seeded, visit):
    page = visit(seeded("QuodlibetLesson", "play_deal('snack', seed=34)"), init_script=HURRY)
    board = page.locator(".cl-board")
    expect(board.locator(".cl-line")).to_have_count(4)
    expect(board.locator(".cl-piles .cl-card")).to_have_count(6)
    play_to_the_end(board)
    expect(board).to_contain_text("went out third")
    assert serious_findings(page) == []


def test_a_deal_gets_a_hint_and_a_review(seeded, visit):
    page = visit(
        seeded("QuodlibetLesson", "play_deal('queens_and_jacks', seed=23)"), init_script=HURRY
    )
    board = page.locator(".cl-board")
    click(board, "hint")
    expect(board).to_contain_text("Suggestion")
    play_to_the_end(board)
    click(board, "review")
    expect(board).to_contain_text("One thing to remember")
    expect(board).to_contain_text("penalty points more")
    expect(board).to_contain_text("One way the cards may lie")
    board.get_by_text("The figures").click()
    expect(board.get_by_text("Hindsight, with all cards open")).to_be_visible()
    assert serious_findings(page) == []
    click(board, "redo")
    expect(board).to_contain_text("Here is that moment again")
