"""The browser that keeps the progress: who else uses it, and how safely it keeps things."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from cardlib.message import Message
from cardlib.teaching.scene.actions import Action, Verb
from cardlib.teaching.scene.parts import Menu, Scene, Tile, control
from cardlib.teaching.tutor.progress import Progress


@dataclass(frozen=True)
class Browser:
    learner: str = ""  # the id under which it keeps this page's progress
    others: Mapping[str, Progress] = field(default_factory=dict)  # by their ids
    keeps: bool = True  # its storage works
    lasting: bool = True  # it has promised not to clear that by itself


def with_other_learners(scene: Scene, browser: Browser, progress: Progress) -> Scene:
    """The ways to a fresh start, and back to whoever has made way."""
    leave = (control(Verb.SOMEONE_ELSE),) if progress.entries else ()
    tiles = tuple(_tile(*other) for other in browser.others.items() if other[1].entries)
    back = (Menu(Message("map.others"), tiles),) if tiles else ()
    return replace(scene, controls=(*scene.controls, *leave), below=(*back, *scene.below))


def _tile(learner: str, progress: Progress) -> Tile:
    signed = [key for key in progress.entries if key.startswith("homework/")]
    stars = sum(n for key, n in progress.entries.items() if key.startswith("stars/"))
    title = Message("map.nameless")
    if signed:
        last = max(signed, key=lambda key: progress.history(key)[-1].at)
        title = Message("map.named", name=progress.get(last)["name"])
    return Tile(title, Action(Verb.SOMEONE_ELSE, learner), note=Message("map.earned", stars=stars))


def with_file_offered(scene: Scene) -> Scene:
    feedback = replace(scene.feedback, said=(*scene.feedback.said, Message("map.not_lasting")))
    return replace(scene, feedback=feedback, controls=(*scene.controls, control(Verb.EXPORT)))
