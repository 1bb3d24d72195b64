"""The course with the learner's stars and skills, and the way to take them elsewhere."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Effect
from cardlib.teaching.scene.parts import Button, Feedback, Menu, Scene, Tile, Tone, control, joined
from cardlib.teaching.tutor.course import JUDGEMENT, TOPICS, Chapter
from cardlib.teaching.tutor.progress import Remembering


@dataclass(frozen=True)
class CourseMap(Remembering):
    chapters: tuple[Chapter, ...]
    own_lessons: Callable[[], Iterable[str]]  # another course's may lie in the same browser
    last: Verb = Verb.KEEP

    @property
    def personal(self) -> bool:
        return self.last is not Verb.ERASE

    def act(self, action: Action, value: str = "") -> CourseMap:
        match action.verb:
            case Verb.IMPORT:
                progress = self.progress.imported(value)
            case Verb.ERASE_ALL:
                progress = self.progress.erased(self.own_lessons())
            case Verb.EXPORT | Verb.ERASE | Verb.KEEP:
                progress = self.progress
            case _:
                raise UnknownAction(action)
        return replace(self, progress=progress, last=action.verb)

    def effect(self, action: Action) -> Effect | None:
        return self.progress.download() if action.verb is Verb.EXPORT else None

    def scene(self) -> Scene:
        parts = dict.fromkeys(chapter.part for chapter in self.chapters if chapter.part)
        controls: tuple[Button, ...] = (
            control(Verb.EXPORT, bool(self.progress.entries)),
            Button(Message("button.import"), Action(Verb.IMPORT), upload=True),
            control(Verb.ERASE, bool(self.progress.entries)),
        )
        asking = self.last is Verb.ERASE
        if asking:
            controls = (control(Verb.ERASE_ALL), control(Verb.KEEP, primary=True))
        said = Message(f"map.after_{self.last}")
        return Scene(
            Message("map.prompt"),
            menus=(self._onward(), *map(self._part, parts)),
            feedback=Feedback((said,), Tone.HINT if asking else Tone.NONE),
            controls=controls,
        )

    def _part(self, part: str) -> Menu:
        tiles = (self._tile(chapter) for chapter in self.chapters if chapter.part == part)
        return Menu(Message(f"game.{part}"), tuple(tiles))

    def _onward(self) -> Menu:
        name, _, board = self.progress.get("place", "").partition("#")
        stopped = next((chapter for chapter in self.chapters if chapter.name == name), None)
        chapter = stopped or next(each for each in self.chapters if each.for_learners)
        link = f"{chapter.name}.ipynb" + (f"#board-{board}" if stopped and board.isdigit() else "")
        title = Message("map.continue" if stopped else "map.begin")
        return Menu("", (Tile(title, link=link, note=chapter.title, chosen=True),))

    def _tile(self, chapter: Chapter) -> Tile:
        tile = Tile(chapter.title, link=f"{chapter.name}.ipynb", note=chapter.summary)
        if chapter.role == "extra":
            tile = replace(tile, note=Message("map.extra", summary=chapter.summary))
        if not chapter.exercises or not chapter.for_learners:
            return tile
        most = 3 * chapter.exercises
        stars = min(sum(self.progress.stars_in(chapter.name)), most)
        figures = [Message("map.stars", stars=stars, most=most)]
        skills = [topic for topic, lesson in TOPICS.items() if lesson == chapter.name]
        unmet = {skill for skill in skills if self.progress.level(skill) is None}
        if unmet != set(skills):
            # A matter of judgement counts only once it has been tried.
            optional = {topic for topics in JUDGEMENT.values() for topic in topics}
            skills = [skill for skill in skills if skill not in unmet & optional]
            share = sum(map(self.progress.mastery, skills)) / len(skills)
            figures += [Message("map.mastery", share=share)]
        return replace(tile, share=stars / most, figure=joined(*figures))
