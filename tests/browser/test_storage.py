import pytest
from playwright.sync_api import expect

from pages import HURRY, click, eventually, open_menu, press, serious_findings, settle


def exercise(page, number):
    return page.locator(".cl-board").filter(has=page.locator(f'.cl-number:text-is("{number}")'))


def mark(board, *cards):
    press(board, *(f"choose:{card}" for card in cards), "check")


def test_a_learner_errs_is_diagnosed_reloads_and_finds_their_progress(site, visit, tmp_path):
    page = visit(site.lesson("en/03-follow-suit"))
    mark(exercise(page, 4), "GO", "GA", "G7")
    expect(exercise(page, 4)).to_contain_text("Ober of leaves is not one of the leaves")
    expect(exercise(page, 4)).not_to_contain_text("You seem to believe")
    mark(exercise(page, 4), "GO")
    page.reload()
    expect(exercise(page, 4).locator(".cl-stars")).to_have_text("★★☆")
    mark(exercise(page, 7), "SO", "SU")
    expect(exercise(page, 7)).to_contain_text("You seem to believe: “Every card belongs")
    open_menu(page.locator(".cl-board").first)
    page.get_by_role("button", name="French suits").click()
    expect(exercise(page, 7)).to_contain_text("Queen of diamonds")

    page.goto(site.lesson("de/00-start"))
    expect(page.get_by_role("link", name="3 · Zugeben").last).to_contain_text("★ 2 von")
    assert serious_findings(page) == []
    with page.expect_download() as download:
        page.get_by_role("button", name="Fortschritt speichern").click()
    download.value.save_as(tmp_path / "saved.json")
    page.get_by_role("link", name="Weitermachen").click()
    expect(exercise(page, 7)).to_be_in_viewport()
    open_menu(page.locator(".cl-board").first)
    expect(page.get_by_role("button", name="Bayer. Blatt")).to_be_visible()

    elsewhere = visit(site.lesson("en/00-start"))
    (tmp_path / "huge.json").write_bytes(b" " * 20_000_000)
    for name, said in (("huge", "over 1 MB"), ("saved", "★ 2 of")):
        with elsewhere.expect_file_chooser() as chooser:
            elsewhere.get_by_role("button", name="Load a file").click()
        chooser.value.set_files(tmp_path / f"{name}.json")
        expect(elsewhere.locator(".cl-board").last).to_contain_text(said)
    elsewhere.get_by_role("button", name="Erase").click()
    elsewhere.get_by_role("button", name="Yes, erase").click()
    expect(elsewhere.locator(".cl-board").last).to_contain_text("has been erased")
    left = [key for key in elsewhere.evaluate("Object.keys(localStorage)") if ".erased/" not in key]
    assert sorted(left) == ["cardlib.language", "cardlib.view"]


def test_two_tabs_keep_each_others_progress(voila, visit):
    one = visit(voila.lesson("en/00-start"))
    other = one.context.new_page()
    other.goto(voila.lesson("en/00-start"))
    click(exercise(other, 1), "choose:G8")
    click(exercise(one, 1), "choose:GA")
    click(exercise(one, 2), "choose:H7")
    click(exercise(other, 1), "choose:GA")
    click(exercise(other, 3), "choose:GO")
    one.reload()
    expect(one.locator(".cl-stars")).to_have_text(["★★☆", "★★★", "★★★"])


def test_a_game_survives_a_language_switch(site, visit):
    page = visit(site.lesson("en/09-play-schafkopf"), init_script=HURRY)
    board = page.locator(".cl-board").first
    click(board, "move:solo")
    settle(board)
    click(board, "move:trumps H")
    expect(board.locator(".cl-prompt")).to_contain_text("Your lead")
    click(board, board.locator('[data-action^="move:"]').first.get_attribute("data-action"))
    settle(board)
    hand = board.locator(".cl-spot-0 [data-card]")
    held = hand.evaluate_all("all => all.map(card => card.dataset.card)")
    page.get_by_role("link", name="Deutsch").click()
    expect(board).to_contain_text("so wie du es verlassen hast")
    assert hand.evaluate_all("all => all.map(card => card.dataset.card)") == held


@pytest.mark.parametrize(
    "sabotage",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
    ids=["blocked", "full"],
)
def test_lessons_work_without_storage_and_say_so(voila, visit, sabotage):
    board = exercise(visit(voila.lesson("en/00-start") + "?view=page", init_script=sabotage), 2)
    click(board, "choose:H7")
    expect(board.locator(".cl-stars")).to_have_text("★★★")
    expect(board).to_contain_text("progress is not being kept")


def test_two_views_of_one_board_download_a_file_once(seeded, visit):
    page = visit(seeded("SchafkopfLesson", "course_map()", "b = {}; display(b); display(b)"))
    page.evaluate("localStorage.setItem('cardlib.1.skill/trumps', '2')")
    page.reload()
    downloads, boards = [], page.locator(".cl-board")
    page.on("download", lambda download: downloads.append(download))
    for action in ("export", "erase"):
        click(boards.first, action)
        expect(boards.last).to_have_attribute("data-turn", boards.first.get_attribute("data-turn"))
    eventually(lambda: page.evaluate("1") and downloads)
    assert len(downloads) == 1


def test_someone_else_starts_afresh_and_the_first_learner_comes_back(site, visit):
    asked = "(navigator.storage ?? {}).persist = async () => !(window.askedToLast = true)"
    page = visit(site.lesson("en/00-start"), init_script=asked)
    click(exercise(page, 2), "choose:GA")
    page.reload()
    click(exercise(page, 2), "choose:H7")
    expect(page.locator(".cl-stars")).to_have_text(["★★☆"])
    page.wait_for_function("window.askedToLast")
    page.get_by_role("button", name="I am someone else").click()
    expect(page.locator(".cl-stars")).to_have_count(0)
    click(exercise(page, 2), "choose:H7")
    page.reload()
    expect(page.locator(".cl-stars")).to_have_text(["★★★"])
    page.get_by_role("button", name="Back to the earlier progress").click()
    expect(page.locator(".cl-stars")).to_have_text(["★★☆"])
