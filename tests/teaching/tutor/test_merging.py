"""Two copies of a learner's progress become one, and only an erasure deletes."""

import itertools
import json
import random
from functools import reduce

import pytest

from cardlib.boards.host import Host, hosting
from cardlib.lessons import SchafkopfLesson
from cardlib.teaching.tutor import progress as progress_module
from cardlib.teaching.tutor.progress import Progress
from driving import PlainDriver

STARS, BELIEF = "stars/one/a", "belief/king_over_ten"


@pytest.fixture(autouse=True)
def _clock(monkeypatch):
    monkeypatch.setattr(progress_module, "clock", itertools.count(1000, 10).__next__)


def changed_at_random(progress, rng):
    lesson, number, right = rng.choice(["one", "two"]), rng.randrange(4), rng.random() < 0.5
    answers = [[f"{n:08}", "follow", right, rng.randrange(3)] for n in rng.sample(range(5), number)]
    work = {"id": f"{number:08}", "name": rng.choice("AB"), "answers": answers, "deals": []}
    game = {"seed": number, "settings": {}, "deals": ["pass" * number]}
    changes = [
        {f"stars/{lesson}/a": number},
        {f"attempt/{lesson}/a": {"slips": number, "hints": rng.randrange(4), "solved": right}},
        {f"game/{lesson}/a": rng.choice([game, None])},
        {"skill/follow": [f"{number:08}", right]},
        {BELIEF: rng.choice([number, {"at_least": number}])},
        {"homework/lessons-3": work},
        {"homework/topic-follow": work},
        {"pack": rng.choice(["french", "bavarian"])},
    ]
    if rng.random() < 0.05:
        return progress.erased([rng.choice(["one", ""])])
    return progress.noted(rng.choice(changes))


@pytest.mark.parametrize("seed", range(60))
def test_order_does_not_matter_and_meeting_twice_changes_nothing(seed):
    rng, copies = random.Random(seed), [Progress()] * 3
    for _ in range(60):
        one, other = rng.sample(range(3), 2)
        met = copies[one].merged(copies[other])
        copies[one] = met if rng.random() < 0.1 else changed_at_random(copies[one], rng)
    first, *others = (reduce(Progress.merged, order) for order in itertools.permutations(copies))
    assert [each.entries for each in others] == [first.entries] * 5
    assert all(first.merged(copy) == first for copy in copies)
    assert Progress.from_stored(first.as_stored(first.all_keys())).entries == first.entries
    assert Progress().imported(first.exported()).entries == first.entries
    assert first.imported(first.exported()).entries == first.entries


def both_ways(one, other):
    assert one.merged(other).entries == other.merged(one).entries
    return one.merged(other)


def test_a_worse_result_on_another_device_takes_no_star():
    best, later = Progress().with_stars("one/a", 3), Progress().with_stars("one/a", 2)
    assert both_ways(best, later).get(STARS) == 3


def test_an_older_file_neither_wipes_nor_revives_a_belief():
    for then, now in [(-2, 7), (7, -2)]:
        earlier = Progress().put({BELIEF: then})
        today = Progress().put({BELIEF: now})
        assert both_ways(earlier, today).get(BELIEF) == now
        assert today.imported(earlier.exported()).get(BELIEF) == now


def test_a_level_follows_the_answers_of_both_devices_and_a_position_counts_once():
    one = Progress().with_answer("follow", True, "a" * 8).with_answer("follow", True, "b" * 8)
    other = Progress().with_answer("follow", True, "c" * 8).with_answer("follow", False, "a" * 8)
    assert both_ways(one, other).level("follow") == 3


def test_a_device_whose_clock_is_behind_still_goes_on_from_what_it_knows(monkeypatch):
    ahead = Progress().put({"pack": "french"})
    monkeypatch.setattr(progress_module, "clock", lambda: 5)
    assert both_ways(ahead, ahead.put({"pack": "bavarian"})).get("pack") == "bavarian"


def test_an_erasure_reaches_the_other_copy_and_spares_what_was_earned_since():
    both = Progress().with_stars("one/a", 3).with_stars("one/b", 3).with_stars("two/a", 1)
    erased = both.erased(["one"])
    since = both.with_stars("one/b", 2)
    assert both_ways(erased, since).entries == {"stars/one/b": 2, "stars/two/a": 1}


def test_a_file_brings_erased_stars_back_and_erases_nothing_itself():
    earned = Progress().with_stars("one/a", 3)
    erased = earned.erased(["one"])
    restored = erased.imported(earned.exported())
    assert both_ways(restored, erased).get(STARS) == 3
    assert earned.imported(erased.exported()).get(STARS) == 3


def test_a_value_that_was_edited_in_the_file_is_what_it_says():
    saved = json.loads(Progress().with_stars("one/a", 3).exported())
    saved["entries"][STARS] = 1
    assert Progress().imported(json.dumps(saved)).get(STARS) == 1


def course_map(name, beside):
    class Folder(Host):
        def lessons(self):
            return beside

    with hosting(Folder()):
        return PlainDriver(SchafkopfLesson(name).course_map())


def test_erasing_touches_only_the_course_that_is_open():
    ours = {"stars/03-follow-suit/a": 3, "skill/follow": 2}
    theirs = {"stars/skat-club/a": 2, "stars/club-start/a": 1}
    for name, beside, left in [("00-start", set(), theirs), ("club-start", {"skat-club"}, ours)]:
        board = course_map(name, beside).stored(Progress(ours | theirs))
        assert board.click("erase").click("erase_all").progress.entries == left


def test_an_entry_that_is_gone_from_the_browser_is_written_again():
    board = course_map("00-start", set()).stored(Progress({STARS: 3})).board
    ((_, reply),) = board.receive({"stored": {STARS: None}, "whole": False})
    assert Progress.from_stored(reply["store"]).entries == {STARS: 3}
