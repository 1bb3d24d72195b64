"""The three games, each registered once. A game is imported only when it is first needed."""

from __future__ import annotations

from cardlib.game import AnyGame, Game, register


def _schafkopf() -> AnyGame:
    from cardlib.games.schafkopf import State, View, bots, deal, saved

    return Game[State, View]("schafkopf", deal, saved.FORMS, bots.LEVELS, judge=bots.judge)


def _grobhaeusern() -> AnyGame:
    from cardlib.games.grobhaeusern import State, View, bots, deal, saved

    return Game[State, View]("grobhaeusern", deal, saved.FORMS, bots.LEVELS, judge=bots.judge)


def _quodlibet() -> AnyGame:
    from cardlib.games.quodlibet import State, View, bots, deal, saved

    return Game[State, View](
        "quodlibet", deal, saved.FORMS, bots.LEVELS, "french", low_wins=True, judge=bots.judge
    )


register("schafkopf", _schafkopf)
register("grobhaeusern", _grobhaeusern)
register("quodlibet", _quodlibet)
