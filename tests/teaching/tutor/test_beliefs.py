"""Wrong beliefs: what they answer, what the learner is told, and when one is named."""

import random
from dataclasses import replace
from importlib import import_module
from itertools import islice

import pytest

from cardlib.cards import Card, parse
from cardlib.games.grobhaeusern import Rules
from cardlib.games.schafkopf import Contract
from cardlib.lessons import GrobhaeusernLesson, QuodlibetLesson, SchafkopfLesson
from cardlib.lessons.schafkopf.play_questions import LegalCards
from cardlib.teaching.tutor.card_questions import FindCard
from cardlib.teaching.tutor.course import GAMES
from cardlib.teaching.tutor.evidence import with_evidence
from cardlib.teaching.tutor.exercise import Exercise
from cardlib.teaching.tutor.practice import start_practice
from cardlib.teaching.tutor.progress import Progress
from cardlib.teaching.tutor.syllabus import syllabus_of
from cardlib.text import Voice
from places import ROOT
from support import Driver, fill

BELIEFS = [(syllabus_of(game), belief) for game in GAMES for belief in syllabus_of(game).beliefs]


def suspecting(*names):
    return Progress({f"belief/{name}": 3 for name in names})


def test_there_are_at_least_thirty():
    assert len({belief.name for _, belief in BELIEFS}) == len(BELIEFS) >= 30


@pytest.mark.slow
@pytest.mark.parametrize(("syllabus", "belief"), BELIEFS, ids=[b.name for _, b in BELIEFS])
def test_a_generated_position_exposes_the_belief(syllabus, belief):
    progress = suspecting(belief.name)
    for seed in range(6):
        question = syllabus.fresh(belief.topic, progress, random.Random(seed))
        answer = belief.mistakes(question).answers[0]
        assert answer not in question.solutions()
        for language, pack in (("en", "bavarian"), ("de", "french")):
            board = Driver(Exercise(question, syllabus=syllabus), language, pack)
            board.stored(progress.put({f"belief/{belief.name}": 5})).answer(answer)
            scene = board.activity.scene()
            voice = Voice(language, pack, scene.audience.you, scene.audience.seats)
            for message in (belief.cure(question, answer), belief.statement):
                assert " ".join(voice(message).split()) in board.text
            assert "None" not in board.text


S, G, Q = SchafkopfLesson(), GrobhaeusernLesson(), QuodlibetLesson()
NAMED = {belief.name: belief for _, belief in BELIEFS}
RUNS, NINES = Rules(krikelkrakel=True), Rules(wild="jacks_and_nines")
# Own ace of acorns, two plain leaves, a plain heart, and of bells only the Ober.
CALLER = "EA E7 G8 G9 H7 SO EU HU"
SNACK = ["EU G7 SA SK", "HA HK H9 H8", "GA GK G9 G8", "EA EK E9 E8"]
SOUTH_CALLED = fill("GA", "G7", "", "")
# South's four Obers take 98 points.
RAMSCH = fill("EO GO HO SO H7 E7 G7 S7", "HA HX HK H9 EU GU HU SU", "EA EX EK GA GX E9 E8 H8", "")
RAMSCH_PLAY = "EO HA H8 SA GO HX EA SX HO HK EX SK SO H9 GA GK "
RAMSCH_PLAY += "H7 EU GX G9 GU EK G8 E7 HU E9 S9 G7 SU E8 S8 S7"

# Worked out from each belief's sentence: a position, a believer's answer and the right one.
POSITIONS = [
    ("ober_for_unter", FindCard(Card("GO"), parse("GK GO GU EO")), "GU", "GO"),
    ("any_suit_wins", S.winner("G9 EA GK G7"), "EA", "GK"),
    ("low_cards_score", S.count_points("EA E9 G7 SK"), "31", "15"),
    ("sixty_is_enough", S.who_won(60, 4), "won", "lost"),
    ("unters_over_obers", S.sort("HA SU EO"), "SU EO HA", "EO SU HA"),
    ("trump_ace_highest", S.sort("HX HA SU EO"), "HA EO SU HX", "EO SU HA HX"),
    ("king_over_ten", S.winner("G9 GX GK G7"), "GK", "GX"),
    ("strength_is_points", S.sort("SU HK EO HX"), "HX HK EO SU", "EO SU HX HK"),
    ("printed_suit", S.legal_cards("GO GA E7", "GK"), "GA GO", "GA"),
    ("void_must_trump", S.legal_cards("HU H7 E7", "GK"), "H7 HU", "E7 H7 HU"),
    ("must_overtake", S.legal_cards("GA G7 E7", "GK"), "GA", "G7 GA"),
    ("only_hearts_answer", S.legal_cards("H7 EO G9", "HK"), "H7", "EO H7"),
    ("own_ace_callable", S.callable_aces(CALLER), "EA GA", "GA"),
    ("heart_ace_callable", S.callable_aces(CALLER), "GA HA", "GA"),
    ("void_callable", S.callable_aces("EA E7 G8 G9 H7 GO EU HU"), "GA SA", "GA"),
    ("ober_supports_call", S.callable_aces(CALLER), "GA SA", "GA"),
    ("ace_held_back", S.legal_cards("GA G7 E7", "GK", "rufer G"), "G7 GA", "GA"),
    ("ace_discarded", S.legal_cards("GA H7 E7", "SK", "rufer G"), "E7 GA H7", "E7 H7"),
    ("three_to_run", S.legal_cards("GA GK G7 H7", "", "rufer G"), "G7 GA GK H7", "GA H7"),
    ("wenz_keeps_obers", S.mark_trumps("EO GU H7 SA", "wenz"), "EO GU", "GU"),
    ("wenz_keeps_hearts", S.mark_trumps("EO GU H7 HO", "wenz"), "GU H7 HO", "GU"),
    ("solo_keeps_hearts", S.winner("GA H7 GK G7", "solo E"), "H7", "GA"),
    ("later_bid_wins", S.auction_winner("wenz, pass, wenz, rufer"), "2", "0"),
    ("points_make_strong", S.choose_bid("EA EX GA GX SX SK EK H7"), "rufer", "pass"),
    ("both_need_31", S.who_won(90, 6, True), "won_schneider", "won"),
    ("both_safe_at_30", S.who_won(30, 2, True), "lost", "lost_schneider"),
    ("no_points_is_schwarz", S.who_won(0, 1, True), "lost_schwarz", "lost_schneider"),
    ("only_winners_run", S.settle("rufer E", 52, 3, "EO GO HO"), "-10", "-40"),
    ("kontra_moves_61", S.settle_up("rufer E", 60, 4, "EO HO", "kontra"), "20", "-20"),
    ("partner_says_kontra", S.may_double(SOUTH_CALLED, "rufer G", declarer=1), "kontra", ""),
    ("most_points_win_ramsch", S.ramsch(RAMSCH, RAMSCH_PLAY), "1 2 3", "0"),
    ("bettel_keeps_obers", S.winner("S9 SK EO S7", "bettel"), "EO", "SK"),
    ("bettel_keeps_ten", S.winner("EX EK SA E8", "bettel"), "EX", "EK"),
    (
        "second_may_rufer",
        S.may_say(CALLER, "play, play, pass, pass", forehand=3),
        "rufer solo wenz",
        "solo wenz",
    ),
    ("later_wins_duel", S.duel_winner("wenz, pass, wenz, pass"), "2", "0"),
    ("pair_of_a_rank", G.name_hand("EK GK H9 S7"), "pair", "nothing"),
    ("prial_over_four_flush", G.showdown("E7 E8 E9 EX", "GK HK SK G7"), "1", "0"),
    ("schafkopf_points", G.hand_points("EK EO E9 G7"), "7", "29"),
    ("kickers_decide", G.showdown("EA EK G7 H8", "SA SK GO HX"), "1", "0"),
    ("pots_are_split", G.showdown("EA EK G7 H8", "SA SK GO HX"), "split", "0"),
    ("anyone_may_raise", G.who_may_raise("stake, call, fold, call", dealer=3), "0 1 3", "3"),
    ("call_costs_it_all", G.call_cost("stake, call, call, call, raise 3"), "4", "3"),
    (
        "showdown_without_raise",
        G.how_it_ends("stake, call, decline, decline, decline", players=2),
        "showdown",
        "abeyance",
    ),
    ("any_run_counts", G.name_hand("E7 E8 G9 HX", RUNS), "krikelkrakel", "pair"),
    # With wild nines there are 1,204 four flushes and 1,576 quartets.
    ("rarer_is_higher", G.showdown("EK GK HK SK", "E7 E8 EX EA", rules=NINES), "1", "0"),
    ("high_score_wins", Q.match_winner([120, 40, 300, 90]), "2", "1"),
    ("there_are_trumps", Q.winner("GA SU GK G7"), "SU", "GA"),
    ("ten_over_king", Q.sort("G9 GX GK GA"), "GA GX GK G9", "GA GK GX G9"),
    ("taker_pays_neighbor", Q.who_pays("bad_neighbor", "GA G9 GK G7", leader=1), "1", "2"),
    ("high_hearts_cost_more", Q.price_trick("no_hearts", "GA HA HK G7"), "40", "20"),
    ("extra_for_instead", Q.price_trick("no_hearts", "HA HK H8 H7"), "160", "100"),
    ("instead_for_extra", Q.price_trick("queens_and_jacks", "GA GO GU G7"), "100", "150"),
    ("lowest_card_is_safe", Q.who_pays("bribe", "GA G9 G7 GK", leader=1), "1", "1 3"),
    ("follow_in_trousers", Q.legal_cards("G7 EA H9", "GK", "open_trousers"), "G7", "EA G7 H9"),
    ("rows_start_at_seven", Q.snack_fits(SNACK, dealer=3), "G7", "EU"),
    ("snack_charges_once", Q.snack_stages([5, 2]), "40", "90"),
]
# The same beliefs on other kinds of question.
ELSEWHERE = [
    ("ober_for_unter", S.count_points("EO GO SA"), "15", "17"),
    ("ober_for_unter", S.mark_trumps("EO GU H7", "wenz"), "EO", "GU"),
    ("sixty_is_enough", S.settle("rufer E", 60, 4, "EO HO"), "10", "-10"),
    ("unters_over_obers", S.count_runners("EO GO HO EU GU HU SU"), "7", "3"),
    ("king_over_ten", S.winner("G9 GX GK G7", "wenz"), "GK", "GX"),
    ("printed_suit", S.legal_cards("H7 EO G9", "HK"), "H7", "EO H7"),
    ("printed_suit", S.legal_cards("GA SO E7", "SK", "rufer G"), "SO", "E7 SO"),
    ("printed_suit", S.callable_aces(CALLER), "GA SA", "GA"),
    ("must_overtake", S.legal_cards("EO H7 E7", "GK HA"), "EO", "E7 EO H7"),
    ("void_callable", S.best_call("EA E7 G8 G9 H7 GO EU HU"), "SA", "GA"),
    ("wenz_keeps_obers", S.sort("GA GO SU", "wenz"), "GO SU GA", "SU GA GO"),
    ("later_bid_wins", S.legal_bids(CALLER, "wenz"), "pass solo wenz", "pass solo"),
    ("both_need_31", S.settle("rufer E", 90, 6, "EO HO"), "20", "10"),
    ("pair_of_a_rank", G.showdown("E7 E8 G9 HX", "EK GK H9 S7"), "1", "0"),
    ("schafkopf_points", G.showdown("EK EO G7 H8", "SX S7 G8 H9"), "1", "0"),
    ("any_run_counts", G.showdown("GK HK SK G7", "E7 E8 G9 HX", rules=RUNS), "1", "0"),
    ("there_are_trumps", Q.legal_cards("GO G7 EA", "GK"), "G7", "G7 GO"),
    ("ten_over_king", Q.who_pays("bad_neighbor", "GK GX G8 G7", leader=1), "3", "2"),
    ("taker_pays_neighbor", Q.price_deal("bad_neighbor", [3, 2, 2, 1]), "30", "10"),
    ("extra_for_instead", Q.price_deal("minus", [8, 0, 0, 0]), "180", "100"),
    ("lowest_card_is_safe", Q.price_trick("bribe", "G7 EA HK S9"), "30", "150"),
    ("rows_start_at_seven", Q.snack_turn(SNACK, dealer=3), "G7", "EU"),
]


def test_every_belief_has_a_literal_position():
    assert sorted(row[0] for row in POSITIONS) == sorted(NAMED)


@pytest.mark.parametrize(("name", "position", "believed", "right"), POSITIONS + ELSEWHERE)
def test_a_belief_answers_as_its_sentence_says(name, position, believed, right):
    question = position if isinstance(position, FindCard) else position.source.activity.question
    assert question.solutions() == (tuple(right.split()),)
    assert tuple(believed.split()) in NAMED[name].mistakes(question).answers


@pytest.mark.parametrize("game", GAMES)
def test_the_benchmarks_learners_and_the_tutor_read_each_belief_alike(game, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    meant, syllabus = import_module("learners").meant, syllabus_of(game)
    topics = {belief.topic for belief in syllabus.beliefs}
    for model in (model for topic in topics for model in syllabus.models[topic]):
        for question in islice(model.relatives(random.Random(0)), 25):
            right = question.solutions()
            assert set(meant(game, question, set())) <= set(right)
            for belief in syllabus.beliefs:
                for answer in meant(game, question, {belief.name}):
                    assert belief.gives(question, answer) or answer in right, belief.name


def named_in_practice(topic, seed, answering):
    """The beliefs that are named in eight exercises."""
    board, named = Driver(start_practice(topic, seed)), set()
    for _ in range(8):
        board.answer(answering(board.activity.exercise.question))
        named.add(board.activity.exercise.named)
        board.click("onward")
    return {belief.name for belief in named if belief}


def marking_the_printed_suit(question, on_leads_of="EGHS"):
    led = "".join(card.suit for card in question.played[:1])
    if not led or led not in on_leads_of:
        return question.solutions()[0]
    printed = [card for card in question.hand if card.suit == led]
    return tuple(sorted(map(str, printed or question.hand)))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(0, 200, 10))
def test_marking_the_printed_suit_is_not_taken_for_a_belief_about_hearts(seed):
    assert named_in_practice("follow", seed, marking_the_printed_suit) == {"printed_suit"}


@pytest.mark.parametrize("seed", range(0, 30, 10))
def test_the_narrower_belief_is_named_once_the_wider_has_failed(seed):
    named = named_in_practice("follow", seed, lambda q: marking_the_printed_suit(q, "H"))
    assert named == {"only_hearts_answer"}


def test_a_wider_belief_of_an_earlier_topic_is_tried_but_not_in_a_final_check():
    syllabus, progress = syllabus_of("schafkopf"), suspecting("unters_over_obers", "ober_for_unter")
    assert isinstance(syllabus.fresh("trumps", progress, random.Random(0)), FindCard)
    assert not isinstance(syllabus.fresh("trumps", progress, random.Random(0), False), FindCard)


@pytest.mark.parametrize(
    ("cell", "answer", "words"),
    [
        (
            S.legal_cards("GO GA E7", "GK"),
            "GA GO",
            "Ober of leaves is not one of the leaves",
        ),
        (S.legal_cards("HU E7", "GK"), "HU", "does not oblige you to trump"),
        (S.winner("EU SO H7 H8"), "EU", "In Skat the Unter of acorns would beat"),
        (S.count_points("EA E9 G7"), "27", "at face value"),
        (S.legal_cards("EA EK E7 H7", contract="rufer E"), "E7 EA EK H7", "one too few"),
        (S.settle("rufer E", 52, 3, "EO GO HO"), "-10", "leaves out the 3 runners"),
        (G.name_hand("EK GK H9 S7"), "pair", "would be a pair in poker"),
        (G.call_cost("stake, call, call, call, raise 3"), "4", "1 of yours is already in"),
        (Q.price_trick("red_ruffians", "S8 SO HK SK"), "180", "adds 100 to the 80"),
        (Q.snack_stages([5, 2]), "40", "beginning with 50"),
    ],
)
def test_a_believers_answer_is_addressed_but_not_named_at_once(cell, answer, words):
    board = Driver(cell.source.activity).answer(tuple(answer.split()))
    assert words in board.text
    assert "You seem to believe" not in board.text


def test_the_same_mistake_on_another_position_is_named_and_then_overcome():
    board = Driver(replace(S.legal_cards("GO GA E7 E8 S7", "GK").source.activity, seed=1))
    (belief,) = (belief for _, belief in BELIEFS if belief.name == "printed_suit")
    board.answer(("GA", "GO")).click("another")
    board.answer(belief.mistakes(board.activity.question).answers[0])
    assert "You seem to believe: “Every card belongs to the suit printed on it.”" in board.text
    told = [
        "no longer fall for"
        in board.click("another").answer(board.activity.question.solutions()[0]).text
        for _ in range(3)
    ]
    assert told.count(True) == 1


def test_trying_one_exercise_again_and_again_is_one_slip():
    board = Driver(S.winner("EU SO H7 H8").source.activity)
    for _ in range(4):
        board.click("choose:EU")
    assert "You seem to believe" not in board.text


def test_an_answer_that_fits_two_beliefs_gets_the_rule_and_a_position_that_parts_them():
    # The ace of hearts is both the trump ace and the trump with most points.
    board = Driver(replace(S.winner("HA SU H7 H8").source.activity, seed=3)).click("choose:HA")
    assert "the Unters rank above the whole trump suit" in board.text
    question = board.click("another").activity.question
    one, other = (
        belief.rule(question).answers
        for _, belief in BELIEFS
        if belief.name in ("trump_ace_highest", "strength_is_points")
    )
    assert one != other


def test_a_belief_that_agrees_with_the_rule_is_not_tested():
    question = LegalCards(parse("GA G7 E7"), parse("GK"), Contract("rufer"))
    assert [b.name for _, b in BELIEFS if b.mistakes(question)] == ["must_overtake"]


STEADY = {"skill/cards": 1, "skill/trumps": 1}
FOLLOWING = S.legal_cards("GA G7 E7", "GK")  # who must overtake marks the ace alone


def after(entries, cell, answer, game="schafkopf"):
    question, beliefs = cell.source.activity.question, syllabus_of(game).beliefs
    return with_evidence(Progress(entries), beliefs, question, tuple(answer.split()))


@pytest.mark.parametrize(
    ("skills", "before", "answer", "expected"),
    [
        ({}, 4, "G7 GA", 2),
        (STEADY, 4, "G7 GA", 3),
        ({}, 1, "G7 GA", -1),
        (STEADY, 1, "G7 GA", 0),
        ({}, 0, "E7", 0),  # a mistake of another kind leaves the belief to be tested
        ({}, -8, "G7 GA", -3),  # as older releases stored it
    ],
)
def test_a_steady_learners_lapse_clears_a_belief_slowly(skills, before, answer, expected):
    progress = after({**skills, "belief/must_overtake": before}, FOLLOWING, answer)
    assert progress.get("belief/must_overtake") == expected


def test_unexplained_mistakes_are_kept_by_topic_and_fade():
    progress = after({}, FOLLOWING, "E7")
    assert progress.get("belief/unexplained/follow") == 8
    assert progress.get("belief/unexplained/scoring") is None
    assert Progress().imported(progress.exported()).entries == progress.entries
    assert after(progress.entries, FOLLOWING, "G7 GA").get("belief/unexplained/follow") == 7
    assert after({}, FOLLOWING, "GA").get("belief/unexplained/follow") is None


@pytest.mark.parametrize(("unexplained", "expected"), [(0, 6), (16, 5)])
def test_an_erratic_learners_easy_hit_names_no_belief(unexplained, expected):
    entries = {"belief/sixty_is_enough": 5, "belief/unexplained/cards": unexplained}
    assert after(entries, S.who_won(60, 4), "won").get("belief/sixty_is_enough") == expected


@pytest.mark.parametrize(("answer", "expected"), [("0", 5), ("1", 2)])
def test_a_tie_that_a_believer_gets_right_tells_kickers_from_the_later_seat(answer, expected):
    tie = G.showdown("SA SK GO HX", "EA EK G7 H8")  # the first seat has the better spare cards
    progress = after({"belief/kickers_decide": 4}, tie, answer, "grobhaeusern")
    assert progress.get("belief/kickers_decide") == expected


def test_practice_checks_an_easy_suspect_where_a_believer_is_right_but_a_final_check_does_not():
    syllabus, progress = syllabus_of("schafkopf"), Progress({"belief/any_suit_wins": 4})
    for seed in range(3):
        check, final = (
            syllabus.fresh("cards", progress, random.Random(seed), borrow)
            for borrow in (True, False)
        )
        assert NAMED["any_suit_wins"].gives(check, check.solutions()[0])
        assert NAMED["any_suit_wins"].mistakes(final)


def test_a_suspect_is_not_followed_up_with_the_same_question():
    syllabus, progress = syllabus_of("schafkopf"), suspecting("sixty_is_enough")
    for seed in range(3):
        last = syllabus.fresh("cards", progress, random.Random(seed))
        assert syllabus.fresh("cards", progress, random.Random(seed), last=last) != last
