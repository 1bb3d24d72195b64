import re

import pytest

from cardlib.boards.render.painter import Painter
from cardlib.game import game_named
from cardlib.lessons.classroom import _example
from cardlib.message import Message
from cardlib.publish.export.handouts import handouts
from cardlib.publish.export.unit_questions import unit_questions
from cardlib.teaching.classroom.assignment import lesson_number
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.subjects import teaching_of
from cardlib.teaching.tutor.course import GAMES, HANDOUTS, NOTEBOOKS, ON_OFFER
from cardlib.teaching.tutor.syllabus import syllabus_of
from cardlib.text import LANGUAGES, Voice

SESSIONS = {"schafkopf": 6, "grobhaeusern": 2, "quodlibet": 2}
MINUTES = r"^\| (\d+)–(\d+) \|"
LESSON = r"(?:[Ll]esson|Lektion) (\d+[ab]?)"
ASSIGNMENT = r"`(\w+)-([\w-]+)`"
QUESTION = r"^\| \d \| \*(.+?)\* \| (\d+) ?(.?) \| (.+?) \| \*\*(.+?)\*\* \|$"
each_game = pytest.mark.parametrize("game", GAMES)
each_language = pytest.mark.parametrize("language", LANGUAGES)


def unit(game, language):
    return (HANDOUTS / language / f"unit-{game}.md").read_text("utf-8")


def sessions(game, language):
    return unit(game, language).split("\n## ")[1:]


def voice_of(game, language):
    return Voice(language, game_named(game).usual_pack)


@each_game
@each_language
def test_each_session_fills_45_minutes_and_sets_homework(game, language):
    assert len(sessions(game, language)) == SESSIONS[game]
    for session in sessions(game, language):
        starts, ends = zip(*re.findall(MINUTES, session, re.M), strict=True)
        assert starts == ("0", *ends[:-1])
        assert (
            sum(abs(int(end) - int(start)) for start, end in zip(starts, ends, strict=True)) == 45
        )
        assert re.search(r"\*\*(Homework|Hausaufgabe)\.\*\* " + ASSIGNMENT, session)


@each_game
def test_both_languages_plan_the_same(game):
    for pattern in (MINUTES, LESSON, ASSIGNMENT, r"\| \d [←→] \|"):
        english, german = (re.findall(pattern, unit(game, each), re.M) for each in LANGUAGES)
        assert english == german


@each_game
@each_language
def test_the_lessons_and_assignments_exist(game, language):
    numbers = {lesson_number(path.name) for path in (NOTEBOOKS / language).iterdir()}
    named = set(re.findall(LESSON, unit(game, language)))
    assert named
    assert named <= numbers
    known = {"lessons": numbers, "topic": ON_OFFER[game], "check": [game], "tournament": [game]}
    for kind, subject in re.findall(ASSIGNMENT, unit(game, language)):
        assert subject in known[kind]


@each_game
@each_language
def test_the_projector_asks_and_answers_as_printed(game, language):
    voice = voice_of(game, language)
    examples = {
        voice(Message(f"example.{name}")).split(": ")[1]: name
        for name in teaching_of(game).examples
    }
    for session in sessions(game, language):
        assert set(re.findall(r"(?<!\*)\*(\w[^*]*)\*(?!\*)", session)) <= examples.keys()
        rows = re.findall(QUESTION, session, re.M)
        assert 0 < len(rows) == len(re.findall(r"^\| \d \|", session, re.M))
        for example, steps, arrow, asked, answer in rows:
            projector = _example(examples[example])
            for _ in range(int(steps)):
                projector = projector.act(Action(Verb.NEXT if arrow == "→" else Verb.BACK))
            poll = projector.act(Action(Verb.ASK))
            question, say = poll.asked.question, Painter(poll.scene(), voice).say
            assert say(poll.scene().prompt) == asked
            assert [say(question.spell(each)) for each in question.solutions()] == [answer]


@each_game
@each_language
def test_the_expected_errors_are_the_tutors_beliefs(game, language):
    voice = voice_of(game, language)
    beliefs = {voice(belief.statement).lower() for belief in syllabus_of(game).beliefs}
    for session in sessions(game, language):
        errors = re.findall(r"^- [“„](.+?)[”“]", session.lower(), re.M)
        assert errors
        assert set(errors) <= beliefs


# Worked out from the rule cards. Seats count from South, 0.
KEYS = {
    "schafkopf": "SK, 18, GU H8 HX SO, SO, S8 SK, EO H8, EA, EA, GX, EO G7 GX HU, 1, lost",
    "grobhaeusern": "nothing, prial, 29, 1, 0, 2, 4, abeyance",
    "quodlibet": "SO, 3, 100, 3, 100, 30, 150, 20",
}


@each_game
def test_the_written_test_has_the_answers_of_the_rules(game):
    solutions = [board.activity.question.solutions() for board in unit_questions(game, "en")]
    assert ", ".join(" ".join(sorted(only)) for (only,) in solutions) == KEYS[game]


@each_language
def test_units_and_tests_are_printed_and_only_the_key_has_answers(language):
    pages = {name: page.split("<main")[1] for name, _, page in handouts(Voice(language))}
    for game, count in SESSIONS.items():
        assert f'href="unit-{game}.html"' in pages["guide"]
        assert pages[f"unit-{game}"].count("<hr") == count - 1
        assert pages[f"test-{game}-key"].count("<li value") == len(KEYS[game].split(", "))
    assert "11 + 3 + 4 = 18" in pages["test-schafkopf-key"].replace(" + 0", "")
    assert "= 18" not in pages["test-schafkopf"]
