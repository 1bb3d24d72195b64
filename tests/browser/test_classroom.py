from playwright.sync_api import expect

from pages import click, press, reply, serious_findings, use

PROJECTOR = {"viewport": {"width": 1024, "height": 768}}


def assert_fits(board):
    board.page.evaluate("scrollTo(0, 0)")
    box = board.locator(".cl-screen").bounding_box()  # its forms lie below
    assert box["y"] + box["height"] <= 768
    assert board.page.evaluate("document.documentElement.scrollWidth") <= 1024


def type_key(board, key):
    with reply(board):
        board.page.keyboard.press(key)


def test_a_teacher_steps_asks_shares_and_prints(site, visit):
    printing = (
        "window.print = () => (top.printed = document.querySelectorAll('[data-card]').length)"
    )
    page = visit(site.lesson("en/20-classroom"), init_script=printing, **PROJECTOR)
    board = page.locator(".cl-board")
    expect(board).to_have_attribute("data-turn", "1")
    for key in ("PageDown", "ArrowLeft", "2"):
        type_key(board, key)
    expect(board.locator("[data-card]")).to_have_count(3 + 8 + 7)
    click(board, "ask")
    for key in ("b", "B", "ArrowRight"):
        type_key(board, key)
    expect(board.locator(".cl-votes")).to_have_text(["0", "2", "0"])
    expect(board).to_contain_text("The mistaken idea")
    assert serious_findings(page) == []
    type_key(board, "ArrowRight")
    click(board, "slips")
    page.wait_for_function("window.printed === 4 * 32")
    click(board, "share")
    learner = visit(board.locator(".cl-link").inner_text())
    expect(learner.locator("[data-card]")).to_have_count(3 + 8 + 7)

    field = page.get_by_label("Code", exact=True)
    field.fill("1160-RGMM-9KJQ-283G-V2VB-")
    field.press("Enter")
    expect(board.get_by_text("is not a position code").first).to_be_in_viewport()
    field.press_sequentially("VN\n")
    expect(board).to_contain_text("Grobhäusern")
    type_key(board, "ArrowRight")


def test_every_example_and_a_full_table_fit_the_projector(voila, visit):
    page = visit(voila.lesson("de/20-classroom"), **PROJECTOR)
    board, examples = page.locator(".cl-board"), page.get_by_label("Beispiel")
    expect(board).to_have_attribute("data-turn", "1")
    for index in range(examples.locator("option").count()):
        examples.select_option(index=index)
        use(board, "Beispiel zeigen")
        expect(board.locator(".cl-screen")).to_be_in_viewport(ratio=0.99)
        hidden = board.locator('.cl-controls [aria-pressed="false"]')
        while hidden.count():
            press(board, hidden.first.get_attribute("data-action"))
        for action in ("ask", "reveal", "close", "back"):
            assert_fits(board)
            press(board, action)
    page.get_by_label("Spiel", exact=True).select_option(label="Grobhäusern")
    page.get_by_label("Spielart oder Personenzahl").fill("8")
    use(board, "Austeilen")
    for action in (
        *(f"hand:{n}" for n in range(8)),
        "move:stake",
        *["move:call"] * 7,
        "move:decline",
    ):
        press(board, action)
    assert_fits(board)
