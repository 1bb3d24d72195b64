"""What the teacher does from the front of the class: holding a vote, and sending everyone."""

from __future__ import annotations

import json
import secrets
import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from cardlib.message import BadInput, Message
from cardlib.publish.served.school.store import Store
from cardlib.teaching.classroom.projector import for_tablets

PROJECTOR = "20-classroom.ipynb"
VOTE_S = 90  # since the projector was heard; a browser lets a hidden tab speak once a minute
RELOAD_S = 20  # for which the tablets keep the question after the projector's page has gone
ABANDONED_S = 3600
SAVED_S = 30  # between two writes of a vote that has not changed
SENT_S = 600  # for which a latecomer still follows


@dataclass(frozen=True)
class Vote:
    """One asking of a poll. It is open, then closed, then ended, and never goes back."""

    poll: str
    id: str  # empty until the projector asks the tablets
    options: int
    papers: Mapping[str, str]  # what the tablets show, by language
    open: bool
    heard: float = 0


@dataclass(frozen=True)
class Sending:
    id: str
    notebook: str
    query: str
    at: float


class Front:
    def __init__(self, store: Store, root: Path) -> None:
        self.store, self.root = store, root
        saved = store.get("vote")
        self._vote = Vote(**json.loads(saved)) if saved else None
        self._shown_until = self._vote.heard + VOTE_S if self._vote else 0
        self._ended: set[str] = set()  # a second tab of the projector may still repeat these
        self._sending: Sending | None = None

    @property
    def _unfinished(self) -> Vote | None:
        return self._vote if self._vote and time.time() - self._vote.heard < ABANDONED_S else None

    @property
    def vote(self) -> Vote | None:
        """The one that the tablets show."""
        vote = self._unfinished
        return vote if vote and vote.open and time.time() < self._shown_until else None

    def hold_vote(self, told: Vote) -> Vote:
        """The projector repeats this, and follows the result: a new page takes up the old vote."""
        held, now = self._unfinished, time.time()
        if told.id in self._ended:
            return replace(told, open=False)
        if held and not told.id and told.poll == held.poll:
            vote = held
        elif held and told.id == held.id:
            vote = replace(held, open=held.open and told.open)
        elif told.id:
            vote = told
        else:
            return told
        if vote != held or now - vote.heard > SAVED_S:
            self._save(replace(vote, heard=now))
        if held and held.id != vote.id:
            self._ended.add(held.id)
        self._shown_until = now + VOTE_S
        return vote

    def leave_vote(self, vote: str) -> None:
        """The projector's page has gone, perhaps only to be loaded again."""
        if self._vote and self._vote.id == vote:
            self._shown_until = time.time() + RELOAD_S

    def end_vote(self, vote: str) -> None:
        if self._vote and self._vote.id == vote:
            self._save(None)
        self._ended.add(vote)

    def _save(self, vote: Vote | None) -> None:
        with self.store.db:
            self.store.set("vote", json.dumps(asdict(vote)) if vote else "")
        self._vote = vote

    def count(self, vote: Vote) -> tuple[int, list[int]]:
        """How many have voted and, once it is closed, how many for each option."""
        choices = list(self.store.votes(vote.id).values())
        spread = [] if vote.open else [choices.count(option) for option in range(vote.options)]
        return len(choices), spread

    def cast(self, pupil: int, vote: str, choice: int) -> None:
        held = self._unfinished
        if not (held and held.open and held.id == vote and 0 <= choice < held.options):
            raise BadInput(Message("class.vote_closed"))
        with self.store.db:
            self.store.vote(pupil, vote, choice)

    def send(self, notebook: str, query: str) -> None:
        """`query` is that of the teacher's page, with or without its question mark."""
        fields = dict(parse_qsl(query.removeprefix("?")))
        fields.pop("token", None)
        if Path(notebook).name == PROJECTOR or fields.keys() & {"code", "belief"}:
            step = {name: fields[name] for name in ("view", "step") if name in fields}
            fields = for_tablets(fields) | step
        self._sending = Sending(secrets.token_hex(4), notebook, urlencode(fields), time.time())

    @property
    def sending(self) -> Sending | None:
        return self._sending if self._sending and time.time() - self._sending.at < SENT_S else None

    def translated(self, notebook: str, language: str) -> str | None:
        """The served notebook in this language if there is one, or else as it is."""
        folder, _, name = notebook.rpartition("/")
        twin = "/".join(filter(None, (folder.rpartition("/")[0], language, name)))
        return next((each for each in (twin, notebook) if (self.root / each).is_file()), None)
