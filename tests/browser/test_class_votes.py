"""A vote through a reload and a restart, and what the tablets get when they are sent along."""

from playwright.sync_api import expect

from pages import click
from school import Client, class_server, teachers_link


def vote(pupil, choice):
    assert pupil.sync(vote=[pupil.sync()[1]["vote"]["id"], choice])[1]["refused"] == {}


def test_a_vote_outlasts_the_projectors_page_and_the_server(visit, tmp_path):
    with class_server(tmp_path) as server:
        anna, ben = (Client(server.url).join(name=name) for name in ("Anna", "Ben"))
        teacher = visit(teachers_link(server))
        teacher.goto(server.lesson("en/20-classroom") + "?token=door")
        projector = teacher.locator("main .cl-board")
        for action in ("next", "ask", "open_vote", "more:2"):
            click(projector, action)
        question = projector.locator(".cl-prompt").text_content()
        vote(anna, 0)
        teacher.reload()
        expect(projector).to_contain_text("1 of ")
        expect(projector.locator(".cl-prompt")).to_have_text(question)
        vote(ben, 1)
        teacher.goto("about:blank")
        for process in (server.process, *server.kernels()):
            process.kill()

    with class_server(tmp_path, port=server.port) as server:
        teacher.go_back()
        for action in ("close_vote", "reveal"):
            click(projector, action)
        expect(projector.locator(".cl-votes")).to_contain_text(["1", "1", "1"])
        assert "ask=" not in teacher.url
        for action in ("close", "ask", "open_vote"):
            click(projector, action)
        expect(projector).to_contain_text("0 of ")

        teacher.goto(server.lesson("en/20-classroom") + "?belief=ober_for_unter")
        expect(projector).to_contain_text("Find the Ober of bells")
        teacher.get_by_text("Send everyone here").click()
        expect(teacher.locator("#cl-me")).to_contain_text("Sent")
        sent = anna.sync()[1]["go"]["address"]
        assert sent.endswith("/20-classroom.ipynb?belief=ober_for_unter&for=pupils")
