from playwright.sync_api import expect

from pages import HURRY, click, play_to_the_end, serious_findings, use


def test_an_evening_at_the_pub_table_ends_with_a_bill(seeded, visit):
    page = visit(seeded("SchafkopfLesson", "play(seed=4)"), init_script=HURRY)
    board = page.locator(".cl-board").first
    page.get_by_label("Table", exact=True).select_option(
        label="Pub: Kontra, Legen, Ramsch, Hochzeit"
    )
    page.get_by_label("Deals").select_option(label="4")
    use(board, "New game with these rules")
    expect(board).to_contain_text("Deal 1 of 4")
    play_to_the_end(board)
    expect(board).to_contain_text("Base value: Ramsch")
    click(board, "next_deal")
    play_to_the_end(board)
    expect(board).to_contain_text("Kontra by Sepp doubles it")
    page.reload()
    for _ in range(2):
        expect(board).to_contain_text("Score sheet")
        click(board, "next_deal")
        play_to_the_end(board)
    expect(board).to_contain_text("The bill")
    expect(board.locator('[data-action="next_deal"]')).to_have_count(0)
    assert serious_findings(page) == []
