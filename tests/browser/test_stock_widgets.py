"""A served page of every stock widget, judged by what can be seen of it in either theme."""

import re
from base64 import b64encode
from pathlib import Path

import ipywidgets
import nbformat
import pytest
from playwright.sync_api import expect

from pages import click
from servers import Server

SOURCE = Path(__file__).with_name("stock_widgets.py").read_text("utf-8")
NAMES = re.findall(r'^    "(\w+)": ', SOURCE, re.M)
NO_WIDGETS_OF_THEIR_OWN = {"DOMWidget", "interactive"}
# For each part: the colour of most of its pixels, and the contrast of its strongest mark with the
# page. Both come from a screenshot, so a part that is hidden or transparent has the page's.
SEEN = """async ([png, selectors]) => {
    const picture = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await picture.decode();
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const linear = (c) => (c <= 10 ? c / 3294 : ((c / 255 + 0.055) / 1.055) ** 2.4);
    const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
    const contrast = (a, b) => Math.max(light(a) / light(b), light(b) / light(a));
    const page = canvas.getImageData(0, 200, 1, 1).data;
    return Object.fromEntries(selectors.map((selector) => {
        const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
        const { data } = canvas.getImageData(x + scrollX, y + scrollY, width || 1, height || 1);
        const counts = new Map();
        for (let at = 0; at < data.length; at += 4) {
            const colour = data.slice(at, at + 3).join();
            counts.set(colour, (counts.get(colour) ?? 0) + 1);
        }
        const colours = [...counts].sort((a, b) => b[1] - a[1]).map(([c]) => c.split(",").map(Number));
        const strongest = (on) => Math.max(...colours.map((colour) => contrast(colour, on)));
        const [fill] = colours;
        return [selector, { fill, onPage: contrast(fill, page), mark: strongest(page), ink: strongest(fill) }];
    }));
}"""  # noqa: E501
BAR, TRACK, TICK = ".is-IntProgress .progress-bar", ".is-IntSlider .noUi-connects", ".is-Valid i"
# JupyterLab's colours, from the Material palette: shade 700 in the light theme, 500 in the dark.
FILLS = {
    ".is-primary": ("1976d2", "2196f3"),
    ".is-success": ("388e3c", "4caf50"),
    ".is-info": ("0097a7", "00bcd4"),
    ".is-warning": ("f57c00", "ff9800"),
    ".is-danger": ("d32f2f", "f44336"),
    BAR: ("1976d2", "2196f3"),
    ".is-FloatProgress .progress-bar": ("388e3c", "4caf50"),
    ".is-Text input": ("ffffff", "212121"),
    ".is-Tab .widget-tab-contents": ("ffffff", "212121"),
    ".is-Image": ("ff0000", "ff0000"),
}
ICONS = [TICK, ".is-Invalid i", ".is-Button i", ".is-Play i", ".is-ToggleButtons .fa-heart-o"]
TEXTS = [".is-Label", ".is-Button", ".is-Dropdown select", ".is-Textarea textarea", ".is-HTML b"]


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stock")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SOURCE)])
    nbformat.write(notebook, folder / "stock.ipynb")
    with Server(["serve", "."], folder) as server:
        yield server.lesson("stock")


def opened(visit, address, **options):
    page = visit(address, **options)
    expect(page.locator(".is-GridspecLayout")).to_be_visible()
    expect(page.locator(".is-HTMLMath mjx-mfrac")).to_be_visible()
    page.evaluate("document.fonts.ready")
    return page


def assert_looks_right(page, theme):
    wholes = [f".is-{name}" for name in NAMES if name != "Output"]  # which is empty
    picture = b64encode(page.screenshot(full_page=True, animations="disabled")).decode()
    seen = page.evaluate(SEEN, [picture, [*wholes, *FILLS, *ICONS, *TEXTS, TRACK]])
    fills = {part: bytes(seen[part]["fill"]).hex() for part in FILLS}
    assert fills == {part: both[theme == "dark"] for part, both in FILLS.items()}
    assert [part for part in wholes if seen[part]["mark"] < 2] == []
    assert [part for part in ICONS if seen[part]["ink"] < 3] == []
    assert [part for part in TEXTS if seen[part]["ink"] < 4.5] == []
    assert seen[TRACK]["onPage"] > 1.5
    assert seen[".is-Button"]["onPage"] > 1.15
    loaded = page.evaluate(
        "[...document.fonts].filter(f => f.status == 'loaded').map(f => f.family)"
    )
    assert "Font Awesome" in str(loaded)  # or each icon would be an empty box


def test_the_page_has_every_widget():
    classes = (each for each in vars(ipywidgets).values() if isinstance(each, type))
    stock = {each.__name__ for each in classes if issubclass(each, ipywidgets.DOMWidget)}
    assert stock - set(NAMES) == NO_WIDGETS_OF_THEIR_OWN


def test_they_look_as_in_jupyterlab_in_both_themes_and_fit_a_phone(address, visit):
    page = opened(
        visit, address, painted=True, color_scheme="dark", viewport={"width": 360, "height": 740}
    )
    assert_looks_right(page, "dark")
    page.locator("#cl-theme").click()
    assert_looks_right(page, "light")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_they_behave(address, visit):
    page = opened(visit, address)

    def panes(name):
        return page.locator(f".is-{name} :is(.widget-label, .cl-prompt):visible")

    expect(panes("Tab")).to_have_text(["Tab one"])
    page.get_by_text("Second tab").click()
    expect(panes("Tab")).to_have_text([re.compile("How many card points")])
    board = page.locator(".is-Tab .cl-board")
    board.locator("input").fill("21")
    click(board, "enter")
    expect(board).to_contain_text("★★★")

    expect(panes("Accordion")).to_have_count(0)
    for fold, pane in (("Second fold", "Fold two"), ("First fold", "Fold one")):
        page.get_by_text(fold).click()
        expect(panes("Accordion")).to_have_text([pane])

    expect(panes("Stack")).to_have_text(["Stack one"])
    page.locator(".is-Button").click()
    expect(panes("Stack")).to_have_text(["Stack two"])
    expect(page.locator(".is-Output")).to_contain_text(re.compile(r"Printed\s*Marked down"))

    slider = page.locator(".is-IntSlider")
    slider.locator(".noUi-handle").drag_to(slider.locator(".widget-readout"))
    expect(slider.locator(".widget-readout")).to_have_text("100")
    page.locator(".is-Play button").first.click()
    expect(page.locator(".is-IntText input")).not_to_have_value("0")

    with page.expect_file_chooser() as chooser:
        page.locator(".is-FileUpload").click()
    chooser.value.set_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"Uploaded"})
    expect(page.locator(".is-Label")).to_have_text("Uploaded")
