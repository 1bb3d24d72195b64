"""A server without a token answers only to its own names."""

import nbformat
import pytest
from tornado.httputil import HTTPHeaders, HTTPServerRequest, RequestStartLine

from cardlib.publish.served.foreign_hosts import ForeignHost
from school import Client, class_server
from servers import Server


@pytest.fixture
def server(tmp_path):
    options = ["--results", str(tmp_path / "7b"), "--allow-host", "school.example"]
    nbformat.write(nbformat.v4.new_notebook(), tmp_path / "own.ipynb")
    with Server(["serve", str(tmp_path), *options], tmp_path) as running:
        yield running


def under(name):
    return {"X-Cardlib": "1", "Host": name, "Origin": f"http://{name}"}


def test_a_foreign_name_gets_nothing(server):
    stranger, foreign = Client(server.url), under(f"elsewhere.example:{server.port}")
    status, text = stranger.ask("class/join", {"name": "Eve"}, foreign)
    assert (status, "--allow-host elsewhere.example" in text) == (403, True)
    for path in ("", "class/join", "class/sync", "class/join.js", "voila/render/own.ipynb"):
        assert stranger.ask(path, headers=foreign)[0] == 403
    assert Client(server.url).join(name="Eve").me["name"] == "Eve"
    for pupil, name in (("Ben", f"localhost:{server.port}"), ("Cem", "school.example")):
        assert stranger.ask("class/join", {"name": pupil}, under(name))[0] == 200


@pytest.mark.parametrize(
    ("listening", "asked", "answers"),
    [
        ("127.0.0.1", "LocalHost:8866", True),
        ("::1", "[::1]:8866", True),
        ("127.0.0.1", "localhost.elsewhere.example", False),
        ("127.0.0.1", "192.168.1.20:8866", False),
        ("0.0.0.0", "192.168.1.20:8866", True),
        ("0.0.0.0", "laptop:8866", True),
        ("0.0.0.0", "laptop.local:8866", True),
        ("0.0.0.0", "laptop.school.lan:8866", True),
        ("0.0.0.0", "laptop.elsewhere.example:8866", False),
        ("cards.lan", "cards.lan:8866", True),
        ("127.0.0.1", "school.example", True),
    ],
)
def test_which_names_are_the_servers_own(monkeypatch, listening, asked, answers):
    monkeypatch.setattr("socket.gethostname", lambda: "Laptop.school.lan")
    matcher = ForeignHost(listening, ["https://School.example/cards/"])
    request = HTTPServerRequest(
        start_line=RequestStartLine("GET", "/", "HTTP/1.1"), headers=HTTPHeaders(Host=asked)
    )
    assert (matcher.match(request) is None) == answers


def test_with_a_token_a_proxy_needs_no_further_option(tmp_path):
    with class_server(tmp_path, "--base-url", "/cards/") as own:
        visitor, proxied = Client(f"{own.url}/cards"), under("school.example")
        assert visitor.ask("class/join", {"name": "Eve"}, proxied)[0] == 403
        assert visitor.ask("class/join?token=door", {"name": "Anna"}, proxied)[0] == 200
