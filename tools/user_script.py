"""What a lecturer might write. check_install.py runs it, and strict mypy on it."""

import random
from typing import assert_type

from cardlib import bots
from cardlib.cards import Card, Hand
from cardlib.games import grobhaeusern, schafkopf
from cardlib.lessons import QuestionKind, SchafkopfLesson, Shown


def first_card(view: schafkopf.View, rng: random.Random) -> str:
    return str(view.legal_moves()[0])


def aces(cards: Hand) -> list[Card]:
    return [card for card in cards if card.rank == "A"]


state = schafkopf.deal(seed=1).play("pass")
assert_type(state, schafkopf.State)
assert_type(bots.choose(state.view(1), first_card), bots.Choice)
assert_type(bots.compare(first_card, deals=2, progress=False)[-1]["mean"], float)
assert_type(grobhaeusern.evaluate("EA EK E9 G7").kind, str)

lesson = SchafkopfLesson("mine")
board = assert_type(lesson.legal_cards(hand="EO GA G7", trick="GK"), Shown)
assert_type(board.stars, int | None)
board.observe(print, "stars")
lesson.ask(QuestionKind("aces", "Mark the aces.", aces, lambda cards: "11 each."), "EA EX")
lesson.multiple_choice("one", {"de": "Welche?"}, [("A", "Ja."), ("B", {"de": "Nein."})], right=0)
lesson.play(rules=schafkopf.Rules(kontra=True), bots=[first_card, "steady"])
lesson.plot("Gain", [1, 2], {"mine": [0.5, 0.25]})
