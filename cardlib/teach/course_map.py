"""The course with the learner's stars and skills, and the way to take them elsewhere."""

from __future__ import annotations

from dataclasses import dataclass, replace
from statistics import fmean

from cardlib.message import Message
from cardlib.teach.course import PARTS, TOPICS, Chapter
from cardlib.teach.progress import Remembering
from cardlib.teach.scene import Button, Download, Menu, Scene, Tile, control, joined


@dataclass(frozen=True)
class CourseMap(Remembering):
    chapters: tuple[Chapter, ...]
    last: str = ""  # action

    def act(self, action: str, value: str = "") -> CourseMap:
        progress = self.progress
        if action == "import":
            progress = progress.imported(value)
        elif action == "erase_all":
            progress = progress.erased()
        return replace(self, progress=progress, last=action)

    def scene(self) -> Scene:
        parts = (
            Menu(Message(f"game.{part}"), tuple(map(self._tile, self._chapters(numbers))))
            for part, numbers in PARTS.items()
        )
        controls = (
            control("export", bool(self.progress.entries)),
            Button(Message("button.import"), "import", upload=True),
            control("erase", bool(self.progress.entries)),
        )
        asking = self.last == "erase"
        saved = Download("cardlib-progress.json", self.progress.exported())
        return Scene(
            Message("map.prompt"),
            menus=(self._onward(), *parts),
            feedback=(Message(f"map.after_{self.last or 'keep'}"),),
            tone="hint" if asking else "",
            controls=(control("erase_all"), control("keep", mark="primary"))
            if asking
            else controls,
            download=saved if self.last == "export" else None,
        )

    def _chapters(self, numbers: range) -> list[Chapter]:
        return [c for c in self.chapters if c.name[:2] in {f"{n:02}" for n in numbers}]

    def _onward(self) -> Menu:
        name, _, board = self.progress.get("place", "").partition("#")
        stopped = next((chapter for chapter in self.chapters if chapter.name == name), None)
        chapter = stopped or self._chapters(PARTS["schafkopf"])[0]
        link = f"{chapter.name}.ipynb" + (f"#board-{board}" if stopped and board.isdigit() else "")
        title = Message("map.continue" if stopped else "map.begin")
        return Menu("", (Tile(title, link=link, note=chapter.title, chosen=True),))

    def _tile(self, chapter: Chapter) -> Tile:
        tile = Tile(chapter.title, link=f"{chapter.name}.ipynb")
        tile = replace(tile, note=Message(f"chapter.n{chapter.name[:2]}"))
        if not chapter.exercises or int(chapter.name[:2]) in PARTS["more"]:
            return tile
        most = 3 * chapter.exercises
        stars = min(sum(self.progress.stars_in(chapter.name)), most)
        figures = [Message("map.stars", stars=stars, most=most)]
        skills = [topic for topic, lesson in TOPICS.items() if lesson == chapter.name]
        if any(self.progress.level(skill) is not None for skill in skills):
            figures += [Message("map.mastery", share=fmean(map(self.progress.mastery, skills)))]
        return replace(tile, share=stars / most, figure=joined(*figures))
