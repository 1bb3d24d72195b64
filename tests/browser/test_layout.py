"""What must not be cut off or covered, on a phone and on paper. Still pictures need no server."""

from dataclasses import replace

import pytest

from cardlib.boards.render import paper
from cardlib.boards.render.assets import stylesheet
from cardlib.boards.render.painter import Painter
from cardlib.cards import DECK
from cardlib.games import grobhaeusern, quodlibet
from cardlib.lessons import SchafkopfLesson
from cardlib.message import Message
from cardlib.publish.launch import TEMPLATE
from cardlib.teaching.scene.parts import Audience, Grid, Scene
from cardlib.teaching.table.sheet import score_sheet
from cardlib.teaching.table.stage import stage_of
from cardlib.text import LANGUAGES, Voice
from support import play, playout

# The pairs, one from each selector, that come closer than `gap` and belong to different things.
CLASHES = """([ones, others, owner, gap]) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    return all(ones).flatMap((one) => all(others).filter((other) => {
        const [a, b] = [one, other].map((each) => each.getBoundingClientRect());
        return one.closest(owner) !== other.closest(owner) && a.left < b.right && b.left < a.right
            && a.top - gap < b.bottom && b.top - gap < a.bottom;
    }).map((other) => one.textContent + other.textContent));
}"""
TEXT = "((range) => (range.selectNodeContents(each), range))(new Range())"


@pytest.fixture(scope="module", params=["current", "Safari 15"])
def phone(browser, request):
    page = browser.new_page(viewport={"width": 390, "height": 720})
    css = stylesheet() + (TEMPLATE / "static/site.css").read_text("utf-8")
    if request.param == "Safari 15":
        css = css.replace("container-type", "unknown").replace("cqw", "unknown")

    def show(*scenes):
        boards = (Painter(s, Voice(each)).board() for s in scenes for each in LANGUAGES)
        html = "".join(f'<div class="cl-board">{board}</div>' for board in boards)
        page.set_content(f'<!DOCTYPE html><style>{css}</style><body class="cl-site"><main>{html}')
        return page

    yield show
    page.close()


def measures(page, selector, expression):
    return page.locator(selector).evaluate_all(f"all => all.map(each => {expression})")


def sheet(match):
    while not match.over:
        last = playout(match.deal(len(match.rows)), 1)[-1]
        match = match.after(last)
    names = stage_of(last).row_names(match)
    return Scene(below=score_sheet(match, names), audience=Audience(0, len(match.totals)))


def tricks():
    """With each seat on lead."""
    states = (playout(quodlibet.deal(1, contract="plus", dealer=n), 1)[4] for n in range(4))
    return [stage_of(state).scene(state.view(0), last_trick=True) for state in states]


def test_a_score_sheet_shows_its_last_column(phone):
    page = phone(sheet(quodlibet.Match()), sheet(grobhaeusern.Match(8)))
    assert measures(page, ".cl-grid", "each.scrollWidth - each.clientWidth") == [0] * 4


def test_a_players_name_stays_whole_beside_a_hand(phone):
    rows = (("Vroni", DECK[:8]), ("Sepp", DECK[8:16]))
    page = phone(Scene(below=(Grid(Message("coach.layout"), rows, wordy=True),)))
    assert measures(page, "tbody th", f"{TEXT}.getClientRects().length") == [1] * 4


def test_the_names_of_eight_cards_do_not_run_into_each_other(phone):
    shown = SchafkopfLesson("names").show("SA SX SK SO SU S9 S8 S7").source
    page = phone(shown.lasting_scene)
    widths = measures(page, ".cl-caption", f"{TEXT}.getBoundingClientRect().width")
    first, second = measures(page, ".cl-card", "each.getBoundingClientRect().left")[:2]
    assert len(widths) == 16
    assert max(widths) < second - first


def test_nineteen_snack_cards_can_be_tapped_below_a_short_rule(phone):
    state = quodlibet.deal(1, contract="snack")
    view = state.view(state.to_act)
    hands = tuple(DECK[:19] if seat == view.seat else hand for seat, hand in enumerate(view.hands))
    page = phone(stage_of(state).scene(replace(view, hands=hands), live=True))
    assert min(measures(page, "button.cl-card", "each.offsetWidth")) >= 30
    assert max(measures(page, ".cl-picture", "each.getBoundingClientRect().right")) < 382
    assert max(measures(page, ".cl-strip", "each.offsetHeight")) < 90


def test_eight_seats_keep_their_cards_off_each_others_names(phone):
    state = play(grobhaeusern.deal(1, 8), "stake, " + "call, " * 7 + "decline")
    page = phone(
        *(stage_of(state).scene(view) for view in (state.view(0), state.spectate(range(8))))
    )
    assert page.evaluate(CLASHES, [".cl-picture", ".cl-plate", ".cl-place", 8]) == []


def test_the_tag_on_the_lead_covers_no_name_and_no_other_card(phone):
    covered = [".cl-trick .cl-caption", ".cl-plate, .cl-picture", ".cl-card", 0]
    page = phone(*tricks())
    assert page.evaluate(CLASHES, covered) == []
    page.set_viewport_size({"width": 710, "height": 1040})
    for language in LANGUAGES:
        page.set_content(paper.printout(tricks(), Voice(language)))
        assert page.evaluate(CLASHES, covered) == []
    page.set_viewport_size({"width": 390, "height": 720})
