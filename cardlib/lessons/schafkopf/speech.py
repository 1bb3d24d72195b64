"""What is said aloud at a table, in the words that players use."""

from __future__ import annotations

from cardlib.games.schafkopf import Naming, View
from cardlib.games.schafkopf.auction import PASS
from cardlib.games.schafkopf.calls import DECLINE, KONTRA, RE, WAIT, YIELD, Call, Said
from cardlib.games.schafkopf.hochzeit import GivingBack
from cardlib.message import Message, Seat


def last_word(view: View, seat: int, dialect: bool) -> tuple[Message, ...]:
    """For the seat's tag, until there is a contract."""
    words = [said for speaker, said in view.said if speaker == seat]
    if not words or words[-1] == WAIT:
        return ()
    if dialect and words[-1] == PASS:
        return (Message("speech.pass"),)
    return (words[-1].name,)


def doubled_by(view: View, seat: int) -> tuple[Message, ...]:
    done = view.doublings
    said = {"legen": seat in done.legen, "kontra": seat == done.kontra, "re": seat == done.re}
    return tuple(Message(f"say.{word}") for word, was_said in said.items() if was_said)


def doublings_on_offer(view: View) -> tuple[Call, ...]:
    """The same for either side, so that a button gives no partner away."""
    done = view.doublings
    if not view.rules.kontra or view.declarer is None or view.to_act is None:
        return ()
    if done.kontra is None:
        return () if view.tricks else (KONTRA,)
    in_time = len(view.tricks) <= done.trick_for_re(view.to_act, view.auction.forehand)
    return (RE,) if in_time and done.re is None and view.to_act != done.kontra else ()


def heard(before: View, after: View, dialect: bool) -> tuple[Message, ...]:
    """What the move between the two views has told this seat. `dialect` speaks the bids too."""
    seat = Seat(before.to_act or 0)
    news = [
        line for _, said in after.said[len(before.said) :] for line in _line(seat, said, dialect)
    ]
    if after.contract and after.doublings != before.doublings:
        news += _line(seat, KONTRA if after.doublings.re is None else RE, dialect)
    if isinstance(before.talk, GivingBack):
        news.append(Message("speech.gave_back", seat=seat))
    if after.couple and after.couple.swapped and after.couple != before.couple:
        card = after.couple.swapped[-1]
        if (after.seat == after.couple.bidder) == (len(after.couple.swapped) == 2):
            news.append(Message("speech.received", [card], card=card))
    if after.contract and after.declarer is None and not before.contract:
        news.append(Message("speech.ramsch"))
    return tuple(news)


def _line(seat: Seat, said: Said, dialect: bool) -> list[Message]:
    if isinstance(said, Call):
        return [] if said in (WAIT, DECLINE, YIELD) else [Message(f"speech.{said}", seat=seat)]
    if not dialect or said == PASS:
        return []
    if isinstance(said, Naming) and said.call:
        return [Message(f"speech.call_{said.suit}", seat=seat)]
    return [Message("speech.bid", seat=seat, bid=said.name)]
