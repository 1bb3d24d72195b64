"""What a board tells the class that its page belongs to. The browser passes it on."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlencode

from cardlib import position_code
from cardlib.classroom.answers import Answered
from cardlib.classroom.poll import Poll
from cardlib.classroom.projector import Projector
from cardlib.message import BadInput
from cardlib.render.classroom import voting_paper
from cardlib.render.painter import Painter
from cardlib.scene.activity import Activity
from cardlib.text import LANGUAGES, Voice


def report(activity: Activity, answer: Answered | None, voice: Voice) -> dict[str, object]:
    if answer:
        return {"answer": list(answer)}
    if isinstance(activity, Poll) and not activity.revealed:
        scene = activity.scene()
        papers = {
            language: str(voting_paper(Painter(scene, replace(voice, language=language))))
            for language in LANGUAGES
        }
        vote = {"id": activity.id, "options": len(activity.answers), "papers": papers}
        return {"vote": {**vote, "open": activity.voting}}
    if isinstance(activity, Projector):
        with suppress(BadInput):  # a few records do not fit a code
            code = position_code.encode(activity.state, activity.shown, stock=True)
            return {"vote": None, "query": urlencode({"code": code})}
    return {"vote": None} if isinstance(activity, Poll | Projector) else {}
