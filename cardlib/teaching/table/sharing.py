"""A finished deal as a link. The link holds all of it, so no file and no server keeps anything."""

from __future__ import annotations

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode, urlsplit

from cardlib.game import AnyState
from cardlib.message import BadInput, Message
from cardlib.records import position_code
from cardlib.teaching.scene.actions import Action, UnknownAction, Verb
from cardlib.teaching.scene.activity import Activity
from cardlib.teaching.scene.parts import Feedback, Scene, Share, control

OPENING_PAGE = "24-own-hands"
_FIELD = "deal"


def opening_page(address: str) -> str:
    """The page that opens links, beside the one at this address.

    It has no query: a server's token would let in whomever the link is passed on to.
    """
    page = urlsplit(address)._replace(query="")
    folder, _, name = page.path.rpartition("/")
    ending = "ipynb" if name.endswith(".ipynb") else "html"
    return page._replace(path=f"{folder}/{OPENING_PAGE}.{ending}").geturl() if address else ""


def code_in(address: str) -> str | None:
    """None if it is no link to a deal, nor the beginning of one."""
    fields = parse_qsl(urlsplit(address).query, keep_blank_values=True)
    return next((code for name, code in fields if name and _FIELD.startswith(name)), None)


def opened(text: str) -> tuple[tuple[AnyState, ...], int]:
    """Every state of the deal in a link or its code, and the seat of whoever shared it."""
    code = code_in(text) if "?" in text else text
    try:
        # A message may have left its full stop or bracket on the link.
        states, shown = position_code.decode(re.sub(r"[.,;!)>\]\"']", "", code or ""))
    except BadInput as error:
        if error.reason.key == "code.newer":
            raise
        raise BadInput(Message("share.cut_short")) from None
    if states[-1].to_act is not None:
        raise BadInput(Message("share.cut_short"))
    return states, min(shown, default=0)


@dataclass(frozen=True)
class Sharing(Activity):
    parent: Activity
    state: AnyState
    seat: int
    page: str  # that opens links; empty where others cannot reach one

    def act(self, action: Action, value: str = "") -> Activity:
        if action.verb is not Verb.CLOSE:
            raise UnknownAction(action)
        return self.parent

    def at_stake(self) -> Message | None:
        return self.parent.at_stake()

    def scene(self) -> Scene:
        code = position_code.encode(self.state, frozenset({self.seat}))
        link = self.page and f"{self.page}?{urlencode({_FIELD: code})}"
        return Scene(
            Message("share.prompt"),
            blocks=(Share("" if link else code, link, can_copy=True),),
            feedback=Feedback((Message("share.by_link" if link else "share.by_code"),)),
            controls=(control(Verb.CLOSE, primary=True),),
        )
