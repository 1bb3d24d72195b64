"""The teacher's routes, all behind the class's key."""

from __future__ import annotations

import asyncio
import os
import re
import time
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

import segno

from cardlib.boards.jupyter.host import ORIGIN
from cardlib.message import BadInput
from cardlib.publish.launch import is_loopback
from cardlib.publish.served.school.front import PROJECTOR, Vote
from cardlib.publish.served.school.guards import ClassHandler, Refusal, templates
from cardlib.publish.served.school.overview import lessons, overview
from cardlib.publish.served.school.teachers_key import from_key, has_key, is_proven_teacher
from cardlib.teaching.classroom import bundle, results
from cardlib.teaching.classroom.assignment import assignable, lesson_number, read_assignment
from cardlib.teaching.classroom.poll import LETTERS
from cardlib.teaching.tutor.course import NOTEBOOKS, ON_OFFER, chapters

HOMEWORK = "19a-homework.ipynb"
PARTS = ("fault", "now", "beliefs", "grid", "tournaments", "pupils")


class TeacherHandler(ClassHandler):
    def prepare(self) -> None:
        if not is_proven_teacher(self):
            raise Refusal(403, "teachers_only")
        self.guard()

    def served(self, name: str) -> str | None:
        """The path of this notebook, if it is served."""
        paths = lessons(self.group.root, self.say.language)
        return next((path for path in paths if path.rpartition("/")[2] == name), None)

    def link(self, name: str) -> str | None:
        """Ready for a query. With the token, it opens in a browser that has not joined."""
        path, token = self.served(name), self.settings["class_token"]
        start = f"token={token}&" if token else ""
        return path and f"{self.base}voila/render/{quote(path)}?{start}"

    def parts(self) -> dict[str, str]:
        values = self.context() | overview(self.group, self.say.language)
        macros: Any = templates().get_template("parts.html")
        module = macros.make_module({**values, "projector": self.link(PROJECTOR)})
        return {part: getattr(module, f"{part}_part")() for part in PARTS}


class PageHandler(TeacherHandler):
    def prepare(self) -> None:
        """The key stays neither in the address bar nor in a cookie."""
        if has_key(self):
            self.remember("teacher", from_key(self, "cookie"), None)
            query = urlencode({"language": self.say.language, "proof": from_key(self, "proof")})
            self.redirect(f"{self.base}class/teacher?{query}")
        else:
            super().prepare()

    def get(self) -> None:
        language = self.say.language
        course = assignable(chapters(NOTEBOOKS / language))
        self.page(
            "teacher.html",
            parts=self.parts(),
            proof=from_key(self, "proof"),
            name=self.group.store.path.resolve().parent.name,
            today=time.strftime("%Y-%m-%d"),
            lessons=lessons(self.group.root, language),
            home=self.served(self.settings["home"].rpartition("/")[2]),
            course={lesson_number(chapter.name): chapter.title for chapter in course},
            games=ON_OFFER,
            projector=self.link(PROJECTOR),
            site=self.group.store.get("site"),
            closed=bool(self.group.store.get("closed")),
        )


class InvitationHandler(TeacherHandler):
    def get(self) -> None:
        """For the projector, on which the terminal would show the secret link too."""
        token = self.settings["class_token"]
        # A server on loopback can be reached by tablets only through a proxy, as this page was.
        origins = (os.environ[ORIGIN], f"{self.request.protocol}://{self.request.host}")
        reachable = [each for each in origins if not is_loopback(urlsplit(each).hostname or "")]
        link = (reachable or origins)[0] + self.base + (f"?token={token}" if token else "")
        picture = reachable and segno.make(link).svg_data_uri(omitsize=True, light="#fff")
        self.page("invitation.html", link=link, picture=picture, projector=self.link(PROJECTOR))


class LiveHandler(TeacherHandler):
    def get(self) -> None:
        self.finish(self.parts())


class SheetHandler(TeacherHandler):
    def get(self) -> None:
        self.set_header("Content-Type", "text/csv; charset=utf-8")
        name = f"class-{time.strftime('%Y-%m-%d')}-{self.say.language}.csv"
        self.set_header("Content-Disposition", f'attachment; filename="{name}"')
        self.finish(results.spreadsheet(self.group.rows(), self.say))


class FileHandler(TeacherHandler):
    most_bytes = bundle.MOST_BYTES + 1  # enough to say why it is refused

    async def post(self) -> None:
        data = self.request.body
        if not bundle.is_zip(data):
            self.finish({"said": self.say(self.group.take_file(data))})
            return
        outcomes = []
        for name, read in bundle.files_in(data):
            await asyncio.sleep(0)  # the tablets are served meanwhile
            try:
                outcomes.append({"name": name, "said": self.say(self.group.take_file(read()))})
            except BadInput as error:
                outcomes.append({"name": name, "refusal": self.say(error.reason)})
        self.finish({"files": outcomes})


class RowHandler(TeacherHandler):
    def post(self) -> None:
        match self.message():
            case {"rename": int(pupil), "name": str(name)}:
                self.group.rename(pupil, name)
            case {"merge": int(other), "into": int(kept)}:
                self.group.merge(other, kept)
            case {"file": int(file), "into": int(pupil)}:
                self.group.give_file(file, pupil)
            case _:
                raise Refusal(400, "unreadable")
        self.finish({})


class OrderHandler(TeacherHandler):
    def post(self) -> None:
        group, reply = self.group, {}
        match self.message():
            case {
                "poll": str(poll),
                "id": str(vote),
                "options": int(options),
                "papers": dict(papers),
                "open": bool(voting),
            }:
                reply = self._hold(Vote(poll, vote, min(options, len(LETTERS)), papers, voting))
            case {"leave_vote": str(vote)}:
                group.front.leave_vote(vote)
            case {"end_vote": str(vote)}:
                group.front.end_vote(vote)
            case {"notebook": str(notebook), **rest}:
                self._send(notebook, str(rest.get("query", "")))
            case {"task": "lessons"}:
                raise Refusal(400, "tick_a_lesson")
            case {"task": str(task), "site": str(site)}:
                return self._assign(task, site.strip())
            case {"closed": bool(closed)}:
                with group.store.db:
                    group.store.set("closed", "yes" if closed else "")
            case {"erase": "all"}:
                group.erase(None)
            case {"erase": int(pupil)}:
                group.erase(pupil)
            case _:
                raise Refusal(400, "unreadable")
        self.finish(reply)
        return None

    def _hold(self, told: Vote) -> dict[str, object]:
        vote = self.group.front.hold_vote(told)
        tally = (len(self.group.present()), *self.group.front.count(vote))
        return {"poll": vote.poll, "vote": vote.id, "open": vote.open, "tally": tally}

    def _send(self, notebook: str, query: str) -> None:
        if not (notebook.endswith(".ipynb") and self.group.front.translated(notebook, "")):
            raise Refusal(400, "no_lesson")
        self.group.front.send(notebook, query)

    def _assign(self, typed: str, site: str) -> None:
        """The assignment's word, its link on the live site, and how to send the class to it."""
        task, store = read_assignment(typed, self.group.course), self.group.store
        if site and not site.lower().startswith(("http://", "https://")):
            site = f"https://{site}"
        with store.db:
            store.set("site", site)
        page = f"{self.say.language}/{HOMEWORK.removesuffix('.ipynb')}.html?task={task}"
        root = re.sub(r"(/(en|de))?(/[^/]*\.html.*|/)?$", "", site, count=1, flags=re.S)
        self.finish(
            {
                "task": str(task),
                "link": site and f"{root}/{page}",
                "notebook": self.served(HOMEWORK),
            }
        )
