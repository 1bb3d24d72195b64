"""CSV that a spreadsheet opens as it was meant, with people's names kept as text."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence

from cardlib.cards.words import fold

SEPARATORS = {"de": ";"}  # where the comma is the decimal mark
_MONTHS = """january february march april may june july august september october november december
    januar jänner februar feber märz maerz mrz mai juni juli sept oktober dezember"""
_DAYS = """monday tuesday wednesday thursday friday saturday sunday
    montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag"""
# The words that a spreadsheet may read as a value, in English and German.
_VALUES = {
    *(form for month in fold(_MONTHS).split() for form in (month, month[:3])),
    *_DAYS.split(),
    *("true", "false", "wahr", "falsch", "inf", "infinity", "nan"),
}


def as_text(name: str) -> str:
    """Quotation marks do not stop a spreadsheet from reading a formula, number, date or truth."""
    words = re.findall(r"\w+", fold(re.sub(r" \(\d+\)$", "", name)))
    is_value = _VALUES.issuperset(words) or any(map(str.isdigit, "".join(words)))
    plain = name[:1].isalpha() and "=" not in name and not is_value
    return name if plain else f"'{name}"


def as_sentence(text: str) -> str:
    """It is no date or number, but may have a name in it that begins a formula."""
    return text if text[:1].isalpha() and "=" not in text else f"'{text}"


def csv_text(lines: Iterable[Sequence[object]], language: str) -> str:
    text = io.StringIO()
    separator = SEPARATORS.get(language, ",")
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(lines)
    return "\ufeff" + text.getvalue()  # without the mark, Excel garbles umlauts
