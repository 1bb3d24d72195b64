from playwright.sync_api import expect

from own_hands import LOG
from pages import serious_findings


def test_a_log_is_opened_and_the_coach_is_asked_what_now(voila, visit, tmp_path):
    (tmp_path / "log.txt").write_text(LOG, encoding="cp1252", newline="\r\n")
    page = visit(voila.lesson("en/24-own-hands"), viewport={"width": 390, "height": 800})
    viewer, asking = (page.locator(".cl-board").nth(place) for place in (3, 2))
    with page.expect_file_chooser() as chooser:
        viewer.get_by_role("button", name="Open a record").click()
    chooser.value.set_files(tmp_path / "log.txt")
    expect(viewer).to_contain_text("“Schieber” cannot be played here")
    viewer.get_by_role("button", name="Resi").click()
    expect(viewer).to_contain_text("8 of 8 decisions judged")
    assert serious_findings(page) == []
    viewer.get_by_role("button", name="Hand 1").first.click()
    expect(viewer).to_contain_text("A mistake")
    expect(viewer).to_contain_text("<b>Sepp")
    viewer.get_by_role("button", name="Go back").click()
    expect(viewer).to_contain_text("The costliest decisions")

    page.get_by_label("Contract", exact=True).first.fill("Sauspiel auf die Blaue")
    page.get_by_label("Declarer").first.select_option(label="South")
    page.get_by_label("Your cards").fill("HO EU HA HZ EA G7")
    page.get_by_label("Played so far").fill("EO S7 H8 H9\nGO SO GU HK")
    page.get_by_role("button", name="What now?").click()
    expect(asking).to_contain_text("West does not follow trumps")
    page.reload()
    expect(page.get_by_label("Played so far")).to_have_value("EO S7 H8 H9\nGO SO GU HK")
    page.get_by_label("Played so far").fill("EO H7 H8 H9\nGO SO GU HK")
    page.get_by_role("button", name="What now?").click()
    expect(asking).to_contain_text("Suggestion")
    expect(asking.locator("[data-card]")).to_have_count(6)
    expect(asking).to_contain_text("The figures")
