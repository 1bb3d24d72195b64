"""The coach: it plays sampled deals out with players who know only what their seats would."""

from __future__ import annotations

import random

from cardlib.game import Move
from cardlib.game.advice import Verdict
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.coach import bids, play


def judge(view: View, rng: random.Random, move: Move | None = None) -> Verdict:
    return play.verdict(view, rng, move) if view.contract else bids.verdict(view, move)
