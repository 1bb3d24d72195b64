"""The coach. Read in this order: sampling, players, playouts, options, ideas, verdicts."""

from cardlib.games.schafkopf.coach.verdicts import judge

__all__ = ["judge"]
