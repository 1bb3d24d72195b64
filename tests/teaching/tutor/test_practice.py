import random
from collections import Counter

import pytest

from cardlib.lessons import PracticeLesson
from cardlib.teaching.tutor.course import ENDINGS, GAMES, TOPICS
from cardlib.teaching.tutor.practice import next_topic
from cardlib.teaching.tutor.progress import Progress
from support import Driver, wrong_answers


def practice(scope="met", language="en"):
    return Driver(PracticeLesson(language=language).practice(scope, seed=1))


@pytest.mark.slow
@pytest.mark.parametrize("topic", [topic for topic in TOPICS if topic not in ENDINGS.values()])
def test_every_topic_deals_fresh_positions_that_can_be_failed_and_solved(topic):
    board, seen = practice(topic, "de"), []
    for _ in range(14):
        exercise = board.activity.exercise
        seen.append(exercise.question)
        if len(seen) % 3 == 0:
            board.answer(wrong_answers(exercise)[0]).click("retry")
        board.answer(exercise.question.solutions()[0])
        assert board.activity.exercise.solved
        board.click("onward")
    assert sum(question not in seen[:n] for n, question in enumerate(seen)) >= 9


def test_missed_skills_come_back_and_mastered_ones_fade():
    progress = Progress({"skill/trumps": 5, "skill/follow": -1, "skill/cards": 2})
    rng = random.Random(0)
    dealt = Counter(next_topic("met", "", progress, rng) for _ in range(2000))
    assert dealt.keys() == {"trumps", "follow", "cards"}
    assert dealt["follow"] > 4 * dealt["cards"] > 16 * dealt["trumps"] > 0


def topics_after_follow(entries):
    progress, rng = Progress({"skill/follow": 1, "skill/odds": 1, **entries}), random.Random(0)
    return {next_topic("met", "follow", progress, rng) for _ in range(100)}


def test_a_suspicion_is_followed_up_at_once_and_a_named_belief_with_breaks():
    assert topics_after_follow({"belief/must_overtake": 2}) == {"follow"}
    assert topics_after_follow({"belief/must_overtake": 8}) == {"follow", "odds"}


def test_the_topic_changes_unless_it_alone_has_something_untested():
    assert "follow" in topics_after_follow({})
    assert topics_after_follow({"skill/odds": 0}) == {"odds"}


def test_a_returning_learner_starts_with_the_topic_they_chose():
    board = practice().stored(Progress({"skill/odds": 1, "practice": "odds"}))
    assert board.activity.exercise.topic == "odds"


@pytest.mark.parametrize("game", GAMES)
def test_the_final_check_has_no_hints_one_try_and_a_result_by_skill(game):
    board, weak = practice().click(f"final:{game}"), next(iter(GAMES[game]))
    count = len(board.activity.plan)
    for _ in range(count):
        exercise = board.activity.exercise
        assert not {"hint", "retry", "onward"} & set(board.actions)
        answers = (
            wrong_answers(exercise) if exercise.topic == weak else exercise.question.solutions()
        )
        assert board.answer(answers[0]).actions == ["onward", "give_up"]
        board.click("onward")
    each = count // len(GAMES[game])
    assert f"You answered {count - each} of {count}" in board.text
    assert board.text.count(f"{each} of {each}") == len(GAMES[game]) - 1
    assert f"0 of {each}" in board.text
