"""Finds a move or a contract by any name that the product prints for it, or that players use."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import product
from typing import Generic, TypeVar

from cardlib.cards.words import fillers, fold, typed_words
from cardlib.message import Message
from cardlib.text import LANGUAGES, PACKS, Voice

_T = TypeVar("_T")
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


def _key(text: str) -> str:
    """What is left of a name without its articles, spaces, letter case and umlauts."""
    words = [word for word in map(fold, typed_words(text)) if word not in fillers()]
    return re.sub(r"(?<=[aou])e", "", "".join(words))


class Names(Generic[_T]):
    """A table of things. `str` of a thing is its code, which is found without any catalogue.

    `spoken` has what else players say, parted by commas. A name with a number is listed with 1.
    """

    def __init__(
        self, printed: Iterable[tuple[_T, Message]], spoken: Mapping[_T, str] | None = None
    ) -> None:
        self._printed, self._spoken = tuple(printed), spoken or {}
        self.by_code = {str(thing): thing for thing, _ in self._printed}

    @cached_property
    def _by_key(self) -> dict[str, _T]:
        voices = [Voice(language, pack) for language, pack in product(LANGUAGES, PACKS)]
        names = [(name, thing) for thing, said in self._spoken.items() for name in said.split(",")]
        names += [(say(name), thing) for thing, name in self._printed for say in voices]
        return {_key(name): thing for name, thing in (*names, *self.by_code.items())}

    def find(self, text: str) -> _T | None:
        return self.by_code.get(text) or self._by_key.get(_key(text))

    def find_numbered(self, text: str) -> tuple[_T | None, int]:
        """The thing as it is listed, and the number that was typed in place of its 1."""
        number = _NUMBER.search(text)
        return self.find(_NUMBER.sub("1", text, count=1)), int(number[0]) if number else 0
