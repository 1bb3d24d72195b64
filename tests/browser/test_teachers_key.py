"""Browsers send cookies to every port of a host, so no cookie may open the teacher's page."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from school import Client, class_server, teachers_link

READING = ("", "/live", "/results.csv", "/invitation")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with class_server(tmp_path_factory.mktemp("class")) as running:
        Client(running.url).join(name="Anna")
        yield running


@pytest.fixture
def neighbour():
    """Another server on this computer: its address, and the headers that it was sent."""
    heard = []

    class Listening(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.headers)
            self.send_response(200)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Listening) as other:
        threading.Thread(target=other.serve_forever).start()
        yield f"http://127.0.0.1:{other.server_port}", heard
        other.shutdown()


def assert_shut_out(visitor, query, headers):
    for path in READING:
        status, reply = visitor.ask(f"class/teacher{path}?{query}", headers=headers)
        assert (status, "Anna" in str(reply)) == (403, False)
    for path in ("order", "file"):
        assert visitor.ask(f"class/teacher/{path}?{query}", {"erase": "all"}, headers)[0] == 403


def test_what_another_server_is_sent_opens_nothing(visit, server, neighbour):
    address, heard = neighbour
    teacher = visit(teachers_link(server))
    expect(teacher.locator("#grid")).to_contain_text("Anna")
    proof = teacher.url.partition("proof=")[2]
    teacher.evaluate("(to) => { location.href = to; }", f"{address}/class/teacher")
    teacher.wait_for_url(f"{address}/**")
    for secret in (teachers_link(server).partition("key=")[2], proof):
        assert secret not in "".join(map(str, heard))
    cookie = heard[0]["Cookie"]
    value, replayed = cookie.partition("=")[2], {"X-Cardlib": "1", "Cookie": cookie}
    for query in ("", f"key={value}", f"proof={value}"):
        assert_shut_out(Client(server.url), query, replayed)
    assert Client(server.url).ask(f"class/teacher?proof={proof}", headers=replayed)[0] == 200


def test_what_stays_in_a_closed_browser_opens_nothing(visit, server):
    teacher = visit(teachers_link(server))
    assert [cookie["expires"] for cookie in teacher.context.cookies()] == [-1]
    kept = teacher.evaluate("Object.values(localStorage)")
    assert teacher.url.partition("proof=")[2] in kept
    for value in kept:
        assert_shut_out(Client(server.url), f"proof={value}&key={value}", {"X-Cardlib": "1"})


def test_the_teachers_page_outlasts_a_reload_and_its_links_work(visit, server):
    teacher = visit(teachers_link(server))
    teacher.get_by_role("link", name="Deutsch").click()
    expect(teacher.locator("html")).to_have_attribute("lang", "de")
    teacher.reload()
    Client(server.url).join(name="Ben")
    expect(teacher.locator("#grid")).to_contain_text("Ben")
    with teacher.expect_popup() as opened:
        teacher.get_by_text("Link zum Mitmachen projizieren").click()
    expect(opened.value.locator(".link")).to_have_text(f"{server.url}/?token=door")
