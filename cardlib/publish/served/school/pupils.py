"""A pupil's routes: joining, getting their progress back, and telling the class what they do."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, urlencode

from jupyter_server.base.handlers import JupyterHandler
from tornado.web import authenticated

from cardlib.game.files import Json
from cardlib.message import BadInput, Message
from cardlib.publish.served.school.guards import ClassHandler, Refusal, pupil_of
from cardlib.publish.served.school.store import Pupil
from cardlib.publish.served.school.teachers_key import is_teacher
from cardlib.publish.served.visitors import visitor_of
from cardlib.teaching.classroom.answers import Answered
from cardlib.teaching.classroom.hand_in import LONGEST_NAME, nickname
from cardlib.teaching.tutor.entries import is_id, is_time
from cardlib.text import folder_language

REMEMBERED_DAYS = 365
VOTE_WORDS = ("vote_choose", "vote_counted", "vote_sending", "vote_again", "hide")
WORDS = ("send_here", "sent", "unsent", *VOTE_WORDS)


def join_address(handler: Any, notebook: str) -> str | None:
    """Where a visitor must go before they may open this lesson, if anywhere."""
    if not handler.settings["group"] or is_teacher(handler) or pupil_of(handler):
        return None
    query = {
        "language": folder_language(PurePosixPath(notebook).parent),
        "next": handler.request.uri,
    }
    return f"{handler.base_url}class/join?{urlencode(query)}"


class JoinHandler(ClassHandler, JupyterHandler):
    """Like a lesson, it needs the join link's token."""

    async def prepare(self) -> None:  # type: ignore[override]
        self.guard()
        await JupyterHandler.prepare(self)

    @authenticated
    def get(self) -> None:
        wanted = self.get_query_argument("next", "")
        if not wanted.startswith(f"{self.base}voila/render/"):
            wanted = self.base
        pupil, learners = pupil_of(self), self.group.store.learners()
        taken = [name for name, owner in learners.items() if pupil and owner != pupil.id]
        self.page("join.html", pupil=pupil, wanted=wanted, longest=LONGEST_NAME, taken=taken)

    @authenticated
    def post(self) -> None:
        match self.message():
            case {"name": str(name)}:
                secret = self._named(name).secret
            case {"code": str(code)}:
                secret = self.group.admit(self._returning(code)).secret
            case {"leave": _}:
                secret = ""
            case _:
                raise Refusal(400, "unreadable")
        self.remember("pupil", secret, REMEMBERED_DAYS)
        self.finish({})

    def _named(self, typed: str) -> Pupil:
        """Pupils who come back also type their code or their nickname here, and need no new row."""
        store, name = self.group.store, nickname(typed)
        if store.get("closed"):
            raise Refusal(403, "closed")
        self.settings["limits"]["joins"].use(self.request.remote_ip)
        if pupil := store.with_code(name) or store.with_code(name.rpartition(" ")[2]):
            return self.group.admit(pupil)
        if any(name.casefold() == each.name.casefold() for each in store.pupils()):
            raise Refusal(409, "name_taken", name=name)
        with store.db:
            return store.add(name)

    def _returning(self, code: str) -> Pupil:
        typos, guesses = self.settings["limits"]["typos"], self.settings["limits"]["guesses"]
        typos.check(browser := visitor_of(self))
        guesses.check(self.request.remote_ip)
        if pupil := self.group.store.with_code(code):
            return pupil
        typos.use(browser)
        guesses.use(self.request.remote_ip)
        raise Refusal(403, "wrong_code")


class SyncHandler(ClassHandler):
    """A reply is the acknowledgement: it is written only after the commit."""

    def _pupil(self) -> Pupil:
        if (pupil := pupil_of(self)) is None:
            raise Refusal(401, "not_joined")
        self.settings["limits"]["messages"].use(pupil.id)
        return pupil

    def _copy(self, pupil: Pupil, since: int) -> dict[str, Any]:
        store = self.group.store
        progress, revision = store.stored(pupil.id, since), store.revision(pupil.id)
        return {"progress": progress, "revision": revision, "run": self.group.run}

    def get(self) -> None:
        words = {word: self.say(Message(f"class.{word}")) for word in WORDS}
        if is_teacher(self):
            self.finish({"teacher": True, "words": words})
            return
        pupil = self._pupil()
        own = {"owner": pupil.learner, "name": pupil.name, "words": words}
        self.finish(own | self._copy(pupil, since=-1))

    def post(self) -> None:
        pupil, message = self._pupil(), self.message()
        match message:
            case {"owner": str(owner)} if self.group.store.learners().get(owner) != pupil.id:
                raise Refusal(401, "not_joined")  # another pupil has taken over this browser
            case {"owner": str(), "found": dict(found)}:
                self.group.take_over(pupil.id, found)
                self.finish({})
            case {"owner": str(), "answers": list(given), "progress": dict(sent)}:
                self.finish(self._exchange(pupil, list(map(_answer, given)), sent, message))
            case _:
                raise Refusal(400, "unreadable")

    def _exchange(
        self, pupil: Pupil, answers: list[Answered], sent: Json, message: Json
    ) -> dict[str, object]:
        """What cannot be kept does not stop the rest, so a vote and a sending still arrive."""
        group, merged, refused = self.group, {}, {}
        lesson = "".join(filter(str.isprintable, str(message.get("lesson", ""))[:100]))
        parts: dict[str, Callable[[], None]] = {
            "lesson": lambda: group.see(pupil.id, lesson),
            "answers": lambda: group.take_answers(pupil.id, answers),
            "progress": lambda: merged.update(group.take_progress(pupil.id, sent)),
            "vote": lambda: self._cast(pupil, message.get("vote")),
        }
        for name, take in parts.items():
            try:
                take()
            except BadInput as error:
                refused[name] = self.say(error.reason)
            except sqlite3.Error as error:
                refused[name] = self.say(Message("class.not_saved", why=str(error)))
        since = message.get("since")
        copy = self._copy(pupil, since if is_time(since) else -1)
        copy["progress"] |= merged
        vote = self._vote(pupil, message.get("paper"))
        return {**copy, "refused": refused, "vote": vote, "go": self._destination()}

    def _cast(self, pupil: Pupil, vote: Json) -> None:
        match vote:
            case [str(vote_id), int(choice)]:
                self.group.front.cast(pupil.id, vote_id, choice)

    def _vote(self, pupil: Pupil, shown: Json) -> dict[str, object] | None:
        if (vote := self.group.front.vote) is None:
            return None
        paper = None if shown == vote.id else vote.papers.get(self.say.language)
        choice = self.group.store.votes(vote.id).get(pupil.id)
        return {"id": vote.id, "paper": paper, "choice": choice}

    def _destination(self) -> dict[str, str] | None:
        sending = self.group.front.sending
        notebook = sending and self.group.front.translated(sending.notebook, self.say.language)
        if not (sending and notebook):
            return None
        address = f"{self.base}voila/render/{quote(notebook)}?{sending.query}"
        return {"id": sending.id, "address": address.removesuffix("?")}


def _answer(given: Json) -> Answered:
    match given:
        case [own_id, str(topic), bool(right), bool(first), *time] if is_id(own_id):
            if len(time) <= 1 and all(map(is_time, time)):
                return Answered(own_id, topic, right, first, *time)
    raise Refusal(400, "unreadable")
