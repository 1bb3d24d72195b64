"""A kernel answers only the visitor who opened its page."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import Request

import nbformat
import pytest
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

from school import Client
from servers import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("open")
    cell = nbformat.v4.new_code_cell("1")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), folder / "own.ipynb")
    options = ["--results", str(folder / "7b")]
    with Server(["serve", str(folder), *options], folder) as running:
        yield running


def open_lesson(visitor):
    return re.search(r'"kernelId": "(.+?)"', visitor.ask("voila/render/own.ipynb")[1])[1]


def status_of(visitor, method, path):
    xsrf = {"X-XSRFToken": next(each.value for each in visitor.cookies if each.name == "_xsrf")}
    try:
        reply = visitor.opener.open(Request(f"{visitor.url}/{path}", None, xsrf, method=method))
    except HTTPError as refusal:
        reply = refusal
    with reply:
        return reply.status


def socket_status(visitor, kernel, **headers):
    async def connect():
        address = f"{visitor.url.replace('http', 'ws')}/api/kernels/{kernel}/channels"
        headers["Cookie"] = "; ".join(f"{each.name}={each.value}" for each in visitor.cookies)
        try:
            socket = await websocket_connect(HTTPRequest(address, headers=headers))
        except HTTPClientError as refusal:
            return refusal.code
        socket.close()
        await socket.read_message()
        return 101

    with ThreadPoolExecutor() as aside:  # Playwright may have a loop running in this thread
        return aside.submit(asyncio.run, connect()).result()


def test_a_kernel_answers_only_its_visitor(server):
    anna, ben = (Client(server.url).join(name=name) for name in ("Anna", "Ben"))
    kernel, _ = open_lesson(anna), open_lesson(ben)
    assert socket_status(Client(server.url), kernel) == 404
    assert socket_status(ben, kernel) == 404
    assert status_of(ben, "GET", f"api/kernels/{kernel}") == 404
    assert status_of(ben, "DELETE", f"api/kernels/{kernel}") == 404
    assert status_of(ben, "POST", f"voila/api/shutdown/{kernel}") == 404
    assert socket_status(anna, kernel) == 101
    assert anna.ask(f"api/kernels/{kernel}")[0] == 200
    assert status_of(anna, "POST", f"voila/api/shutdown/{kernel}") == 204
    assert anna.ask(f"api/kernels/{kernel}")[0] == 404
    assert not re.search("Traceback|api/", server.log.read_text(encoding="utf-8"))


def test_a_page_of_another_origin_cannot_use_a_visitors_cookies(server):
    dora = Client(server.url).join(name="Dora")
    kernel = open_lesson(dora)
    for origin in ("http://elsewhere.example", "http://127.0.0.1:1", "null"):
        assert socket_status(dora, kernel, Origin=origin) == 403
        headers = {"X-Cardlib": "1", "Origin": origin}
        assert dora.ask("class/join", {"name": "Eve"}, headers)[0] == 403
        assert dora.ask(f"voila/api/shutdown/{kernel}", b"", headers)[0] == 404
    assert socket_status(dora, kernel, Origin=server.url) == 101


def test_tabs_that_open_together_in_a_new_browser_both_keep_their_kernels(server):
    tabs = [Client(server.url).join(name=name) for name in ("Cem", "Emil")]
    kernels = [open_lesson(tab) for tab in tabs]
    for cookie in tabs[1].cookies:
        tabs[0].cookies.set_cookie(cookie)
    assert [tabs[0].ask(f"api/kernels/{kernel}")[0] for kernel in kernels] == [200, 200]
