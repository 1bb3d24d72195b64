"""From the front page through the quick start to its crib, on a phone, and back the next time."""

from playwright.sync_api import expect

from cardlib import bots
from cardlib.lessons.schafkopf.guided.cures import CURES
from cardlib.lessons.schafkopf.guided.deal import GuidedDeal
from cardlib.teaching.tutor.exercise import Exercise
from driving import PlainDriver
from on_screen import off_screen
from pages import HURRY, give, press, serious_findings, settle, solve, touch
from support import activities, wrong_answers

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True}
BOARD, NEXT = ".cl-step[data-current] .cl-board", '[data-step="next"]'
# By the hand: a wrong move at its first turn, what is said of it, and its cure.
SLIPS = {
    1: ("GA", "may not be discarded", "duty.keep_ace"),
    2: ("pass", "good for a Rufer", "guide.too_modest"),
}


def clicks_through(deal):
    """Those of a learner who plays by the maxims."""
    board = PlainDriver(deal).wait()
    while not board.activity.over:
        now = board.activity
        move = now.my_turn and bots.choose(now.state.view(0), "steady", 0).move
        yield (action := f"move:{move}" if move else "onward")
        board.click(action).wait()


def slip_and_cure(board, move, said, cure):
    press(board, f"move:{move}")
    expect(board.locator(".cl-feedback.cl-wrong")).to_contain_text(said)
    assert off_screen(board) == []
    touch(board.get_by_role("button", name="Practise this"))
    expect(board).to_contain_text("Your game is waiting")
    give(board, CURES[cure], CURES[cure].solutions()[0])
    assert off_screen(board) == []
    press(board, "close")


def test_a_newcomer_takes_the_quick_start_with_slips(site, visit):
    page = visit(site.lesson("en/00-start"), steps=True, init_script=HURRY, **PHONE)
    board, onward = page.locator(BOARD), page.locator(NEXT)
    press(board, "choose:GA")
    for _ in range(3):
        onward.tap()
    for name in ("Quick A whole hand", "Thorough", "Grobhäusern bet", "Quodlibet a new aim"):
        expect(page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Next lesson")).to_have_count(0)
    page.get_by_role("link", name="Quick A whole hand").tap()

    *tasks, _ = activities("00a-quick-start")
    deals = [task for task in tasks if isinstance(task, GuidedDeal)]
    expect(board).to_contain_text("Mark every trump")
    give(board, tasks[0].question, wrong_answers(tasks[0])[0])
    expect(board.locator(".cl-feedback.cl-wrong")).to_be_in_viewport()
    for task in tasks[1:]:
        onward.tap()
        settle(board)
        assert off_screen(board) == []
        if isinstance(task, Exercise):
            solve(board, task)
            continue
        if slip := SLIPS.get(deals.index(task)):
            slip_and_cure(board, *slip)
        press(board, *clicks_through(task))
        expect(board.locator(".cl-outcome")).to_be_in_viewport()
        expect(onward).to_have_text("Next")
    onward.tap()
    expect(board.locator(".cl-chip")).to_have_count(14)
    expect(board.locator("tr").last).to_be_in_viewport(ratio=1)
    expect(board.get_by_role("button", name="Print")).to_be_in_viewport()
    assert serious_findings(page) == []

    for view in ("steps", "page"):
        page.goto(site.lesson("en/00-start") + f"?view={view}")
        for name in ("Continue", "Today's five What is due, in", "Play Schafkopf"):
            expect(page.get_by_role("link", name=name).first).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("link", name="Next lesson")).to_have_count(0)
