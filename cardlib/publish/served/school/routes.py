"""What a class adds to the server."""

from __future__ import annotations

from typing import Any

from tornado.web import StaticFileHandler

from cardlib.boards.render import assets
from cardlib.publish.served.school import pupils, teacher
from cardlib.publish.served.school.guards import WEB, Limit


class Fresh(StaticFileHandler):
    """The browser asks whether its copy is still good, so an update reaches every tablet."""

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")
        if path.endswith(".js"):  # Windows may know another type for these
            self.set_header("Content-Type", "text/javascript")


def class_settings(language: str, token: str) -> dict[str, Any]:
    limits = {
        "messages": Limit(100, 10),  # of a pupil
        "typos": Limit(10, 60),  # of a browser, which can shed its cookie
        # A join can try a code too. In 45 minutes, a guesser's chance at 30 codes is 1 in 3,100.
        "guesses": Limit(150, 60),  # of an address, which a whole class may share
        "joins": Limit(60, 60),  # of an address
    }
    return {"class_language": language, "class_token": token, "limits": limits}


def class_routes(base_url: str) -> list[Any]:
    routes = {
        "join": pupils.JoinHandler,
        "sync": pupils.SyncHandler,
        "teacher": teacher.PageHandler,
        "teacher/invitation": teacher.InvitationHandler,
        "teacher/live": teacher.LiveHandler,
        r"teacher/results\.csv": teacher.SheetHandler,
        "teacher/file": teacher.FileHandler,
        "teacher/row": teacher.RowHandler,
        "teacher/order": teacher.OrderHandler,
    }
    files = (rf"{base_url}class/(\w+\.(?:js|css))", Fresh, {"path": str(WEB)})
    storage = (rf"{base_url}class/(storage\.js)", Fresh, {"path": str(assets.WEB)})
    pages = [(f"{base_url}class/{path}", handler) for path, handler in routes.items()]
    return [*pages, storage, files]
