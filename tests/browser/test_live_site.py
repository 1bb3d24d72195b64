"""`cardlib export --live`, exported once: the course, and a teacher's notebooks beside it."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

import real_table
import test_classroom
import test_dashboards
import test_firefox
import test_review
import test_steps
import test_storage
import test_voila
import verdicts
from cardlib.publish.live.files import offline_script
from cardlib.teaching.tutor.course import NOTEBOOKS
from file_host import FileHost
from pages import HURRY, Visit, click, eventually, finish_lesson, settle
from support import NAMES, activities

LESSON = "01-cards-and-tricks"
OWN = {
    "table": ["lesson.play(seed=3)"],
    "mixed": [
        "from beside import CARDS\nfor cards in CARDS:\n    display(lesson.count_points(cards))",
        "import psutil\nlesson.count_points('GA GK')",
        "import ipywidgets\nipywidgets.HBox([lesson.count_points('SA SK'), ipywidgets.Button()])",
        "lesson.find('EO', 'EO GO')  # </script>",
    ],
}

# The steps of the served course, with this module's `site` and `seeded`.
firefox = test_firefox.firefox
test_a_lesson = test_voila.test_a_visitor_finishes_a_lesson_and_follows_the_links
test_a_review = test_review.test_a_hand_is_played_saved_reviewed_and_tried_again
test_progress = test_storage.test_a_learner_errs_is_diagnosed_reloads_and_finds_their_progress
test_a_kept_game = test_storage.test_a_game_survives_a_language_switch
test_two_learners = test_storage.test_someone_else_starts_afresh_and_the_first_learner_comes_back
test_the_projector = test_classroom.test_a_teacher_steps_asks_shares_and_prints
test_steps_by_keyboard = test_steps.test_a_lesson_is_finished_with_the_keyboard_alone
test_a_kept_step = test_steps.test_the_way_onward_and_the_step_that_is_kept
test_a_fitted_step = test_steps.test_a_board_has_fitted_its_cards_before_its_step_is_painted
test_the_whole_page = test_steps.test_the_whole_page_is_there_for_paper_and_whoever_wants_it
test_the_score_pad = real_table.keep_an_evening_of_five
test_a_lessons_dashboard = test_dashboards.test_it_follows_its_controls_within_its_step
test_in_firefox = test_firefox.test_a_lesson_is_finished_in_firefox


@pytest.fixture(scope="module")
def exported(browser, tmp_path_factory):
    """The site's folder, and what the command said."""
    folder = tmp_path_factory.mktemp("live")
    own = shutil.copytree(NOTEBOOKS, folder / "course") / "own"
    own.mkdir()
    (own / "beside.py").write_text("CARDS = ('EA EX', 'EK EO')")
    (own / "private.py").write_text("MARKS = 'not for the class'")
    shutil.copy(verdicts.__file__, own)
    same = f"from verdicts import verdicts\nassert verdicts() == {verdicts.verdicts()}"
    for name, cells in (OWN | {"coaches": [same]}).items():
        first = f"from cardlib.lessons import SchafkopfLesson\nlesson = SchafkopfLesson('{name}')"
        code = list(map(nbformat.v4.new_code_cell, (first, *cells)))
        nbformat.write(nbformat.v4.new_notebook(cells=code), own / f"{name}.ipynb")
    command = [sys.executable, "-m", "cardlib", "export", "cards", "--live", "--folder", own.parent]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return folder / "cards", done.stdout


@pytest.fixture
def site(exported):
    with FileHost(exported[0]) as host:
        yield host


@pytest.fixture
def seeded(site):
    def address(lesson, cell):
        assert [f"lesson.{cell}"] == OWN["table"]
        return site.lesson("own/table")

    return address


@pytest.fixture(scope="module")
def regular(browser, exported):
    """One visitor for all pages, so that the runtime is fetched once."""
    visit = Visit(browser, init_script=HURRY)
    with FileHost(exported[0]) as host:
        yield host, visit
    visit.context.close()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("language", "width"), [("en", 1024), ("de", 375)])
def test_every_page_answers_a_click(regular, language, width, name):
    host, visit = regular
    page = visit.page
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(host.lesson(f"{language}/{name}"))
    expect(page.locator(".cl-board[data-live]")).to_have_count(len(activities(name)))
    moves = page.locator("[data-action]:not(.cl-more *, [data-upload])")
    board = page.locator(".cl-board").filter(has=moves).first
    settle(board)
    click(
        board, board.locator(moves).last.get_attribute("data-action").replace("fullscreen", "ask")
    )
    expect(board).not_to_contain_text(re.compile("went wrong|schiefgegangen"))
    assert page.get_by_role("alert").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.evaluate("localStorage.clear()")
    problems, visit.problems = visit.problems, []
    assert problems == []


def test_the_whole_page_keeps_its_height_and_takes_a_click_right_after_a_jump(regular):
    host, visit = regular
    visit.page.goto(host.lesson(f"en/{LESSON}"))
    expect(visit.page.locator("[data-live]")).to_have_count(len(activities(LESSON)))
    jump = """async (button) => {
      const height = document.body.scrollHeight;
      button.scrollIntoView({block: "center"});
      const {x, y} = button.getBoundingClientRect();
      const isHit = button.contains(document.elementFromPoint(x + 12, y + 16));
      for (const _ of "four") await new Promise(requestAnimationFrame);
      return [isHit, document.body.scrollHeight - height];
    }"""
    assert visit.page.locator('[data-action^="choose:"]').last.evaluate(jump) == [True, 0]


def test_only_cells_that_cannot_run_keep_their_picture(exported, site, visit):
    listed = re.findall(r"Cell (\d+) of .*/(\S+) cannot run .*(psutil|Button)", exported[1])
    assert listed == [("3", "mixed.ipynb", "psutil"), ("4", "mixed.ipynb", "Button")]
    assert exported[1].count("cannot run") == 2
    assert "refers to" not in exported[1]
    page = visit(site.lesson("own/mixed"))
    expect(page.get_by_text("only a picture here")).to_have_count(2)
    boards = page.locator(".cl-board[data-live]")
    expect(boards).to_have_count(3)
    click(boards.last, "choose:EO")
    expect(boards.last.locator(".cl-stars")).to_have_text("★★★")
    assert not any(b"not for the class" in p.read_bytes() for p in site.folder.rglob("*.*"))


def test_the_coaches_judge_alike_on_the_browsers_32_bit_numpy(exported):
    assert "coaches.ipynb\n" in exported[1]
    assert "coaches.ipynb cannot run" not in exported[1]


def test_a_dashboard_follows_its_controls(site, visit):
    page = visit(site.lesson("en/21-write-a-lesson"))
    drill, counting = (
        page.locator(".cl-output:has([data-controls]) .cl-board").nth(n) for n in (0, 1)
    )
    page.get_by_label("contract").select_option("wenz")
    expect(drill).to_contain_text("Wenz")
    field = page.get_by_label("cards", exact=True)
    field.fill("EA E6")
    field.press("Enter")
    expect(counting).to_contain_text("no 6")
    field.fill("GK")
    field.press("Enter")
    expect(counting.locator("[data-card]")).to_have_count(1)
    expect(counting.locator("[data-card]")).to_have_attribute("data-card", "GK")


def before_the_scripts(visit, address, act):
    held = []
    page = visit(address, lambda page: page.route("**/live.js", lambda route: held.append(route)))
    act(page)
    eventually(lambda: page.evaluate("1") and held)
    held[0].continue_()
    return page


def test_controls_that_are_set_before_the_scripts_count(site, visit):
    def set_up(page):
        page.get_by_label("contract").select_option("wenz")
        page.get_by_label("cards", exact=True).fill("GK")
        page.keyboard.press("Enter")

    page = before_the_scripts(visit, site.lesson("en/21-write-a-lesson"), set_up)
    drill, counting = page.locator(".cl-output:has([data-controls]) .cl-board").all()[:2]
    expect(drill).to_contain_text("Wenz")
    expect(counting.locator("[data-card]")).to_have_count(1)


def test_a_form_that_is_filled_in_before_the_scripts_is_kept_and_sent(site, visit):
    def fill_in(page):
        page.get_by_label("Spielart oder Personenzahl").fill("8")
        page.get_by_label("Code", exact=True).fill("1160-RGMM-9KJQ-283G-V2VB-VN")
        page.keyboard.press("Enter")

    page = before_the_scripts(visit, site.lesson("de/20-classroom"), fill_in)
    expect(page.locator(".cl-board")).to_contain_text("Grobhäusern")
    expect(page.get_by_label("Spielart oder Personenzahl")).to_have_value("8")


def test_a_click_before_python_is_there_counts_even_in_a_frame(site, visit, tmp_path):
    (tmp_path / "index.html").write_text(f'<iframe width=900 height=800 src="{site.url}"></iframe>')
    held = []
    with FileHost(tmp_path) as school:
        page = visit(
            school.url,
            prepare=lambda page: page.context.route("**/live.js", lambda route: held.append(route)),
        )
        board = page.frame_locator("iframe").locator(".cl-board").first
        board.locator('[data-card="GA"]').click(position={"x": 12, "y": 16})
        held[0].continue_()
        expect(board.locator(".cl-stars")).to_have_text("★★★")


def test_numpy_is_fetched_by_the_first_hint_and_a_failure_is_told(site, visit):
    page = visit(site.lesson("own/table"), init_script=HURRY)
    board = page.locator(".cl-board")
    expect(board).to_have_attribute("data-live", "true")
    settle(board)
    assert not site.has_sent("numpy")
    assert not site.has_sent("weights")
    site.refused = "numpy"
    click(board, "hint")
    expect(board).to_contain_text("could not be loaded")
    site.refused = "nothing now"
    click(board, "hint")
    expect(board).to_contain_text("Suggestion")


def test_after_one_visit_the_course_works_offline_until_a_new_export(exported, visit, tmp_path):
    folder = shutil.copytree(exported[0], tmp_path / "cards")
    with FileHost(folder) as host:
        page = visit(host.url, init_script=HURRY, service_workers="allow")
        expect(page.locator("[data-live]").first).to_be_visible()
        expect(page.get_by_text("works offline")).to_be_visible()
        earlier = set(page.evaluate("caches.keys()"))

        lesson = folder / f"de/{LESSON}.html"
        lesson.write_text(lesson.read_text("utf-8").replace("<h1", "<p>Neu!</p><h1", 1), "utf-8")
        kept = [path for path in folder.rglob("*.*") if path.name != "offline.js"]
        contents = {p.relative_to(folder).as_posix(): p.read_bytes() for p in kept}
        (kit,) = (name.removesuffix("page.js") for name in contents if name.endswith("page.js"))
        (folder / "offline.js").write_bytes(offline_script(contents, kit))
        host.asked.clear()
        page.reload()

        def is_renewed():
            # As a second tab would, it asks the old worker while the new one installs.
            page.evaluate("navigator.serviceWorker.controller.postMessage('keep')")
            return earlier.isdisjoint(page.evaluate("caches.keys()"))

        eventually(is_renewed)
        assert len(page.evaluate("caches.keys()")) == len(earlier)
        assert not host.has_sent("wasm")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(host.lesson(f"de/{LESSON}"))
    expect(page.get_by_text("Neu!")).to_be_visible()
    finish_lesson(page, LESSON)
    page.goto(host.lesson("en/12-odds"))
    click(page.locator(".cl-board").first, "hint")


@pytest.mark.parametrize("why", ["from a disk", "WebAssembly", "did not load", "JavaScript"])
def test_a_page_that_cannot_be_played_shows_pictures_and_says_why(site, visit, why):
    address, options = site.lesson(f"en/{LESSON}"), {}
    if why == "from a disk":
        address = (site.folder / f"en/{LESSON}.html").as_uri()
    elif why == "WebAssembly":
        options = {"init_script": "delete window.WebAssembly"}
    elif why == "JavaScript":
        options = {"java_script_enabled": False}
    else:
        site.refused = "stdlib"
    page = visit(address, **options)
    expect(page.locator(".cl-alert:visible")).to_contain_text(why, use_inner_text=True)
    expect(page.locator("[data-action]:visible, .cl-if-live:visible")).to_have_count(0)
    expect(page.locator(".cl-board:visible")).to_have_count(len(activities(LESSON)))
    expect(page.locator(".cl-fold").first).to_be_visible()


def test_a_progress_file_moves_to_a_served_course_and_back(site, voila, visit, tmp_path):
    saved = tmp_path / "progress.json"
    for stars, (host, card) in enumerate(((site, "GA"), (voila, "H7"), (site, "GO"))):
        page = visit(host.lesson("en/00-start"))
        boards = page.locator(".cl-board")
        if stars:
            with page.expect_file_chooser() as chooser:
                page.get_by_role("button", name="Load a file").click()
            chooser.value.set_files(saved)
        expect(page.locator('.cl-stars:text-is("★★★")')).to_have_count(stars)
        click(boards.nth(stars), f"choose:{card}")
        with page.expect_download() as download:
            click(boards.last, "export")
        download.value.save_as(saved)
