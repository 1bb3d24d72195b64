"""The forms for a hand from a real table, finished or not."""

from __future__ import annotations

from cardlib.games.schafkopf import Rules, Tariff
from cardlib.games.schafkopf.contracts import contract_from_text
from cardlib.games.schafkopf.played import read_line
from cardlib.lessons.schafkopf.typed_deal import typed_deal
from cardlib.lessons.schafkopf.typed_view import typed_view
from cardlib.message import Message, Seat
from cardlib.teaching.scene.parts import Options, Setting
from cardlib.teaching.scene.settings import SettingsForm
from cardlib.teaching.table.record_viewer import RecordViewer, viewer_with
from cardlib.teaching.table.sharing import opened
from cardlib.teaching.table.what_now import WhatNow
from cardlib.text import from_outside

_UNKNOWN = -1  # a list's value cannot be None


def _seats(unknown: str) -> Options:
    named = {seat: from_outside(Message("typed.seat", seat=Seat(seat))) for seat in range(4)}
    return dict([(_UNKNOWN, Message(unknown)), *named.items()])


def _known(seat: int) -> int | None:
    return None if seat == _UNKNOWN else seat


def _finished(
    contract: str, declarer: int, forehand: int, tricks: str, tariff: bool
) -> RecordViewer:
    rules = Rules(Tariff() if tariff else None)
    if states := read_line(tricks, rules) or read_line(contract, rules):
        return viewer_with(states)
    named = contract_from_text(contract)
    return viewer_with(typed_deal(named, _known(declarer), _known(forehand), tricks, rules))


def _unfinished(
    contract: str, declarer: int, forehand: int, own_cards: str, so_far: str, short_pack: bool
) -> WhatNow:
    named, rules = contract_from_text(contract), Rules(Tariff(), short=short_pack)
    return WhatNow(typed_view(named, _known(declarer), _known(forehand), own_cards, so_far, rules))


_CONTRACT = Setting("contract", example="rufer G")
_FOREHAND = Setting("forehand", _seats("typed.from_cards"))
FINISHED_HAND = SettingsForm(
    (
        _CONTRACT,
        Setting("declarer", _seats("typed.from_cards")),
        _FOREHAND,
        Setting("tricks", example="EO H7 SU HK\nGO HU H8 H9\n…"),
        Setting("tariff"),
    ),
    "take_deal",
    _finished,
)
SHARED_HAND = SettingsForm(
    (Setting("code", example="1Q4V-…"),), "show_code", lambda code: viewer_with(*opened(code))
)
UNFINISHED_HAND = SettingsForm(
    (
        _CONTRACT,
        Setting("declarer", _seats("typed.not_chosen")),
        _FOREHAND,
        Setting("own_cards", example="HO EU HA EA E9 G7 S8"),
        Setting("so_far", example="EO H7 SU HK\nGO HU"),
        Setting("short_pack"),
    ),
    "what_now",
    _unfinished,
)
