"""Moves the controls of the course's dashboards, on any host, and checks what they show."""

from playwright.sync_api import expect

from counted import share_trumped, share_won
from pages import click, reply


def choose(output, label):
    with reply(output.locator(".cl-board")):
        output.locator("select").select_option(label=label)


def tap(output, *actions):
    for action in actions:
        click(output.locator(".cl-board"), action)


def cards(output, kind=""):
    hand = output.locator(f".cl-fan [data-card]{kind}")
    return " ".join(hand.evaluate_all("all => all.map(card => card.dataset.card)"))


def bars(output):
    words = output.locator(".cl-chart span:not(.cl-track)").all_text_contents()
    return dict(zip(words[::2], words[1::2], strict=True))


def trump_ranking(output):
    assert cards(output, ".cl-trump") == "GO EU SU HA H8"
    choose(output, "Wenz")
    assert cards(output) == "EU SU GA GK GO HA H8 S7"
    # Of the 863,040 ways to place four Unters, 255,024, 388,608, 185,472, 32,256 and 1,680.
    assert list(bars(output).values()) == ["30%", "45%", "21%", "4%", "<1%", *["0%"] * 4]
    expect(output.locator(".cl-figure.cl-marked")).to_have_text("21%")
    tap(output, "card:S7")
    expect(output).to_contain_text("Take 1 more card.")
    tap(output, "card:GU")
    assert cards(output, ".cl-trump") == "EU GU SU"
    expect(output.locator(".cl-figure.cl-marked")).to_have_text("4%")


def following_suit(output):
    assert cards(output, ".cl-right") == "GA G7"
    expect(output.locator("tr").first).to_contain_text("is a trump, so it does not count as leaves")
    choose(output, "Wenz")
    assert cards(output, ".cl-right") == "GA GO G7"
    tap(output, "picker:1", "card:SU")
    assert (cards(output, ".cl-right"), cards(output, ".cl-wrong")) == ("HU", "EK GA GO G7 S9")
    expect(output.locator("tr")).to_contain_text(["You must play a trump", "not for bells"])
    tap(output, "picker:0", "card:HU")
    assert cards(output, ".cl-right") == "EK GA GO G7 S9"


def partner_calling(output):
    tap(output, "card:S9", "card:G7")
    hand = ["EO", "GO", "HU", "HX", "H8", "EK", "E7", "G7"]
    assert bars(output) == {
        "Ace of acorns": f"{share_trumped('E', hand):.1%}",
        "Ace of leaves": f"{share_trumped('G', hand):.1%}",
    }
    expect(output.locator("tr")).to_contain_text(["it is a trump", "you have no bells"])


def vying_combinations(output):
    tap(output, "card:E7", "card:G8")
    expect(output).to_contain_text(f"they win {share_won('E7', 'G8'):.0%}.")
    # Of 435 draws, 2 × 3 bring two more of a rank, and 2 × 21 two more of a suit.
    assert (bars(output)["Prial"], bars(output)["Three flush"]) == ("1.4%", "9.7%")
    choose(output, "Krikelkrakel")
    assert bars(output)["Krikelkrakel"] == "0.46%"  # a nine and a ten, in hearts and bells


CHECKS = {
    "02-trump-ranking": trump_ranking,
    "03-follow-suit": following_suit,
    "04-partner-calling": partner_calling,
    "10-vying-combinations": vying_combinations,
}
