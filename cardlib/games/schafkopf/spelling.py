"""Takes the name of a contract apart: its kind, its suit or ace, and Tout, in any order."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from cardlib.cards import parse_card
from cardlib.cards.words import GENDERED, by_word, fillers, fold, suit_words, typed_words
from cardlib.message import BadInput, Message
from cardlib.message.catalogues import LANGUAGES, catalogue

# What players say, beside the names under [kind] in the catalogues.
_KINDS = {"rufer": "rufspiel saurufer partnerspiel", "solo": "farbsolo"}
_WITH_A_SUIT = {"wenz": "farbwenz", "geier": "farbgeier"}
_CALLS = {"mit", "auf", "with", "ruf", "rufe", "ruft", "calls", "called"}
_TRUMPS = {"trumps", "trump", "trumpf"}
_IDLE = {"ich", "i", "spiel", "spiele", "play", "im", "ist", "is", "are", "on"}
_OPENING = re.compile(r"^(?:(?:ich |i )?(?:hae?tte?|hab|habe|hat|sagt|spielt) )?(?:an? )?")
_ACES = {nickname: code[0] for (_, nickname), code in GENDERED.items()}


class Spelling(NamedTuple):
    """What a text says, whether or not the rules allow it."""

    kind: str | None
    suit: str | None
    tout: bool
    call: bool  # it has a word such as "call" or "mit"
    trumps: bool  # it has a word such as "trumps"
    ace: bool  # the suit was given as its ace


def _printed(key: str) -> set[str]:
    """The words of a template in every language, without its fields."""
    templates = " ".join(catalogue(language).get(key, "") for language in LANGUAGES)
    return set(typed_words(fold(re.sub(r"\{.*?\}", " ", templates))))


@cache
def _kinds() -> dict[str, str]:
    kinds = [key.removeprefix("kind.") for key in catalogue("en") if key.startswith("kind.")]
    printed = {word: kind for kind in kinds for word in (kind, *_printed(f"kind.{kind}"))}
    return by_word(_KINDS) | printed


@cache
def _kind_pattern() -> re.Pattern[str]:
    """A kind may be joined to its suit (Herzsolo), or be parted itself (Sau-Spiel)."""
    words = sorted(_kinds(), key=len, reverse=True)
    patterns = [" ?".join(map(re.escape, word)) for word in words if word != "sie"]
    return re.compile("|".join([*patterns, r"\bsie\b"]))  # not the start of "Sieben"


@cache
def _call_words() -> set[str]:
    return _CALLS | _printed("auction.call") | _printed("contract.rufer")


@cache
def _joints() -> set[str]:
    printed = [_printed(f"contract.{kind}") for kind in _kinds().values()]
    return _IDLE.union(fillers(), _TRUMPS, _call_words(), *printed) - _kinds().keys()


def spelling(text: str) -> Spelling | None:
    """None if the text holds anything else."""
    rest, kind = " ".join(typed_words(fold(" ".join(typed_words(text))))), None
    if found := _kind_pattern().search(rest):
        kind = _kinds()[found[0].replace(" ", "")]
        rest = f"{_OPENING.sub('', rest[: found.start()])} {rest[found.end() :]}"
    rest, touts = re.subn("|".join(map(re.escape, _printed("contract.tout"))), " ", rest)
    words = rest.split()
    call, trumps = bool(_call_words() & {*words}), bool(_TRUMPS & {*words})
    named = " ".join(word for word in words if word not in _joints())
    suit, ace = suit_words().get(named), False
    if named in _ACES and kind in (None, "rufer"):  # no Ober is called: "Alte" is the ace here
        suit, ace = _ACES[named], True
    elif named and not suit:
        try:
            card = parse_card(named)
        except BadInput:
            return None
        if kind != "rufer" and (kind or trumps or not (call or card.rank == "A")):
            return None
        if card.rank != "A":
            raise BadInput(Message("call.not_an_ace", card=card))
        suit, ace = card.suit, True
    if kind and suit:
        kind = _WITH_A_SUIT.get(kind, kind)
    return Spelling(kind, suit, bool(touts), call, trumps, ace)
