"""A teacher and three pupils, through a lesson, a vote, a restart and homework."""

import csv
import io

from playwright.sync_api import expect

from cardlib.teaching.classroom.homework import Homework
from cardlib.teaching.tutor.course import NOTEBOOKS, chapters
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.teaching.tutor.syllabus import syllabus_of
from pages import click, give, serious_findings
from school import class_server, hand_in_file, teachers_link
from support import Driver, activities, wrong_answers

LESSON = "03-follow-suit"
PHONE = {"viewport": {"width": 375, "height": 740}}
NUMBER, QUESTION, BELIEF = next(
    (number, activity.question, belief)
    for number, activity in enumerate(activities(LESSON))
    for belief in syllabus_of("schafkopf").beliefs
    if isinstance(activity, Exercise) and belief.mistakes(activity.question)
)


def enter(page, field, text):
    page.locator(f"[name={field}]").fill(text)
    page.locator(f"[name={field}]").press("Enter")
    code = page.locator("#code").inner_text() if field == "name" else text
    page.locator("#onward").click()
    expect(page.locator("#cl-me")).to_be_visible()
    return code


def exercise_on(page):
    return page.locator("main .cl-board[data-live]").nth(NUMBER)


def expect_grid(teacher, *rows):
    expect(teacher.locator("#grid tbody tr > *")).to_have_text([c for row in rows for c in row])


def test_a_class_from_joining_to_the_spreadsheet(visit, tmp_path):
    with class_server(tmp_path, "--lesson", "3") as server:
        teacher = visit(teachers_link(server))
        assert "key=" not in teacher.url
        expect(teacher.locator("#send select")).to_have_value(f"en/{LESSON}.ipynb")
        anna = visit(f"{server.url}/?token=door")
        ben = visit(server.lesson(f"de/{LESSON}") + "?token=door", **PHONE)
        cem = visit(f"{server.url}/?token=door")
        expect(ben.locator("main")).to_contain_text("Deine Lehrkraft sieht")
        code = enter(anna, "name", "Anna")
        ben.locator("[name=name]").fill("Anna")
        ben.locator("[name=name]").press("Enter")
        expect(ben.locator("main")).to_contain_text("„Anna“ ist schon in der Klasse")
        enter(ben, "name", "Ben")
        enter(cem, "name", "=<b>Cem")
        expect(ben.locator("#cl-me")).to_have_text("Ben")

        give(exercise_on(anna), QUESTION, QUESTION.solutions()[0])
        for _ in range(3):
            give(exercise_on(ben), QUESTION, BELIEF.mistakes(QUESTION).answers[0])
            click(exercise_on(ben), "retry")
        expect_grid(teacher, ["=<b>Cem", ""], ["Anna", "1/1"], ["Ben", "0/1"])
        expect(teacher.locator("#now .stuck")).to_have_text("Ben Stuck")
        expect(teacher.locator("#now dt")).to_contain_text(["3 ·"])

        with teacher.expect_popup() as opened:
            teacher.locator(f'#beliefs a[href$="={BELIEF.name}"]').click()
        projector = opened.value.locator(".cl-board")
        click(projector, "open_vote")
        cem.get_by_role("button", name="Hide").click()
        cem.get_by_role("button", name="Back to the vote").click()
        for pupil, option in ((anna, 1), (anna, 0), (ben, 0), (cem, 1)):
            pupil.locator(f'#cl-vote [data-option="{option}"]').click()
            expect(pupil.locator("#cl-vote [aria-pressed=true]")).to_contain_text("AB"[option])
        expect(ben.locator("#cl-vote")).to_contain_text("Deine Stimme ist da")
        expect(projector).to_contain_text("3 of 3 are in")
        for action in ("more:1", "more:1", "close_vote"):
            click(projector, action)
        # The second half of a double click on "Close the vote" lands on this button.
        projector.locator('[data-action="reveal"]').dispatch_event("click", {"detail": 2})
        click(projector, "reveal")
        expect(projector.locator(".cl-votes")).to_contain_text(["2", "3", "0"])
        expect(projector).to_contain_text(str(BELIEF.statement))
        expect(projector.page.locator("body")).not_to_contain_text("Anna")
        for pupil in (anna, ben, cem):  # each tablet hears of the end in its own time
            expect(pupil.locator("#cl-vote")).to_be_hidden()
            expect(pupil.locator("#cl-vote-again")).to_be_hidden()
        projector.page.close()

        # Cem's answer is graded, but the server dies before it hears of it.
        cem.route("**/class/sync*", lambda route: route.abort())
        give(exercise_on(cem), QUESTION, QUESTION.solutions()[0])
        expect(cem.locator("#cl-class-note")).to_contain_text("not reached your teacher")
        kernels = server.kernels()
        for process in (server.process, *kernels):
            process.kill()
        expect(teacher.locator("#lost")).to_be_visible()

    with class_server(tmp_path, "--lesson", "3", port=server.port) as server:
        cem.goto("about:blank")
        cem.unroute("**/class/sync*")
        cem.goto(server.url)
        expect_grid(teacher, ["=<b>Cem", "1/1"], ["Anna", "1/1"], ["Ben", "0/1"])

        # A browser that has never seen her, as at a new address.
        anna.close()
        anna = visit(f"{server.url}/?token=door")
        enter(anna, "code", code.upper())
        expect(exercise_on(anna).locator(".cl-stars")).to_have_text("★★★")

        teacher.locator("#assign [name=task]").select_option("topic-follow")
        teacher.locator("#assign [name=site]").fill("school.example/cards/")
        teacher.locator("#assign button").click()
        link = "https://school.example/cards/en/19a-homework.html?task=topic-follow"
        expect(teacher.locator("#assigned .link")).to_have_text(link)
        teacher.locator("#assigned button").click()
        ben.wait_for_url("**/de/19a-homework.ipynb?task=topic-follow")
        homework = ben.locator("main .cl-board")
        expect(homework).to_contain_text("Unter welchem Namen")
        expect(homework.locator("input")).to_have_value("Ben")
        click(homework, "sign")
        expect(homework).to_contain_text("Frage 1 von 10")

        folder = tmp_path / "handed in"
        folder.mkdir()
        doras = done_at_home("Dora", link, wrong=3)
        for name in ("dora.json", "dora (1).json"):
            (folder / name).write_text(doras, encoding="utf-8")
        (folder / "anna.json").write_bytes(hand_in_file(f"Anna {code}", [True, False]))
        (folder / "photo.jpg").write_bytes(bytes(range(256)) * 5000)
        teacher.locator("#drop input").set_input_files(list(folder.iterdir()))
        expect(teacher.locator("#files li")).to_have_count(4)
        expect(teacher.locator("#files .poor")).to_contain_text("Skipped. This file is over 1 MB")
        expect_grid(
            teacher,
            ["=<b>Cem", "1/1", ""],
            ["Anna", "2/3", "1/10 …"],
            ["Ben", "0/1", "0/10 …"],
            ["Dora", "7/10", "7/10"],
        )
        teacher.get_by_text("Deutsch").click()
        with teacher.expect_download() as download:
            teacher.get_by_text("Als Tabelle speichern").click()
        text = download.value.path().read_text(encoding="utf-8-sig")
        head, *rows = csv.reader(io.StringIO(text), delimiter=";")
        assert head[:2] == ["Spitzname", "Zugeben: richtig"]
        assert [row[:6] for row in rows] == [
            ["'=<b>Cem", "1", "1", "", "", ""],
            ["Anna", "2", "3", "1", "2", "10"],
            ["Ben", "0", "1", "0", "0", "10"],
            ["Dora", "7", "10", "7", "10", "10"],
        ]

        # The next pupil on her tablet finds nothing of hers.
        anna.locator("#cl-me").click()
        expect(anna.locator("h1")).to_have_text("Hello, Anna")
        assert code not in anna.content()
        anna.get_by_text("I am someone else").click()
        enter(anna, "name", "Emil")
        anna.goto(server.lesson(f"en/{LESSON}"))
        expect(exercise_on(anna)).to_be_visible()
        expect(anna.locator(".cl-stars")).to_have_count(0)

        teacher.set_viewport_size(PHONE["viewport"])
        expect(teacher.locator("h1")).to_contain_text("Klasse 7b")
        assert teacher.evaluate("document.documentElement.scrollWidth") <= 375
        assert serious_findings(teacher) == []


def done_at_home(name, link, wrong):
    board = Driver(Homework(chapters(NOTEBOOKS / "en"))).click("address", link).click("sign", name)
    for number in range(10):
        exercise = board.activity.exercise
        answers = wrong_answers(exercise) if number < wrong else exercise.question.solutions()
        board.answer(answers[0]).click("onward")
    return board.click("hand_in").sent[-1]["download"]["text"]
