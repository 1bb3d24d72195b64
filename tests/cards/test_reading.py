"""What players write, and everything that the product prints, reads back."""

import json
import random
import re
import subprocess
import sys

import pytest

from cardlib import BadInput, IllegalMove, records
from cardlib.cards import DECK, SUITS, parse, parse_suit
from cardlib.game import replay, split_moves
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.games.grobhaeusern.betting import read_bet
from cardlib.games.quodlibet.contracts import CONTRACTS, read_contract
from cardlib.games.schafkopf import Contract
from cardlib.games.schafkopf.contracts import KINDS, SUITLESS_KINDS, contract_from_text
from cardlib.lessons import SchafkopfLesson
from cardlib.lessons.schafkopf.classroom import set_up
from cardlib.message import Message, Suit
from cardlib.text import LANGUAGES, PACKS, Voice
from games import WITH_A_FOURTH
from places import RELEASED
from support import playout

VOICES = [Voice(language, pack) for language in LANGUAGES for pack in PACKS]
RUFER = json.loads((RELEASED / "schafkopf-1.json").read_bytes())
HANDS = RUFER["deal"]["hands"]
GAMES = [game for game in WITH_A_FOURTH if game.name != "high_card"]
every_voice = pytest.mark.parametrize("say", VOICES, ids=lambda v: f"{v.language}-{v.pack}")


def retyped(name, rng):
    """As it is printed, and in some letter case with other spaces."""
    case = rng.choice([str.lower, str.upper, str.title])
    return name, f" {case(name).replace('-', rng.choice(['-', ' ', '']))} "


@every_voice
def test_every_printed_card_reads_back(say):
    rng = random.Random(1)
    for form in ("", "acc", "dat", "bare", "a"):
        for card in DECK:
            for text in retyped(say(card, form), rng):
                assert parse(text) == (card,), text
        hand = tuple(rng.sample(DECK, 8))
        assert parse(say(hand, form)) == hand
    assert [parse_suit(say(Suit(suit))) for suit in SUITS] == list(SUITS)


@every_voice
def test_every_printed_contract_reads_back(say):
    rng = random.Random(2)
    contracts = [Contract("rufer", suit) for suit in (None, *"EGS")] + [
        Contract(kind, suit, tout)
        for kind in KINDS
        if kind != "rufer"
        for suit in ([None] if kind in SUITLESS_KINDS else SUITS)
        for tout in (False, True)
    ]
    for contract in contracts:
        for text in retyped(say(contract.name), rng):
            assert contract_from_text(text) == contract, text
    for name in CONTRACTS:
        for text in retyped(say(Message(f"contracts.{name}")), rng):
            assert read_contract(text) == name


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_printed_move_can_be_played(game):
    rng, seen = random.Random(3), set()
    for seed in range(4):
        for state in playout(game.deal(seed), seed):
            for move in [move for move in state.legal_moves() if move not in seen]:
                seen.add(move)
                for say in VOICES:
                    for text in retyped(say(getattr(move, "name", move)), rng):
                        assert state.play(text).history[-1] == move, text


@every_voice
def test_printed_moves_that_a_random_game_may_miss(say):
    solo = replay(schafkopf.position(HANDS), ["solo", "pass", "pass", "pass"])[-1]
    for move in solo.legal_moves():
        assert solo.play(say(move.name)).contract == Contract("solo", move.suit)
    assert str(read_bet(say(Message("did.raise", chips=3)))) == "raise 3"
    assert str(quodlibet.snack.read_move(say(Message("snack.pass")))) == "pass"


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("GS es SS", "GA EA SA"),
        ("die Blaue", "GA"),
        ("die Alte, der Alte, der Blaue und die Bumbl", "EA EO GO SA"),
        ("die blaue Sieben", "G7"),
        ("Schell'n Sau, Schell’n-Ober", "SA SO"),
        ("Grüner Ober, rotes Ass, den grünen Unter", "GO HA GU"),
        ("Eichel Ober Unter Ass", "EO EU EA"),
        ("Eichel Ober Unter Herz Ass 10", "EO EU HA HX"),
        ("Eichel Ober Unter Herz", "EO HU"),
        ("Eichel: Ober, Unter; Herz: 7, 8", "EO EU H7 H8"),
        ("1. EO H7 HK H8\n2) GO HO", "EO H7 HK H8 GO HO"),
        ("Stich 1: EO H7 / 2. Stich: GO / Trick 3 HO", "EO H7 GO HO"),
        ("7. Herz Ober, Gras 8\n8 EO H7", "HO G8 EO H7"),
        ("7. Herz", "H7"),
        ("West: EO H7\n2. Sepp Huber: GO", "EO H7 GO"),
        ("West: EO Nord: H7, Ost: Herz König", "EO H7 HK"),
    ],
)
def test_cards_as_players_write_them(text, cards):
    assert str(parse(text)) == cards


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Alte", "der Alte is EO, and die Alte is EA"),
        ("Blaue", "der Blaue is GO, and die Blaue is GA"),
        ("EO H7 K H8", "“K” is a rank, but its suit is missing"),
        ("A K Herz", "“A” is a rank"),
        ("Eichel Ober; Unter", "suit is missing"),
        ("1. EO H6", "no 6"),
    ],
)
def test_cards_are_not_guessed(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse(text)


@pytest.mark.parametrize(
    ("texts", "contract"),
    [
        ("Herz-Solo, Herzsolo, Herz Solo, Solo in hearts, a heart Solo, solo ♥", ("solo", "H")),
        ("Eichel-Wenz, Wenz Eichel, Eichelwenz, Farb-Wenz E", ("farbwenz", "E")),
        ("Schell'n-Geier, Farbgeier in diamonds", ("farbgeier", "S")),
        ("ein Wenz, a Wenz, im Wenz", ("wenz",)),
        ("Grünes Solo Tout, Grassolo-Tout, solo G tout", ("solo", "G", True)),
        ("rufer GA, Rufspiel auf die Gras-Sau, Rufer calling the ace of leaves", ("rufer", "G")),
        ("Sauspiel auf die Blaue, mit der Blauen, Sau-Spiel GS, die Blaue", ("rufer", "G")),
        ("Mit der Eichel-Ass, Sauspiel Alte, ich spiele mit der Alten", ("rufer", "E")),
        ("auf die Kugel, Rufspiel Schellen, rufer S", ("rufer", "S")),
    ],
)
def test_contracts_as_players_write_them(texts, contract):
    for text in texts.split(", "):
        assert contract_from_text(text) == Contract(*contract), text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Herz", "ambiguous. Write Solo in hearts, Farbwenz in hearts or Farbgeier in hearts"),
        ("Solo", "needs a suit"),
        ("Solo Herz Gras", "not known as a contract"),
        ("Wenz Solo", "not known as a contract"),
        ("Solo GA", "not known as a contract"),
        ("weiter", "not known as a contract"),
        ("", "not known as a contract"),
        ("Sauspiel auf den Gras-Ober", "Only an ace can be called"),
        ("mit der Herz-Sau", "it is a trump"),
    ],
)
def test_contracts_are_not_guessed(text, cause):
    with pytest.raises(BadInput, match=cause):
        contract_from_text(text)


def test_a_contracts_name_serves_wherever_a_contract_is_asked_for():
    solo = Contract("solo", "H")
    assert schafkopf.position(HANDS, "Herz-Solo").contract == solo
    assert schafkopf.position(HANDS, "Herz-Solo", "H").contract == solo
    assert set_up(1, [], "Herzsolo").contract == solo
    assert "Solo in hearts" in repr(SchafkopfLesson().winner("EA EX EK H7", "Herz Solo"))
    with pytest.raises(BadInput, match="names one suit, but acorns is given as well"):
        schafkopf.position(HANDS, "Herz-Solo", "E")


@pytest.mark.parametrize(
    ("start", "typed", "moves"),
    [
        (
            schafkopf.position(HANDS),
            "Sauspiel, weiter, ich passe, Weiter, mit der Blauen, der Alte",
            "rufer, pass, pass, pass, call GA, EO",
        ),
        (
            schafkopf.position(HANDS),
            "Süd: Solo, West: weiter\npass pass\nHerz-Solo\n1. EO H7",
            "solo, pass, pass, pass, trumps H, EO, H7",
        ),
        (
            grobhaeusern.deal(1),
            "setzen, gehe mit, raus, Mitgehen, erhöhe um 2, call call, schieben",
            "stake, call, fold, call, raise 2, call, call, decline",
        ),
        (quodlibet.deal(1), "Boeser Nachbar", "bad_neighbor"),
        (quodlibet.deal(1, contract="Blind Hand"), "Karte 3, # 2", "open_trousers, #3, #2"),
    ],
)
def test_moves_as_players_write_them(start, typed, moves):
    assert ", ".join(map(str, replay(start, split_moves(typed))[-1].history)) == moves


@pytest.mark.parametrize(
    ("start", "typed", "cause"),
    [
        (schafkopf.position(HANDS), "Herz-Solo", "Bid only the kind"),
        (schafkopf.position(HANDS), "Wens", "Choose Pass, Rufer, Wenz or Solo"),
        (schafkopf.position(HANDS), "solo pass pass pass, Eichel-Wenz", "winning bid is Solo"),
        (schafkopf.position(HANDS, "wenz"), "Herz", "rank is missing"),
        (grobhaeusern.deal(1), "stake, passen", "ambiguous. Write Fold or Decline"),
        (grobhaeusern.deal(1), "raise to 3", "not a bet"),
        (quodlibet.deal(1, contract="plus"), "Kein Herz", "contract has been chosen"),
    ],
)
def test_moves_are_not_guessed(start, typed, cause):
    with pytest.raises(BadInput, match=cause):
        replay(start, split_moves(typed))


def test_a_seats_name_before_a_hand_must_fit_its_place():
    named = [
        f"{seat}: {hand}" for seat, hand in zip(("Süd", "West", "Resi", "East"), HANDS, strict=True)
    ]
    assert schafkopf.position(named) == schafkopf.position(HANDS)
    with pytest.raises(BadInput, match="Hand 1 is marked “East”"):
        schafkopf.position(named[::-1])


def test_codes_need_no_catalogue():
    code = (
        "from cardlib.games import grobhaeusern as g, quodlibet as q, schafkopf as s;"
        f"s.position({HANDS}, 'rufer', 'G').play('EO'); s.deal(1).play('pass');"
        "g.deal(1).play('stake').play('call').play('call').play('call').play('raise 2');"
        "q.deal(1).play('plus'); q.deal(1, contract='open_trousers').play('#1');"
        f"s.position({HANDS}, 'rufer G');"
        "from cardlib.text import catalogue; print(catalogue.cache_info().currsize)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "0"


def test_a_record_needs_no_rules_and_may_have_a_trick_to_a_line():
    moves = RUFER["moves"].split(", ")
    tricks = [f"{n + 1}. " + " ".join(moves[5 + 4 * n : 9 + 4 * n]) for n in range(8)]
    lines = [", ".join(moves[:5]), *tricks]
    bare = {name: value for name, value in RUFER.items() if name != "rules"}
    in_one_text = json.dumps(bare | {"moves": "\n".join(lines)})
    for text in (
        in_one_text,
        in_one_text.replace("\\n", "\n"),
        json.dumps(bare | {"moves": lines}),
    ):
        state = records.loads(text)
        assert list(map(str, state.history)) == moves
        assert state.result().scores == (1, 0, 1, 0)


def test_a_refused_move_names_its_seat_whoever_reads_it():
    with pytest.raises(IllegalMove) as refusal:
        records.loads(json.dumps(RUFER).replace("EO, H7", "EO, GK"))
    assert Voice(you=1, seats=6)(refusal.value.reason) == (
        "Move 7 (GK) by West is refused. West must play a trump: the lead, the Ober of acorns,"
        " is a trump, and West holds the Ober of hearts and the seven of hearts."
    )


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_no_refusal_in_a_replay_blames_the_reader(game):
    others = ["pass", "draw", "#9", "rufer", "call EA", "call GA", "call SA", "fold", "raise 9"]
    reasons = {}
    for seed in range(2):
        for state in playout(game.deal(seed), seed)[:-1]:
            for move in (*state.hands[state.to_act], DECK[0], *others):
                try:
                    replay(state, [move])
                except BadInput as error:
                    said = error.reason.arguments["message"]
                    reasons[said.arguments["why"].key] = error.reason
    for reason in reasons.values():
        for language in LANGUAGES:
            said = Voice(language, you=0)(reason)
            assert not re.search(r"(?i)\b(you|your\w*|du|di[rc]h?|dein\w*)\b", said), said
