"""A lesson one step at a time. test_every_page.py walks through all of them."""

import re

import nbformat
from playwright.sync_api import expect

from on_screen import CHECK
from pages import click, reply, serious_findings, settle
from school import class_server, teachers_link
from servers import Server
from support import activities, solution_steps

LESSON = "01-cards-and-tricks"
PHONE = {"viewport": {"width": 390, "height": 664}}
NEXT, BOARD = '[data-step="next"]', ".cl-board:visible"


def at_step(page, number):
    expect(page.locator("#cl-count")).to_have_text(re.compile(f"^{number} / "))


def tab_to(page, selector):
    for _ in range(30):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def test_a_lesson_is_finished_with_the_keyboard_alone(site, visit):
    page = visit(site.lesson(f"en/{LESSON}"), steps=True)
    board, waiting = page.locator(BOARD), list(activities(LESSON))
    expect(page.locator(".cl-board[data-live]")).to_have_count(len(waiting))
    while page.locator(NEXT).count():
        steps = solution_steps(waiting.pop(0)) if board.count() else []
        for action, typed in steps:
            tab_to(page, "input" if typed else f'[data-action="{action}"]')
            page.keyboard.type(typed)
            with reply(board):
                page.keyboard.press("Enter")
        if steps:
            expect(page.locator(NEXT)).to_be_focused()
        tab_to(page, NEXT)
        page.keyboard.press("Enter")
        expect(page.get_by_role("group", name="Step")).to_be_focused()
    expect(page.locator("#cl-finish")).to_contain_text("39 of 39 stars")
    expect(page.get_by_role("heading", name="Recap")).to_be_visible()
    assert serious_findings(page) == []
    tab_to(page, "#cl-after")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="2 · Trump ranking")).to_be_visible()
    page.go_back()
    expect(page.locator("#cl-finish")).to_contain_text("39 of 39 stars")


def test_the_way_onward_and_the_step_that_is_kept(site, visit):
    page = visit(site.lesson(f"en/{LESSON}"), steps=True, color_scheme="dark", **PHONE)
    board, onward = page.locator(BOARD), page.locator(NEXT)
    expect(onward).to_have_text("Skip")
    click(board, "choose:EK")
    expect(onward).to_have_text("Skip")
    assert serious_findings(page) == []
    click(board, "choose:SK")
    expect(onward).to_have_text("Next")
    assert board.locator(".cl-primary").count() == 0
    expect(page.get_by_text("Eight cards to a suit")).to_be_hidden()
    for _ in range(3):
        onward.click()
    page.go_back()
    at_step(page, 3)
    page.reload()
    expect(board).to_contain_text("Find the Ober of leaves")
    expect(visit(page.url, steps=True).locator(BOARD)).to_contain_text("Find the Ober of leaves")

    page.get_by_role("button", name="Contents").click()
    expect(page.get_by_role("link", name=re.compile("Exercise 1, 2 "))).to_be_visible()
    assert serious_findings(page) == []
    page.get_by_role("link", name="Exercise 4,").click()
    expect(page.get_by_role("heading", name="Which Bavarian card")).to_be_visible()
    page.get_by_role("button", name="Contents").click()
    page.get_by_role("link", name="Deutsch").click()
    expect(board.locator(".cl-number")).to_have_text("4")
    expect(onward).to_have_text("Auslassen")


def test_the_whole_page_is_there_for_paper_and_whoever_wants_it(site, visit):
    address, count = site.lesson(f"en/{LESSON}"), len(activities(LESSON))
    page = visit(address + "?step=3", steps=True)
    expect(page.locator(BOARD)).to_have_count(1)
    page.emulate_media(media="print")
    expect(page.locator(BOARD)).to_have_count(count)
    page.emulate_media(media="screen")
    page.get_by_role("button", name="Whole page").click()
    expect(page.get_by_role("heading", name="Find the Ober of leaves")).to_be_in_viewport()
    page.goto(address)
    expect(page.locator(BOARD)).to_have_count(count)
    page.get_by_role("button", name="Steps").click()
    page.goto(address + "?view=page")
    expect(page.locator(BOARD)).to_have_count(count)
    page.goto(address + "#board-2")
    expect(page.locator(BOARD)).to_have_text([re.compile("Find the Ober of leaves")])
    page.goto(site.lesson("en/21-write-a-lesson"))
    expect(page.locator("html")).to_have_attribute("data-view", "page")
    unscripted = visit(address, steps=True, java_script_enabled=False)
    expect(unscripted.get_by_role("heading", name="Recap")).to_be_visible()
    expect(unscripted.locator("#cl-bar")).to_be_hidden()


def test_whoever_comes_back_to_the_course_gets_its_map(voila, visit):
    page = visit(voila.lesson("en/00-start") + "?step=nonsense", steps=True)
    at_step(page, 1)
    page.goto(voila.lesson(f"en/{LESSON}") + "?step=3")
    click(page.locator(BOARD), "hint")
    page.get_by_role("link", name="cardlib").click()
    page.get_by_role("link", name="Continue where I stopped").click()
    at_step(page, 3)


def test_a_clicker_leads_a_class_through_a_lesson_in_large_type(visit, tmp_path):
    with class_server(tmp_path) as server:
        teacher = visit(teachers_link(server), steps=True)
        teacher.goto(server.lesson("en/02-trump-ranking") + "?token=door#Trumps-in-a-trick")
        board = teacher.locator(BOARD)
        teacher.get_by_role("button", name="Full screen").click()
        expect(teacher.locator("header")).to_be_hidden()
        if not board.count():
            teacher.keyboard.press("PageDown")
        size = "text => parseFloat(getComputedStyle(text).fontSize)"
        assert board.locator(".cl-prompt").evaluate(size) >= 24
        for move in range(8):
            expect(board).to_contain_text(f"move {move} of 8")
            with reply(board):
                teacher.keyboard.press("PageDown")
        teacher.keyboard.press("PageDown")
        expect(board.locator(".cl-number")).to_have_text("6")

        teacher.get_by_role("button", name="Contents").click()
        teacher.get_by_text("Send everyone here").click()
        expect(teacher.locator("#cl-me")).to_contain_text("Sent")
        pupil = visit(server.lesson("de/00-start") + "?token=door", steps=True, **PHONE)
        pupil.locator("input[name=name]").fill("Anna")
        pupil.keyboard.press("Enter")
        pupil.locator("#onward").click()
        expect(pupil.locator(BOARD).locator(".cl-number")).to_have_text("6")
        assert "/de/02-trump-ranking" in pupil.url


def test_a_teachers_long_text_takes_turns_with_its_board_and_a_fragment_waits(visit, tmp_path):
    text, code = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    start = "from cardlib.lessons import SchafkopfLesson\nlesson = SchafkopfLesson('own')\n"
    cells = [
        text("# Ours\n\n" + "A long story. " * 45, metadata={"slideshow": {"slide_type": "slide"}}),
        code(start + "lesson.find('EO', 'EO GO')"),
        text("It was the left one.", metadata={"slideshow": {"slide_type": "fragment"}}),
        text("The end."),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "own.ipynb")
    with Server(["serve", str(tmp_path)], tmp_path) as server:
        page = visit(server.lesson("own"), steps=True, **PHONE)
        board, story = page.locator(".cl-board"), page.get_by_text("A long story.")
        settle(board)
        assert (story.is_visible(), board.is_visible()) == (True, False)
        page.locator(NEXT).click()
        page.reload()
        settle(board)
        assert (story.is_visible(), board.is_visible()) == (False, True)
        page.set_viewport_size({"width": 1024, "height": 768})
        expect(story).to_be_visible()
        expect(page.get_by_text("the left one")).to_be_hidden()
        click(board, "choose:EO")
        expect(page.get_by_text("the left one")).to_be_in_viewport()
        page.locator(NEXT).click()
        at_step(page, 2)


def test_a_lesson_that_was_opened_from_homework_ends_with_the_way_back(voila, visit):
    page = visit(voila.lesson("en/19a-homework") + "?task=lessons-3", steps=True, **PHONE)
    page.locator(".cl-board[data-live] input").fill("Anna")
    click(page.locator(BOARD), "sign")
    page.get_by_role("link", name="Open 3").click()
    expect(page.locator(".cl-board[data-live]")).to_have_count(len(activities("03-follow-suit")))
    while page.locator(NEXT).count():
        page.locator(NEXT).dispatch_event("click")
    page.get_by_role("link", name="To the homework").click()
    expect(page.locator('[data-action="hand_in"]')).to_be_visible()
    expect(page.get_by_role("link", name="Next lesson")).to_have_count(0)


def test_practice_on_a_phone_keeps_the_task_in_front(seeded, visit):
    address = seeded("PracticeLesson", "practice('cards', seed=1)")
    page = visit(address + "?view=steps", steps=True, **PHONE)
    board = page.locator(BOARD)
    settle(board)
    expect(page.locator("#cl-progress")).to_be_hidden()  # of a single step
    expect(board.locator(".cl-ladder")).to_have_count(0)
    click(board, "scope:trumps")
    expect(board.locator(".cl-primary")).to_have_count(0)
    expect(page.locator("#cl-bar")).to_have_class(re.compile("cl-busy"))
    expect(board.locator(".cl-ladder:not([open])")).to_have_count(1)


def test_a_board_has_fitted_its_cards_before_its_step_is_painted(site, visit):
    page = visit(site.lesson("en/00a-quick-start"), steps=True, **PHONE)
    count = len(activities("00a-quick-start"))
    expect(page.locator(".cl-board[data-live]")).to_have_count(count)
    # No frame can come between the click and the look, since they are one task.
    board = 'document.querySelector(".cl-step[data-current] .cl-board")'
    look = f"next => {{ {CHECK}; next.click(); return faultsOf({board}) }}"
    for step in range(2, count):  # the last is the crib, which is as long as it is
        assert page.locator(NEXT).evaluate(look) == []
        at_step(page, step)
