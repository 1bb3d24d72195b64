"""Long input is read or refused as a whole. benchmarks/readers.py has the times."""

import cProfile
import json
from contextlib import suppress

import pytest

from cardlib import BadInput, records
from cardlib.cards import parse
from cardlib.cards.words import fold
from cardlib.game import split_moves
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.games.schafkopf.contracts import read_contract
from cardlib.lessons.schafkopf.typed_tricks import read_tricks
from cardlib.publish.prose import markdown, still_output
from cardlib.records import position_code
from cardlib.teaching.tutor.progress import Progress
from own_hands import LOG


def test_a_long_word_before_the_price_changes_nothing_in_a_log():
    padded = LOG.replace("Das Rufspiel kostet", "x" * 400_000 + " Das Rufspiel kostet")
    assert records.read_log(padded) == records.read_log(LOG)


def test_an_endless_line_of_cards_costs_a_log_only_that_hand():
    log = records.read_log(LOG.replace(" hat: ", " hat: " + "Herz Ober " * 1000, 1))
    assert [deal.number for deal in log.played] == [3]
    assert "is too long" in str(BadInput(log.skipped[0].reason))


def test_endless_doubling_costs_a_log_only_that_hand():
    log = records.read_log(LOG.replace("1 mal aufgedoppelt", "9 mal aufgedoppelt " * 5000))
    assert [deal.number for deal in log.played] == [3]


@pytest.mark.parametrize("game", [schafkopf, grobhaeusern, quodlibet])
def test_a_record_with_endless_moves_is_refused_for_its_length(game):
    record = json.loads(records.dumps(game.deal(seed=1))) | {"moves": "pass, " * 133_000}
    with pytest.raises(BadInput, match="is too long"):
        records.loads(json.dumps(record))


@pytest.mark.parametrize("read", [parse, split_moves, read_tricks, read_contract])
def test_endless_typing_is_refused_for_its_length(read):
    with pytest.raises(BadInput, match="is too long"):
        read("Herz Ober\n" * 4000)


def test_a_deal_with_every_raise_that_rules_can_allow_fits_a_record():
    rules = grobhaeusern.Rules(max_raise=100, max_raises=100)
    state = grobhaeusern.deal(seed=1, players=8, rules=rules)
    while state.to_act is not None:
        legal = set(map(str, state.legal_moves()))
        state = state.play(next(move for move in ("raise 100", "call", "stake") if move in legal))
    assert len(state.history) == 8 + 2 * 100 * 8  # the stakes, and each raise with seven calls
    assert records.loads(records.dumps(state)) == state


def test_any_run_of_accents_folds_away():
    assert fold("Gru" + "\u0308" * 50_000 + "\u0323" * 50_000 + "n") == "grun"


def test_an_endless_code_is_called_mistyped_in_a_short_message():
    with pytest.raises(BadInput, match="AAAA") as refusal:
        position_code.decode("A" * 1_000_000)
    assert len(str(refusal.value)) < 300


def test_a_picture_is_found_after_any_number_of_unfinished_ones(tmp_path):
    (tmp_path / "sow.png").write_bytes(b"sow")
    unfinished = "<img " * 200_000 + ">"
    shown = still_output(tmp_path, {"text/html": unfinished + '<img src="sow.png">'})
    assert shown == unfinished + '<img src="data:image/png;base64,c293">'


def test_a_heading_loses_its_anchor_whatever_it_says():
    assert "anchor-link" not in markdown("# 7 < *Ober* & `<a>`")


def saved_stars(count):
    entries = {f"stars/03-follow-suit/{number:08x}": 3 for number in range(count)}
    return json.dumps({"format": "cardlib-progress", "version": 1, "entries": entries})


@pytest.mark.parametrize(
    ("read", "make"),
    [
        (parse, lambda count: "Eichel Ober, " * count),
        (split_moves, lambda count: "1. West: EO\n" * count),
        (read_tricks, lambda count: "EO GO HO SO\n" * count),
        (read_contract, lambda count: "Herz " * count),
        (records.read_log, lambda count: LOG * (count // 10)),
        (Progress().imported, saved_stars),
    ],
)
def test_ten_times_the_input_takes_about_ten_times_the_calls(read, make):
    def calls(count):
        with cProfile.Profile() as profile, suppress(BadInput):
            read(make(count))
        return sum(entry.callcount for entry in profile.getstats())

    calls(30)  # loads the catalogues
    assert calls(300) < 12 * calls(30)
