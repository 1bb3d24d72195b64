"""The language in which a site's first page opens for a newcomer."""

import shutil
from pathlib import Path

import pytest
from jinja2 import Template
from playwright.sync_api import expect

from cardlib import publish

TEMPLATES = Path(publish.__file__).parent / "share" / "voila" / "templates" / "cardlib"


@pytest.mark.parametrize(
    ("site_in", "browser_in", "opens"),
    [("en", "de-AT", "de"), ("de", "en-US", "de"), ("en", "fr-FR", "en")],
)
def test_a_newcomer_is_met_in_their_language(visit, tmp_path, site_in, browser_in, opens):
    homes = {language: f"{language}.html" for language in ("en", "de")}
    for language, name in homes.items():
        (tmp_path / name).write_text(f"<main>{language}</main>")
    shutil.copy(TEMPLATES / "static" / "site.js", tmp_path)
    forward = Template((TEMPLATES / "forward.html.j2").read_text("utf-8"))
    index = tmp_path / "index.html"
    index.write_text(forward.render(home=homes[site_in], homes=homes, script="site.js"))
    page = visit("about:blank", locale=browser_in)
    page.goto(index.as_uri(), wait_until="commit")
    expect(page.locator("main")).to_have_text(opens)
