from playwright.sync_api import expect

from pages import HURRY, click, press, serious_findings, settle, use

SEED = 1  # its first deal ends in an abeyance


def modest_bet(board):
    """Stay in, and raise only when a held-over pot is there to be won."""
    second_phase = "second phase" in board.inner_text()
    wanted = [
        "stake",
        "call",
        *(["raise 1"] if second_phase and "Held over" in board.inner_text() else []),
        "decline",
    ]
    return next(
        f"move:{b}"
        for b in wanted
        if board.locator(f'[data-action="move:{b}"]:not(.cl-faint)').count()
    )


def start(page, **settings):
    board = page.locator(".cl-board").first
    for name, value in settings.items():
        page.get_by_label(name).select_option(label=value)
    use(board, "New game with these rules")
    return board


def play_deal(board):
    settle(board)
    while not board.locator('[data-action="reasons"]').count():
        press(board, modest_bet(board))
        settle(board)
    return board.locator(".cl-prompt").inner_text()


def test_a_match_runs_through_an_abeyance_to_a_showdown(seeded, visit):
    page = visit(seeded("GrobhaeusernLesson", f"play(seed={SEED})"), init_script=HURRY)
    board = start(page, Deals="4")
    assert "Abeyance" in play_deal(board)
    expect(board.locator(".cl-centre")).to_contain_text("Held over")
    click(board, "next_deal")
    assert "Showdown" in play_deal(board)
    expect(board.locator(".cl-feedback")).to_contain_text("beats")
    assert serious_findings(page) == []
    for _ in range(2):
        click(board, "next_deal")
        play_deal(board)
    expect(board.locator(".cl-feedback")).to_contain_text("The match is over")


def test_a_table_of_eight_is_readable_at_1024_by_768(seeded, visit):
    table = seeded("GrobhaeusernLesson", f"play(seed={SEED})")
    page = visit(table, init_script=HURRY, viewport={"width": 1024, "height": 768})
    board = start(page, Players="8")
    click(board, "move:stake")
    settle(board)
    assert board.locator(".cl-screen").bounding_box()["height"] <= 768
    plates = [plate.bounding_box() for plate in board.locator(".cl-plate").all()]
    assert len(plates) == 8
    for index, a in enumerate(plates):
        for b in plates[:index]:
            assert any(
                abs(a[x] + a[w] / 2 - b[x] - b[w] / 2) >= (a[w] + b[w]) / 2
                for x, w in (("x", "width"), ("y", "height"))
            )
    sizes = board.locator(".cl-plate .cl-tag").evaluate_all(
        "all => all.map(e => parseFloat(getComputedStyle(e).fontSize))"
    )
    assert min(sizes) >= 12


def test_a_deal_against_strong_bots_is_hinted_reviewed_and_tried_again(seeded, visit):
    page = visit(seeded("GrobhaeusernLesson", "play(seed=6)"), init_script=HURRY)
    board = start(page, Bots="Strong")
    settle(board)
    while not board.locator('[data-action="reasons"]').count():
        click(board, "hint")
        expect(board).to_contain_text("Suggestion")
        usual = modest_bet(board)
        click(board, "move:raise 4" if usual == "move:decline" else usual)
        settle(board)
    click(board, "review")
    settle(board)
    expect(board).to_contain_text("A blunder")
    expect(board).to_contain_text("One thing to remember")
    board.get_by_text("The figures").click()
    expect(board.get_by_text("Going by what you could know", exact=True)).to_be_visible()
    assert serious_findings(page) == []
    click(board, "redo")
    expect(board).to_contain_text("Here is that moment again")
