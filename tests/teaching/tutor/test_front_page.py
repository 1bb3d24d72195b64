"""What the front page offers a newcomer, and whoever returns."""

import re
from pathlib import PurePosixPath

from cardlib.lessons import GrobhaeusernLesson, SchafkopfLesson
from cardlib.publish.navigation import navigation
from cardlib.teaching.tutor.course import NOTEBOOKS, chapters
from cardlib.teaching.tutor.progress import Progress
from support import Driver, boards


def front_page(progress):
    first, *_, course_map = map(Driver, boards("00-start"))
    return first.stored(progress), course_map


def links(board):
    return re.findall(r'href="(\w+)-[^"#]*(#[^"]*)?"', board.html)


def numbers(menu):
    return [tile.link.partition("-")[0] for tile in menu.tiles]


def test_a_newcomer_gets_a_card_then_all_games_and_two_ways_in():
    first, course_map = front_page(Progress())
    first.click("choose:EA").click("choose:GA")
    assert links(first) == []
    assert list(map(numbers, course_map.source.scene.menus[:2])) == [["00a", "01"], ["10", "15"]]


def test_whoever_returns_gets_three_ways_on_the_first_board_and_on_the_map():
    lesson = SchafkopfLesson("03-follow-suit")
    lesson.show("EO")
    stopped = Driver(lesson.find("EO", "EO GO")).click("hint").progress
    for board in front_page(stopped):
        assert links(board)[:3] == [("03", "#board-1"), ("19b", ""), ("09", "")]

    table = Driver(GrobhaeusernLesson("14-play-grobhaeusern").play(seed=1)).stored(stopped).wait()
    table.click(f"move:{table.activity.state.legal_moves()[0]}")
    first, course_map = front_page(table.progress)
    assert links(first) == [("03", "#board-1"), ("19b", ""), ("14", "")]
    course_map.click("erase").click("erase_all")
    assert links(first) == []


def test_the_pages_for_a_real_table_come_before_the_lessons():
    menus = front_page(Progress())[1].source.scene.menus
    assert (str(menus[2].title), numbers(menus[2])) == ("At a real table", ["23", "24"])


def test_extras_and_teachers_pages_stand_apart():
    scene = front_page(Progress())[1].source.scene
    assert numbers(scene.menus[-1])[:2] == ["09a", "13"]
    assert [numbers(menu) for menu in scene.below] == [["20", "21", "22"]]
    assert not {"09a", "13", "20"} & {n for menu in scene.menus[:-1] for n in numbers(menu)}


def test_no_learners_page_leads_on_to_a_teachers_and_todays_five_to_none():
    def after(name):
        return navigation(NOTEBOOKS, PurePosixPath(f"en/{name}.ipynb"))["next"]

    learners = [after(each.name) for each in chapters(NOTEBOOKS / "en") if each.for_learners]
    assert {each["role"] for each in learners if each} == {"core", "extra"}
    assert (after("19b-todays-five"), after("20-classroom")["role"]) == (None, "teachers")
