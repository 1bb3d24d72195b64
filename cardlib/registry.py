"""The three games, each registered once. A game is imported only when it is first needed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardlib.game import AnyGame, Game, register

if TYPE_CHECKING:
    from cardlib.teaching import Teaching


def _schafkopf() -> AnyGame:
    from cardlib.games.schafkopf import State, View, bots, deal, saved

    def teaching() -> Teaching[State, View]:
        from cardlib.lessons.schafkopf.teaching import TEACHING

        return TEACHING

    return Game[State, View]("schafkopf", deal, saved.FORMS, bots.LEVELS, teaching)


def _grobhaeusern() -> AnyGame:
    from cardlib.games.grobhaeusern import State, View, bots, deal, saved

    def teaching() -> Teaching[State, View]:
        from cardlib.lessons.grobhaeusern.teaching import TEACHING

        return TEACHING

    return Game[State, View]("grobhaeusern", deal, saved.FORMS, bots.LEVELS, teaching)


def _quodlibet() -> AnyGame:
    from cardlib.games.quodlibet import State, View, bots, deal, saved

    def teaching() -> Teaching[State, View]:
        from cardlib.lessons.quodlibet.teaching import TEACHING

        return TEACHING

    return Game[State, View](
        "quodlibet", deal, saved.FORMS, bots.LEVELS, teaching, "french", low_wins=True
    )


register("schafkopf", _schafkopf)
register("grobhaeusern", _grobhaeusern)
register("quodlibet", _quodlibet)
