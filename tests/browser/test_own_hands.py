from playwright.sync_api import expect

from on_screen import off_screen
from own_hands import LINE_TAPS, LOG
from pages import press, serious_findings, touch
from real_table import PHONE, tap


def test_a_log_is_opened_and_the_coach_is_asked_what_now(voila, visit, tmp_path):
    (tmp_path / "log.txt").write_text(LOG, encoding="cp1252", newline="\r\n")
    page = visit(voila.lesson("en/24-own-hands"), viewport={"width": 390, "height": 800})
    viewer, asking = (page.locator(".cl-board").nth(place) for place in (3, 2))
    with page.expect_file_chooser() as chooser:
        viewer.get_by_role("button", name="Open a record").click()
    chooser.value.set_files(tmp_path / "log.txt")
    expect(viewer).to_contain_text("“Schieber” cannot be played here")
    viewer.get_by_role("button", name="Resi").click()
    expect(viewer).to_contain_text("8 of 8 decisions judged")
    assert serious_findings(page) == []
    viewer.get_by_role("button", name="Hand 1").first.click()
    expect(viewer).to_contain_text("A mistake")
    expect(viewer).to_contain_text("<b>Sepp")
    viewer.get_by_role("button", name="Go back").click()
    expect(viewer).to_contain_text("The costliest decisions")

    page.get_by_label("Contract", exact=True).first.fill("Sauspiel auf die Blaue")
    page.get_by_label("Declarer").first.select_option(label="South")
    page.get_by_label("Your cards").fill("HO EU HA HZ EA G7")
    page.get_by_label("Played so far").fill("EO S7 H8 H9\nGO SO GU HK")
    page.get_by_role("button", name="What now?").click()
    expect(asking).to_contain_text("West does not follow trumps")
    page.reload()
    expect(page.get_by_label("Played so far")).to_have_value("EO S7 H8 H9\nGO SO GU HK")
    page.get_by_label("Played so far").fill("EO H7 H8 H9\nGO SO GU HK")
    page.get_by_role("button", name="What now?").click()
    expect(asking).to_contain_text("Suggestion")
    expect(asking.locator("[data-card]")).to_have_count(6)
    expect(asking).to_contain_text("The figures")


def test_a_hand_is_tapped_in_reviewed_and_opened_by_its_link(voila, visit):
    page = visit(voila.lesson("en/24-own-hands"), permissions=["clipboard-read"], **PHONE)
    board = page.locator(".cl-board").first
    expect(board.locator('[data-action="address"]')).to_have_count(0)
    tap(board, "Rufer", "Ace of leaves", "West", "You", "Ober of bells", "Nine of hearts")
    press(board, *(f"card:{card}" for card in LINE_TAPS[2:-1]))
    tap(board, "Ten of leaves", "Review my play")
    expect(board.locator(".cl-heading")).to_contain_text("Accuracy")
    review = board.locator(".cl-heading").inner_text()
    touch(board.get_by_role("button", name="Go back"))
    expect(board).to_contain_text("Won")
    tap(board, "Share")
    touch(board.get_by_role("button", name="Copy"))
    expect(board).to_contain_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(voila.lesson("en/24-own-hands") + "?deal=")

    friend = visit(link, **PHONE)
    board = friend.locator(".cl-board").first
    expect(board.locator(".cl-heading")).to_have_text(review)
    friend.goto(link[:-6])
    expect(board.locator(".cl-feedback")).to_contain_text("was cut short")
    assert off_screen(board) == []
