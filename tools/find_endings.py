"""Search played deals for the endings of practice, and store them beside each game's levels.

    python tools/find_endings.py GAME [LEVEL ...]

Run it after a change to a level, to an ending's ideas or to `steady`.
"""

import random
import sys
import textwrap
import tomllib
from collections import Counter
from itertools import count
from types import ModuleType

from cardlib import bots
from cardlib.analysis import card_values
from cardlib.cards import DECK, Card, Hand
from cardlib.game import AnyState, Move
from cardlib.games.schafkopf import Bid, Contract, State
from cardlib.games.schafkopf.analysis import engines
from cardlib.games.schafkopf.analysis.deduction import Deduction
from cardlib.games.schafkopf.analysis.solver import OutOfWork
from cardlib.games.schafkopf.bots import bidding, maxims
from cardlib.games.schafkopf.setup import declared
from cardlib.lessons.quodlibet.endings import levels as quodlibet
from cardlib.lessons.schafkopf.endings import HiddenEnding, sure_search
from cardlib.lessons.schafkopf.endings import levels as schafkopf
from cardlib.teaching.table.ending import AnyEnding
from cardlib.teaching.table.puzzles import SLIGHT_LOSS, Level, puzzle_idea, wrong_moves

GAMES = {"schafkopf": schafkopf, "quodlibet": quodlibet}
# By the cards in hand, and whether the others are hidden.
WANTED = {(2, False): 400, (3, False): 400, (4, False): 300, (5, False): 210}
WANTED |= {(4, True): 210, (5, True): 210}
COMMONEST = 0.4  # no idea gets a larger share of a level
MOST_DEALS = 200  # that fit a hidden ending
MOST_NODES = 12_000  # to prove all its first cards, so that a browser does not make a hint wait
CHOICES = 3  # for the first card of a hidden ending, at least
LAYOUTS = 60  # that are tried for a lone hand
HEADER = "# Written by tools/find_endings.py. levels.py reads these forms.\n"


class Shelf:
    """The endings of one level, in the mixture that it asks for."""

    def __init__(self, level: Level) -> None:
        self.level, self.size = level, WANTED[level.cards, level.hidden]
        by_thumb = round(level.by_thumb * self.size)
        self._room = {True: by_thumb, False: self.size - by_thumb}
        self.forms: list[str] = []
        self.ideas: Counter[str] = Counter()

    def has_room(self, by_thumb: bool) -> bool:
        return self._room[by_thumb] > 0

    def offer(self, form: str, ending: AnyEnding) -> bool:
        """Whether it is kept."""
        if len(ending.start.legal_moves()) == 1 or not (wrong := wrong_moves(ending)):
            return False
        by_thumb = usual_move(ending.start) not in wrong
        idea = puzzle_idea(ending, self.level) if self.has_room(by_thumb) else None
        if idea is None or self.ideas[idea] >= COMMONEST * self.size:
            return False
        self._room[by_thumb] -= 1
        self.ideas[idea] += 1
        self.forms.append(form)
        return True


def usual_move(state: AnyState) -> Move:
    return bots.choose(state.view(state.to_act or 0), "steady", 0).move


def try_a_deal(game: ModuleType, seed: int, shelf: Shelf) -> None:
    """It gives one open ending at most."""
    turns = list(game.played_endings(seed, shelf.level.cards).items())
    random.Random(seed).shuffle(turns)
    for form, ending in turns:
        if shelf.offer(form, ending):
            if game is quodlibet:
                shelf.forms[-1] += f"/{ending.value(ending.start)}"
            return


def try_a_lone_hand(seed: int, shelf: Shelf) -> None:
    """It gives one hidden ending at most."""
    rng = random.Random(seed)
    hand, contract = lone_hand(rng)
    promising, defenders, forehand = False, [Hand()], 0
    for _ in range(LAYOUTS):
        if promising:  # a layout that can be counted is rare, and its neighbours often can be too
            defenders = swapped(defenders, rng)
        else:
            defenders, forehand = long_suited(hand, contract, rng), rng.randrange(4)
        state = declared((hand, *defenders), contract, 0, forehand)
        while state.to_act != 0 or len(state.hands[0]) > shelf.level.cards:
            state = state.play(maxims.choose(state.view(state.to_act or 0)).move)
        choices = len(state.legal_moves())
        promising = choices >= CHOICES and Deduction(state.view(0)).count <= MOST_DEALS
        if promising and is_provable(state, shelf):
            ending = HiddenEnding(state)
            if shelf.offer(schafkopf.hidden_form(state, ending.value(state)), ending):
                return


def lone_hand(rng: random.Random) -> tuple[Hand, Contract]:
    while True:
        hand = Hand(rng.sample(DECK, 8))
        if bidding.judge(hand, Bid("solo"))[0]:
            return hand, Contract("solo", bidding.best_suit(hand, "solo"))
        if bidding.judge(hand, Bid("wenz"))[0]:
            return hand, Contract("wenz")


def long_suited(hand: Hand, contract: Contract, rng: random.Random) -> list[Hand]:
    """The defenders' hands. Only where they soon show out can a player count the cards."""
    suit_of = contract.ranking.suit_of
    pull = {suit: [rng.random() ** 6 for _ in range(3)] for suit in sorted(set(suit_of.values()))}
    hands: list[list[Card]] = [[], [], []]
    for card in rng.sample([card for card in DECK if card not in hand], 24):
        weights = [pull[suit_of[card]][seat] * (len(hands[seat]) < 8) for seat in range(3)]
        rng.choices(hands, weights)[0].append(card)
    return list(map(Hand, hands))


def swapped(hands: list[Hand], rng: random.Random) -> list[Hand]:
    one, other = (rng.choice(hand) for hand in rng.sample(hands, 2))
    return [Hand({one: other, other: one}.get(card, card) for card in hand) for hand in hands]


def is_provable(state: State, shelf: Shelf) -> bool:
    """With little work, and so that each unsafe card also fails as the cards really lie."""
    real, taken = card_values(state), HiddenEnding(state).worth(state)
    best = [card for card in real if real[card] == max(real.values())]
    wrong = [card for card in real if card not in best]
    if len(wrong) < len(best) or not shelf.has_room(usual_move(state) in best):
        return False
    luckiest = max(real[card] for card in wrong)
    if real[best[0]] - luckiest <= SLIGHT_LOSS:
        return False
    search, beyond_luck = sure_search(state.view(0)), luckiest - taken + 1
    search.most_nodes, unlimited = MOST_NODES, search.most_nodes
    try:
        if not all(search.is_sure(card, beyond_luck) for card in best):
            return False
        sure = {card: search.value(card) for card in real}
    except OutOfWork:
        return False
    search.most_nodes = unlimited
    return len({sure[card] for card in best}) == 1


def store(game: ModuleType, number: int, forms: list[str]) -> None:
    levels = tomllib.loads(game.FOUND.read_text("utf-8")) if game.FOUND.exists() else {}
    levels[f"level_{number}"] = textwrap.fill(" ".join(forms), 100) + "\n"
    written = (f'{name} = """\n{text}"""\n' for name, text in sorted(levels.items()))
    game.FOUND.write_text(HEADER + "".join(written), "utf-8")


def main(name: str, *numbers: str) -> None:
    game = GAMES[name]
    if game is schafkopf:
        engines.fastest()
    for number in map(int, numbers or game.LEVELS):
        shelf = Shelf(game.LEVELS[number])
        for seed in count(number, 11):  # each level has its own deals, and meets every contract
            if shelf.level.hidden:
                try_a_lone_hand(seed, shelf)
            else:
                try_a_deal(game, seed, shelf)
            if len(shelf.forms) == shelf.size:
                break
        random.Random(0).shuffle(shelf.forms)  # or the rarest kinds would all come last
        store(game, number, shelf.forms)
        print(f"level {number}: {dict(shelf.ideas.most_common())}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
