"""The front page's few large choices: the ways in for a newcomer, and back for whoever returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cardlib.message import Message
from cardlib.teaching.scene.parts import Menu, Scene, Tile
from cardlib.teaching.tutor.course import GAMES, Chapter, chapters
from cardlib.teaching.tutor.progress import Progress

_SIGNS_OF_WORK = ("place", "skill/", "game/", "drill/")  # the front page itself leaves none


def has_begun(progress: Progress) -> bool:
    return any(key.startswith(_SIGNS_OF_WORK) for key in progress.entries)


def ways_in(course: Sequence[Chapter]) -> tuple[Menu, ...]:
    """Each game's first lesson. A game with a quick start has a menu of its own."""
    menus, others = [], []
    for game in GAMES:
        own = [each for each in course if each.part == game and each.for_learners]
        first = next((each for each in own if not each.way), None)
        quick = next((each for each in own if each.way == "quick"), None)
        name, about = Message(f"game.{game}"), Message(f"ways.{game}")
        if first and quick:
            both = (replace(_way("quick", quick), chosen=True), _way("thorough", first))
            menus.append(Menu(Message("ways.game", name=name, about=about), both, large=True))
        elif first:
            others.append(Tile(name, link=first.link, note=about))
    title = Message("ways.others") if menus else ""
    return (*menus, Menu(title, tuple(others), large=True))


def _way(name: str, chapter: Chapter) -> Tile:
    return Tile(Message(f"ways.{name}"), link=chapter.link, note=Message(f"ways.{name}_note"))


def ways_back(course: Sequence[Chapter], progress: Progress, with_daily: bool = True) -> Menu:
    name, _, board = progress.get("place", "").partition("#")
    stopped = next((each for each in course if each.name == name), None)
    lesson = stopped or next(each for each in course if each.for_learners)
    link = lesson.link + (f"#board-{board}" if stopped and board.isdigit() else "")
    tiles = [Tile(Message("ways.continue"), link=link, note=lesson.title, chosen=True)]
    tiles += [_way("daily", each) for each in course if each.way == "daily" and with_daily]
    if table := _usual_table(course, progress, lesson.part):
        game = Message(f"game.{table.part}")
        tiles.append(Tile(Message("ways.play"), link=table.link, note=game))
    return Menu("", tuple(tiles), wordy=not with_daily, large=True)


def _usual_table(course: Sequence[Chapter], progress: Progress, learning: str) -> Chapter | None:
    """The one last played at, or else that of the game which is being learnt."""

    def claim(table: Chapter) -> tuple[int, bool]:
        games = (key for key in progress.entries if key.startswith(f"game/{table.name}/"))
        played = max((progress.history(key)[-1].at for key in games), default=-1)
        return played, table.part == learning

    return max((each for each in course if each.way == "play"), key=claim, default=None)


def with_greeting(folder: Path, scene: Scene, progress: Progress) -> Scene:
    """For the front page's first board, since on a whole page the map lies far below."""
    if scene.menus or not has_begun(progress):
        return scene
    menu = ways_back(chapters(folder), progress)
    return replace(scene, greeting=replace(menu, title=Message("ways.welcome")))
