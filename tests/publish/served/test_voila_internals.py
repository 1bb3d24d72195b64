"""Fails when Voila changes something that we reach without a hook."""

import inspect

import pytest
from voila import notebook_renderer
from voila.exporter import VoilaExporter
from voila.tornado.handler import TornadoVoilaHandler

from cardlib.publish.launch import TEMPLATE
from cardlib.publish.served import voila_internals


def test_serving_stops_if_a_handler_that_we_replace_is_gone():
    routes = [("/", handler) for handler in (*voila_internals.REPLACED, *voila_internals.DROPPED)]
    kept = [handler for _, handler in voila_internals.own_handlers(routes)]
    assert kept == list(voila_internals.REPLACED.values())
    with pytest.raises(RuntimeError, match="TornadoVoilaHandler"):
        voila_internals.own_handlers(routes[1:])


def test_a_page_still_comes_from_a_generator():
    assert inspect.isasyncgenfunction(TornadoVoilaHandler.get_generator)


def test_the_renderer_still_names_the_executor_that_we_replace():
    assert "= VoilaExecutor(" in inspect.getsource(notebook_renderer.NotebookRenderer)


def test_the_exporter_asks_our_loader_first(monkeypatch):
    monkeypatch.setattr(VoilaExporter, "extra_loaders", VoilaExporter.extra_loaders)
    voila_internals.compile_templates_once()
    template = VoilaExporter().environment.get_template("chrome.html.j2")
    assert template.filename == str(TEMPLATE / "chrome.html.j2")
