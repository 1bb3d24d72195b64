"""A phone at a real table. test_live_site.py keeps the evening on its exported site."""

from playwright.sync_api import expect

from cardlib import records
from cardlib.records import position_code
from file_host import FileHost
from on_screen import off_screen
from own_hands import LINE
from pages import reply, serious_findings, settle, touch

PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "steps": True}


def tap(board, *labels):
    """With a finger, by what the buttons say. Nothing may need scrolling to."""
    for label in labels:
        settle(board)
        assert off_screen(board) == []
        with reply(board):
            touch(board.get_by_role("button", name=label, exact=True))


def totals(board):
    return board.locator(".cl-scores tfoot td")


def keep_an_evening_of_five(exported, visit):
    with FileHost(exported[0]) as host:
        page = visit(host.lesson("en/23-score-pad"), service_workers="allow", **PHONE)
        board = page.locator(".cl-board")
        page.get_by_label("Names").fill("Anna, Ben, Cilli, Dora, <i>Emil")
        tap(board, "To the pad")
        expect(board).to_contain_text("Anna deals and sits out")
        rufer = ("Rufer", "Ben", "Dora", "Won, Schneider", "Runners: more", "Write it down")
        assert len(rufer) == 6
        tap(board, *rufer)
        expect(totals(board)).to_have_text(["0", "+50", "−50", "+50", "−50"])
        tap(board, "Wenz", "<i>Emil")
        board.get_by_label("Card points").fill("121")
        tap(board, "OK")
        expect(board.locator(".cl-feedback")).to_contain_text("0 to 120, not 121")
        board.get_by_label("Card points").fill("61")
        tap(board, "OK", "Write it down")
        expect(totals(board)).to_have_text(["−50", "+50", "−100", "0", "+100"])
        tap(board, "1. Rufer", "Change", "Lost", "Write it down")
        corrected = ["−50", "−40", "−10", "−90", "+190"]
        expect(totals(board)).to_have_text(corrected)
        assert serious_findings(page, ".cl-board") == []
        page.reload()
        expect(totals(board)).to_have_text(corrected)
        expect(page.locator("#cl-offline")).not_to_have_attribute("hidden", "")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()  # the host has gone
    tap(board, "Ramsch", "Anna", "1", "Write it down")
    expect(totals(board)).to_have_text(["−110", "−20", "−10", "−70", "+210"])
    with page.expect_download() as download:
        tap(board, "Save as CSV")
    assert '"Total",-110,-20,-10,-70,210' in download.value.path().read_text("utf-8")

    # While this Python is awake: a shared hand opens on the site too, and is shared on from there.
    code = position_code.encode(records.loads(LINE), frozenset({0}))
    link = f"{host.lesson('en/24-own-hands')}?deal={code}"
    page.goto(link)
    touch(board.first.get_by_role("button", name="Go back"))
    touch(board.first.get_by_role("button", name="Share"))
    expect(board.locator(".cl-link")).to_have_text(link)
