"""What a board tells the class that its page belongs to. The browser passes it on."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlencode

from cardlib.boards.render.classroom import voting_paper
from cardlib.boards.render.painter import Painter
from cardlib.message import BadInput
from cardlib.teaching.classroom.answers import Answered
from cardlib.teaching.classroom.poll import Poll
from cardlib.teaching.classroom.projector import Projector, query_of
from cardlib.teaching.scene.activity import Activity
from cardlib.text import LANGUAGES, Voice


def report(activity: Activity, answer: Answered | None, voice: Voice) -> dict[str, object]:
    if answer:
        return {"answer": list(answer)}
    if not isinstance(activity, Poll | Projector):
        return {}
    told: dict[str, object] = {"vote": None}
    if isinstance(activity, Poll) and not activity.revealed:
        told["vote"] = _vote(activity, voice)
    with suppress(BadInput):  # a few records do not fit a code
        told["query"] = urlencode(query_of(activity))
    return told


def _vote(poll: Poll, voice: Voice) -> dict[str, object]:
    scene = poll.scene()
    papers = {
        language: str(voting_paper(Painter(scene, replace(voice, language=language))))
        for language in (LANGUAGES if poll.voting else ())
    }
    vote = {"poll": poll.id, "id": poll.asking, "options": len(poll.answers)}
    return {**vote, "papers": papers, "open": poll.voting}
