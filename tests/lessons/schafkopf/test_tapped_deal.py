"""A hand from a real table, tapped in, asked about and shared."""

import json
import re
from html import unescape

import pytest

from cardlib import BadInput, records
from cardlib.boards.host import Host, hosting
from cardlib.cards import parse
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.games.schafkopf import Contract, Rules, Tariff
from cardlib.games.schafkopf.played import Evidence, players
from cardlib.lessons import SchafkopfLesson
from cardlib.publish.live.page import LiveHost
from cardlib.records import position_code
from cardlib.teaching.table import sharing
from cardlib.teaching.table.record_viewer import viewer_with
from cardlib.teaching.tutor.progress import Progress
from driving import PlainDriver, playout
from own_hands import LINE, LINE_HANDS, LINE_TAPS
from pad_rows import tap

PAGE = "https://example.org/course/de/09-play-schafkopf.html?step=2#board-0"


def board(cell="tap_deal", language="en", lessons=("24-own-hands",)):
    with hosting(LiveHost(language, lessons)):
        return PlainDriver(getattr(SchafkopfLesson("24-own-hands"), cell)())


def cards(text):
    return " ".join(f"card:{card}" for card in str(text).split())


def unordered(hands):
    return [set(map(str, hand)) for hand in hands]


def link_from(table):
    table.send({"action": "link", "turn": table.source.turn, "value": PAGE})
    return unescape(re.search(r'class="cl-link">([^<]+)', table.html)[1])


def test_a_hand_is_tapped_in_through_an_undo_and_a_reload():
    hand = tap(board(), "rufer G 1 0 " + cards("SO H9 HA"))
    assert "Trick 1: which card did East play?" in hand.text
    assert "card:HA" not in hand.actions
    tap(hand, cards("H7") + " return! " + cards("H8"))
    assert "Trick 2: which card did you lead?" in hand.text
    hand = tap(board().stored(hand.progress), cards(" ".join(LINE_TAPS[4:])))
    state = hand.activity.shown.state
    assert unordered(state.terms.dealt) == unordered(map(parse, LINE_HANDS))
    assert (state.declarer, state.to_act) == (1, None)
    assert {"review", "link"} <= set(board().stored(hand.progress).actions)
    assert "Trick 8" in tap(hand, "return!").text
    assert "Which contract?" in board().stored(tap(hand, "clear!").progress).text


@pytest.mark.parametrize(
    ("taps", "contract", "short"),
    [
        ("variant:tout solo S 2", "solo S tout", False),
        ("variant:short farbwenz E 2", "farbwenz E", True),
        ("ramsch", "ramsch", False),
        ("bettel 2", "bettel", False),
    ],
)
def test_other_contracts_come_out_as_they_were_played(taps, contract, short):
    rules = Rules(Tariff(), short=short)
    hands = schafkopf.deal(5, rules).hands
    end = playout(schafkopf.position(hands, contract, declarer=2, forehand=3, rules=rules), 1)[-1]
    left = [card for hand in end.hands for card in hand]
    assert bool(left) == (contract == "bettel")
    told = tap(
        board(language="de"), f"{taps} 3 " + cards(" ".join(map(str, (*end.history, *left))))
    )
    state = told.activity.shown.state
    assert (unordered(state.terms.dealt), state.result()) == (unordered(hands), end.result())


def test_a_hochzeit_is_told_with_its_exchange_and_can_be_reviewed():
    hands = [*LINE_HANDS[1:], LINE_HANDS[0]]  # East has one trump
    start = schafkopf.position(hands, "hochzeit", declarer=3, rules=Rules(Tariff()))
    end = playout(start.play("decline").play("accept"), 1)[-1]
    trump, plain = end.terms.couple.swapped
    played = " ".join(str(card) for trick in end.tricks for card in trick.cards)
    hand = tap(board(), "hochzeit 3 1 0 " + cards(played))
    assert "Which trump did East hand over?" in hand.text
    state = tap(hand, cards(f"{trump} {plain}")).activity.shown.state
    assert (unordered(state.terms.dealt), state.result()) == (
        unordered(end.terms.dealt),
        end.result(),
    )
    assert "you chose" in hand.click("review").click("tick").text.lower()


@pytest.mark.parametrize(
    ("taps", "before", "proof", "said"),
    [
        (
            "wenz 0 0",
            "EA GK E8 EK S7",
            "E7",
            "revoke in trick 1, where West played the King of leaves",
        ),
        ("wenz 1 1", "EU GU HU E7 EA E8 E9", "SU", "where you played the seven of acorns"),
        ("rufer G 0 0", "SA", "GA", "West may not discard the ace of leaves"),
        ("rufer G 0 0", "G7 G8 G9", "GK", "the ace of leaves had to fall"),
        ("rufer G 0 1", "G7 G8 G9", "GK", "cannot have run away"),
        ("rufer G 0 1", "G7 G8 E9 GK", "G9", "cannot have run away"),
        ("rufer G 2 2", "", "GA", "North cannot call the ace of leaves: North holds it"),
        ("hochzeit 1 2 0", "EA", "H7", "West bid the Hochzeit and gave the only trump away"),
    ],
)
def test_a_fault_is_caught_at_the_card_that_proves_it(taps, before, proof, said):
    hand = tap(board(), f"{taps} {cards(before)}")
    assert "undo it" not in hand.text
    kept = hand.progress.entries
    assert said in tap(hand, cards(proof)).text
    assert hand.progress.entries == kept


def test_legal_play_is_never_refused_and_each_revoke_is_by_the_last_card():
    caught = 0
    for seed in range(50):
        hands = schafkopf.deal(seed).hands
        for ace in schafkopf.callable_aces(hands[1])[:1]:
            start = schafkopf.position(hands, "rufer", ace.suit, declarer=1)
            played = list(playout(start, seed)[-1].history)
            if seed % 2:  # another order, mostly an illegal one
                played[seed % 29], played[seed % 29 + 2] = played[seed % 29 + 2], played[seed % 29]
            seats = players(start.contract, 0, played)
            found = (
                Evidence(start.contract, 1, played[:n], seats, 32).fault() for n in range(1, 33)
            )
            is_refused = any(found)
            try:
                records.loads(f"rufer {ace.suit} von 1: {' '.join(map(str, played))}")
                assert not is_refused, seed
            except BadInput:
                assert is_refused, seed
            caught += is_refused
    assert caught > 10


def test_may_i_play_this():
    asked = tap(board("may_i_play"), "rufer G " + cards("E9 EO EK GA S7"))
    assert re.findall(r'cl-right[^>]*data-card="(..)"', asked.html) == ["EK"]
    assert "No, not the Ober of acorns. The Ober of acorns is a trump" in tap(asked, "show:EO").text
    assert "Yes, you may play the King of acorns" in tap(asked, "show:EK").text
    assert "may not be discarded" in tap(asked, "card:EK show:GA").text
    assert "Yes, you may play the ace of leaves" in tap(asked, "variant!").text
    assert "any card will do" in tap(asked, "back! own").text
    assert "eight cards at most" in tap(asked, cards("H7 H8 H9 HX HK HA")).text


def test_what_was_typed_in_lesson_9_is_on_the_new_page():
    for cell, button, field in (
        ("own_deal", "take_deal", "tricks"),
        ("what_now", "what_now", "so_far"),
    ):
        typed = Progress({f"form/09-play-schafkopf/{button}": {"settings": {field: "EO H7"}}})
        moved = board(cell).stored(typed)
        assert moved.fields[field] == board(cell).stored(moved.progress).fields[field] == "EO H7"


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        f"\ufeff {LINE.upper()}\r\n",
        LINE.replace(" ", "\xa0"),
        LINE.replace(" s8 ", "\ns8 ").encode("utf-16"),
    ],
)
def test_a_hand_on_one_line(text):
    state = records.loads(text)
    assert unordered(state.terms.dealt) == unordered(map(parse, LINE_HANDS))
    assert (state.contract, state.declarer, state.to_act) == (Contract("rufer", "G"), 1, None)


def test_a_hand_on_one_line_may_be_pasted_or_opened():
    assert "review" in board("own_deal").set_up("take_deal", tricks=LINE).actions
    assert "review" in board("own_deal").upload("open_record", LINE.encode()).actions


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (" gz", "", "These are 31"),
        ("von 1", "von 7", "from 0 to 3"),
        ("von 1", "von 0", "South cannot call"),
        ("Blaue ", "", "needs a suit"),
        ("gz", "so", "twice"),
        ("h9 ha h8 ga g7", "g7 ha h8 ga h9", "West must play a trump"),
    ],
)
def test_a_line_that_cannot_be_says_why(old, new, said):
    with pytest.raises(BadInput, match=said):
        records.loads(LINE.replace(old, new))


def test_more_of_what_players_write():
    assert str(parse("Der Rote, Der Runde, die rote Sau, der rote Unter")) == "HO SO HA HU"


def test_players_words_are_read_in_records_too():
    record = json.loads(records.dumps(schafkopf.deal(1, Rules(spoken_auction=True))))
    record["moves"] = "dad gern, sagt weiter, sagt weiter, sagt weiter, hätt a Sauspiel"
    moves = records.loads(json.dumps(record)).history
    assert list(map(str, moves)) == ["play", "pass", "pass", "pass", "rufer"]
    for name, contract in (
        ("Achmed und der rote Rülps", "red_ruffians"),
        ("1238", "first_three_and_last"),
        ("Mauer", "first_three_and_last"),
    ):
        record = json.loads(records.dumps(quodlibet.deal(1)))
        record["deal"]["choose_from"], record["moves"] = [contract], name
        assert records.loads(json.dumps(record)).contract == contract


PUB = Rules(Tariff(), True, True, legen=True, kontra=True, hochzeit=True, spoken_auction=True)
DEALS = [
    schafkopf.deal(1, PUB),
    grobhaeusern.deal(2, 3, grobhaeusern.Rules(wild="jacks"), held=6),
    *(quodlibet.deal(3, contract=name) for name in ("bribe", "open_trousers", "snack")),
]


@pytest.mark.parametrize("start", DEALS, ids=repr)
def test_a_link_opens_the_review_of_any_game_from_the_sharers_seat(start):
    states = playout(start, 4)
    table = board("own_deal")
    table.source.show(viewer_with(states, seat=2))
    link = link_from(table)
    assert link.startswith("https://example.org/course/de/24-own-hands.html?deal=")
    mine = tap(board(), "wenz 0 0 card:EU")
    review = mine.click("address", link + ").").activity.shown
    assert (review.game.seat, review.game.state.result()) == (2, states[-1].result())
    assert "which card did West play?" in tap(mine, "close! clear!").text


def test_a_friends_hand_counts_for_nothing_in_my_progress():
    friend = board("own_deal").set_up("take_deal", tricks=LINE)
    mine = board().click("address", link_from(friend))
    friend.click("close").click("review")
    for reviewing in (friend, mine):
        while "Accuracy" not in reviewing.text:
            reviewing.click("tick")
        reviewing.click("tick")
    assert [key for key in friend.progress.entries if not key.startswith("form/")]
    assert mine.progress.entries == {}


def test_a_link_that_was_cut_short_says_so_wherever_the_cut_is():
    hand = board("own_deal").set_up("take_deal", tricks=LINE)
    link = link_from(hand)
    for end in range(link.index("?") + 2, len(link)):
        with pytest.raises(BadInput, match="was cut short"):
            sharing.opened(link[:end])
    for cut in (link[:-1], link.partition("eal=")[0]):
        assert "was cut short" in board().click("address", cut).text
    assert "cut short" not in board().click("address", PAGE).text
    with pytest.raises(BadInput, match="cut short"):
        sharing.opened(position_code.encode(schafkopf.deal(1)))


def test_without_a_page_for_others_there_is_a_code():
    with hosting(Host()):
        hand = PlainDriver(SchafkopfLesson("mine").own_deal()).set_up("take_deal", tricks=LINE)
    hand.click("link", "http://127.0.0.1:8888/lab/tree/mine.ipynb")
    code = re.search(r'class="cl-code">([^<]+)', hand.html)[1]
    assert "review" in board("own_deal").set_up("show_code", code=code.lower()).actions


def test_a_link_to_a_served_course_does_not_let_strangers_in():
    class Served(LiveHost):
        def address_for_others(self, address):
            return "http://10.0.0.2:8866/voila/render/en/09.ipynb?token=sesame"

    with hosting(Served("en", ["24-own-hands"])):
        hand = PlainDriver(SchafkopfLesson("mine").own_deal()).set_up("take_deal", tricks=LINE)
    page, query = link_from(hand).split("?")
    assert page == "http://10.0.0.2:8866/voila/render/en/24-own-hands.ipynb"
    assert re.fullmatch(r"deal=[^&]+", query)
