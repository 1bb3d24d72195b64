"""The table in the view of one step: on a phone, for a thumb, and without sight."""

import re

import pytest
from playwright.sync_api import expect

from on_screen import CHECK, SIZES, off_screen
from pages import HURRY, click, open_menu, play_to_the_end, press, serious_findings, settle, use
from verdicts import HANDS

PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True}
SOLO = f"play_deal({HANDS}, 'solo H')"
# Looks at every frame of a deal, the bots' too: what is out of sight, and where the parts lie.
WATCH = f"""board => {{
  {CHECK}
  window.seen = {{ faults: [], places: [] }};
  window.watcher?.disconnect();
  window.watcher = new MutationObserver(() => {{
    seen.faults.push(...faultsOf(board));
    const hand = board.querySelector(".cl-spot-0 .cl-card");
    if (!hand || board.querySelector(".cl-outcome")) return;
    const parts = [hand, ...board.querySelectorAll(".cl-felt, .cl-trick, .cl-told")];
    const edges = parts.map((part) => Math.round(part.getBoundingClientRect().bottom));
    seen.places.push(edges.join());
  }});
  watcher.observe(board, {{ attributeFilter: ["data-turn"] }});
}}"""


def table(visit, address, **options):
    page = visit(f"{address}?view=steps", **options)
    settle(board := page.locator(".cl-board"))
    return board


def resize(board, size):
    board.page.set_viewport_size({"width": size[0], "height": size[1]})
    board.evaluate(
        "async () => { for (const _ of 'four') await new Promise(requestAnimationFrame) }"
    )


@pytest.mark.parametrize(("language", "sizes"), [("de", SIZES[1:3]), ("en", SIZES[::3])])
@pytest.mark.parametrize("game", ["Schafkopf", "Grobhaeusern", "Quodlibet"])
def test_a_deal_with_its_hint_and_review_stays_on_the_screen(seeded, visit, game, language, sizes):
    address = seeded(f"{game}Lesson", "play(seed=2)", language=language)
    board = table(visit, address, init_script=HURRY)
    for size in sizes:
        resize(board, size)
        settle(board)
        board.evaluate(WATCH)
        click(board, "hint")
        expect(board.locator(".cl-feedback.cl-hint")).to_be_visible()
        play_to_the_end(board)
        assert len(set(board.evaluate("() => seen.places"))) == 1
        expect(board.locator(".cl-outcome")).to_be_visible()
        buttons = board.locator(".cl-controls [data-action]")
        assert [each.get_attribute("data-action") for each in buttons.all()] == [
            "review",
            "next_deal",
        ]
        click(board, "review")
        expect(board.locator(".cl-heading")).to_contain_text("%")
        assert board.evaluate("() => seen.faults") == []
        assert (
            board.page.locator("main").evaluate("main => main.scrollHeight - main.clientHeight")
            == 0
        )
        if size == sizes[0]:
            assert serious_findings(board.page) == []
        board.locator('[data-action="close"]').click()
        click(board, "next_deal")


def test_a_thumb_lifts_a_card_before_it_plays_it_and_taps_through_a_pause(seeded, visit):
    endless_pauses = HURRY.replace("? 30", "? 1e6")
    board = table(visit, seeded("SchafkopfLesson", SOLO), init_script=endless_pauses, **PHONE)
    corner, trick = {"position": {"x": 12, "y": 30}}, board.locator(".cl-trick [data-card]")
    for card in ("H7", "EO"):
        board.locator(f'[data-card="{card}"]').tap(**corner)
        expect(board.locator(".cl-lifted")).to_have_attribute("data-card", card)
    assert board.get_attribute("aria-busy") is None
    expect(trick).to_have_count(0)
    board.locator('[data-card="EO"]').tap(**corner)
    expect(trick).to_have_attribute("data-card", "EO")
    for count in (2, 3, 4, 0):
        board.locator(".cl-felt").tap(position={"x": 20, "y": 120})
        expect(trick).to_have_count(count)


def test_a_screen_reader_hears_the_trick_with_its_players(seeded, visit):
    # The pause after a trick never ends.
    waiting = HURRY.replace("? 30", "? (ms > 1000 ? 1e6 : 30)")
    board = table(visit, seeded("SchafkopfLesson", SOLO), init_script=waiting)
    board.get_by_role("button", name="Ober of acorns").press("Enter")
    trick = board.get_by_role("group", name="Trick")
    expect(trick.get_by_role("img")).to_have_count(4)
    heard = re.findall(r'img "(\w+): ([\w ]+)', trick.aria_snapshot())
    assert [seat for seat, _ in heard] == ["You", "West", "North", "East"]
    # North has one trump, and East only low ones.
    assert (heard[0][1], heard[2][1]) == ("Ober of acorns", "Unter of bells")
    assert heard[3][1] in ("King of hearts", "Eight of hearts")
    board.get_by_role("button", name="Read out the position").press("Enter")
    position = r"Heart.*North: Unter of bells.*Your hand. Ober of leaves.*The trick goes to you"
    expect(board.get_by_role("status")).to_have_text(re.compile(position, re.I))
    tree = board.aria_snapshot()
    assert tree.index("Ranking") < tree.index("Your hand") < tree.index('button "Hint"')


def test_the_menu_keeps_the_pace_and_starts_another_game(seeded, visit):
    board = table(visit, seeded("GrobhaeusernLesson", "play(seed=2)"), **PHONE)
    expect(board.get_by_label("Players")).to_be_hidden()
    open_menu(board)
    board.get_by_role("button", name="Quick").click()
    board.get_by_label("Players").select_option("8")
    assert serious_findings(board.page) == []
    use(board, "New game with these rules")
    press(board, "move:stake")
    settle(board)
    assert off_screen(board) == []
    board.page.reload()
    settle(board)
    open_menu(board)
    expect(board.get_by_role("button", name="Quick")).to_have_attribute("aria-pressed", "true")
    expect(board.get_by_label("Players")).to_have_value("8")
    board.page.keyboard.press("Escape")
    expect(board.locator(".cl-plate:visible")).to_have_count(8)
