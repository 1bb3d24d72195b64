"""A school week: shared and full tablets, a new folder, a backup, and the teacher's rows."""

import re
import shutil
import zipfile
from contextlib import closing

import pytest
from playwright.sync_api import expect

from cardlib.publish.served.school.store import Store
from pages import click, give, serious_findings
from school import VOTE, Client, class_server, hand_in_file, released_class, teachers_link
from servers import Server
from test_class import LESSON, QUESTION, enter, exercise_on, expect_grid

FULL = "Storage.prototype.setItem = () => { throw new Error('full') }"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with class_server(tmp_path_factory.mktemp("week"), "--lesson", "3") as running:
        yield running


@pytest.fixture
def teacher(server, visit):
    page = visit(teachers_link(server))
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Erase everything").click()
    expect(page.locator("#grid")).to_contain_text("Nobody has joined")
    return page


def earn_stars(page):
    give(exercise_on(page), QUESTION, QUESTION.solutions()[0])
    expect(stars(page)).to_have_text("★★★")


def stars(page):
    return exercise_on(page).locator(".cl-stars")


def sign_in(page, name):
    page.locator("[name=name]").fill(name)
    page.locator("[name=name]").press("Enter")
    expect(page.locator("h1")).to_have_text(f"Hello, {name}")


def make_way(page):
    page.locator("#cl-me").click()
    page.get_by_text("I am someone else").click()


def test_a_backup_and_a_new_folder_take_nothing_from_a_tablet(visit, tmp_path):
    file = tmp_path / "7b/class.sqlite"
    with class_server(tmp_path, "--lesson", "3") as server:
        anna = visit(f"{server.url}/?token=door")
        enter(anna, "name", "Anna")
        shutil.copy(file, tmp_path / "yesterday")
        earn_stars(anna)
        expect_grid(visit(teachers_link(server)), ["Anna", "1/1"])
        anna.goto("about:blank")

    shutil.copy(tmp_path / "yesterday", file)
    with class_server(tmp_path, "--lesson", "3", port=server.port) as server:
        anna.goto(server.url)
        expect(stars(anna)).to_have_text("★★★")
        expect_grid(visit(teachers_link(server)), ["Anna", "1/1"])
        anna.goto("about:blank")

    file.unlink()
    with class_server(tmp_path, "--lesson", "3", port=server.port) as server:
        anna.goto(f"{server.url}/?token=door")
        sign_in(anna, "Anni")
        expect(anna.locator(".found")).to_contain_text("class: Anna. Exercises solved: 1")
        assert serious_findings(anna) == []
        anna.get_by_role("button", name="That is mine").click()
        anna.locator("#onward").click()
        expect(stars(anna)).to_have_text("★★★")


def test_a_strangers_progress_is_not_inherited_and_a_pupils_waits_for_them(server, teacher, visit):
    tablet = visit(f"{server.url}/?token=door")
    tablet.evaluate("localStorage.setItem('cardlib.1.belief/king_over_ten', '9')")
    code = enter(tablet, "name", "Anna")
    expect(exercise_on(tablet)).to_be_visible()
    tablet.route("**/class/sync*", lambda route: route.abort())
    earn_stars(tablet)
    make_way(tablet)
    expect(tablet.locator("[name=name]")).to_be_visible()
    tablet.unroute("**/class/sync*")
    sign_in(tablet, "Ben")
    expect(tablet.locator(".found b").first).to_have_text("Without a name")
    expect(tablet.locator(".found")).to_have_count(1)  # a classmate's is not on offer
    tablet.locator("#onward").click()
    expect(exercise_on(tablet)).to_be_visible()
    expect(stars(tablet)).to_have_count(0)
    make_way(tablet)
    enter(tablet, "code", code)
    expect(stars(tablet)).to_have_text("★★★")
    expect_grid(teacher, ["Anna", "1/1"], ["Ben", ""])
    expect(teacher.locator("#beliefs")).to_contain_text("No answer has pointed")


def test_a_tablet_with_full_storage_answers_votes_and_is_sent_along(server, teacher, visit):
    tablet = visit(f"{server.url}/?token=door", init_script=FULL)
    enter(tablet, "name", "Anna")
    earn_stars(tablet)
    expect_grid(teacher, ["Anna", "1/1"])
    order = "async (order) => (await import('/class/server.js')).ask('teacher/order', order)"
    teacher.evaluate(order, VOTE)
    expect(tablet.locator("#cl-vote")).to_contain_text("Which?")
    teacher.evaluate(order, {"end_vote": VOTE["id"]})
    for lesson in ("00-start", LESSON):
        teacher.locator("#send select").select_option(f"en/{lesson}.ipynb")
        teacher.locator("#send button").click()
        tablet.wait_for_url(f"**/{lesson}.ipynb")
    expect(stars(tablet)).to_have_text("★★★")


def test_the_teacher_takes_a_zip_and_puts_the_rows_right(server, teacher, tmp_path):
    for name in ("Ben", "Cem"):
        Client(server.url).join(name=name).sync([["a" * 8, "follow", name == "Ben", True]])
    with zipfile.ZipFile(tmp_path / "moodle.zip", "w") as archive:
        archive.writestr("Benjamin_1_file_/work.json", hand_in_file("Benjamin", [True, True]))
        archive.writestr("C_2_file_/work.json", hand_in_file("C.", [False]))
        archive.writestr("C_2_file_/photo.jpg", bytes(range(256)) * 5000)
    teacher.locator("#drop [multiple]").set_input_files(tmp_path / "moodle.zip")
    said = ["photo.jpg: Skipped.", "A new row for Benjamin", "A new row for C."]
    expect(teacher.locator("#files li")).to_contain_text(said)

    def edit(row, button, field, value):
        teacher.locator("#pupils tr", has_text=row).first.get_by_text(button, exact=True).click()
        form = teacher.locator("form[id^=edit-]:visible")
        control = form.locator(field)
        control.fill(value) if field == "input" else control.select_option(label=value)
        form.get_by_role("button", name=button).click()
        expect(form).to_have_count(0)

    teacher.locator("summary").click()
    edit("signed “Benjamin”", "Give to another row", "select", "Ben")
    edit("C.", "Merge", "select", "Cem")
    edit("Cem", "Rename", "input", "<i>Cemal")
    expect_grid(teacher, ["<i>Cemal", "0/2", "0/10 …"], ["Ben", "3/3", "2/10 …"])
    assert serious_findings(teacher) == []
    teacher.get_by_role("button", name="Erase everything").click()
    expect(teacher.locator("main")).not_to_contain_text("Benjamin")


def test_erasing_in_class_reaches_the_pupils_other_device(server, teacher, visit):
    one, other = (visit(f"{server.url}/?token=door") for _ in range(2))
    enter(other, "code", enter(one, "name", "Anna"))
    earn_stars(other)
    one.goto(server.lesson("en/00-start"))
    course = one.locator(".cl-board").last
    expect(course).to_contain_text("★ 3 of")
    for action in ("erase", "erase_all"):
        click(course, action)
    expect(stars(other)).to_have_count(0)


def test_a_tablet_of_the_released_class_sends_what_it_had_not_yet_sent(visit, tmp_path):
    """Its one pupil's progress lay under `cardlib.1.`, and waiting answers had no time."""
    with closing(Store(released_class(tmp_path)).db) as database:
        (owner,) = database.execute("SELECT learner FROM pupils WHERE name = 'Anna'").fetchone()
    kept = {
        "cardlib.class.owner": owner,
        "cardlib.1.stars/03-follow-suit/unsent": "2",
        f"cardlib.class.answer.{owner}.{'a' * 16}": f'["{"a" * 16}", "follow", false, true]',
    }
    arguments = ["serve", "--results", str(tmp_path), "--token", "door"]
    with Server(arguments, tmp_path) as server:
        tablet = visit(f"{server.url}/?token=door")
        tablet.evaluate("(kept) => Object.assign(localStorage, kept)", kept)
        enter(tablet, "code", "rn5c8u")
        teacher = visit(teachers_link(server))
        expect(teacher.locator("#grid tbody tr").first).to_have_text(re.compile(r"4/5\s*★ 14/36"))
