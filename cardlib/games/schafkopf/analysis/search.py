"""Schafkopf with all cards open: a null-window alpha-beta search over bit masks.

This is plain Python that numba can also compile; `engines` runs it either way. A card is a bit.
Each suit of play is a run of bits, stronger cards are higher, and the trumps are highest. So of two
sets of cards that can win a trick, the one with the best card is the larger number.

Tables, stack and transposition table share one array, `m`, so that a call passes one pointer.
"""

from collections.abc import MutableSequence

Memory = MutableSequence[int]
Table = list[int]  # compiled: an array

POINTS, SUIT, KEEP, OWNER = 0, 32, 64, 96  # by `slot`; KEEP is how dear a card is to part with
HANDS, DECLARING = 128, 132  # by seat
TRUMPS, ACE_SUIT, DECLARED, NODES, MOST_NODES, TABLE_MASK = range(136, 142)
# For each card to play: its candidates, the bounds found for them, and the last card to cut off.
STACK, BOUNDS, KILLER, FRAME = 144, 8, 16, 17
TABLE = STACK + 33 * FRAME
CARD = (1 << 32) - 1


def pointer(table: Table) -> Memory:
    """Compiled, this gives a bare pointer, which is much cheaper to pass and to index."""
    return table


def slot(card: int) -> int:
    """A different number below 32 for each bit, by a de Bruijn sequence."""
    return card * 0x077CB531 >> 27 & 31


def size(cards: int) -> int:
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count


def legal(m: Memory, hand: int, led: int, ace: int) -> int:
    """`games.schafkopf.duties.duty` in bits. `led` is the led suit, or 0 on lead."""
    if ace & hand == 0:
        return hand & led if hand & led else hand
    if led == 0:
        others = hand & m[ACE_SUIT] & ~ace
        return hand if size(others) >= 3 else hand & ~others
    if ace & led:
        return ace
    if hand & led:
        return hand & led
    return hand if hand == ace else hand & ~ace


def sure_points(m: Memory, ours: int, theirs: int) -> int:
    """The points on our trumps that are above all of theirs, which must come home."""
    for shift in (1, 2, 4, 8, 16):
        theirs |= theirs >> shift
    total, ours = 0, ours & m[TRUMPS] & ~theirs
    while ours:
        total += m[POINTS + slot(ours & -ours)]
        ours &= ours - 1
    return total


def list_moves(
    m: Memory,
    frame: int,
    moves: int,
    left: int,
    seat: int,
    played: int,
    led: int,
    best: int,
    ace: int,
) -> None:
    """Stack the cards, each under a guess at its merit. A guess never changes a value."""
    side = m[DECLARING + seat]
    allies = m[DECLARED] if side else ~m[DECLARED]
    suit = rivals = replies = 0
    killer = m[frame + KILLER]
    while moves:
        card = moves & -moves
        moves ^= card
        at = slot(card)
        asked = led if led else m[SUIT + at]
        if asked != suit:
            suit, replies = asked, 0
            for step in range(1, 4 - played):
                replies |= legal(m, m[HANDS + (seat + step & 3)] & left, suit, ace)
            rivals = (replies | best) & (suit | m[TRUMPS])
        counting = card & (suit | m[TRUMPS])
        holds = rivals & allies | counting > rivals & ~allies
        points, keep = m[POINTS + at], m[KEEP + at]
        trump = card & m[TRUMPS] != 0
        if played:
            tops = counting > best and best & allies == 0
            merit = (50 + 3 * points if holds else (8 + 12 * side) * tops - 4 * points) - keep
        elif side:
            merit = 30 + 4 * points + 8 * trump if holds else 16 * trump - 2 * points
            merit += 19 * (card == killer) - 9 * size(replies) - keep // 2
        else:
            merit = 60 + points - 15 * trump if holds else 8 * trump - points // 2
            merit -= 6 * size(replies) + keep // 2
        m[frame] = merit << 32 | card
        frame += 1


def search(
    m: Memory,
    left: int,  # the cards still in hands
    seat: int,
    played: int,  # cards in the open trick
    led: int,
    best: int,  # the card that is winning it
    pot: int,  # the points in it
    rest: int,  # all points not yet taken
    ace: int,  # the called ace while it is bound
    need: int,  # from 1 to `rest`
    frame: int,
) -> int:
    """Does the declaring side take `need` of the rest? If so at least the result, else at most."""
    m[NODES] += 1
    hand = m[HANDS + seat] & left
    key = entry = low = high = 0
    if played == 0:
        if m[NODES] > m[MOST_NODES]:
            return rest  # any answer will do: the caller throws this search away
        declaring, defending = left & m[DECLARED], left & ~m[DECLARED]
        if hand & (hand - 1) == 0:
            counting = m[SUIT + slot(hand)] | m[TRUMPS]
            return rest if declaring & counting > defending & counting else 0
        key = left << 3 | seat << 1 | (ace != 0)
        entry = TABLE + (key * 0x9E3779B >> 24 & m[TABLE_MASK])
        if m[entry] >> 14 == key:
            low, high = m[entry] >> 7 & 127, m[entry] & 127
        else:
            low = sure_points(m, declaring, defending)
            high = rest - sure_points(m, defending, declaring)
        if low >= need:
            return low
        if high < need:
            return high

    side, moves = m[DECLARING + seat], legal(m, hand, led, ace)
    count = size(moves)
    m[frame] = moves
    if count == 2 and size(hand) == 2:  # so near the end, a guess costs more than it saves
        m[frame], m[frame + 1] = moves & -moves, moves & (moves - 1)
    elif count > 1:
        list_moves(m, frame, moves, left, seat, played, led, best, ace)
    others = left & ~hand | best | ace
    result = -1 if side else 121
    for done in range(count):
        pick = m[frame + done]
        for index in range(frame + done + 1, frame + count):
            pick, m[index] = max(pick, m[index]), min(pick, m[index])
        card = m[frame + done] = pick & CARD
        points, suit = m[POINTS + slot(card)], m[SUIT + slot(card)]

        # Two cards with no other seat's card between them differ by at most their points.
        value = -1
        for index in range(frame, frame + done):
            twin = m[index]
            if twin & suit and not (abs(card - twin) | card | twin) & others:
                gap = abs(points - m[POINTS + slot(twin)])
                bound = m[index + BOUNDS] + (gap if side else -gap)
                if (bound < need) == (side == 1):
                    value = bound
                    break
        if value < 0:
            asked = led if led else suit
            top = max(best, card & (asked | m[TRUMPS]))
            if played < 3:
                value = search(m, left ^ card, seat + 1 & 3, played + 1, asked, top,
                               pot + points, rest, ace, need, frame + FRAME)  # fmt: skip
            else:
                value = pot + points if top & m[DECLARED] else 0
                later = rest - pot - points
                if value + later < need:
                    value += later
                elif value < need:
                    # Not a literal 0: numba's cache of such a call crashes the next process.
                    none = need - need
                    value += search(m, left ^ card, m[OWNER + slot(top)], none, none, none, none,
                                    later, ace & ~asked, need - value, frame + FRAME)  # fmt: skip
        m[frame + BOUNDS + done] = value
        result = max(result, value) if side else min(result, value)
        if (result >= need) == (side == 1):
            m[frame + KILLER] = card
            break

    if played == 0:
        low, high = (result, high) if result >= need else (low, result)
        m[entry] = key << 14 | low << 7 | high
    return result


def exact(
    table: Table,
    left: int,
    seat: int,
    played: int,
    led: int,
    best: int,
    pot: int,
    rest: int,
    ace: int,
    floor: int,
    ceiling: int,
    guess: int,
    width: int,
) -> int:
    """What the declaring side takes of the rest, or the nearer limit if that lies beyond one.

    The last few points cost most of the work, so the answer is rounded down to `floor` plus a
    multiple of `width`.
    """
    low, high = max(-floor, 0) // width, (min(ceiling, rest) - floor) // width
    aim, step = (guess - floor) // width, 9 if width == 1 else 1
    while low < high:
        aim = aim if low < aim <= high else (low + high + 1) // 2
        need = floor + aim * width
        bound = search(pointer(table), left, seat, played, led, best, pot, rest, ace, need, STACK)
        # Widening steps away from the guess, then halving.
        if bound >= need:
            low = (bound - floor) // width
            aim = low + step
        else:
            high = (bound - floor) // width
            aim = high + 1 - step
        step *= 3
    return min(floor + low * width, ceiling)
