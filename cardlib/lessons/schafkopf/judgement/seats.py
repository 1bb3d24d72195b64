"""The maxims for the second and third seat, where somebody is still to play."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass, replace

from cardlib.cards import Card
from cardlib.game.tricks import TRUMPS
from cardlib.games.schafkopf.bots.maxims import FAT
from cardlib.games.schafkopf.contracts import points
from cardlib.lessons.schafkopf.judgement.tactics import Following
from cardlib.message import Message, Seat, Suit
from cardlib.teaching.scene.parts import Scene
from cardlib.teaching.scene.trick_table import tricks_so_far
from cardlib.teaching.tutor.question import Answer

MANY = 3  # higher trumps, or cards of a suit, that are still out


@dataclass(frozen=True)
class InTheMiddle(Following):
    """Somebody who may be an opponent is still to play."""

    @abstractmethod
    def case(self) -> str:
        """The text that says why the right card is right."""

    @property
    def behind(self) -> list[int]:
        """The seats still to play that may be opponents, the known ones first."""
        trick, is_ally = self.trick, self.view.is_ally
        seats = ((trick.leader + place) % 4 for place in range(len(trick.cards) + 1, 4))
        return sorted((s for s in seats if not is_ally(s)), key=lambda s: is_ally(s) is None)

    @property
    def led(self) -> str:
        return self.seat.order.suit_of[self.trick.cards[0]]

    def above(self, card: Card) -> list[Card]:
        """The unseen trumps that beat it."""
        return [trump for trump in self.seat.trumps_out if self.seat.order.beats(trump, card)]

    def is_clear(self) -> bool:
        return bool(self.trick.cards and self.behind)

    @property
    def sides_known(self) -> bool:
        return self.ours is not None and self.view.is_ally(self.behind[0]) is False

    def scene(self, aid: bool, solved: Answer | None) -> Scene:
        tricks = self.view.tricks
        return replace(
            super().scene(aid, solved),
            prompt=Message("middle.second" if len(self.trick.cards) == 1 else "middle.third"),
            beside=(tricks_so_far(tricks),) if tricks else (),
        )

    def about(self, part: str, card: Card, **facts: object) -> Message:
        best, behind = self.trick.best, Seat(self.behind[0])
        return super().about(part, card, best=best, behind=behind, **facts)

    def why_right(self, answer: Answer) -> tuple[Message, ...]:
        return (self.about(self.case(), Card(answer[0])),)


@dataclass(frozen=True)
class SmearAhead(InTheMiddle):
    """A trump is winning that the learner cannot beat. Is the trick safe, and for whom?"""

    skill = "smear_ahead"

    def case(self) -> str:
        if not self.ours:
            return "lost"
        return "unsafe" if self.above(self.trick.best) else "safe"

    def right(self) -> list[Card]:
        return self.fat() if self.case() == "safe" else self.blank()

    def is_clear(self) -> bool:
        if not (super().is_clear() and self.sides_known):
            return False
        if self.seat.winners() or not (self.fat() and self.blank()):
            return False
        higher = len(self.above(self.trick.best))
        if self.led != TRUMPS or (higher and not (self.ours and higher >= MANY)):
            return False
        # An ace that is thrown away might have taken a trick of its own.
        return self.case() != "safe" or not any(map(self.seat.is_top, self.fat()))

    def fault(self, card: Card) -> Message:
        return self.about(f"{self.case()}_fault", card)

    def about(self, part: str, card: Card, **facts: object) -> Message:
        return super().about(part, card, count=len(self.above(self.trick.best)))


@dataclass(frozen=True)
class FirstRound(InTheMiddle):
    """A suit's first round, which those behind will probably follow."""

    skill = "first_round"

    def case(self) -> str:
        return "ace" if self.seat.order.in_suit(self.view.hand, self.led) else "trump"

    def right(self) -> list[Card]:
        winners = [card for card in self.fat() if card in self.seat.winners()]
        return [card for card in winners if self.case() == "trump" or card.rank == "A"]

    @property
    def _still_out(self) -> int:
        return len(self.seat.order.in_suit(self.seat.unseen, self.led))

    def is_clear(self) -> bool:
        if not super().is_clear() or self.seat.order.is_trump(self.trick.best):
            return False
        ace = self.view.bound_ace
        if self.led in (*self.seat.suits_led, ace and ace.suit) or self._still_out < MANY:
            return False
        if self.case() == "ace":  # with the ten as well, either would do
            return self.right() == self.fat() != [] and len(self.seat.legal) > 1
        courts = any(card.rank in "OU" for card in self.seat.winners())
        worth_it = self.ours is False and points(self.trick.cards) >= FAT
        return bool(self.right()) and courts and worth_it

    def fault(self, card: Card) -> Message:
        if self.case() == "ace":
            return self.about("ace_kept", card)
        return self.about("too_thin" if card in self.seat.winners() else "let_go", card)

    def about(self, part: str, card: Card, **facts: object) -> Message:
        return super().about(part, card, count=self._still_out, suit=Suit(self.led))


@dataclass(frozen=True)
class ShutOut(InTheMiddle):
    """A rich trump trick. In last place the lower winner would do, but here it can be beaten."""

    skill = "shut_out"

    def case(self) -> str:
        return "sure"

    def right(self) -> list[Card]:
        return [card for card in self.seat.winners() if not self.above(card)]

    def is_clear(self) -> bool:
        if not (super().is_clear() and self.sides_known):
            return False
        if self.led != TRUMPS or points(self.trick.cards) < FAT:
            return False
        risky = [card for card in self.seat.winners() if card not in self.right()]
        threatened = (*risky, self.trick.best)
        return bool(self.right() and risky) and all(len(self.above(c)) > 1 for c in threatened)

    def fault(self, card: Card) -> Message:
        best = card if card in self.seat.winners() else self.trick.best
        if best is card or self.ours:
            return self.about("too_low", card, top=best, count=len(self.above(best)))
        return self.about("let_go", card)
