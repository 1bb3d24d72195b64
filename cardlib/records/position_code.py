"""A position as a short code: the deal, the moves so far, and whose hands are shown.

A code is one number; see `saving.Digits`. Each game spells its own part of it.
"""

from __future__ import annotations

import re
import zlib

from cardlib.game import AnyState, game_named, game_of
from cardlib.game.saving import FLAG, Digits
from cardlib.message import BadInput, Message, quoted

VERSIONS = "123"
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no I, L, O or U
LONGEST = 300

GAMES = ("schafkopf", "grobhaeusern", "quodlibet")  # their order is part of version 1
MOST_MOVES = 200
Position = tuple[tuple[AnyState, ...], frozenset[int]]


def _spell(
    digits: Digits, state: AnyState | None, shown: frozenset[int], undealt: bool
) -> Position:
    """Writes this state's position or, without one, reads the position that the digits hold."""
    saved = game_named(digits.pick(GAMES, state and state.game)).saved
    undealt = digits.version >= 2 and bool(saved.undealt_field) and digits.pick(FLAG, undealt)
    write = saved.write if undealt else saved.write_for_code
    rules, deal = saved.spell(digits, *(write(state) if state else ({}, {})))
    if undealt:
        deal[saved.undealt_field] = digits.deck(saved.undealt_needed(state) if state else None)
    moves = [str(move) for move in saved.moves(state)] if state else []
    states: list[AnyState] = [saved.read(rules, deal)]
    seats = [seat for seat in range(len(states[0].hands)) if digits.pick(FLAG, seat in shown)]
    for number in range(digits.pick(range(MOST_MOVES), len(moves))):
        now = states[-1]
        options = sorted(saved.known_moves(digits.version) & set(map(str, saved.options(now))))
        if not options:
            raise BadInput(Message("move.deal_over"))
        move = digits.pick(options, moves[number] if state else None)
        states.append(now.play(saved.read_move(now, move)))
    return tuple(states), frozenset(seats)


def _check(text: str) -> str:
    first, second = divmod(zlib.crc32(text.encode()) % 1024, 32)
    return ALPHABET[first] + ALPHABET[second]


def encode(state: AnyState, shown: frozenset[int] = frozenset(), undealt: bool = False) -> str:
    """With `undealt`, whoever plays on from the code is dealt the same cards."""
    saved = game_of(state).saved
    undealt = undealt and saved.undealt_needed(state) is not None
    digits = Digits(version=max(saved.version(state), 2 if undealt else 1))
    _spell(digits, state, shown, undealt)
    text, number = str(digits.version), digits.number
    while number:
        number, digit = divmod(number, 32)
        text += ALPHABET[digit]
    return "-".join(re.findall(".{1,4}", text + _check(text)))


def decode(code: str) -> Position:
    """Every state up to the position, and the seats whose hands are shown."""
    text = re.sub(r"[\s\-–—]", "", code.upper()).translate(str.maketrans("OIL", "011"))
    mistyped = BadInput(Message("code.mistyped", text=quoted(code)))
    if not 3 < len(text) < LONGEST or set(text) - set(ALPHABET) or _check(text[:-2]) != text[-2:]:
        raise mistyped
    if text[0] not in VERSIONS:
        raise BadInput(Message("code.newer"))
    number = sum(ALPHABET.index(c) * 32**place for place, c in enumerate(text[1:-2]))
    digits = Digits(number, int(text[0]))
    try:
        position = _spell(digits, None, frozenset(), False)
    except BadInput:
        raise mistyped from None
    if digits.number:
        raise mistyped
    return position
