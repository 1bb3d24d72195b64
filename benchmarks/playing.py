"""A deal played by bots of given levels."""

import random
import time

from cardlib import bots


def played(state, level_of, seed, times=None, until=lambda state: False):
    states, rng = [state], random.Random(seed)
    while state.to_act is not None and not until(state):
        level, start = level_of(state.to_act), time.process_time()
        if level == "random":
            move = rng.choice(state.legal_moves())
        else:
            move = bots.choose(state.view(state.to_act), level, f"{seed}/{len(states)}").move
        if times is not None and level == "strong" and len(state.legal_moves()) > 1:
            times.append(time.process_time() - start)
        states.append(state := state.play(move))
    return states
