"""The score pad's board: taps, corrections, what it keeps, and what it refuses."""

import csv
import io
import json
import random

import pytest

from cardlib.teaching.tutor.progress import Progress
from driving import logged_errors
from pad_rows import FIVE, blank_pad, pad, tap

KEY = "pad/23-score-pad/score_pad"
# As docs/formats.md shows it. Never edit it: later versions must open it.
VERSION_1 = {
    "version": 1,
    "game": "schafkopf",
    "names": ["Anna", "Ben", "Cilli", "Dora", "Emil"],
    "settings": {"stock": "True", "rufer_price": "20", "tout_price": ""},
    "rows": [
        {"dealer": "0", "contract": "pass"},
        {
            "dealer": "1",
            "contract": "rufer",
            "player": "2",
            "partner": "4",
            "outcome": "95",
            "runners": "3",
        },
    ],
}


def totals(board):
    evening = board.activity.evening
    return evening.standing(len(evening.rows)).totals


def reloaded(board):
    return blank_pad().stored(board.progress)


def effect(board, action):
    replies = board.source.receive({"action": action, "turn": board.source.turn})
    return replies[0].message


def test_with_five_the_dealer_sits_out_and_each_row_explains_its_price():
    board = pad(FIVE)
    assert "Anna deals and sits out" in board.text
    assert "choose:0" not in tap(board, "rufer").actions
    tap(board, "1 3 won_schneider more:runners more:doublings")
    assert "Base value: Rufer 10 Schneider 10 3 runners 30 Doubled 50 Value 100" in board.text
    assert totals(tap(board, "write!")) == (0, 100, -100, 100, -100)
    assert "Ben deals and sits out" in board.text


def test_a_correction_reaches_the_stock_and_the_totals_of_later_rows():
    board = tap(pad(stock=True), "pass write! rufer 0 1 lost write! rufer 2 3 won write!")
    assert totals(board) == (-10 - 30 - 10, -50, -10 + 10 + 50, 50)
    tap(board, "show:1 back! won write!")
    assert totals(board) == (-10 + 30 - 10, 10, -10 - 10 + 10, -10)
    assert totals(tap(board, "show:0 back! solo close!")) == (10, 10, -10, -10)
    assert totals(tap(board, "show:0 erase:row keep! erase:row erase_all!")) == (0, 0, 0, 0)
    assert "Deal 3 · Dora deals" in board.text


def test_the_stock_is_shared_out_among_all_five():
    board = tap(pad(FIVE, stock=True, rufer_price=3), "pass write! final!")
    assert totals(board) == (2, 0, 0, -1, -1)
    assert "Ben deals" in board.text
    assert "final" not in board.actions


def test_another_dealer_changes_who_sits_out():
    board = tap(pad(FIVE), "next_seat! wenz close! wenz 0 won write!")
    assert totals(board) == (150, 0, -50, -50, -50)
    assert "Cilli deals" in board.text


@pytest.mark.parametrize(
    ("before", "bad", "rule"),
    [
        ("solo 1", "=121", "a side has 0 to 120, not 121"),
        ("solo 1", "=-1", "a side has 0 to 120, not −1"),
        ("solo 1", "=6l", "Type a whole number, not “6l”"),
        ("solo 1 =95", "more:schwarz", "The losers have 25 card points, so they took one"),
        ("wenz 1 won" + " more:runners" * 3, "more:runners", "a Wenz has only 4 trumps"),
    ],
)
def test_an_impossible_answer_is_refused_and_nothing_is_lost(before, bad, rule):
    board = tap(pad(), f"rufer 0 1 won write! {before}")
    kept = board.progress.entries
    assert rule in tap(board, bad).text
    assert board.progress.entries == kept


def test_a_changed_answer_that_an_extra_no_longer_fits_cannot_be_written():
    board = tap(pad(), "solo 1 =120 more:schwarz back! =100")
    assert "so they took one" in board.text
    assert "write" not in board.actions
    assert totals(tap(board, "fewer:schwarz write!")) == (-60, 180, -60, -60)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"names": " "}, "Type the players' names"),
        ({"names": "A, B, C"}, "four or five players, not 3"),
        ({"names": "Jörg, B, C, jorg"}, "“jorg” is there twice"),
        ({"names": "A, B, C, " + "D" * 5000}, "up to 20 characters"),
        ({"tout_price": "1,50"}, "“Tout, from each loser” must be a whole number"),
        ({"tariff": False, "stock": True}, "A Stock needs a tariff"),
    ],
)
def test_a_table_that_cannot_be_is_refused(fields, said):
    board = pad(**fields)
    assert said in board.text
    assert KEY not in board.progress.entries


@pytest.mark.parametrize("names", ["Anna Ben Cilli Dora", " Anna;Ben ,\u200bCilli und Dora,"])
def test_names_as_people_type_them(names):
    assert pad(names).activity.evening.names == ("Anna", "Ben", "Cilli", "Dora")


def test_names_and_prices_can_be_changed_but_not_so_that_a_row_breaks():
    board = tap(pad(), "rufer 0 1 won" + " more:runners" * 11 + " write! rename!")
    assert "Row 1 stands in the way" in board.set_up("keep_score", short=True).text
    assert "rows are for 4 players" in board.set_up("keep_score", names=FIVE).text
    board.set_up("keep_score", names="Anni, Ben, Cilli, Dora", runner_price=0)
    assert (totals(board), "Anni" in board.text) == ((10, 10, -10, -10), True)


def test_an_evening_and_its_open_row_outlast_a_reload_until_it_is_erased():
    board = reloaded(
        tap(pad("A, B, C", "grobhaeusern"), "abeyance 2 write! taken 3 3 1 cards card:EA")
    )
    assert "Tap the cards of C." in board.text
    tap(board, "card:GA card:HA card:S7 card:EK card:EO card:E9 card:G7")
    assert "A prial of aces beats a three flush" in board.text
    assert totals(reloaded(tap(board, "write!"))) == (-5, -3, 8)
    assert totals(tap(board, "erase:evening keep!")) == (-5, -3, 8)
    assert "Who is at the table?" in reloaded(tap(board, "erase:evening erase_all!")).text
    assert not [key for key in board.progress.entries if "score_pad" in key]


def test_version_1_opens_and_goes_through_a_progress_file():
    progress = Progress().imported(Progress({KEY: VERSION_1}).exported())
    assert totals(blank_pad().stored(progress)) == (-60, -20, 80, -80, 80)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"version": 2}, "from a newer cardlib"),
        ({"game": "skat"}, "damaged"),
        ({"names": [1, 2, 3, 4]}, "damaged"),
        ({"rows": [7]}, "damaged"),
        ({"rows": [{"dealer": "9", "contract": "pass"}]}, "damaged"),
        ({"rows": [{"dealer": "0", "contract": "rufer"}]}, "damaged"),
        ({"settings": {"stock": "perhaps"}}, "damaged"),
    ],
)
def test_an_evening_that_cannot_be_opened_is_left_as_it_is(change, said):
    board = blank_pad().stored(Progress({KEY: VERSION_1 | change}))
    assert said in board.text
    assert tap(board, "erase:evening keep!").progress.get(KEY) == VERSION_1 | change
    assert tap(board, "erase:evening erase_all!").progress.get(KEY) is None


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("de", ";")])
def test_names_stay_text_on_the_page_on_paper_and_in_the_spreadsheet(language, separator):
    board = pad('=1+1, <b>Jörg, Mai, "x"', "grobhaeusern", language)
    tap(board, "taken 1 0 0 4 write!")
    for html in (board.html, effect(board, "print")["print"]):
        assert "&lt;b&gt;Jörg" in html
        assert "<b>J" not in html
    text = effect(board, "export")["download"]["text"]
    head, row, total = csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=separator)
    assert head[1:5] == ["'=1+1", "'<b>Jörg", "'Mai", '\'"x"']
    assert row[:6] == ["1", "1", "-1", "0", "0", "'=1+1"]
    assert row[7].startswith("'")
    assert total[1:5] == row[1:5]


@pytest.mark.parametrize("game", ["schafkopf", "grobhaeusern", "quodlibet"])
def test_random_taps_never_fail_and_a_reload_shows_the_same(game):
    rng, board = random.Random(game), pad(game=game, language="de")
    with logged_errors() as errors:
        for _ in range(200):
            actions = [each for each in board.actions if each not in ("rename", "erase:evening")]
            onward = [each for each in actions if each.startswith(("write", "choose", "card"))]
            action = rng.choice(onward if onward and rng.random() < 0.7 else actions)
            board.send(
                {"action": action, "turn": board.source.turn, "value": str(rng.randrange(130))}
            )
    assert errors == []
    assert len(board.activity.evening.rows) > 3
    stored = Progress(json.loads(json.dumps(board.progress.entries)))
    again = blank_pad("de").stored(stored).activity
    assert (again.evening, again.draft) == (board.activity.evening, board.activity.draft)
