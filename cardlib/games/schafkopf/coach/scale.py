"""How bad a loss is, and what it comes to at the table that is being played."""

from __future__ import annotations

import numpy as np

from cardlib.game.advice import Estimate, Scale
from cardlib.game.weighing import Floats
from cardlib.games.schafkopf import View
from cardlib.games.schafkopf.coach.options import WIN_WORTH
from cardlib.games.schafkopf.coach.prospects import Prospect, tariff_of

SCALE = Scale(inaccuracy=2.5, mistake=6, blunder=15)  # in the units of `Options.worth`
DOUBT = {8: 3, 7: 3, 6: 1.5, 5: 1.5}  # added to each, by the cards in hand


def as_worth(cost: Estimate, stake: float) -> Estimate:
    """A win instead of a loss brings twice the stake."""
    return Estimate(*(WIN_WORTH * each / (2 * stake) for each in cost))


def has_tariff(view: View) -> bool:
    return tariff_of(view) is view.rules.tariff


def table_score(view: View, prospect: Prospect) -> Floats:
    if has_tariff(view):
        return prospect.pays
    return np.where(prospect.won, 2.0 ** len(view.doublings.reasons), 0)
