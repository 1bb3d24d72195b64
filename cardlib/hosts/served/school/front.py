"""What the teacher does from the front of the class: holding a vote, and sending everyone."""

from __future__ import annotations

import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from cardlib.hosts.served.school.store import Store
from cardlib.message import BadInput, Message

VOTE_S = 90  # since the projector was; a browser lets a hidden tab speak once a minute
SENT_S = 600  # for which a latecomer still follows


@dataclass(frozen=True)
class Vote:
    id: str
    options: int
    papers: Mapping[str, str]  # what the tablets show, by language
    heard: float


@dataclass(frozen=True)
class Sending:
    id: str
    notebook: str
    query: str
    at: float


class Front:
    def __init__(self, store: Store, root: Path) -> None:
        self.store, self.root = store, root
        self._vote: Vote | None = None
        self._sending: Sending | None = None

    @property
    def vote(self) -> Vote | None:
        """The one that is open."""
        return self._vote if self._vote and time.time() - self._vote.heard < VOTE_S else None

    def hold_vote(
        self, poll: str, options: int, papers: Mapping[str, str], voting: bool
    ) -> tuple[int, list[int]]:
        """The projector repeats this, so a vote outlasts a restart. Another day has new votes."""
        vote = f"{date.today()}/{poll}"
        if voting:
            self._vote = Vote(vote, options, papers, time.time())
        elif self._vote and self._vote.id == vote:
            self._vote = None
        choices = list(self.store.votes(vote).values())
        spread = [] if voting else [choices.count(option) for option in range(options)]
        return len(choices), spread

    def cast(self, pupil: int, vote: str, choice: int) -> None:
        if not (self.vote and self.vote.id == vote and 0 <= choice < self.vote.options):
            raise BadInput(Message("class.vote_closed"))
        with self.store.db:
            self.store.vote(pupil, vote, choice)

    def send(self, notebook: str, query: str) -> None:
        self._sending = Sending(secrets.token_hex(4), notebook, query, time.time())

    @property
    def sending(self) -> Sending | None:
        return self._sending if self._sending and time.time() - self._sending.at < SENT_S else None

    def translated(self, notebook: str, language: str) -> str | None:
        """The served notebook in this language if there is one, or else as it is."""
        folder, _, name = notebook.rpartition("/")
        twin = "/".join(filter(None, (folder.rpartition("/")[0], language, name)))
        return next((each for each in (twin, notebook) if (self.root / each).is_file()), None)
