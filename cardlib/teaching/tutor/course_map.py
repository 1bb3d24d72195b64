"""The course with the learner's stars, and the way to take them elsewhere."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity, Effect
from cardlib.teaching.scene.parts import Button, Feedback, Menu, Scene, Tile, Tone, control
from cardlib.teaching.tutor.accuracy import your_play
from cardlib.teaching.tutor.course import GAMES, Chapter
from cardlib.teaching.tutor.progress import Remembering
from cardlib.teaching.tutor.ways import has_begun, ways_back, ways_in


@dataclass(frozen=True)
class CourseMap(Remembering):
    chapters: tuple[Chapter, ...]
    own_lessons: Callable[[], Iterable[str]]  # another course's may lie in the same browser
    practise: Callable[[Remembering], Activity]  # the idea that costs most, and then back here
    last: Verb = Verb.KEEP

    @property
    def personal(self) -> bool:
        return self.last is not Verb.ERASE

    def act(self, action: Action, value: str = "") -> Activity:
        match action.verb:
            case Verb.CURE:
                return self.practise(replace(self, last=Verb.KEEP))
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
        known = has_begun(self.progress)
        ways = (ways_back(self.chapters, self.progress),) if known else ways_in(self.chapters)
        lessons = [each for each in self.chapters if each.for_learners]
        core = [each for each in lessons if each.role != "extra" and each.way != "table"]
        groups = {"ways.table": [each for each in lessons if each.way == "table"]}
        groups |= {f"game.{part}": [c for c in core if c.part == part] for part in (*GAMES, "more")}
        groups["map.extras"] = [each for each in lessons if each.role == "extra"]
        teaching = {"page.teachers": [each for each in self.chapters if each.role == "teachers"]}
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
            Message("ways.welcome" if known else "ways.begin"),
            menus=(*ways, *your_play(self.chapters, self.progress), *self._menus(groups)),
            below=self._menus(teaching),
            feedback=Feedback((said,), Tone.HINT if asking else Tone.NONE),
            controls=controls,
        )

    def _menus(self, groups: Mapping[str, list[Chapter]]) -> tuple[Menu, ...]:
        return tuple(
            Menu(Message(title), tuple(map(self._tile, group)))
            for title, group in groups.items()
            if group
        )

    def _tile(self, chapter: Chapter) -> Tile:
        tile = Tile(chapter.title, link=chapter.link, note=chapter.summary)
        if not chapter.exercises or not chapter.for_learners:
            return tile
        most = 3 * chapter.exercises
        stars = min(sum(self.progress.stars_in(chapter.name)), most)
        figure = Message("map.stars", stars=stars, most=most)
        return replace(tile, share=stars / most, figure=figure)
